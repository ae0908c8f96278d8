// host/modules/internal/stream/piping.js: `readable.pipe`, which pauses its source while any destination is full.

const { fail } = require("internal/stream/lifetime");
const { nextTick } = require("internal/ticks");

const fullDestinations = new WeakMap(); // A set for each source.

function pipe(source, destination, options) {
  const state = source._readableState;
  if (!fullDestinations.has(source)) fullDestinations.set(source, new Set());
  const full = fullDestinations.get(source);

  function waitForDrain() {
    if (!state.pipes.includes(destination)) return;
    full.add(destination);
    source.pause();
  }

  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) waitForDrain();
    } catch (error) {
      destination.destroy(error);
    }
  }

  function onDrain() {
    if (full.delete(destination) && full.size === 0 && source.listenerCount("data") > 0) source.resume();
  }

  const disconnect = () => source.unpipe(destination);
  const onEnd = options?.end === false || destination._isStdio ? disconnect : () => destination.end();

  // It must not count as handling the error.
  function onError(error) {
    disconnect();
    if (destination.listenerCount("error") > 0) return;
    if (destination._writableState?.errorEmitted === false) fail(destination, error);
    else destination.emit("error", error);
  }

  function onUnpipe(from) {
    if (from !== source) return;
    for (const [emitter, event, listener] of links) emitter.removeListener(event, listener);
    destination.removeListener("error", onError);
    const wasHoldingBack = full.delete(destination);
    if (wasHoldingBack && full.size === 0 && state.pipes.length > 0) source.resume();
  }

  const links = [
    [destination, "unpipe", onUnpipe], [destination, "drain", onDrain], [destination, "close", disconnect],
    [destination, "finish", disconnect], [source, "end", onEnd], [source, "data", onData],
  ];
  state.pipes.push(destination);
  for (const [emitter, event, listener] of links) emitter.on(event, listener);
  if (destination.prependListener) destination.prependListener("error", onError);
  else destination.on("error", onError);
  if (state.endEmitted) nextTick(onEnd);
  destination.emit("pipe", source);
  if (destination.writableNeedDrain === true) waitForDrain();
  else if (!state.flowing) source.resume();
  return destination;
}

function unpipe(source, destination) {
  const state = source._readableState;
  const leaving = state.pipes.filter((each) => destination === undefined || each === destination);
  if (destination !== undefined && leaving.length === 0) return source;
  state.pipes = state.pipes.filter((each) => !leaving.includes(each));
  if (state.pipes.length === 0) source.pause();
  for (const each of leaving) each.emit("unpipe", source, { hasUnpiped: false });
  return source;
}

// Makes `readable` give what a stream of Node's first years emits.
function wrap(readable, oldStream) {
  let isPaused = false;
  oldStream.on("data", (chunk) => {
    if (readable.push(chunk) || !oldStream.pause) return;
    isPaused = true;
    oldStream.pause();
  });
  oldStream.on("end", () => readable.push(null));
  oldStream.on("error", (error) => fail(readable, error));
  oldStream.on("close", () => readable._readableState.ended || readable.destroy());
  readable._read = () => {
    if (!isPaused) return;
    isPaused = false;
    oldStream.resume();
  };
  return readable;
}

module.exports = { pipe, unpipe, wrap };
