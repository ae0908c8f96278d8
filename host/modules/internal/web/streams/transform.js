// host/modules/internal/web/streams/transform.js: TransformStream, and the four that are built on the same idea.

const { requireOneOf } = require("internal/checks");
const { illegalConstructor, invalidState } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { ReadableStream } = require("internal/web/streams/readable");
const { algorithmOf, coreOf, deferred, faceFor } = require("internal/web/streams/shared");
const { WritableStream } = require("internal/web/streams/writable");
const { TextDecoder } = require("internal/web/text");

class Core {
  #demand = deferred(); // A write waits for it. Null while the readable side wants more.
  #transformer;
  #cancelling = null;

  constructor(transformer, writableStrategy, readableStrategy) {
    const started = deferred();
    const start = () => started.promise;
    this.controller = faceFor(TransformStreamDefaultController, this);
    this.#transformer = {
      transform: algorithmOf(transformer, "transform", (chunk) => this.enqueue(chunk)),
      flush: algorithmOf(transformer, "flush"),
      cancel: algorithmOf(transformer, "cancel"),
    };
    const cancel = (reason) => this.#cancel(reason);
    this.writable = new WritableStream({ start, write: (chunk) => this.#write(chunk), close: () => this.#flush(), abort: cancel }, writableStrategy);
    this.readable = new ReadableStream({ start, pull: () => this.#letWrite(), cancel }, { highWaterMark: readableStrategy?.highWaterMark ?? 0, size: readableStrategy?.size });
    started.resolve(transformer?.start?.(this.controller));
  }

  #letWrite() {
    this.#demand?.resolve();
    this.#demand = null;
  }

  #failAndThrow(error) {
    this.fail(error);
    throw error;
  }

  async #write(chunk) {
    if (this.#demand !== null) await this.#demand.promise;
    if (coreOf(this.writable).state === "erroring") throw coreOf(this.writable).error;
    await this.#transformer.transform(chunk, this.controller).catch((error) => this.#failAndThrow(error));
  }

  async #flush() {
    await this.#transformer.flush(this.controller).catch((error) => this.#failAndThrow(error));
    const output = coreOf(this.readable);
    if (output.state === "errored") throw output.error;
    if (output.canEnqueue) output.requestClose();
  }

  #cancel(reason) {
    this.#cancelling ??= this.#transformer.cancel(reason).then(() => this.fail(reason), (error) => this.#failAndThrow(error));
    return this.#cancelling;
  }

  enqueue(chunk) {
    const output = coreOf(this.readable);
    output.enqueue(chunk);
    if (!output.wantsChunk) this.#demand ??= deferred();
  }

  fail(error) {
    coreOf(this.readable).fail(error);
    coreOf(this.writable).fail(error);
    this.#letWrite();
  }

  terminate() {
    if (coreOf(this.readable).canEnqueue) coreOf(this.readable).requestClose();
    coreOf(this.writable).fail(invalidState("TransformStream has been terminated"));
    this.#letWrite();
  }
}

class TransformStreamDefaultController {
  constructor() { throw illegalConstructor(); }
  get desiredSize() { return coreOf(coreOf(this).readable).controller.desiredSize; }
  enqueue(chunk) { coreOf(this).enqueue(chunk); }
  error(error) { coreOf(this).fail(error); }
  terminate() { coreOf(this).terminate(); }
}

class StreamPair {
  #pair;
  constructor(pair) { this.#pair = pair; }
  get readable() { return this.#pair.readable; }
  get writable() { return this.#pair.writable; }
}

class TransformStream extends StreamPair {
  constructor(transformer, writableStrategy, readableStrategy) { super(new Core(transformer, writableStrategy, readableStrategy)); }
}

// `convert` gets each chunk, and at the end nothing. An empty result is not passed on.
function converting(convert) {
  const passOn = (result, controller) => result.length > 0 && controller.enqueue(result);
  return new Core({ transform: (chunk, controller) => passOn(convert([chunk]), controller), flush: (controller) => passOn(convert([]), controller) });
}

class TextEncoderStream extends StreamPair {
  constructor() {
    let held = ""; // The first half of a character.
    super(converting((chunks) => {
      const text = held + chunks.map(String).join("");
      held = chunks.length > 0 && /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      return native.encodeUtf8(text.slice(0, text.length - held.length));
    }));
  }

  get encoding() { return "utf-8"; }
}

class TextDecoderStream extends StreamPair {
  #decoder;

  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    super(converting((chunks) => (chunks.length > 0 ? decoder.decode(chunks[0] ?? null, { stream: true }) : decoder.decode())));
    this.#decoder = decoder;
  }

  get encoding() { return this.#decoder.encoding; }
  get fatal() { return this.#decoder.fatal; }
  get ignoreBOM() { return this.#decoder.ignoreBOM; }
}

function throughZlib(format, classes) {
  const name = classes[requireOneOf("format", Object.keys(classes), format)];
  return require("internal/stream/web_adapters").duplexToWeb(new (require("zlib")[name])());
}

class CompressionStream extends StreamPair {
  constructor(format) { super(throughZlib(format, { gzip: "Gzip", deflate: "Deflate", "deflate-raw": "DeflateRaw", brotli: "BrotliCompress" })); }
}

class DecompressionStream extends StreamPair {
  constructor(format) { super(throughZlib(format, { gzip: "Gunzip", deflate: "Inflate", "deflate-raw": "InflateRaw", brotli: "BrotliDecompress" })); }
}

module.exports = { CompressionStream, DecompressionStream, TextDecoderStream, TextEncoderStream, TransformStream, TransformStreamDefaultController };
for (const Type of Object.values(module.exports)) defineInterface(Type);
