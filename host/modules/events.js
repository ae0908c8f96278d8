// host/modules/events.js: Node's EventEmitter. It never warns of too many listeners.

const { codedError, requireType } = require("internal/errors");

// Outside the emitter, because old code inherits from it without calling the constructor. Lists are never changed.
const tables = new WeakMap();
const listOf = (emitter, event) => tables.get(emitter)?.get(event) ?? [];
const unwrap = (entry) => entry.listener ?? entry;

function store(emitter, event, list) {
  if (!tables.has(emitter)) tables.set(emitter, new Map());
  list.length > 0 ? tables.get(emitter).set(event, list) : tables.get(emitter).delete(event);
}

function add(emitter, event, entry, isFirst) {
  requireType("listener", "function", entry);
  if (listOf(emitter, "newListener").length > 0) emitter.emit("newListener", event, unwrap(entry));
  store(emitter, event, isFirst ? [entry, ...listOf(emitter, event)] : [...listOf(emitter, event), entry]);
  return emitter;
}

function firstTimeOnly(emitter, event, listener) {
  let hasRun = false;
  function entry(...values) {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(event, entry);
    return listener.apply(emitter, values);
  }
  return Object.assign(entry, { listener: requireType("listener", "function", listener) });
}

// A function, because old code calls it without `new`.
function EventEmitter() {}

const methods = Object.assign(EventEmitter.prototype, {
  on(event, listener) { return add(this, event, listener, false); },
  prependListener(event, listener) { return add(this, event, listener, true); },
  once(event, listener) { return this.on(event, firstTimeOnly(this, event, listener)); },
  prependOnceListener(event, listener) { return this.prependListener(event, firstTimeOnly(this, event, listener)); },
  off(event, listener) {
    const list = listOf(this, event);
    const index = list.findLastIndex((entry) => entry === listener || unwrap(entry) === listener);
    if (index < 0) return this;
    store(this, event, list.toSpliced(index, 1));
    if (listOf(this, "removeListener").length > 0) this.emit("removeListener", event, unwrap(list[index]));
    return this;
  },
  removeAllListeners(event) {
    for (const name of event === undefined ? this.eventNames() : [event]) {
      for (const entry of listOf(this, name).toReversed()) this.removeListener(name, entry);
    }
    return this;
  },
  emit(event, ...values) {
    const list = listOf(this, event);
    if (event === "error" && list.length === 0) {
      if (values[0] instanceof Error) throw values[0];
      throw codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${require("internal/inspect").inspect(values[0])})`);
    }
    for (const entry of list) entry.apply(this, values);
    return list.length > 0;
  },
  listeners(event) { return listOf(this, event).map(unwrap); },
  rawListeners(event) { return [...listOf(this, event)]; },
  listenerCount(event) { return listOf(this, event).length; },
  eventNames() { return [...(tables.get(this)?.keys() ?? [])]; },
  setMaxListeners(count) { return Object.assign(this, { _maxListeners: count }); },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },
});
Object.assign(methods, { addListener: methods.on, removeListener: methods.off });

function once(emitter, event) {
  return new Promise((resolve, reject) => {
    const settle = (how) => (...values) => {
      emitter.off(event, onEvent).off("error", onError);
      how(how === resolve ? values : values[0]);
    };
    const [onEvent, onError] = [settle(resolve), settle(reject)];
    emitter.on(event, onEvent);
    if (event !== "error") emitter.on("error", onError);
  });
}

module.exports = Object.assign(EventEmitter, { EventEmitter, once, defaultMaxListeners: 10 });
