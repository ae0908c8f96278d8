// host/modules/internal/stream/writable.js: a stream that takes chunks one at a time, and queues the rest.

const { codedError } = require("internal/errors");
const { defineMembers, inherit } = require("internal/properties");
const { Queue } = require("internal/queue");
const { SideState, Stream, streamErrors, toBuffer } = require("internal/stream/base");
const { beginLife, destroy, fail, lifetimeMembers, noteError } = require("internal/stream/lifetime");
const { nextTick } = require("internal/ticks");

class WritableState extends SideState {
  buffered = new Queue(); // Of {chunk, encoding, callback}.
  corked = 0;
  writing = false;
  needDrain = false;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  writable = true;
  pendingcb = 0; // Steps that must end before `finish`.
  endCallbacks = [];
  isFlushing = false;

  constructor(options, side) {
    super(options, side);
    this.decodeStrings = options?.decodeStrings !== false;
  }

  getBuffer() { return this.buffered.toArray(); }
  sizeOf(chunk) { return this.objectMode ? 1 : chunk.length; }
}

function Writable(options) {
  if (!(this instanceof Writable)) return new Writable(options);
  this._writableState = new WritableState(options, null);
  Stream.call(this, options);
  beginLife(this, options, ["write", "writev", "final"], () => resumeWriting(this));
}

function resumeWriting(stream) {
  flush(stream, stream._writableState);
  finishIfDone(stream, stream._writableState, false);
}

function checkEncoding(encoding) {
  if (encoding !== "buffer") require("internal/encoding").codecFor(encoding);
  return encoding;
}

// Returns whether there is room for more, or the error that refuses the chunk.
function accept(stream, chunk, givenEncoding, callback) {
  const state = stream._writableState;
  if (chunk === null) throw streamErrors.nullValue();
  let encoding = givenEncoding ? checkEncoding(givenEncoding) : state.defaultEncoding;
  if (!state.objectMode && (typeof chunk !== "string" || state.decodeStrings)) {
    chunk = typeof chunk === "string" ? require("buffer").Buffer.from(chunk, encoding) : toBuffer(chunk);
    encoding = "buffer";
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end") : streamErrors.destroyed("write");
    if (callback) nextTick(callback, error);
    fail(stream, error, true);
    return error;
  }
  state.pendingcb++;
  state.length += state.sizeOf(chunk);
  const mustWait = state.writing || state.corked > 0 || state.errored || !state.constructed;
  if (mustWait) state.buffered.push({ chunk, encoding, callback });
  else send(stream, state, state.sizeOf(chunk), callback, (done) => stream._write(chunk, encoding, done));
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  if (!hasRoom) state.needDrain = true;
  return hasRoom && !state.destroyed && !state.errored;
}

// `begin` hands the work to the subclass.
function send(stream, state, size, callback, begin) {
  let isInsideWrite = true;
  let isDone = false;
  function done(error) {
    if (isDone) return fail(stream, streamErrors.multipleCallback());
    isDone = true;
    state.writing = false;
    state.length -= size;
    if (error) {
      noteError(stream, error);
      return isInsideWrite ? nextTick(afterFailure, stream, state, error, callback) : afterFailure(stream, state, error, callback);
    }
    flush(stream, state);
    if (!isInsideWrite) return afterWrite(stream, state, callback);
    if (callback || state.needDrain || state.destroyed) return nextTick(afterWrite, stream, state, callback);
    state.pendingcb--;
    finishIfDone(stream, state, true);
  }
  state.writing = true;
  begin(done);
  isInsideWrite = false;
}

function afterWrite(stream, state, callback) {
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  state.pendingcb--;
  callback?.(null);
  if (state.destroyed) refuseWaiting(state);
  finishIfDone(stream, state, false);
}

function afterFailure(stream, state, error, callback) {
  state.pendingcb--;
  callback?.(error);
  refuseWaiting(state);
  fail(stream, error);
}

function refuseWaiting(state) {
  if (state.writing) return;
  for (const { chunk, callback } of state.buffered.takeAll()) {
    state.length -= state.sizeOf(chunk);
    callback?.(state.errored ?? streamErrors.destroyed("write"));
  }
  for (const callback of state.endCallbacks.splice(0)) callback(state.errored ?? streamErrors.destroyed("end"));
}

function sendTogether(stream, state) {
  const writes = state.buffered.takeAll();
  const size = writes.reduce((sum, { chunk }) => sum + state.sizeOf(chunk), 0);
  writes.allBuffers = writes.every(({ encoding }) => encoding === "buffer");
  state.pendingcb -= writes.length - 1;
  send(stream, state, size, (error) => writes.forEach(({ callback }) => callback?.(error)), (done) => stream._writev(writes, done));
}

function flush(stream, state) {
  if (state.isFlushing || state.corked > 0 || !state.constructed) return;
  state.isFlushing = true;
  try {
    while (state.buffered.length > 0 && !state.writing && !state.destroyed && !state.errored) {
      if (state.buffered.length > 1 && stream._writev) {
        sendTogether(stream, state);
      } else {
        const { chunk, encoding, callback } = state.buffered.shift();
        send(stream, state, state.sizeOf(chunk), callback, (done) => stream._write(chunk, encoding, done));
      }
    }
  } finally {
    state.isFlushing = false;
  }
}

function hasWrittenAll(state) {
  const isSound = state.constructed && !state.destroyed && !state.errored;
  return state.ending && isSound && state.length === 0 && state.buffered.length === 0 && !state.writing && !state.finished;
}

function runFinal(stream, state) {
  let isInsideFinal = true;
  let isDone = false;
  function done(error) {
    if (isDone) return fail(stream, error ?? streamErrors.multipleCallback());
    isDone = true;
    state.pendingcb--;
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      fail(stream, error, isInsideFinal);
    } else if (hasWrittenAll(state)) {
      state.prefinished = true;
      stream.emit("prefinish");
      finishIfDone(stream, state, true);
    }
  }
  state.pendingcb++;
  try {
    stream._final(done);
  } catch (error) {
    done(error);
  }
  isInsideFinal = false;
}

function finishIfDone(stream, state, waitsForTick) {
  if (!hasWrittenAll(state)) return;
  if (!state.finalCalled) {
    state.finalCalled = true;
    if (typeof stream._final === "function") return runFinal(stream, state);
    state.prefinished = true;
    stream.emit("prefinish");
  }
  if (state.pendingcb > 0 || !hasWrittenAll(state)) return;
  if (!waitsForTick) return finish(stream, state);
  state.pendingcb++;
  nextTick(() => {
    state.pendingcb--;
    if (hasWrittenAll(state)) finish(stream, state);
  });
}

function finish(stream, state) {
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit("finish");
  const other = stream._readableState;
  const isOtherSideDone = !other || (other.autoDestroy && (other.endEmitted || !other.readable));
  if (state.autoDestroy && isOtherSideDone) stream.destroy();
}

const writableMembers = {
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") return accept(this, chunk, null, encoding) === true;
    return accept(this, chunk, encoding, typeof callback === "function" ? callback : undefined) === true;
  },

  // end([chunk[, encoding]][, callback])
  end(...values) {
    const state = this._writableState;
    const callback = values.find((value) => typeof value === "function");
    const [chunk, encoding] = values.map((value) => (value === callback ? undefined : value));
    const outcome = chunk === null || chunk === undefined ? true : accept(this, chunk, encoding);
    let error = typeof outcome === "boolean" ? null : outcome;
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    if (state.finished) error ??= codedError(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
    if (state.destroyed) error ??= state.errored ?? streamErrors.destroyed("end");
    if (callback && error) nextTick(callback, error);
    else if (callback) state.endCallbacks.push(callback);
    if (!error && !state.errored && !state.ending) {
      state.ending = true;
      finishIfDone(this, state, true);
      state.ended = true;
    }
    return this;
  },

  cork() { this._writableState.corked++; },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    flush(this, state);
  },

  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(encoding).toLowerCase();
    return this;
  },

  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && (state.buffered.length > 0 || state.endCallbacks.length > 0)) nextTick(refuseWaiting, state);
    return destroy.call(this, error, callback);
  },

  _write(chunk, encoding, callback) {
    if (!this._writev) throw streamErrors.notImplemented("_write");
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,

  get writable() {
    const state = this._writableState;
    return Boolean(state?.writable) && !state.destroyed && !state.errored && !state.ending;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const state = this._writableState;
    return Boolean(state?.writable && (state.destroyed || state.errored) && !state.finished);
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.destroyed && !state.ending;
  },
  get writableBuffer() { return this._writableState?.getBuffer(); },
  get writableCorked() { return this._writableState?.corked ?? 0; },
  get writableEnded() { return this._writableState?.ending ?? false; },
  get writableFinished() { return this._writableState?.finished ?? false; },
  get writableHighWaterMark() { return this._writableState?.highWaterMark; },
  get writableLength() { return this._writableState?.length; },
  get writableObjectMode() { return this._writableState?.objectMode ?? false; },
};

inherit(Writable, Stream, lifetimeMembers);
defineMembers(Writable.prototype, writableMembers);
Writable.prototype.pipe = function () {
  fail(this, codedError(Error, "ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
};

// A duplex stream counts as one, though it inherits from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require("internal/stream/web_adapters").writableFromWeb(stream, options),
  toWeb: (stream) => require("internal/stream/web_adapters").writableToWeb(stream),
});

module.exports = { Writable, WritableState, resumeWriting, writableMembers };
