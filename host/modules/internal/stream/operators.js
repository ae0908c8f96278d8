// host/modules/internal/stream/operators.js: `map`, `filter` and the other array-like methods of a readable stream.

const { requireInteger, requireType, throwIfAborted } = require("internal/checks");
const { codedError, outOfRange } = require("internal/errors");
const { Queue } = require("internal/queue");
const { readableFrom } = require("internal/stream/iteration");

// Gives {chunk, result} in the chunks' order, with up to `concurrency` calls of `action` unfinished.
function applyToEach(stream, action, options) {
  requireType("fn", "function", action);
  const concurrency = requireInteger("options.concurrency", options?.concurrency ?? 1, 1);
  return (async function* () {
    const stop = new (require("internal/web/abort").AbortController)();
    const signal = options?.signal ?? stop.signal;
    const running = new Queue();
    try {
      for await (const chunk of stream) {
        throwIfAborted(signal);
        const outcome = (async () => ({ chunk, result: await action(chunk, { signal }) }))();
        outcome.catch(() => {}); // It is thrown when its turn comes.
        running.push(outcome);
        if (running.length >= concurrency) yield running.shift();
      }
      yield* running.takeAll();
    } finally {
      stop.abort();
    }
  })();
}

// `expand` gives the items for one outcome.
function derive(outcomes, expand) {
  return readableFrom((async function* () {
    for await (const outcome of outcomes) yield* expand(outcome);
  })());
}

async function search(stream, test, options, wanted) {
  for await (const outcome of applyToEach(stream, test, options)) {
    if (Boolean(outcome.result) === wanted) return outcome;
  }
  return null;
}

function slice(stream, start, end, options) {
  return readableFrom((async function* () {
    let index = 0;
    if (end === 0) return void stream.destroy();
    for await (const chunk of stream) {
      throwIfAborted(options?.signal);
      if (index >= start) yield chunk;
      index++;
      if (index >= end) return;
    }
  })());
}

function toCount(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange("number", ">= 0", given);
  return count;
}

async function reduce(stream, combine, ...rest) {
  requireType("reducer", "function", combine);
  let [total, options] = rest;
  let hasTotal = rest.length > 0;
  for await (const chunk of stream) {
    throwIfAborted(options?.signal);
    total = hasTotal ? await combine(total, chunk, { signal: options?.signal }) : chunk;
    hasTotal = true;
  }
  if (!hasTotal) throw codedError(TypeError, "ERR_MISSING_ARGS", "Reduce of an empty stream requires an initial value");
  return total;
}

async function toArray(stream, options) {
  const chunks = [];
  for await (const chunk of stream) {
    throwIfAborted(options?.signal);
    chunks.push(chunk);
  }
  return chunks;
}

async function forEach(stream, action, options) {
  for await (const outcome of applyToEach(stream, action, options));
}

module.exports = {
  forEach, reduce, toArray,
  map: (stream, action, options) => derive(applyToEach(stream, action, options), ({ result }) => [result]),
  flatMap: (stream, action, options) => derive(applyToEach(stream, action, options), ({ result }) => result),
  filter: (stream, test, options) => derive(applyToEach(stream, test, options), ({ chunk, result }) => (result ? [chunk] : [])),
  drop: (stream, count, options) => slice(stream, toCount(count), Infinity, options),
  take: (stream, count, options) => slice(stream, 0, toCount(count), options),
  find: async (stream, test, options) => (await search(stream, test, options, true))?.chunk,
  some: async (stream, test, options) => (await search(stream, test, options, true)) !== null,
  every: async (stream, test, options) => (await search(stream, test, options, false)) === null,
};
