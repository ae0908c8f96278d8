// host/modules/internal/stream/readable.js: a stream that keeps what its source pushes until it is read.

const { Buffer } = require("buffer");
const { codedError, outOfRange } = require("internal/errors");
const { defineMembers, inherit } = require("internal/properties");
const { Queue } = require("internal/queue");
const { SideState, Stream, streamErrors, toBuffer } = require("internal/stream/base");
const { beginLife, fail, lifetimeMembers } = require("internal/stream/lifetime");
const { nextTick } = require("internal/ticks");

const largestRead = 2 ** 30;

class ReadableState extends SideState {
  buffer = new Queue();
  pipes = [];
  flowing = null;
  paused = null; // By the program, as against by a listener for `readable`.
  ended = false;
  endEmitted = false;
  readable = true;
  reading = false; // `_read` has been called, and has not pushed yet.
  sync = true; // `_read` is running.
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  dataEmitted = false;
  resumeScheduled = false;
  readingMore = false;
  decoder = null;
  encoding = null;

  constructor(options, side) {
    super(options, side);
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() { return this.pipes.length; }
  sizeOf(chunk) { return this.objectMode ? 1 : chunk.length; }

  decodeAs(encoding) {
    this.decoder = new (require("string_decoder").StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
  }

  // How much a read of `wanted`, which may be undefined, can have now.
  available(wanted) {
    if (wanted <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (wanted === undefined) return this.flowing || !this.decoder ? this.buffer.peek().length : this.length;
    return wanted <= this.length ? wanted : this.ended ? this.length : 0;
  }

  take(count) {
    this.length -= count;
    if (this.objectMode || this.buffer.peek().length === count) return this.buffer.shift();
    const parts = [];
    for (let missing = count; missing > 0; missing -= parts.at(-1).length) {
      const chunk = this.buffer.shift();
      parts.push(chunk.length > missing ? chunk.slice(0, missing) : chunk);
      if (chunk.length > missing) this.buffer.unshift(chunk.slice(missing));
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join("") : Buffer.concat(parts, count);
  }
}

function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  this._readableState = new ReadableState(options, null);
  Stream.call(this, options);
  beginLife(this, options, ["read"], () => resumeReading(this));
}

function resumeReading(stream) {
  if (stream._readableState.needReadable) readAheadSoon(stream, stream._readableState);
}

function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

function announce(stream, state) {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  state.needReadable = !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream, state);
}

function announceSoon(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(announce, stream, state);
}

// Fills the buffer up to its limit, for as long as the source answers at once.
function readAhead(stream, state) {
  while (!state.ended && !state.reading && (state.length < state.highWaterMark || (state.flowing && state.length === 0))) {
    const before = state.length;
    stream.read(0);
    if (state.length === before) break;
  }
  state.readingMore = false;
}

function readAheadSoon(stream, state) {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  nextTick(readAhead, stream, state);
}

function emitEnd(stream, state) {
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit("end");
  const other = stream._writableState;
  if (stream.writable && stream.allowHalfOpen === false) nextTick(() => stream.writable && stream.end());
  else if (state.autoDestroy && (!other || (other.autoDestroy && (other.finished || !other.writable)))) stream.destroy();
}

function endSoon(stream, state) {
  if (!state.endEmitted) nextTick(emitEnd, stream, state);
}

function receiveEnd(stream, state) {
  state.reading = false;
  if (state.ended) return;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.sizeOf(rest);
  }
  state.ended = true;
  if (state.sync) return announceSoon(stream, state);
  state.needReadable = false;
  state.emittedReadable = true;
  announce(stream, state);
}

function receive(stream, state, chunk, goesFirst) {
  if (state.flowing && state.length === 0 && !state.sync && stream.listenerCount("data") > 0) {
    state.dataEmitted = true;
    stream.emit("data", chunk);
  } else {
    state.length += state.sizeOf(chunk);
    if (goesFirst) state.buffer.unshift(chunk);
    else state.buffer.push(chunk);
    if (state.needReadable) announceSoon(stream, state);
  }
  readAheadSoon(stream, state);
}

// As the buffer holds it: text if the stream decodes, and otherwise a Buffer.
function toStored(state, chunk, givenEncoding, goesFirst) {
  if (state.objectMode) return state.decoder && ArrayBuffer.isView(chunk) ? state.decoder.write(chunk) : chunk;
  if (chunk === undefined) return "";
  const encoding = givenEncoding || state.defaultEncoding;
  if (typeof chunk === "string" && encoding === state.encoding) return chunk;
  const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding) : toBuffer(chunk);
  if (!state.decoder) return bytes;
  return goesFirst ? bytes.toString(state.encoding) : state.decoder.write(bytes);
}

function add(stream, chunk, encoding, goesFirst) {
  const state = stream._readableState;
  if (chunk === null) {
    receiveEnd(stream, state);
    return false;
  }
  let stored;
  try {
    stored = toStored(state, chunk, encoding, goesFirst);
  } catch (error) {
    fail(stream, error);
    return false;
  }
  if (!goesFirst) state.reading = false;
  if (state.sizeOf(stored) === 0) {
    if (!goesFirst) readAheadSoon(stream, state);
  } else if (goesFirst && state.endEmitted) {
    fail(stream, codedError(Error, "ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"));
  } else if (!goesFirst && state.ended) {
    fail(stream, codedError(Error, "ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"));
  } else if (state.destroyed || state.errored) {
    return false;
  } else {
    receive(stream, state, stored, goesFirst);
  }
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

function askSource(stream, state) {
  if (state.ended || state.reading || state.destroyed || state.errored || !state.constructed) return;
  state.reading = true;
  state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.sync = false;
}

function read(size) {
  const state = this._readableState;
  const wanted = size === undefined || Number.isNaN(parseInt(size, 10)) ? undefined : parseInt(size, 10);
  if (wanted > largestRead) throw outOfRange("size", "<= 1GiB", size);
  if (wanted > state.highWaterMark) state.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
  if (wanted !== 0) state.emittedReadable = false;

  if (state.ended && state.length === 0) {
    endSoon(this, state);
    return null;
  }
  const isFull = state.length >= Math.max(state.highWaterMark, 1);
  if (wanted === 0 && state.needReadable && (isFull || state.ended)) {
    announceSoon(this, state);
    return null;
  }
  const leftAfter = state.length - state.available(wanted);
  if (state.needReadable || state.length === 0 || leftAfter < state.highWaterMark) askSource(this, state);

  const count = state.available(wanted);
  const chunk = count > 0 ? state.take(count) : null;
  if (count === 0) state.needReadable = state.length <= state.highWaterMark;
  if (state.length === 0 && !state.ended) state.needReadable = true;
  if (state.length === 0 && state.ended && wanted !== count) endSoon(this, state);
  if (count > 0 && !state.errorEmitted && !state.closeEmitted) {
    state.dataEmitted = true;
    this.emit("data", chunk);
  }
  return chunk;
}

function startFlowing(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit("resume");
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

function startListeningForReadable(stream, state) {
  if (state.endEmitted || state.readableListening) return;
  state.readableListening = true;
  state.needReadable = true;
  state.flowing = false;
  state.emittedReadable = false;
  if (state.length > 0) announceSoon(stream, state);
  else if (!state.reading) nextTick(() => stream.read(0));
}

// After a listener for `readable` has gone, those for `data` decide again whether the stream flows.
function reviewListeners(stream, state) {
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount("data") > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

const piping = () => require("internal/stream/piping");
const iteration = () => require("internal/stream/iteration");

inherit(Readable, Stream, lifetimeMembers);
defineMembers(Readable.prototype, {
  read,
  _read() { throw streamErrors.notImplemented("_read"); },
  push(chunk, encoding) { return add(this, chunk, encoding, false); },
  unshift(chunk, encoding) { return add(this, chunk, encoding, true); },

  setEncoding(encoding) {
    const state = this._readableState;
    state.decodeAs(encoding);
    if (state.objectMode) return this;
    const text = state.buffer.takeAll().map((chunk) => state.decoder.write(chunk)).join("");
    if (text !== "") state.buffer.push(text);
    state.length = text.length;
    return this;
  },

  on(event, listener) {
    const state = this._readableState;
    Stream.prototype.on.call(this, event, listener);
    if (event === "readable") startListeningForReadable(this, state);
    if (event === "data") {
      state.readableListening = this.listenerCount("readable") > 0;
      if (state.flowing !== false) this.resume();
    }
    return this;
  },

  removeListener(event, listener) {
    Stream.prototype.removeListener.call(this, event, listener);
    if (event === "readable") nextTick(reviewListeners, this, this._readableState);
    return this;
  },

  removeAllListeners(...chosen) {
    Stream.prototype.removeAllListeners.apply(this, chosen);
    if (chosen[0] === "readable" || chosen[0] === undefined) nextTick(reviewListeners, this, this._readableState);
    return this;
  },

  resume() {
    const state = this._readableState;
    state.paused = false;
    if (state.flowing) return this;
    state.flowing = !state.readableListening;
    if (!state.resumeScheduled) nextTick(startFlowing, this, state);
    state.resumeScheduled = true;
    return this;
  },

  pause() {
    const state = this._readableState;
    state.paused = true;
    if (state.flowing === false) return this;
    state.flowing = false;
    this.emit("pause");
    return this;
  },

  isPaused() { return this._readableState.paused === true || this._readableState.flowing === false; },
  pipe(destination, options) { return piping().pipe(this, destination, options); },
  unpipe(destination) { return piping().unpipe(this, destination); },
  wrap(oldStream) { return piping().wrap(this, oldStream); },
  iterator(options) { return iteration().iterate(this, options); },
  [Symbol.asyncIterator]() { return iteration().iterate(this); },

  compose(stream, options) {
    const composed = require("internal/stream/compose").compose(this, stream);
    return options?.signal ? require("internal/stream/lifetime").addAbortSignal(options.signal, composed) : composed;
  },

  get readable() {
    const state = this._readableState;
    return Boolean(state?.readable) && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const state = this._readableState;
    return Boolean(state?.readable && (state.destroyed || state.errored) && !state.endEmitted);
  },
  get readableFlowing() { return this._readableState?.flowing; },
  set readableFlowing(value) { this._readableState.flowing = value; },
  get readableBuffer() { return this._readableState?.buffer.toArray(); },
  get readableDidRead() { return this._readableState?.dataEmitted; },
  get readableEncoding() { return this._readableState?.encoding ?? null; },
  get readableEnded() { return this._readableState?.endEmitted ?? false; },
  get readableHighWaterMark() { return this._readableState?.highWaterMark; },
  get readableLength() { return this._readableState?.length; },
  get readableObjectMode() { return this._readableState?.objectMode ?? false; },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

for (const name of ["map", "filter", "flatMap", "drop", "take", "forEach", "toArray", "some", "every", "find", "reduce"]) {
  defineMembers(Readable.prototype, { [name](...values) { return require("internal/stream/operators")[name](this, ...values); } });
}

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => iteration().readableFrom(iterable, options),
  wrap: (oldStream, options) => new Readable({ objectMode: oldStream.readableObjectMode ?? true, ...options }).wrap(oldStream),
  fromWeb: (stream, options) => require("internal/stream/web_adapters").readableFromWeb(stream, options),
  toWeb: (stream, options) => require("internal/stream/web_adapters").readableToWeb(stream, options),
});

module.exports = { Readable, ReadableState, resumeReading };
