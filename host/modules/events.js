// host/modules/events.js: Node's EventEmitter.
// Packages read `_events`, so it has Node's form: one listener, or an array of them, for each name.

const { requireType } = require("internal/checks");
const { defineLazily } = require("internal/properties");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const capturesRejections = Symbol("capturesRejections");
const noListeners = Object.freeze([]);

const unwrap = (entry) => entry.listener ?? entry;

function listOf(emitter, event) {
  const stored = emitter._events?.[event];
  return typeof stored === "function" ? [stored] : stored ?? noListeners;
}

function requireLimit(name, limit) {
  if (requireType(name, "number", limit) >= 0) return limit;
  throw require("internal/errors").outOfRange(name, ">= 0", limit);
}

// A function, because old code calls it without `new`, or inherits from it without calling it.
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    this._events = { __proto__: null };
    this._eventsCount = 0;
  }
  this._maxListeners ??= undefined;
  if (options?.captureRejections ?? EventEmitter.captureRejections) this[capturesRejections] = true;
}

function warnOfLeak(emitter, event, list) {
  const limit = emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
  if (limit === 0 || list.length <= limit || list.warned) return;
  list.warned = true;
  const warning = new Error(`Possible EventEmitter memory leak detected. ${list.length} ${String(event)} listeners added to ` +
    `[${emitter.constructor.name}]. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`);
  require("process").emitWarning(Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type: event, count: list.length }));
}

function add(emitter, event, entry, isFirst) {
  requireType("listener", "function", entry);
  if (emitter._events === undefined) init.call(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit("newListener", event, unwrap(entry));
  if (emitter._events[event] === undefined) {
    emitter._events[event] = entry;
    emitter._eventsCount++;
    return emitter;
  }
  const list = listOf(emitter, event);
  if (isFirst) list.unshift(entry);
  else list.push(entry);
  emitter._events[event] = list;
  warnOfLeak(emitter, event, list);
  return emitter;
}

function firstTimeOnly(emitter, event, listener) {
  let hasRun = false;
  function entry(...values) {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(event, entry);
    return Reflect.apply(listener, emitter, values);
  }
  entry.listener = requireType("listener", "function", listener);
  return entry;
}

function reportRejection(emitter, error, event, values) {
  if (typeof emitter[captureRejectionSymbol] === "function") return emitter[captureRejectionSymbol](error, event, ...values);
  emitter[capturesRejections] = false; // A listener for `error` that rejects must not come back here.
  try {
    emitter.emit("error", error);
  } finally {
    emitter[capturesRejections] = true;
  }
}

function callListener(emitter, listener, event, values) {
  const result = Reflect.apply(listener, emitter, values);
  if (result === undefined || !emitter[capturesRejections] || typeof result?.then !== "function") return;
  result.then(undefined, (error) => require("internal/ticks").nextTick(reportRejection, emitter, error, event, values));
}

function unhandledError(value) {
  if (Error.isError(value) || value instanceof Error) return value;
  const message = `Unhandled error. (${require("internal/inspect").inspect(value)})`;
  return Object.assign(require("internal/errors").codedError(Error, "ERR_UNHANDLED_ERROR", message), { context: value });
}

const methods = Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  addListener(event, listener) { return add(this, event, listener, false); },
  prependListener(event, listener) { return add(this, event, listener, true); },

  once(event, listener) {
    this.on(event, firstTimeOnly(this, event, listener));
    return this;
  },

  prependOnceListener(event, listener) {
    this.prependListener(event, firstTimeOnly(this, event, listener));
    return this;
  },

  removeListener(event, listener) {
    requireType("listener", "function", listener);
    const list = listOf(this, event);
    const index = list.findLastIndex((entry) => entry === listener || entry.listener === listener);
    if (index < 0) return this;
    const [removed] = list.splice(index, 1);
    if (list.length === 1) this._events[event] = list[0];
    if (list.length === 0) {
      delete this._events[event];
      this._eventsCount--;
    }
    if (this._events.removeListener !== undefined) this.emit("removeListener", event, unwrap(removed));
    return this;
  },

  removeAllListeners(...chosen) {
    const others = methods.eventNames.call(this).filter((name) => name !== "removeListener");
    for (const name of chosen.length > 0 ? [chosen[0]] : [...others, "removeListener"]) {
      for (const entry of listOf(this, name).toReversed()) methods.removeListener.call(this, name, entry);
    }
    return this;
  },

  emit(event, ...values) {
    if (event === "error" && this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...values);
    const stored = this._events?.[event];
    if (stored === undefined) {
      if (event === "error") throw unhandledError(values[0]);
      return false;
    }
    if (typeof stored === "function") {
      callListener(this, stored, event, values);
    } else {
      for (const listener of stored.slice()) callListener(this, listener, event, values);
    }
    return true;
  },

  listeners(event) { return listOf(this, event).map(unwrap); },
  rawListeners(event) { return [...listOf(this, event)]; },

  listenerCount(event, listener) {
    if (listener) return listOf(this, event).filter((entry) => entry === listener || entry.listener === listener).length;
    const stored = this._events?.[event];
    return typeof stored === "function" ? 1 : stored?.length ?? 0;
  },

  eventNames() { return this._events ? Reflect.ownKeys(this._events) : []; },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },

  setMaxListeners(limit) {
    this._maxListeners = requireLimit("setMaxListeners", limit);
    return this;
  },
});
methods.on = methods.addListener;
methods.off = methods.removeListener;

// An EventTarget never warns, so its limit is only remembered.
const targetLimits = new WeakMap();

function setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...targets) {
  requireLimit("n", limit);
  if (targets.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const target of targets) {
    if (typeof target.setMaxListeners === "function") target.setMaxListeners(limit);
    else targetLimits.set(target, limit);
  }
}

const waiting = () => require("internal/event_waiting");

module.exports = Object.assign(EventEmitter, {
  EventEmitter, init, errorMonitor, captureRejectionSymbol, setMaxListeners,
  captureRejections: false,
  defaultMaxListeners: 10,
  usingDomains: false,
  once: (emitter, event, options) => waiting().once(emitter, event, options),
  on: (emitter, event, options) => waiting().on(emitter, event, options),
  addAbortListener: (signal, listener) => waiting().addAbortListener(signal, listener),
  listenerCount: (emitter, event) => emitter.listenerCount(event),
  getMaxListeners: (target) => target.getMaxListeners?.() ?? targetLimits.get(target) ?? EventEmitter.defaultMaxListeners,
  getEventListeners: (target, event) => target.listeners?.(event) ?? require("internal/web/event_target").listenersOf(target, event),
});
defineLazily(EventEmitter, { EventEmitterAsyncResource: () => waiting().EventEmitterAsyncResource });
