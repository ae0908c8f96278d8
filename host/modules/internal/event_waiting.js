// host/modules/internal/event_waiting.js: events as promises and as asynchronous iterators.

const EventEmitter = require("events");
const { requireSignal, requireType, throwIfAborted, whenAborted } = require("internal/checks");
const { invalidArgument } = require("internal/errors");
const { Queue } = require("internal/queue");

const isEmitter = (source) => typeof source?.on === "function";

// Returns a function that stops listening.
function listen(source, event, listener) {
  if (isEmitter(source)) {
    source.on(event, listener);
    return () => source.removeListener(event, listener);
  }
  if (typeof source?.addEventListener !== "function") throw invalidArgument("emitter", "an instance of EventEmitter", source);
  source.addEventListener(event, listener);
  return () => source.removeEventListener(event, listener);
}

function listenOrFail(source, event, signal, onEvent, onFailure) {
  throwIfAborted(signal);
  const stoppers = [listen(source, event, onEvent), whenAborted(signal, onFailure)];
  if (event !== "error" && isEmitter(source)) stoppers.push(listen(source, "error", onFailure));
  return stoppers;
}

function once(source, event, options) {
  return new Promise((resolve, reject) => {
    function settle(how, value) {
      for (const stop of stoppers) stop();
      how(value);
    }
    const stoppers = listenOrFail(source, event, options?.signal, (...values) => settle(resolve, values), (error) => settle(reject, error));
  });
}

// `pick` chooses what the iterator gives for an event's arguments.
function on(source, event, options = {}, pick = (values) => values) {
  const { signal, close = [], highWaterMark = Infinity, lowWaterMark = 1 } = options;
  const unread = new Queue();
  const readers = new Queue();
  const end = { value: undefined, done: true };
  let failure = null;
  let isOver = false;
  let isPaused = false;

  function onEvent(...values) {
    if (readers.length > 0) return readers.shift().resolve({ value: pick(values), done: false });
    unread.push(pick(values));
    if (isPaused || unread.length <= highWaterMark) return;
    isPaused = true;
    source.pause();
  }

  function finish() {
    isOver = true;
    for (const stop of stoppers) stop();
    for (const reader of readers.takeAll()) reader.resolve(end);
    return Promise.resolve(end);
  }

  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    finish();
  }

  function next() {
    if (unread.length > 0) {
      const value = unread.shift();
      if (isPaused && unread.length < lowWaterMark && !isOver) {
        isPaused = false;
        source.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const { error } = failure;
      failure = null;
      return Promise.reject(error);
    }
    if (isOver) return Promise.resolve(end);
    const reader = Promise.withResolvers();
    readers.push(reader);
    return reader.promise;
  }

  const stoppers = listenOrFail(source, event, signal, onEvent, fail);
  for (const name of close) stoppers.push(listen(source, name, finish));
  return { next, return: finish, throw: fail, [Symbol.asyncIterator]() { return this; } };
}

function addAbortListener(signal, listener) {
  requireSignal(signal ?? null, "signal");
  requireType("listener", "function", listener);
  if (signal.aborted) queueMicrotask(listener);
  else signal.addEventListener("abort", listener, { once: true });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
}

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(options) {
    super(options);
    this.#resource = new (require("async_hooks").AsyncResource)(options?.name ?? new.target.name, options);
    this.#resource.eventEmitter = this;
  }

  get asyncResource() { return this.#resource; }
  get asyncId() { return this.#resource.asyncId(); }
  get triggerAsyncId() { return this.#resource.triggerAsyncId(); }
  emit(...values) { return this.#resource.runInAsyncScope(super.emit, this, ...values); }
  emitDestroy() { this.#resource.emitDestroy(); }
}

module.exports = { EventEmitterAsyncResource, addAbortListener, on, once };
