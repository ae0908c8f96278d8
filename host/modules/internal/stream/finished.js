// host/modules/internal/stream/finished.js: tells once when a stream has ended, failed or been closed too early.
// It also takes the streams of other libraries, and so relies on no state being there.

const { requireSignal, requireType, whenAborted } = require("internal/checks");
const { currentContext, runInContext } = require("internal/context");
const { AbortError, invalidArgument } = require("internal/errors");
const { streamErrors } = require("internal/stream/base");
const { nextTick } = require("internal/ticks");

const isEmitter = (stream) => typeof stream?.on === "function";
const hasReadableSide = (stream) => isEmitter(stream) && typeof stream.pipe === "function" &&
  (stream._readableState ? stream._readableState.readable !== false : !stream._writableState);
const hasWritableSide = (stream) => isEmitter(stream) && typeof stream.write === "function" &&
  (stream._writableState ? stream._writableState.writable !== false : !stream._readableState);
const isNodeStream = (stream) => isEmitter(stream) &&
  Boolean(stream._readableState || stream._writableState || typeof stream.write === "function" || typeof stream.pipe === "function");
const isWebStream = (stream) => typeof stream?.getReader === "function" || typeof stream?.getWriter === "function";

// Calls `report`, maybe more than once. Returns a function that stops watching.
function watchNodeStream(stream, options, report) {
  const input = stream._writableState;
  const output = stream._readableState;
  const state = input ?? output;
  const watchesEnd = options.readable ?? hasReadableSide(stream);
  const watchesFinish = options.writable ?? hasWritableSide(stream);
  let hasEnded = Boolean(output?.endEmitted);
  let hasFinished = Boolean(input?.finished);
  const isComplete = () => (hasEnded || !watchesEnd) && (hasFinished || !watchesFinish);
  // A stream that will close by itself is reported then, when it has let go of its resources.
  const watchesAll = watchesEnd === hasReadableSide(stream) && watchesFinish === hasWritableSide(stream);
  const willClose = () => watchesAll && Boolean(state?.autoDestroy && state.emitClose) && state.closed === false && !stream.destroyed;

  function onProgress() {
    if (isComplete() && !willClose()) report();
  }

  function onClose() {
    const error = input?.errored || output?.errored;
    if (error && error !== true) return report(error);
    hasEnded ||= Boolean(output?.ended && output.length === 0);
    hasFinished ||= Boolean(input?.ended && input.length === 0 && input.prefinished);
    report(isComplete() || !state ? undefined : streamErrors.prematureClose());
  }

  const listeners = {
    end() {
      hasEnded = true;
      if (!input && !output) hasFinished = true;
      onProgress();
    },
    finish() {
      hasFinished = true;
      onProgress();
    },
    close: onClose,
    ...(options.error !== false && { error: report }),
  };
  for (const [event, listener] of Object.entries(listeners)) stream.on(event, listener);
  if (state?.closed || (state?.errorEmitted && !willClose())) nextTick(onClose);
  else if (state && isComplete()) nextTick(onProgress);
  return () => Object.entries(listeners).forEach(([event, listener]) => stream.removeListener(event, listener));
}

function watchWebStream(stream, options, report) {
  require("internal/web/streams/shared").whenClosed(stream).then(() => nextTick(report), (error) => nextTick(report, error));
  return () => {};
}

// finished(stream[, options], callback)
function finished(stream, ...rest) {
  const callback = requireType("callback", "function", rest.at(-1));
  const options = (rest.length > 1 ? rest[0] : null) ?? {};
  if (!isNodeStream(stream) && !isWebStream(stream)) throw invalidArgument("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
  const context = currentContext();
  let isOver = false;

  function report(error) {
    if (isOver) return;
    isOver = true;
    stopWaitingForAbort();
    runInContext(context, callback, stream, error ? [error] : []);
  }

  const stopWaitingForAbort = whenAborted(requireSignal(options.signal), report);
  const stopWatching = (isNodeStream(stream) ? watchNodeStream : watchWebStream)(stream, options, report);
  if (options.signal?.aborted) nextTick(report, new AbortError(options.signal));
  return () => {
    isOver = true;
    stopWaitingForAbort();
    stopWatching();
  };
}

module.exports = { finished, hasReadableSide, hasWritableSide, isNodeStream, isWebStream };
