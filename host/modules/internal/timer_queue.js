// host/modules/internal/timer_queue.js: when each timer and immediate is due.
// The event loop runs one callback with each call of a hook, so that promise jobs run between any two.

const { Queue } = require("internal/queue");

// An appointment is {time, sequence, run}. Cancelling makes `run` null, and the appointment may stay for a while.
const heap = []; // Soonest first.
const immediates = new Queue();
const referenced = { timers: 0, immediates: 0 };
let cancelledSinceSweep = 0;
let sequence = 0;
let timersDueAt = 0;
let immediatesThisTurn = 0;
let loopTime = null;

const isSooner = (left, right) => (left.time - right.time || left.sequence - right.sequence) < 0;
const parentOf = (index) => (index - 1) >> 1;

function enqueue(appointment) {
  let index = heap.length;
  for (; index > 0 && isSooner(appointment, heap[parentOf(index)]); index = parentOf(index)) {
    heap[index] = heap[parentOf(index)];
  }
  heap[index] = appointment;
}

function dequeue() {
  const last = heap.pop();
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && isSooner(heap[child + 1], heap[child])) child++;
    if (!isSooner(heap[child], last)) break;
    heap[index] = heap[child];
    index = child;
  }
  if (heap.length > 0) heap[index] = last;
}

function soonest() {
  while (heap.length > 0 && heap[0].run === null) dequeue();
  return heap[0];
}

// It stands still for a moment, so that timers that are set together fire in the order of their delays.
function startTime() {
  const now = native.now();
  if (loopTime === null || now - loopTime > 1) loopTime = now;
  return loopTime;
}

// A delay of null makes an immediate.
function schedule(run, delay) {
  sequence++;
  const appointment = { time: delay === null ? 0 : startTime() + delay, sequence, run };
  if (delay === null) immediates.push(appointment);
  else enqueue(appointment);
  return appointment;
}

function cancel(appointment) {
  appointment.run = null;
  cancelledSinceSweep++;
  if (cancelledSinceSweep < heap.length / 2 + 64) return;
  cancelledSinceSweep = 0;
  heap.splice(0).filter(({ run }) => run !== null).forEach(enqueue);
}

Object.assign(native.hooks, {
  hasTimers: () => referenced.timers + referenced.immediates > 0,
  timeUntilTimer: () => (referenced.immediates > 0 ? 0 : (soonest()?.time ?? Infinity) - native.now()),

  beginTimers() {
    // Starting Node takes longer than the shortest delay, and programs come to rely on that.
    const isFirstTurn = timersDueAt === 0 && referenced.timers > 0;
    timersDueAt = native.now() + (isFirstTurn ? 1 : 0);
  },

  runTimer() {
    const appointment = soonest();
    if (appointment === undefined || appointment.time > timersDueAt) return false;
    while (native.now() < appointment.time); // For less than a millisecond, and only in the first turn.
    dequeue();
    loopTime = null;
    appointment.run();
    return true;
  },

  beginImmediates() {
    immediatesThisTurn = immediates.length;
  },

  runImmediate() {
    if (immediatesThisTurn === 0) return false;
    immediatesThisTurn--;
    immediates.shift().run?.();
    return true;
  },
});

module.exports = { cancel, referenced, schedule };
