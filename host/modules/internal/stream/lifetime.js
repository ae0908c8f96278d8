// host/modules/internal/stream/lifetime.js: constructing and destroying a stream, which concern both of its sides.

const { requireSignal, whenAborted } = require("internal/checks");
const { AbortError, invalidArgument } = require("internal/errors");
const { streamErrors } = require("internal/stream/base");
const { nextTick } = require("internal/ticks");

const delayedDestruction = Symbol("delayedDestruction");

const stateOf = (stream) => stream._writableState ?? stream._readableState;

function setOnBothSides(stream, name, value) {
  if (stream._readableState) stream._readableState[name] = value;
  if (stream._writableState) stream._writableState[name] = value;
}

function noteError(stream, error) {
  if (!error) return;
  if (stream._readableState) stream._readableState.errored ||= error;
  if (stream._writableState) stream._writableState.errored ||= error;
}

function emitError(stream, error) {
  if (stateOf(stream).errorEmitted) return;
  setOnBothSides(stream, "errorEmitted", true);
  stream.emit("error", error);
}

function announceClosing(stream, error) {
  if (error) emitError(stream, error);
  setOnBothSides(stream, "closeEmitted", true);
  if (stateOf(stream).emitClose) stream.emit("close");
}

function release(stream, error, callback) {
  let hasFinished = false;
  function finish(finalError) {
    if (hasFinished) return;
    hasFinished = true;
    noteError(stream, finalError);
    setOnBothSides(stream, "closed", true);
    if (typeof callback === "function") callback(finalError);
    nextTick(announceClosing, stream, finalError);
  }
  try {
    stream._destroy(error || null, finish);
  } catch (thrown) {
    finish(thrown);
  }
}

function destroy(error, callback) {
  if (this._readableState?.destroyed || this._writableState?.destroyed) {
    if (typeof callback === "function") callback();
    return this;
  }
  noteError(this, error);
  setOnBothSides(this, "destroyed", true);
  if (stateOf(this).constructed) release(this, error, callback);
  else this[delayedDestruction] = (laterError) => release(this, error ?? laterError, callback);
  return this;
}

// For an error that arises in the stream's own work.
function fail(stream, error, isInCallersTurn = false) {
  if (stateOf(stream).destroyed) return;
  if (stateOf(stream).autoDestroy) return void stream.destroy(error);
  noteError(stream, error);
  if (isInCallersTurn) nextTick(emitError, stream, error);
  else emitError(stream, error);
}

function runConstruct(stream, onReady) {
  let hasFinished = false;
  function finish(error) {
    if (hasFinished) return fail(stream, error ?? streamErrors.multipleCallback());
    hasFinished = true;
    setOnBothSides(stream, "constructed", true);
    if (stateOf(stream).destroyed) stream[delayedDestruction]?.(error);
    else if (error) fail(stream, error, true);
    else onReady();
  }
  try {
    stream._construct((error) => nextTick(finish, error));
  } catch (error) {
    nextTick(finish, error);
  }
}

// Takes the options that name methods, and holds the stream back until its `_construct`, if any, has finished.
function beginLife(stream, options, methodNames, onReady) {
  for (const name of ["construct", "destroy", ...methodNames]) {
    if (typeof options?.[name] === "function") stream[`_${name}`] = options[name];
  }
  if (typeof stream._construct === "function") {
    setOnBothSides(stream, "constructed", false);
    nextTick(runConstruct, stream, onReady);
  }
  if (options?.signal) addAbortSignal(options.signal, stream);
}

// Ends a stream of any make, Node's or the web's.
function destroyAny(stream, error) {
  if (typeof stream.destroy === "function") stream.destroy(error);
  else if (typeof stream.getReader === "function" || typeof stream.getWriter === "function") require("internal/web/streams/shared").errorStream(stream, error);
  else if (typeof stream.close === "function") stream.close();
  else if (error) nextTick(() => stream.emit("error", error));
}

function addAbortSignal(signal, stream) {
  requireSignal(signal ?? null, "signal");
  if (typeof stream !== "object" || stream === null) throw invalidArgument("stream", "an instance of Stream", stream);
  if (signal.aborted) destroyAny(stream, new AbortError(signal));
  else require("internal/stream/finished").finished(stream, whenAborted(signal, (error) => destroyAny(stream, error)));
  return stream;
}

async function asyncDispose() {
  const isComplete = this.readableEnded ?? this.writableFinished;
  if (!this.destroyed) this.destroy(isComplete ? null : new AbortError());
  await new Promise((resolve) => require("internal/stream/finished").finished(this, resolve));
}

// For the prototypes.
const lifetimeMembers = {
  destroy,
  _destroy(error, callback) { callback(error); },
  [Symbol.asyncDispose]: asyncDispose,
  [Symbol.for("nodejs.rejection")](error) { this.destroy(error); },
  get closed() { return stateOf(this)?.closed ?? false; },
  get errored() { return stateOf(this)?.errored ?? null; },
  get destroyed() { return stateOf(this)?.destroyed ?? false; },
  set destroyed(value) { setOnBothSides(this, "destroyed", value); },
};

module.exports = { addAbortSignal, beginLife, destroy, destroyAny, fail, lifetimeMembers, noteError };
