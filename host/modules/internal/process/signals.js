// host/modules/internal/process/signals.js: the names of signals, and `process.on("SIGINT")` and its kin.

const { codedError, systemError } = require("internal/errors");

const signals = Object.assign(native.signals(), { SIGIOT: 6, SIGIO: 29 });
const watchers = new Map(); // A handle for each signal that has listeners.

function toSignalNumber(signal) {
  if (Number.isInteger(signal)) return signal;
  const number = typeof signal === "string" ? signals[signal.toUpperCase()] : undefined;
  if (number === undefined) throw codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${String(signal)}`);
  return number;
}

const nameOfSignal = (number) => Object.keys(signals).find((name) => signals[name] === number) ?? null;

function announce(process, number) {
  for (const name of Object.keys(signals)) {
    if (signals[name] === number) process.emit(name, name, number);
  }
}

function watch(process, name) {
  const number = signals[name];
  if (number === undefined || watchers.has(number)) return;
  const handle = native.watchSignal(() => announce(process, number), number);
  if (handle < 0) throw systemError(handle, "uv_signal_start");
  if (handle !== undefined) watchers.set(number, handle);
}

function release(process, name) {
  const number = signals[name];
  if (!watchers.has(number) || process.listenerCount(name) > 0) return;
  native.closeHandle(watchers.get(number));
  watchers.delete(number);
}

module.exports = { nameOfSignal, release, signals, toSignalNumber, watch };
