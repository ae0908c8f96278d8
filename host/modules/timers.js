// host/modules/timers.js: timeouts, intervals and immediates.

const { largestInt32, requireType } = require("internal/checks");
const { currentContext, enterContext } = require("internal/context");
const { defineLazily, promisifySymbol } = require("internal/properties");
const { cancel, referenced, schedule } = require("internal/timer_queue");

const timersById = new Map();
let lastId = 0;

class Timer {
  #id = ++lastId;
  #context = currentContext();
  #callback; // Null once it is cleared.
  #values;
  #delay; // Null for an immediate.
  #repeats;
  #appointment = null;
  #isReferenced = true;

  constructor(callback, values, delay, repeats) {
    this.#callback = requireType("callback", "function", callback);
    this.#values = values;
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  #update(appointment, isReferenced) {
    const counted = this.#appointment !== null && this.#isReferenced;
    const counts = appointment !== null && isReferenced;
    referenced[this.#delay === null ? "immediates" : "timers"] += counts - counted;
    if (this.#appointment && this.#appointment !== appointment) cancel(this.#appointment);
    if (appointment === null) timersById.delete(this.#id);
    this.#appointment = appointment;
    this.#isReferenced = isReferenced;
    return this;
  }

  #run() {
    if (this.#repeats) this.refresh();
    else this.#update(null, this.#isReferenced);
    enterContext(this.#context);
    Reflect.apply(this.#callback, this, this.#values);
    enterContext(undefined);
  }

  refresh() {
    if (this.#callback === null) return this;
    return this.#update(schedule(() => this.#run(), this.#delay), this.#isReferenced);
  }

  close() {
    this.#callback = null;
    this.#values = null;
    this.#context = undefined;
    return this.#update(null, this.#isReferenced);
  }

  get _destroyed() { return this.#appointment === null; }
  ref() { return this.#update(this.#appointment, true); }
  unref() { return this.#update(this.#appointment, false); }
  hasRef() { return this.#isReferenced; }
  [Symbol.dispose]() { this.close(); }

  [Symbol.toPrimitive]() {
    if (this.#appointment) timersById.set(this.#id, this);
    return this.#id;
  }
}
class Timeout extends Timer {}
class Immediate extends Timer {}

function toDelay(given) {
  const delay = Number(given);
  if (delay > largestInt32) {
    const message = `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    require("process").emitWarning(message, "TimeoutOverflowWarning");
  }
  return delay >= 1 && delay <= largestInt32 ? Math.trunc(delay) : 1;
}

function clearTimeout(timer) {
  const found = typeof timer === "number" || typeof timer === "string" ? timersById.get(Number(timer)) : timer;
  if (found instanceof Timer) found.close();
}

function setTimeout(callback, delay, ...values) {
  return new Timeout(callback, values, toDelay(delay), false);
}

function setInterval(callback, delay, ...values) {
  return new Timeout(callback, values, toDelay(delay), true);
}

function setImmediate(callback, ...values) {
  return new Immediate(callback, values, null, false);
}

for (const start of [setTimeout, setImmediate]) {
  Object.defineProperty(start, promisifySymbol, { get: () => require("timers/promises")[start.name], enumerable: true });
}

module.exports = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval: clearTimeout, clearImmediate: clearTimeout };
defineLazily(module.exports, { promises: () => require("timers/promises") });
