// host/modules/internal/stream/base.js: what all streams share: their class, their limits and their errors.

const EventEmitter = require("events");
const { requireInteger } = require("internal/checks");
const { codedError, invalidArgument, invalidValue } = require("internal/errors");
const { inherit } = require("internal/properties");

// The streams of Node's first years are emitters with this `pipe`, and packages still make them.
function Stream(options) {
  EventEmitter.call(this, options);
}

function pipe(destination, options) {
  const links = [
    [this, "data", (chunk) => destination.writable && destination.write(chunk) === false && this.pause?.()],
    [destination, "drain", () => this.readable && this.resume?.()],
    [this, "end", () => finish(() => destination.end())],
    [this, "close", () => finish(() => destination.destroy?.())],
    [destination, "close", unlink],
  ];
  function unlink() {
    for (const [emitter, event, listener] of links) emitter.removeListener(event, listener);
  }
  function finish(passOn) {
    unlink();
    if (!destination._isStdio && options?.end !== false) passOn();
  }
  for (const [emitter, event, listener] of links) emitter.on(event, listener);
  destination.emit("pipe", this);
  return destination;
}
inherit(Stream, EventEmitter, { pipe });

const defaultLimits = { bytes: 64 * 1024, objects: 16 };
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaultLimits.objects : defaultLimits.bytes);

function setDefaultHighWaterMark(objectMode, limit) {
  defaultLimits[objectMode ? "objects" : "bytes"] = requireInteger("value", limit, 0);
}

// The part of a side's state that is the same for reading and writing. Packages read these names.
class SideState {
  length = 0;
  constructed = true;
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  // `side` is "readable" or "writable" in a duplex stream, whose options may differ for each, and otherwise null.
  constructor(options, side) {
    this.objectMode = Boolean(options?.objectMode || (side && options?.[`${side}ObjectMode`]));
    const limit = options?.highWaterMark ?? (side ? options?.[`${side}HighWaterMark`] : null);
    if (limit !== null && limit !== undefined && !(Number.isInteger(limit) && limit >= 0)) {
      throw invalidValue("options.highWaterMark", "is invalid", limit);
    }
    this.highWaterMark = limit ?? getDefaultHighWaterMark(this.objectMode);
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.defaultEncoding = options?.defaultEncoding ?? "utf8";
  }
}

function toBuffer(chunk) {
  const { Buffer } = require("buffer");
  if (chunk instanceof Buffer) return chunk;
  if (ArrayBuffer.isView(chunk)) return Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  throw invalidArgument("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
}

const streamErrors = {
  destroyed: (method) => codedError(Error, "ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`),
  notImplemented: (method) => codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", `The ${method}() method is not implemented`),
  multipleCallback: () => codedError(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times"),
  prematureClose: () => codedError(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close"),
  nullValue: () => codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream"),
};

module.exports = { SideState, Stream, getDefaultHighWaterMark, setDefaultHighWaterMark, streamErrors, toBuffer };
