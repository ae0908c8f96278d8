// host/modules/internal/zlib/stream.js: a codec as a stream, which stops working while its output is not read.

const { Buffer } = require("buffer");
const { unsupported } = require("internal/errors");
const { defineHidden, inherit } = require("internal/properties");
const { Transform } = require("internal/stream/duplex");
const { finished } = require("internal/stream/finished");
const { nextTick } = require("internal/ticks");
const { Codec } = require("internal/zlib/codec");

const inner = Symbol("inner");
const flushKinds = new WeakMap(); // For the empty chunks that `flush` writes.

function ZlibBase(format, options = {}) {
  const { flush, encoding, objectMode, ...streamOptions } = options;
  Transform.call(this, streamOptions);
  defineHidden(this, inner, { format, options, codec: new Codec(format, options), whenRead: null, hasBegun: false });
  this.bytesWritten = 0;
  // Packages such as `minizlib` keep the codec alive across `_processChunk` by replacing this.
  this._handle = { close: () => this[inner].codec.close() };
}

function work(stream, chunk, flush, callback) {
  const state = stream[inner];
  const { codec } = state;
  state.hasBegun = true;

  function onStep(result) {
    if (stream.destroyed) return callback();
    let step;
    try {
      step = codec.accept(result, flush);
    } catch (error) {
      return callback(error);
    }
    const hasRoom = step.output.length === 0 || stream.push(step.output);
    const goOn = () => (stream.destroyed ? callback() : codec.step(undefined, flush, onStep));
    if (step.hasMore && hasRoom) return goOn();
    if (step.hasMore) return void (state.whenRead = goOn);
    stream.bytesWritten += chunk.length - codec.unread;
    if (codec.unread > 0) stream.push(null); // What follows the compressed data is none of it.
    callback();
  }

  if (stream._readableState.ended) callback();
  else codec.step(chunk, flush, onStep);
}

inherit(ZlibBase, Transform, {
  _transform(chunk, encoding, callback) { work(this, chunk, flushKinds.get(chunk) ?? this[inner].codec.flushes.usual, callback); },
  _flush(callback) { work(this, Buffer.alloc(0), this[inner].codec.flushes.last, callback); },

  _read(size) {
    const { whenRead } = this[inner];
    this[inner].whenRead = null;
    if (whenRead) whenRead();
    else Transform.prototype._read.call(this, size);
  },

  _destroy(error, callback) {
    this[inner].codec.close();
    callback(error);
  },

  _processChunk(chunk, flush) { return runNow(this[inner].codec, chunk, flush, Infinity); },

  // flush([kind][, callback])
  flush(kind, callback = kind) {
    const onFlushed = typeof callback === "function" ? callback : () => {};
    if (this.writableFinished) return nextTick(onFlushed);
    if (this.writableEnded) return void this.once("end", onFlushed);
    const marker = Buffer.alloc(0);
    flushKinds.set(marker, typeof kind === "number" ? kind : this[inner].codec.flushes.full);
    this.write(marker, onFlushed);
  },

  reset() {
    const state = this[inner];
    state.codec = new Codec(state.format, state.options);
    state.hasBegun = false;
  },

  params(level, strategy, callback) {
    const state = this[inner];
    if (state.hasBegun) throw unsupported("zlib's params() after the first write", "way to change a running compression");
    state.options = { ...state.options, level, strategy };
    this.reset();
    if (callback) nextTick(callback);
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

function tooLarge(limit) {
  return require("internal/errors").codedError(RangeError, "ERR_BUFFER_TOO_LARGE", `Cannot create a Buffer larger than ${limit} bytes`);
}

function runNow(codec, input, flush, limit) {
  const pieces = [];
  let length = 0;
  for (let step = { hasMore: true }; step.hasMore; ) {
    step = codec.accept(codec.step(pieces.length === 0 ? input : undefined, flush), flush);
    pieces.push(step.output);
    length += step.output.length;
    if (length > limit) throw tooLarge(limit);
  }
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

module.exports = { ZlibBase, runNow, tooLarge };
