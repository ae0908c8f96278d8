// host/modules/internal/test/mock_timers.js: timers and a Date whose time moves only when a test says so.

const { requireArray, requireOneOf, requireType } = require("internal/checks");
const { invalidState, invalidValue } = require("internal/errors");
const { replaceProperty } = require("internal/test/mocks");
const timers = require("timers");

const allApis = ["setTimeout", "setInterval", "setImmediate", "Date", "scheduler.wait"];
const immediateDelay = -1; // So that it comes before a timer of 0.

function requireTime(name, time) {
  if (requireType(name, "number", time) >= 0) return time;
  throw invalidValue(name, "must be a positive integer", time);
}

function dateAt(now) {
  return new Proxy(Date, {
    get: (target, key) => (key === "now" ? now : target[key]),
    apply: (target) => new target(now()).toString(),
    construct: (target, values, newTarget) => Reflect.construct(target, values.length > 0 ? values : [now()], newTarget),
  });
}

class MockTimers {
  #pending = new Map(); // By their numbers, and so in the order in which they were set.
  #undoers = null;
  #now = 0;
  #lastId = 0;

  #start(callback, delay, values, repeats) {
    this.#lastId++;
    const id = this.#lastId;
    const entry = { time: this.#now + delay, delay, repeats, run: () => Reflect.apply(callback, timer, values) };
    const timer = {
      ref: () => timer, unref: () => timer, hasRef: () => true,
      refresh: () => this.#pending.set(id, Object.assign(entry, { time: this.#now + delay })) && timer,
      close: () => this.#clear(id) ?? timer,
      [Symbol.dispose]: () => this.#clear(id),
      [Symbol.toPrimitive]: () => id,
    };
    this.#pending.set(id, entry);
    return timer;
  }

  #clear(timer) { this.#pending.delete(Number(timer)); }

  #replacementsFor(api) {
    const clear = (timer) => this.#clear(timer);
    switch (api) {
      case "setInterval": return { setInterval: (callback, delay, ...values) => this.#start(callback, Math.max(Number(delay) || 0, 1), values, true), clearInterval: clear };
      case "setImmediate": return { setImmediate: (callback, ...values) => this.#start(callback, immediateDelay, values, false), clearImmediate: clear };
      case "setTimeout": return { setTimeout: (callback, delay, ...values) => this.#start(callback, Number(delay) || 0, values, false), clearTimeout: clear };
      case "Date": return { Date: dateAt(() => this.#now) };
      default: return {}; // `scheduler.wait` follows `setTimeout`.
    }
  }

  #requireEnabled() {
    if (this.#undoers === null) throw invalidState("You should enable MockTimers first by calling the .enable function", Error);
  }

  enable({ apis = allApis, now = 0 } = {}) {
    if (this.#undoers !== null) throw invalidState("MockTimers is already enabled!", Error);
    for (const api of requireArray("options.apis", apis)) requireOneOf("options.apis", allApis, api);
    this.#now = requireTime("now", native.kindOf(now) === "Date" ? now.getTime() : now);
    this.#undoers = [];
    for (const [name, value] of apis.flatMap((api) => Object.entries(this.#replacementsFor(api)))) {
      for (const holder of [globalThis, timers].filter((each) => each[name] !== undefined)) {
        this.#undoers.push(replaceProperty(holder, name, { value, writable: true }));
      }
    }
  }

  tick(milliseconds = 1) {
    this.#requireEnabled();
    this.#now += requireTime("time", milliseconds);
    while (this.#pending.size > 0) {
      const [id, entry] = this.#pending.entries().reduce((soonest, other) => (other[1].time < soonest[1].time ? other : soonest));
      if (entry.time > this.#now) return;
      if (entry.repeats) entry.time += entry.delay;
      else this.#pending.delete(id);
      entry.run();
    }
  }

  runAll() { this.tick(this.#pending.values().reduce((latest, { time }) => Math.max(latest, time), this.#now) - this.#now); }

  setTime(time = 0) {
    this.#requireEnabled();
    this.#now = requireTime("time", time);
  }

  reset() {
    for (const undo of this.#undoers ?? []) undo();
    this.#undoers = null;
    this.#pending.clear();
  }

  [Symbol.dispose]() { this.reset(); }
}

module.exports = { MockTimers };
