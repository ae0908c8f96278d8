// host/modules/stream.js: Node's streams. Their code is in internal/stream/.

const { defineLazily, promisifySymbol } = require("internal/properties");
const { Stream, getDefaultHighWaterMark, setDefaultHighWaterMark } = require("internal/stream/base");
const { Duplex, PassThrough, Transform, duplexPair } = require("internal/stream/duplex");
const { finished, isWebStream } = require("internal/stream/finished");
const { addAbortSignal, destroyAny } = require("internal/stream/lifetime");
const { pipeline } = require("internal/stream/pipeline");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");

const webStateOf = (stream) => require("internal/web/streams/shared").coreOf(stream);

// Null if it is not that kind of stream.
function isOpenFor(side, stream) {
  if (isWebStream(stream)) return webStateOf(stream).state === side;
  return typeof stream?.[side] === "boolean" ? stream[side] : null;
}

for (const original of [finished, pipeline]) {
  Object.defineProperty(original, promisifySymbol, { get: () => require("stream/promises")[original.name], enumerable: true });
}

module.exports = Object.assign(Stream, {
  Stream, Readable, Writable, Duplex, Transform, PassThrough, duplexPair, finished, pipeline, addAbortSignal,
  getDefaultHighWaterMark, setDefaultHighWaterMark,
  destroy: destroyAny,
  compose: (...stages) => require("internal/stream/compose").compose(...stages),
  isReadable: (stream) => isOpenFor("readable", stream),
  isWritable: (stream) => isOpenFor("writable", stream),
  isDestroyed: (stream) => stream?.destroyed ?? null,
  isErrored: (stream) => (isWebStream(stream) ? webStateOf(stream).state === "errored" : Boolean(stream?.errored)),
  isDisturbed: (stream) => Boolean(isWebStream(stream) ? webStateOf(stream).isDisturbed : stream?.readableDidRead || stream?.readableAborted),
});
defineLazily(Stream, { promises: () => require("stream/promises") });
