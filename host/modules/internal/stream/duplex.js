// host/modules/internal/stream/duplex.js: the streams that have both sides.

const { inherit } = require("internal/properties");
const { Stream, streamErrors } = require("internal/stream/base");
const { beginLife } = require("internal/stream/lifetime");
const { Readable, ReadableState, resumeReading } = require("internal/stream/readable");
const { WritableState, resumeWriting, writableMembers } = require("internal/stream/writable");

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._readableState = new ReadableState(options, "readable");
  this._writableState = new WritableState(options, "writable");
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  Stream.call(this, options);
  beginLife(this, options, ["read", "write", "writev", "final"], () => {
    resumeReading(this);
    resumeWriting(this);
  });
}
inherit(Duplex, Readable, writableMembers);

Object.assign(Duplex, {
  from: (source) => require("internal/stream/compose").duplexFrom(source),
  fromWeb: (pair, options) => require("internal/stream/web_adapters").duplexFromWeb(pair, options),
  toWeb: (stream) => require("internal/stream/web_adapters").duplexToWeb(stream),
});

// The callback of a write that must wait until its output has been read.
const heldWrite = Symbol("heldWrite");

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, options);
  this._readableState.sync = false;
  this[heldWrite] = null;
  if (typeof options?.transform === "function") this._transform = options.transform;
  if (typeof options?.flush === "function") this._flush = options.flush;
  // A subclass's own `_final` does not end the readable side.
  this.on("prefinish", () => this._final === flushAndEnd || flushAndEnd.call(this, (error) => error && this.destroy(error)));
}

function flushAndEnd(callback) {
  const end = (error, last) => {
    if (error) return callback(error);
    if (last !== null && last !== undefined) this.push(last);
    this.push(null);
    callback();
  };
  if (typeof this._flush === "function" && !this.destroyed) this._flush(end);
  else end();
}

function releaseHeldWrite() {
  const callback = this[heldWrite];
  this[heldWrite] = null;
  callback?.();
}

inherit(Transform, Duplex, {
  _final: flushAndEnd,
  _read: releaseHeldWrite,
  _transform() { throw streamErrors.notImplemented("_transform"); },

  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return callback(error);
      if (result !== null && result !== undefined) this.push(result);
      const hasRoom = output.length === lengthBefore || output.length < output.highWaterMark;
      if (hasRoom || output.ended || output.reading) callback();
      else this[heldWrite] = callback;
    });
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}
inherit(PassThrough, Transform, { _transform(chunk, encoding, callback) { callback(null, chunk); } });

// What is written to either can be read from the other.
function duplexPair(options) {
  const sides = [0, 1].map((index) => new Duplex({
    ...options,
    read: releaseHeldWrite,
    write(chunk, encoding, callback) {
      const other = sides[1 - index];
      other[heldWrite] = callback;
      if (other.push(chunk)) releaseHeldWrite.call(other);
    },
    final(callback) {
      sides[1 - index].push(null);
      callback();
    },
  }));
  return sides;
}

module.exports = { Duplex, PassThrough, Transform, duplexPair };
