// host/modules/internal/zlib/codec.js: one compression or decompression, fed a chunk at a time.
// Output comes in pieces of a bounded size, so that a small input cannot fill the memory unseen.

const { Buffer } = require("buffer");
const { largestInt32, requireInteger } = require("internal/checks");
const { bytesOf } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { constants } = require("internal/zlib/constants");

// zlib takes the format as a change to the window's bits.
const windowBitsFor = { zlib: (bits) => bits, gzip: (bits) => bits + 16, raw: (bits) => -Math.max(bits, 9), either: (bits) => bits + 32 };
const zlibFlushes = { none: constants.Z_NO_FLUSH, full: constants.Z_FULL_FLUSH, finish: constants.Z_FINISH };
const otherFlushes = { none: 0, full: 1, finish: 2 };

function toSetting(options, name, lowest, highest, usual) {
  const value = options[name];
  return value === undefined || Number.isNaN(value) ? usual : requireInteger(`options.${name}`, value, lowest, highest);
}

// As [name, value, name, value...].
function parametersOf({ library, header, compresses }, options) {
  if (library !== "zlib") return Object.entries(options.params ?? {}).flat().map(Number);
  const bits = options.windowBits === 0 && !compresses ? 15 : toSetting(options, "windowBits", 8, 15, 15);
  const values = [
    windowBitsFor[header](compresses ? Math.max(bits, 9) : bits),
    toSetting(options, "level", -1, 9, constants.Z_DEFAULT_LEVEL),
    toSetting(options, "memLevel", 1, 9, constants.Z_DEFAULT_MEMLEVEL),
    toSetting(options, "strategy", 0, 4, constants.Z_DEFAULT_STRATEGY),
  ];
  return [...values.entries()].flat();
}

class Codec {
  #state;
  #compresses;
  #pieceSize;
  isFinished = false;
  unread = 0; // Of the last chunk.

  constructor(format, options) {
    const flushes = format.library === "zlib" ? zlibFlushes : otherFlushes;
    this.flushes = { ...flushes, usual: toSetting(options, "flush", 0, 5, flushes.none), last: toSetting(options, "finishFlush", 0, 5, flushes.finish) };
    this.#compresses = format.compresses;
    this.#pieceSize = toSetting(options, "chunkSize", constants.Z_MIN_CHUNK, largestInt32, 4 * constants.Z_DEFAULT_CHUNK);
    const dictionary = options.dictionary === undefined ? new Uint8Array() : bytesOf(options.dictionary, "options.dictionary");
    this.#state = native.createCodec(format.library, format.compresses, parametersOf(format, options), dictionary);
    if (this.#state === undefined) throw codedError(Error, "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
  }

  // Without `input` it goes on with the last. With a callback it works on another thread.
  step(input, flush, callback) {
    return native.stepCodec(callback, this.#state, input, flush, this.#pieceSize);
  }

  // Takes the result of a step. Gives its output, and whether another is needed, or throws.
  accept({ output, unread, isFinished, errno, code, message }, flush) {
    if (code !== "") throw Object.assign(new Error(message), { errno, code });
    this.isFinished = isFinished;
    this.unread = unread;
    const hasMore = output.length === this.#pieceSize && !(isFinished && unread === 0);
    if (!hasMore && !isFinished && !this.#compresses && flush === this.flushes.finish) {
      throw Object.assign(new Error("unexpected end of file"), { errno: constants.Z_BUF_ERROR, code: "Z_BUF_ERROR" });
    }
    return { output: Buffer.from(output.buffer), hasMore };
  }

  close() { native.closeCodec(this.#state); }
}

module.exports = { Codec, toSetting };
