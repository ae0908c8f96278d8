// host/modules/internal/web/streams/plumbing.js: pipes, splits and iterates the web's streams, through their readers.

const { codedError, invalidState } = require("internal/errors");
const { ReadableStream } = require("internal/web/streams/readable");
const { coreOf, ignore } = require("internal/web/streams/shared");

// It throws at once if either stream is locked.
function pipe(source, destination, { preventAbort, preventCancel, preventClose, signal } = {}) {
  if (coreOf(destination).isLocked) throw invalidState("The WritableStream is locked");
  const reader = source.getReader();
  const writer = destination.getWriter();
  const abortWriter = (reason) => preventAbort || writer.abort(reason);
  const cancelReader = (reason) => preventCancel || reader.cancel(reason);
  const outcome = Promise.withResolvers();
  let lastWrite = Promise.resolve();
  let isEnding = false;

  // What has been read is written first.
  async function end(action, failure) {
    if (isEnding) return;
    isEnding = true;
    await lastWrite;
    const result = await Promise.try(action).then(() => failure, (error) => ({ error }));
    signal?.removeEventListener("abort", onAbort);
    reader.releaseLock();
    writer.releaseLock();
    if (result) outcome.reject(result.error);
    else outcome.resolve();
  }

  function onAbort() {
    const error = signal.reason;
    end(() => Promise.all([abortWriter(error), coreOf(source).state === "readable" && cancelReader(error)]), { error });
  }

  async function pump() {
    while (!isEnding) {
      await writer.ready;
      const { value, done } = await reader.read();
      if (done) return end(() => preventClose || writer.close(), null);
      lastWrite = writer.write(value).catch(ignore);
    }
  }

  const onClosedEarly = (error = new TypeError("Destination WritableStream is closed")) => end(() => cancelReader(error), { error });
  if (signal?.aborted) onAbort();
  signal?.addEventListener("abort", onAbort);
  reader.closed.catch((error) => end(() => abortWriter(error), { error }));
  writer.closed.then(() => onClosedEarly(), onClosedEarly);
  pump().catch(ignore); // The two `closed` promises tell of each failure.
  return outcome.promise;
}

function tee(source) {
  const reader = source.getReader();
  const { isBytes } = coreOf(source);
  const cancelled = Promise.withResolvers();
  const reasons = [];
  const openCores = () => branches.map(coreOf).filter((core) => core.canEnqueue);
  let reading = null;

  function distribute({ value, done }) {
    reading = null;
    for (const core of openCores()) {
      if (done) core.requestClose();
      else core.enqueue(isBytes ? value.slice() : value);
    }
  }

  function pull() {
    reading ??= reader.read().then(distribute, ignore);
    return reading;
  }

  const branches = [0, 1].map((index) => new ReadableStream({
    type: isBytes ? "bytes" : undefined,
    pull,
    cancel(reason) {
      reasons[index] = reason;
      if (0 in reasons && 1 in reasons) cancelled.resolve(reader.cancel(reasons));
      return cancelled.promise;
    },
  }));
  reader.closed.catch((error) => branches.forEach((branch) => coreOf(branch).fail(error))).then(() => cancelled.resolve());
  return branches;
}

function iterate(reader, options) {
  let isOver = false;

  function finish() {
    isOver = true;
    reader.releaseLock();
  }

  async function next() {
    if (isOver) return { value: undefined, done: true };
    try {
      const result = await reader.read();
      if (result.done) finish();
      return result;
    } catch (error) {
      finish();
      throw error;
    }
  }

  async function leave(value) {
    const cancelling = isOver || options?.preventCancel || reader.cancel(value);
    finish();
    await cancelling;
    return { value, done: true };
  }

  return { next, return: leave, [Symbol.asyncIterator]() { return this; } };
}

function streamFrom(iterable) {
  const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
  if (typeof open !== "function") throw codedError(TypeError, "ERR_ARG_NOT_ITERABLE", `${String(iterable)} must be iterable`);
  const iterator = open.call(iterable);

  async function pull(controller) {
    const { value, done } = await iterator.next();
    if (done) controller.close();
    else controller.enqueue(await value);
  }

  return new ReadableStream({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
}

module.exports = { iterate, pipe, streamFrom, tee };
