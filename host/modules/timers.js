// host/modules/timers.js: timeouts, intervals and immediates. The event loop calls `runTimer` once for each
// callback, so that promise jobs run between any two.

const { requireType } = require("internal/errors");

const longestDelay = 2 ** 31 - 1;
const queue = []; // A binary heap of appointments, soonest first. A cancelled one may stay for a while.
let cancelledSinceSweep = 0;
const timersById = new Map();
let immediates = [];
let runningImmediates = [];
let referencedCount = 0;
let sequence = 0;
// Stands still while one callback runs, so that the timers that it sets fire in the order of their delays.
let loopTime = null;
let timersDueAt = 0;

const isSooner = (left, right) => (left.time - right.time || left.sequence - right.sequence) < 0;

function enqueue(appointment) {
  let index = queue.length;
  for (; index > 0 && isSooner(appointment, queue[(index - 1) >> 1]); index = (index - 1) >> 1) {
    queue[index] = queue[(index - 1) >> 1];
  }
  queue[index] = appointment;
}

function dequeue() {
  const last = queue.pop();
  let index = 0;
  for (let child = 1; child < queue.length; index = child, child = 2 * child + 1) {
    if (child + 1 < queue.length && isSooner(queue[child + 1], queue[child])) child++;
    if (!isSooner(queue[child], last)) break;
    queue[index] = queue[child];
  }
  if (queue.length > 0) queue[index] = last;
}

function cancel(appointment) {
  appointment.run = null;
  cancelledSinceSweep++;
  if (cancelledSinceSweep < queue.length / 2 + 64) return;
  cancelledSinceSweep = 0;
  queue.splice(0).filter(({ run }) => run !== null).forEach(enqueue);
}

// Reading the clock is skipped only for a moment: a long computation must not use up a later timer's delay.
function startTime() {
  const now = native.now();
  if (loopTime === null || now - loopTime > 10) loopTime = now;
  return loopTime;
}

class Timer {
  #id = ++sequence;
  #callback; // Null once it is cleared.
  #delay; // Null for an immediate.
  #repeats;
  #appointment = null;
  #isReferenced = true;

  constructor(callback, values, delay, repeats) {
    requireType("callback", "function", callback);
    this.#callback = () => Reflect.apply(callback, this, values);
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  #update(appointment, isReferenced) {
    referencedCount += (appointment !== null && isReferenced) - (this.#appointment !== null && this.#isReferenced);
    if (this.#appointment && this.#appointment !== appointment) cancel(this.#appointment);
    if (appointment === null) timersById.delete(this.#id);
    this.#appointment = appointment;
    this.#isReferenced = isReferenced;
    return this;
  }

  #run() {
    this.#repeats ? this.refresh() : this.#update(null, this.#isReferenced);
    this.#callback();
  }

  refresh() {
    if (this.#callback === null) return this;
    const appointment = { time: startTime() + this.#delay, sequence: ++sequence, run: () => this.#run() };
    this.#delay === null ? immediates.push(appointment) : enqueue(appointment);
    return this.#update(appointment, this.#isReferenced);
  }

  close() {
    this.#callback = null;
    return this.#update(null, this.#isReferenced);
  }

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

// Each turn runs the timers that were due as it began, and then the immediates that were waiting by then.
function nextCallback(mayWait) {
  while (referencedCount > 0) {
    if (runningImmediates.length > 0) {
      const { run } = runningImmediates.pop();
      if (runningImmediates.length === 0) timersDueAt = native.now();
      if (run) return run;
    } else if (queue.length > 0 && (queue[0].run === null || queue[0].time <= timersDueAt)) {
      const { run } = queue[0];
      dequeue();
      if (run) return run;
    } else if (immediates.length > 0) {
      runningImmediates = immediates.reverse();
      immediates = [];
    } else {
      if (!mayWait && queue[0].time > native.now()) break;
      native.sleep(queue[0].time - native.now());
      timersDueAt = native.now();
    }
  }
  return null;
}

native.hooks.hasTimers = () => referencedCount > 0;
native.hooks.runTimer = (mayWait) => {
  // Starting Node takes longer than the shortest delay, and programs come to rely on that.
  if (timersDueAt === 0) {
    if (referencedCount > 0 && queue.length > 0 && queue[0].time - native.now() <= 1) native.sleep(queue[0].time - native.now());
    timersDueAt = native.now();
  }
  const callback = nextCallback(mayWait);
  loopTime = null;
  callback?.();
  return callback !== null;
};

const toDelay = (delay) => (delay >= 1 && delay <= longestDelay ? Math.trunc(delay) : 1);

function clear(timer) {
  (timer instanceof Timer ? timer : timersById.get(Number(timer)))?.close();
}

module.exports = {
  setTimeout: (callback, delay, ...values) => new Timeout(callback, values, toDelay(delay), false),
  setInterval: (callback, delay, ...values) => new Timeout(callback, values, toDelay(delay), true),
  setImmediate: (callback, ...values) => new Immediate(callback, values, null, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};
const promisified = Symbol.for("nodejs.util.promisify.custom");
module.exports.setTimeout[promisified] = (delay, value) => new Promise((resolve) => new Timeout(resolve, [value], toDelay(delay), false));
module.exports.setImmediate[promisified] = (value) => new Promise((resolve) => new Immediate(resolve, [value], null, false));
