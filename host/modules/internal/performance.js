// host/modules/internal/performance.js: marks and measures, and those who observe them. `performance.now` is native.

const { requireType } = require("internal/checks");
const { defineInterface } = require("internal/properties");

let entries = [];
const observers = new Set();
let offer; // (observer, entry)

class PerformanceEntry {
  constructor(name, entryType, startTime, duration, detail = null) {
    Object.assign(this, { name: `${name}`, entryType, startTime, duration, detail });
  }

  toJSON() { return { ...this }; }
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options) { super(name, "mark", options?.startTime ?? native.now(), 0, options?.detail); }
}

class PerformanceMeasure extends PerformanceEntry {}

// The three ways to look into what `list` gives.
function queriesOf(list) {
  const getEntries = () => list().toSorted((left, right) => left.startTime - right.startTime);
  return {
    getEntries,
    getEntriesByType: (type) => getEntries().filter((entry) => entry.entryType === type),
    getEntriesByName: (name, type) => getEntries().filter((entry) => entry.name === name && (!type || entry.entryType === type)),
  };
}

class PerformanceObserver {
  #callback;
  #types = new Set();
  #unreported = [];

  constructor(callback) { this.#callback = requireType("callback", "function", callback); }

  static get supportedEntryTypes() { return ["function", "mark", "measure"]; }

  observe({ entryTypes, type, buffered } = {}) {
    if (entryTypes === undefined && type === undefined) throw require("internal/errors").missingArguments("options.entryTypes", "options.type");
    this.#types = new Set(entryTypes ?? [...this.#types, type]);
    observers.add(this);
    for (const entry of buffered ? entries : []) offer(this, entry);
  }

  disconnect() {
    observers.delete(this);
    this.#unreported = [];
  }

  takeRecords() { return this.#unreported.splice(0); }

  #report() {
    const records = this.takeRecords();
    if (records.length > 0) this.#callback(queriesOf(() => records), this);
  }

  static {
    offer = (observer, entry) => {
      if (!observer.#types.has(entry.entryType)) return;
      if (observer.#unreported.length === 0) require("timers").setImmediate(() => observer.#report());
      observer.#unreported.push(entry);
    };
  }
}
for (const Type of [PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver]) defineInterface(Type);

function announce(entry) {
  for (const observer of observers) offer(observer, entry);
  return entry;
}

function record(entry) {
  entries.push(entry);
  return announce(entry);
}

function timeOf(mark) {
  if (typeof mark !== "string") return mark;
  const entry = entries.findLast((each) => each.entryType === "mark" && each.name === mark);
  if (!entry) throw new (require("internal/web/exception").DOMException)(`The "${mark}" performance mark has not been set`, "SyntaxError");
  return entry.startTime;
}

function measure(name, from, to) {
  const options = typeof from === "object" && from !== null ? from : { start: from, end: to };
  const givenEnd = timeOf(options.end ?? to);
  const start = timeOf(options.start) ?? (givenEnd !== undefined && options.duration !== undefined ? givenEnd - options.duration : 0);
  return record(new PerformanceMeasure(name, "measure", start, options.duration ?? (givenEnd ?? native.now()) - start, options.detail));
}

function timerify(original) {
  requireType("fn", "function", original);
  return function timerified(...values) {
    const start = native.now();
    const report = () => announce(new PerformanceEntry(original.name, "function", start, native.now() - start, values));
    const result = new.target ? Reflect.construct(original, values) : Reflect.apply(original, this, values);
    if (!new.target && typeof result?.finally === "function") return result.finally(report);
    report();
    return result;
  };
}

function clear(type, name) {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

module.exports = {
  PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, measure, timerify,
  ...queriesOf(() => entries),
  mark: (name, options) => record(new PerformanceMark(name, options)),
  clearMarks: (name) => clear("mark", name),
  clearMeasures: (name) => clear("measure", name),
  toJSON: () => ({ timeOrigin: native.performance().timeOrigin }),
};
