// host/modules/internal/zlib/constants.js: the numbers of zlib, Brotli and Zstandard.

// Numbers the names in order, from `first`.
const counting = (prefix, first, names) => Object.fromEntries(names.map((name, index) => [prefix + name, first + index]));

const codes = counting("Z_", -6, ["VERSION_ERROR", "BUF_ERROR", "MEM_ERROR", "DATA_ERROR", "STREAM_ERROR", "ERRNO", "OK", "STREAM_END", "NEED_DICT"]);

const constants = Object.freeze({
  __proto__: null,
  ...codes,
  ...counting("Z_", 0, ["NO_FLUSH", "PARTIAL_FLUSH", "SYNC_FLUSH", "FULL_FLUSH", "FINISH", "BLOCK"]),
  ...counting("Z_", 0, ["DEFAULT_STRATEGY", "FILTERED", "HUFFMAN_ONLY", "RLE", "FIXED"]),
  ...counting("", 1, ["DEFLATE", "INFLATE", "GZIP", "GUNZIP", "DEFLATERAW", "INFLATERAW", "UNZIP", "BROTLI_DECODE", "BROTLI_ENCODE"]),
  Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1,
  Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15, Z_MIN_CHUNK: 64, Z_MAX_CHUNK: Infinity, Z_DEFAULT_CHUNK: 16384,
  Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9, Z_DEFAULT_MEMLEVEL: 8, Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1,

  ...counting("BROTLI_OPERATION_", 0, ["PROCESS", "FLUSH", "FINISH", "EMIT_METADATA"]),
  ...counting("BROTLI_MODE_", 0, ["GENERIC", "TEXT", "FONT"]),
  ...counting("BROTLI_PARAM_", 0, ["MODE", "QUALITY", "LGWIN", "LGBLOCK", "DISABLE_LITERAL_CONTEXT_MODELING", "SIZE_HINT", "LARGE_WINDOW", "NPOSTFIX", "NDIRECT"]),
  ...counting("BROTLI_DECODER_PARAM_", 0, ["DISABLE_RING_BUFFER_REALLOCATION", "LARGE_WINDOW"]),
  BROTLI_DEFAULT_MODE: 0, BROTLI_MIN_QUALITY: 0, BROTLI_MAX_QUALITY: 11, BROTLI_DEFAULT_QUALITY: 11, BROTLI_MIN_WINDOW_BITS: 10,
  BROTLI_MAX_WINDOW_BITS: 24, BROTLI_LARGE_MAX_WINDOW_BITS: 30, BROTLI_DEFAULT_WINDOW: 22, BROTLI_MIN_INPUT_BLOCK_BITS: 16,
  BROTLI_MAX_INPUT_BLOCK_BITS: 24,

  ...counting("ZSTD_e_", 0, ["continue", "flush", "end"]),
  ...counting("ZSTD_", 1, ["fast", "dfast", "greedy", "lazy", "lazy2", "btlazy2", "btopt", "btultra", "btultra2"]),
  ...counting("ZSTD_c_", 100, ["compressionLevel", "windowLog", "hashLog", "chainLog", "searchLog", "minMatch", "targetLength", "strategy"]),
  ...counting("ZSTD_c_", 200, ["contentSizeFlag", "checksumFlag", "dictIDFlag"]),
  ZSTD_c_enableLongDistanceMatching: 160, ZSTD_d_windowLogMax: 100, ZSTD_CLEVEL_DEFAULT: 3,
});

for (const [name, number] of Object.entries(codes)) codes[number] = name;

module.exports = { codes: Object.freeze(codes), constants };
