// host/modules/stream/promises.js: `pipeline` and `finished`, with promises.

const { isObject } = require("internal/checks");
const streams = require("internal/stream/finished");
const { isIterable, runPipeline } = require("internal/stream/pipeline");

const isStage = (value) => !isObject(value) || streams.isNodeStream(value) || streams.isWebStream(value) || isIterable(value) || "readable" in value;

function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isStage(stages.at(-1)) ? undefined : stages.pop();
    runPipeline(stages, options, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

function finished(stream, options) {
  return new Promise((resolve, reject) => {
    const stopWatching = streams.finished(stream, options, (error) => {
      if (options?.cleanup) stopWatching();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
