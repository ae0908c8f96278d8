// host/modules/internal/checks.js: checks of a program's arguments. Each returns the value, and coerces nothing.

const errors = () => require("internal/errors");

const largestInt32 = 2 ** 31 - 1;
const isObject = (value) => typeof value === "object" && value !== null;
const isBytes = (value) => native.kindOf(value) === "TypedArray" && value[Symbol.toStringTag] === "Uint8Array";

function requireType(name, type, value) {
  if (typeof value !== type || value === null) throw errors().invalidArgument(name, `of type ${type}`, value);
  return value;
}

function requireInteger(name, value, lowest = Number.MIN_SAFE_INTEGER, highest = Number.MAX_SAFE_INTEGER) {
  requireType(name, "number", value);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, "an integer", value);
  if (value < lowest || value > highest) throw errors().outOfRange(name, `>= ${lowest} && <= ${highest}`, value);
  return value;
}

function requireArray(name, value) {
  if (!Array.isArray(value)) throw errors().invalidArgument(name, "an instance of Array", value);
  return value;
}

function requireOneOf(name, choices, value) {
  if (choices.includes(value)) return value;
  throw errors().invalidValue(name, `must be one of: ${choices.map((choice) => `'${choice}'`).join(", ")}`, value);
}

// It may be undefined.
function requireSignal(signal, name = "options.signal") {
  if (signal === undefined || (isObject(signal) && "aborted" in signal)) return signal;
  throw errors().invalidArgument(name, "an instance of AbortSignal", signal);
}

function throwIfAborted(signal) {
  if (requireSignal(signal)?.aborted) throw new (errors().AbortError)(signal);
}

// Calls `listener` with an AbortError when `signal`, if there is one, aborts. Returns a function that stops waiting.
function whenAborted(signal, listener) {
  const onAbort = () => listener(new (errors().AbortError)(signal));
  signal?.addEventListener("abort", onAbort, { once: true });
  return () => signal?.removeEventListener("abort", onAbort);
}

module.exports = {
  isBytes, isObject, largestInt32, requireArray, requireInteger, requireOneOf, requireSignal, requireType,
  throwIfAborted, whenAborted,
};
