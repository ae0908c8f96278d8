// host/modules/internal/stream/iteration.js: a readable stream as an asynchronous iterator, and the other way round.

const { isBytes } = require("internal/checks");
const { AbortError, invalidArgument } = require("internal/errors");
const { streamErrors } = require("internal/stream/base");
const { finished } = require("internal/stream/finished");
const { Readable } = require("internal/stream/readable");
const { nextTick } = require("internal/ticks");

async function* iterate(given, options) {
  const stream = typeof given.read === "function" ? given : Readable.wrap(given);
  let wake = null;
  let ending = null;
  const onReadable = () => wake?.();
  stream.on("readable", onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    ending = { error };
    wake?.();
  });
  try {
    while (true) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (ending?.error) throw ending.error;
      else if (ending) return;
      else await new Promise((resolve) => { wake = resolve; });
    }
  } finally {
    const leftEarly = ending === null && options?.destroyOnReturn !== false;
    if (leftEarly || ending?.error) {
      stream.destroy?.(ending?.error ?? new AbortError());
    } else {
      stream.removeListener("readable", onReadable);
      stopWatching();
    }
  }
}

function readableFrom(iterable, options) {
  if (typeof iterable === "string" || isBytes(iterable)) return readableFrom([iterable], options);
  const isAsync = typeof iterable?.[Symbol.asyncIterator] === "function";
  if (!isAsync && typeof iterable?.[Symbol.iterator] !== "function") throw invalidArgument("iterable", "an instance of Iterable", iterable);
  const iterator = isAsync ? iterable[Symbol.asyncIterator]() : iterable[Symbol.iterator]();
  let isPumping = false;

  async function pump() {
    isPumping = true;
    try {
      for (let hasRoom = true; hasRoom && !stream.destroyed; ) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        const chunk = typeof value?.then === "function" ? await value : value;
        if (chunk === null && !done) throw streamErrors.nullValue();
        hasRoom = stream.push(done ? null : chunk) || (stream._readableState.reading && !done);
      }
    } catch (error) {
      stream.destroy(error);
    }
    isPumping = false;
  }

  async function close(error) {
    if (error && typeof iterator.throw === "function" && (await iterator.throw(error)).done) return;
    await iterator.return?.();
  }

  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  stream._read = () => isPumping || pump();
  stream._destroy = (error, callback) => {
    close(error).then(() => nextTick(callback, error), (thrown) => nextTick(callback, thrown ?? error));
  };
  return stream;
}

module.exports = { iterate, readableFrom };
