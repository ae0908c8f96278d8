// host/modules/internal/stream/compose.js: makes one duplex stream of several, or of whatever can stand for one.

const { isObject } = require("internal/checks");
const { invalidArgument, missingArguments } = require("internal/errors");
const { Duplex, PassThrough } = require("internal/stream/duplex");
const { finished, hasReadableSide, hasWritableSide, isNodeStream } = require("internal/stream/finished");
const { iterate, readableFrom } = require("internal/stream/iteration");
const { destroyAny } = require("internal/stream/lifetime");
const { isIterable, runPipeline } = require("internal/stream/pipeline");

// Writes go to `input`, and reads come from `output`. Either may be null. `completion` delays `finish`.
function join(input, output, completion) {
  const joined = new Duplex({
    writable: input !== null,
    readable: output !== null,
    writableObjectMode: input?.writableObjectMode,
    readableObjectMode: output?.readableObjectMode,
    decodeStrings: false,
    write: (chunk, encoding, callback) => input.write(chunk, encoding === "buffer" ? undefined : encoding, callback),
    final(callback) {
      input.end();
      const inputFinished = new Promise((resolve) => finished(input, { readable: false }, resolve));
      Promise.all([inputFinished, completion]).then(() => callback(), callback);
    },
    read: () => output.resume(),
    destroy(error, callback) {
      for (const side of [input, output]) {
        if (side !== null && !side.destroyed) destroyAny(side, error);
      }
      callback(error);
    },
  });
  const onSideDone = (error) => error && joined.destroy(error);
  if (input !== null) finished(input, { readable: false }, onSideDone);
  if (output !== null) {
    finished(output, { writable: false }, (error) => (error ? joined.destroy(error) : joined.push(null)));
    output.pause().on("data", (chunk) => joined.push(chunk) || output.pause());
  }
  completion?.catch(onSideDone);
  return joined;
}

function fromFunction(stage) {
  const stop = new (require("internal/web/abort").AbortController)();
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const output = stage(iterate(input), { signal: stop.signal });
  const joined = isIterable(output) ? join(input, readableFrom(output)) : join(input, null, Promise.resolve(output));
  return joined.once("close", () => stop.abort());
}

function duplexFrom(source) {
  const web = () => require("internal/stream/web_adapters");
  if (source instanceof Duplex) return source;
  if (isNodeStream(source)) return join(hasWritableSide(source) ? source : null, hasReadableSide(source) ? source : null);
  if (typeof source === "function") return fromFunction(source);
  if (typeof source?.getReader === "function") return join(null, web().readableFromWeb(source, { objectMode: true }));
  if (typeof source?.getWriter === "function") return join(web().writableFromWeb(source, { objectMode: true }), null);
  if (typeof source?.stream === "function") return duplexFrom(source.stream());
  if (isIterable(source)) return join(null, readableFrom(source));
  if (typeof source?.then === "function") return join(null, readableFrom([source]));
  if (isObject(source?.readable) || isObject(source?.writable)) {
    return join(source.writable ? duplexFrom(source.writable) : null, source.readable ? duplexFrom(source.readable) : null);
  }
  throw invalidArgument("body", "a stream, an iterable, a function, a promise or a pair of streams", source);
}

function compose(...given) {
  if (given.length === 0) throw missingArguments("streams");
  if (given.length === 1) return duplexFrom(given[0]);
  const stages = given.map((stage) => (isNodeStream(stage) ? stage : duplexFrom(stage)));
  const completion = new Promise((resolve, reject) => runPipeline(stages, undefined, (error) => (error ? reject(error) : resolve())));
  const output = hasReadableSide(stages.at(-1)) ? stages.at(-1) : null;
  return join(hasWritableSide(stages[0]) ? stages[0] : null, output, output ? void completion.catch(() => {}) : completion);
}

module.exports = { compose, duplexFrom };
