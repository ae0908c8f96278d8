// host/modules/internal/stream/pipeline.js: joins streams, iterables and generator functions, and ends them all
// together if one fails. Each stage becomes a Node stream, so that `pipe` keeps the memory flat.

const { requireSignal, requireType, whenAborted } = require("internal/checks");
const { AbortError, codedError, invalidArgument, missingArguments } = require("internal/errors");
const { finished, hasWritableSide, isNodeStream } = require("internal/stream/finished");
const { iterate, readableFrom } = require("internal/stream/iteration");
const { destroyAny } = require("internal/stream/lifetime");
const { nextTick } = require("internal/ticks");

const isIterable = (value) => typeof (value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]) === "function";
const isPrematureClose = (error) => error.code === "ERR_STREAM_PREMATURE_CLOSE";

function toStream(stage, isFirst) {
  if (isNodeStream(stage)) return stage;
  if (isFirst && isIterable(stage)) return readableFrom(stage);
  return require("internal/stream/compose").duplexFrom(stage);
}

class Pipeline {
  #streams = [];
  #unfinishedCount = 0;
  #error;
  #result;
  #callback;
  #stop = null;
  #stopWaitingForAbort;

  constructor(signal, callback) {
    this.#callback = callback;
    this.#stopWaitingForAbort = whenAborted(requireSignal(signal), (error) => this.#fail(error));
    if (signal?.aborted) nextTick(() => this.#fail(new AbortError(signal)));
  }

  // For a function: it is aborted when the pipeline is over.
  get #options() {
    this.#stop ??= new (require("internal/web/abort").AbortController)();
    return { signal: this.#stop.signal };
  }

  // Returns the last stream.
  connect(stages, endsLast) {
    let previous = null;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      if (typeof stage === "function") previous = this.#addFunction(stage, previous, isLast);
      else previous = this.#addStream(toStream(stage, index === 0), previous, isLast, endsLast);
    }
    return previous;
  }

  #addFunction(stage, previous, isLast) {
    const output = previous ? stage(iterate(previous), this.#options) : stage(this.#options);
    if (previous && isLast && typeof output?.then === "function") {
      const done = this.#expect();
      output.then((result) => {
        this.#result = result;
        done();
        this.#destroyRest();
      }, done);
      return new (require("internal/stream/duplex").PassThrough)({ objectMode: true }).end();
    }
    if (!isIterable(output) && !isNodeStream(output)) {
      const expected = isLast ? "AsyncIterable or Promise" : "AsyncIterable";
      throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", `Expected ${expected} to be returned from a function in the pipeline`);
    }
    const stream = isNodeStream(output) ? output : readableFrom(output);
    this.#watch(stream, { readable: true, writable: false });
    // A generator that returns early has had all that it wants, which is no failure of its source.
    if (previous) stream.once("end", () => this.#abandon(stream));
    return isLast ? stream.resume() : stream;
  }

  #addStream(stream, previous, isLast, endsLast) {
    if (previous && !hasWritableSide(stream)) throw invalidArgument("destination", "a stream that can be written", stream);
    const staysOpen = isLast && (!endsLast || stream._isStdio);
    if (staysOpen) {
      const onError = (error) => this.#fail(error);
      stream.on("error", onError);
      finished(previous, { writable: false }, () => stream.removeListener("error", onError));
    } else {
      this.#watch(stream, { readable: !isLast, writable: previous !== null });
    }
    previous?.pipe(stream, { end: !staysOpen });
    return stream;
  }

  #watch(stream, sides) {
    const entry = { stream, isDone: false, isAbandoned: false };
    const done = this.#expect();
    this.#streams.push(entry);
    finished(stream, sides, (error) => {
      entry.isDone = !error;
      // Leaving a `for await` early destroys the stream. What the stage itself does next decides the outcome.
      const wasLeft = entry.isAbandoned || (error?.name === "AbortError" && error.cause === undefined && this.#stop !== null);
      done(wasLeft ? undefined : error);
    });
  }

  // Destroys the streams before `last`, or all of them, without counting that as an error.
  #abandon(last) {
    for (const entry of this.#streams) {
      if (entry.stream === last) return;
      entry.isAbandoned = true;
      if (!entry.isDone && !entry.stream.readableEnded) destroyAny(entry.stream);
    }
  }

  #destroyRest() { this.#abandon(null); }

  // Returns the function that says that one more part has ended.
  #expect() {
    this.#unfinishedCount++;
    return (error) => {
      if (error) this.#fail(error);
      this.#unfinishedCount--;
      if (this.#unfinishedCount > 0) return;
      this.#stopWaitingForAbort();
      this.#stop?.abort();
      nextTick(this.#callback, this.#error, this.#result);
    };
  }

  #fail(error) {
    if (this.#error === undefined || isPrematureClose(this.#error)) this.#error = error;
    for (const { stream, isDone } of this.#streams) {
      if (!isDone && !stream.destroyed) destroyAny(stream, this.#error);
    }
    this.#stop?.abort();
  }
}

function runPipeline(given, options, callback) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw missingArguments("streams");
  return new Pipeline(options?.signal, callback).connect(stages, options?.end !== false);
}

function pipeline(...stages) {
  const callback = requireType("streams[stream.length - 1]", "function", stages.pop());
  return runPipeline(stages, undefined, callback);
}

module.exports = { isIterable, pipeline, runPipeline };
