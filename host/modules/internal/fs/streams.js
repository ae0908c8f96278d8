// host/modules/internal/fs/streams.js: files as streams. They call the public `fs`, so that a patched one sees them.

const { Buffer } = require("buffer");
const { requireInteger } = require("internal/checks");
const { outOfRange } = require("internal/errors");
const { toDescriptor, toOptions, toPath } = require("internal/fs/arguments");
const { defineHidden, inherit } = require("internal/properties");
const { finished } = require("internal/stream/finished");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");

const file = Symbol("file");

// Sets what both kinds have, and returns the options for the stream itself.
function prepare(stream, path, givenOptions, defaultFlags) {
  const options = toOptions(givenOptions);
  const handle = typeof options.fd === "object" ? options.fd : null;
  defineHidden(stream, file, { fs: options.fs ?? require("fs"), handle, flushes: options.flush, isBusy: false, whenIdle: null });
  if (options.fd === undefined || options.fd === null) {
    Object.assign(stream, { fd: null, path: toPath(path), flags: options.flags ?? defaultFlags, mode: options.mode ?? 0o666 });
  } else {
    stream.fd = toDescriptor(handle?.fd ?? options.fd);
  }
  stream.start = options.start === undefined ? undefined : requireInteger("start", options.start, 0);
  stream.pos = stream.start;
  return { ...options, autoDestroy: options.autoClose ?? true };
}

// The descriptor must not be closed, and perhaps reused, under a call on another thread.
function whileBusy(stream, callback) {
  const state = stream[file];
  state.isBusy = true;
  return (...results) => {
    state.isBusy = false;
    const { whenIdle } = state;
    state.whenIdle = null;
    callback(...results);
    whenIdle?.();
  };
}

function closeFile(stream, callback) {
  const { fs, handle, flushes } = stream[file];
  const descriptor = stream.fd;
  stream.fd = null;
  const isStandard = descriptor !== null && descriptor <= 2; // Another file would take its place.
  if (descriptor === null || isStandard) return callback();
  const close = (flushError) => {
    if (handle) handle.close().then(() => callback(flushError), callback);
    else fs.close(descriptor, (error) => callback(flushError ?? error));
  };
  if (flushes) fs.fsync(descriptor, close);
  else close();
}

const sharedMembers = {
  _construct(callback) {
    if (this.fd !== null) return callback();
    this[file].fs.open(this.path, this.flags, this.mode, (error, descriptor) => {
      if (error) return callback(error);
      this.fd = descriptor;
      callback();
      this.emit("open", descriptor);
      this.emit("ready");
    });
  },

  _destroy(error, callback) {
    const close = () => closeFile(this, (closeError) => callback(closeError ?? error));
    if (this[file].isBusy) this[file].whenIdle = close;
    else close();
  },

  get pending() { return this.fd === null; },
  get autoClose() { return (this._readableState ?? this._writableState).autoDestroy; },
  set autoClose(value) { (this._readableState ?? this._writableState).autoDestroy = value; },
};

function ReadStream(path, givenOptions) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, givenOptions);
  const options = prepare(this, path, givenOptions, "r");
  this.end = options.end === undefined || options.end === Infinity ? Infinity : requireInteger("end", options.end, 0);
  if (this.start > this.end) throw outOfRange("start", `<= "end" (here: ${this.end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, options);
}

inherit(ReadStream, Readable, sharedMembers);
Object.assign(ReadStream.prototype, {
  _read(wanted) {
    const size = Math.min(Math.max(wanted, 1), this.end - (this.pos ?? this.bytesRead) + 1);
    if (size <= 0) return void this.push(null);
    const chunk = Buffer.allocUnsafe(size);
    this[file].fs.read(this.fd, chunk, 0, size, this.pos, whileBusy(this, (error, count) => {
      if (error) return void this.destroy(error);
      if (count === 0) return void this.push(null);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count === size ? chunk : Buffer.from(chunk.subarray(0, count)));
    }));
  },

  close(callback) {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, givenOptions) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, givenOptions);
  const options = prepare(this, path, givenOptions, "w");
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true, defaultEncoding: options.encoding ?? "utf8" });
}

inherit(WriteStream, Writable, sharedMembers);
Object.assign(WriteStream.prototype, {
  _write(chunk, encoding, callback) {
    this[file].fs.write(this.fd, chunk, 0, chunk.length, this.pos, whileBusy(this, (error, count) => {
      if (error) return callback(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesWritten += count;
      if (count < chunk.length && !this.destroyed) this._write(chunk.subarray(count), encoding, callback);
      else callback();
    }));
  },

  _writev(writes, callback) { this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), "buffer", callback); },

  close(callback) {
    if (typeof callback === "function") finished(this, callback);
    this.autoClose = true;
    if (this.writableFinished) this.destroy();
    else this.end();
  },

  destroySoon() { this.end(); },
});

module.exports = { ReadStream, WriteStream };
