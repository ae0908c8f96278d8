// host/modules/internal/stream/web_adapters.js: one of Node's streams as one of the web's, and the other way round.

const { isBytes } = require("internal/checks");
const { bytesOf } = require("internal/encoding");
const { AbortError } = require("internal/errors");
const { Duplex } = require("internal/stream/duplex");
const { finished } = require("internal/stream/finished");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");
const { nextTick } = require("internal/ticks");
const { coreOf, ignore } = require("internal/web/streams/shared");
const { ReadableStream, WritableStream } = require("stream/web");

const asWebError = (error) => (error.code === "ERR_STREAM_PREMATURE_CLOSE" ? new AbortError({ reason: error }) : error);
const thenCall = (promise, callback) => promise.then(() => nextTick(callback), (error) => nextTick(callback, error ?? new AbortError()));

function readableToWeb(stream, options) {
  const objectMode = stream.readableObjectMode;
  const strategy = options?.strategy ?? { highWaterMark: stream.readableHighWaterMark, size: objectMode ? undefined : (chunk) => chunk.length };
  const web = new ReadableStream({ pull: () => void stream.resume(), cancel: (reason) => void stream.destroy(reason ?? new AbortError()) }, strategy);
  const core = coreOf(web);
  stream.pause().on("data", (chunk) => {
    if (core.canEnqueue) core.enqueue(isBytes(chunk) && !objectMode ? new Uint8Array(chunk) : chunk);
    if (!core.wantsChunk) stream.pause();
  });
  finished(stream, { writable: false }, (error) => (error ? core.fail(asWebError(error)) : core.canEnqueue && core.requestClose()));
  return web;
}

function writableToWeb(stream) {
  const done = require("stream/promises").finished(stream, { readable: false });
  const toChunk = (chunk) => (native.kindOf(chunk) === "ArrayBuffer" && !stream.writableObjectMode ? bytesOf(chunk) : chunk);
  const web = new WritableStream({
    write: (chunk) => new Promise((resolve, reject) => stream.write(toChunk(chunk), (error) => (error ? reject(error) : resolve()))),
    close: () => stream.end() && done,
    abort: (reason) => void stream.destroy(reason ?? new AbortError()),
  });
  done.catch((error) => coreOf(web).fail(asWebError(error)));
  return web;
}

// Either may be undefined.
function fromWeb(Type, source, sink, options) {
  const reader = source?.getReader();
  const writer = sink?.getWriter();
  const stream = new Type({
    ...options,
    read: () => reader.read().then(({ value, done }) => stream.push(done ? null : value), ignore),
    write: (chunk, encoding, callback) => thenCall(writer.write(chunk), callback),
    final: (callback) => thenCall(writer.close(), callback),
    destroy(error, callback) {
      const endings = [reader?.cancel(error), error ? writer?.abort(error) : writer?.close()];
      Promise.allSettled(endings).then(() => nextTick(callback, error));
    },
  });
  for (const side of [reader, writer]) side?.closed.catch((error) => stream.destroy(error ?? new AbortError()));
  return stream;
}

module.exports = {
  readableToWeb,
  writableToWeb,
  duplexToWeb: (stream) => ({ readable: readableToWeb(stream), writable: writableToWeb(stream) }),
  readableFromWeb: (source, options) => fromWeb(Readable, source, undefined, options),
  writableFromWeb: (sink, options) => fromWeb(Writable, undefined, sink, options),
  duplexFromWeb: ({ readable, writable }, options) => fromWeb(Duplex, readable, writable, options),
};
