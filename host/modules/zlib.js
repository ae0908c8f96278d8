// host/modules/zlib.js: deflate, gzip, Brotli and Zstandard, each as a stream and as two functions.

const { Buffer, kMaxLength } = require("buffer");
const { requireInteger, requireType } = require("internal/checks");
const { toBytes } = require("internal/encoding");
const { inherit } = require("internal/properties");
const { Codec, toSetting } = require("internal/zlib/codec");
const { codes, constants } = require("internal/zlib/constants");
const { ZlibBase, runNow, tooLarge } = require("internal/zlib/stream");

const formats = {
  Deflate: { library: "zlib", header: "zlib", compresses: true },
  Inflate: { library: "zlib", header: "zlib", compresses: false },
  Gzip: { library: "zlib", header: "gzip", compresses: true },
  Gunzip: { library: "zlib", header: "gzip", compresses: false },
  DeflateRaw: { library: "zlib", header: "raw", compresses: true },
  InflateRaw: { library: "zlib", header: "raw", compresses: false },
  Unzip: { library: "zlib", header: "either", compresses: false },
  BrotliCompress: { library: "brotli", compresses: true },
  BrotliDecompress: { library: "brotli", compresses: false },
  ZstdCompress: { library: "zstd", compresses: true },
  ZstdDecompress: { library: "zstd", compresses: false },
};

const limitOf = (options) => toSetting(options, "maxOutputLength", 1, Number.MAX_SAFE_INTEGER, kMaxLength);

function convertNow(format, data, options) {
  const input = toBytes(data, undefined, "buffer");
  const codec = new Codec(format, options);
  try {
    const buffer = runNow(codec, input, codec.flushes.last, limitOf(options));
    return options.info ? { buffer, engine: { bytesWritten: input.length - codec.unread } } : buffer;
  } finally {
    codec.close();
  }
}

function convertLater(engine, input, options, callback) {
  const limit = limitOf(options);
  const pieces = [];
  let length = 0;
  engine.on("data", (piece) => {
    pieces.push(piece);
    length += piece.length;
    if (length > limit) engine.destroy(tooLarge(limit));
  });
  engine.on("error", callback);
  engine.on("end", () => callback(null, options.info ? { buffer: Buffer.concat(pieces), engine } : Buffer.concat(pieces)));
  engine.end(input);
}

const zlib = {
  codes,
  constants,
  crc32: (data, soFar = 0) => native.crc32(toBytes(data), requireInteger("value", soFar, 0, 2 ** 32 - 1)),
};

for (const [name, format] of Object.entries(formats)) {
  function Engine(options) {
    if (!(this instanceof Engine)) return new Engine(options);
    ZlibBase.call(this, format, options ?? {});
  }
  inherit(Object.defineProperty(Engine, "name", { value: name }), ZlibBase);
  const verb = name[0].toLowerCase() + name.slice(1);
  zlib[name] = Engine;
  zlib[`create${name}`] = (options) => new Engine(options);
  zlib[`${verb}Sync`] = (data, options) => convertNow(format, data, options ?? {});
  zlib[verb] = (data, givenOptions, callback = givenOptions) => {
    const options = typeof givenOptions === "object" ? givenOptions ?? {} : {};
    convertLater(new Engine(options), toBytes(data, undefined, "buffer"), options, requireType("callback", "function", callback));
  };
}

// Older code reads them from the module itself.
for (const name of Object.keys(constants).filter((each) => each.startsWith("Z_"))) Object.defineProperty(zlib, name, { value: constants[name] });

module.exports = zlib;
