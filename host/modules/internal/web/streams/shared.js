// host/modules/internal/web/streams/shared.js: what the web's streams share. https://streams.spec.whatwg.org/
// Each public object is a thin face on a core, which has the state and the standard's algorithms.

const { requireType } = require("internal/checks");
const { codedError, invalidValue } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { Queue } = require("internal/queue");

const cores = new WeakMap();

function coreOf(face) {
  if (!cores.has(face)) throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be a stream of the web');
  return cores.get(face);
}

// For the objects that programs get but do not construct.
function faceFor(Type, core) {
  const face = Object.create(Type.prototype);
  cores.set(face, core);
  return face;
}

const ignore = () => {};

// A promise with its two functions. Nothing has to listen to it.
function deferred() {
  const parts = Promise.withResolvers();
  parts.promise.catch(ignore);
  return parts;
}

function rejected(error) {
  const parts = deferred();
  parts.reject(error);
  return parts;
}

// A method of a source, a sink or a transformer, as a function that gives a promise. It may be missing.
function algorithmOf(holder, name, fallback = ignore) {
  const method = holder?.[name] === undefined ? fallback : requireType(`source.${name}`, "function", holder[name]);
  return (...values) => Promise.try(() => Reflect.apply(method, holder, values));
}

// Chunks with their sizes, under a strategy's limit.
class SizedQueue {
  #entries = new Queue();
  #size;
  total = 0;

  constructor(strategy, usualLimit, usualSize = () => 1) {
    this.limit = Number(strategy?.highWaterMark ?? usualLimit);
    if (!(this.limit >= 0)) throw codedError(RangeError, "ERR_INVALID_ARG_VALUE", `The property 'strategy.highWaterMark' is invalid. Received ${this.limit}`);
    this.#size = strategy?.size === undefined ? usualSize : requireType("strategy.size", "function", strategy.size);
  }

  get length() { return this.#entries.length; }
  get room() { return this.limit - this.total; }
  peek() { return this.#entries.peek().chunk; }

  measure(chunk) {
    const size = Number(Reflect.apply(this.#size, undefined, [chunk]));
    if (!(size >= 0 && size < Infinity)) throw Object.setPrototypeOf(invalidValue("size", "is invalid", size), RangeError.prototype);
    return size;
  }

  push(chunk, size = this.measure(chunk)) {
    this.#entries.push({ chunk, size });
    this.total += size;
  }

  unshift(chunk) {
    const size = this.measure(chunk);
    this.#entries.unshift({ chunk, size });
    this.total += size;
  }

  shift() {
    const { chunk, size } = this.#entries.shift();
    this.total = this.length === 0 ? 0 : this.total - size;
    return chunk;
  }

  clear() {
    this.#entries.clear();
    this.total = 0;
  }
}

const byteLengthOf = (chunk) => chunk.byteLength;
const one = () => 1;

class QueuingStrategy {
  #limit;

  constructor(options) {
    if (options?.highWaterMark === undefined) throw codedError(TypeError, "ERR_MISSING_OPTION", "init.highWaterMark is required");
    this.#limit = Number(options.highWaterMark);
  }

  get highWaterMark() { return this.#limit; }
}

class ByteLengthQueuingStrategy extends QueuingStrategy {
  get size() { return byteLengthOf; }
}

class CountQueuingStrategy extends QueuingStrategy {
  get size() { return one; }
}
for (const Type of [ByteLengthQueuingStrategy, CountQueuingStrategy]) defineInterface(Type, ["highWaterMark"]);

module.exports = {
  ByteLengthQueuingStrategy, CountQueuingStrategy, SizedQueue, algorithmOf, byteLengthOf, coreOf, cores, deferred, faceFor, ignore, rejected,
  errorStream: (stream, error) => coreOf(stream).fail(error),
  whenClosed: (stream) => coreOf(stream).closed.promise,
};
