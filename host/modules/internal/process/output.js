// host/modules/internal/process/output.js: `process.stdout` and `process.stderr`, and what follows when a write fails.
// Writes are made at once. As in Node, the statement goes on after a failure, and the failures of one turn make one
// `error` event, at the next tick.

const { isBytes } = require("internal/checks");
const { systemError } = require("internal/errors");
const { Writable } = require("internal/stream/writable");
const { nextTick } = require("internal/ticks");

const outputNotWritten = 2; // Exit statuses.
const uncaughtError = 1;
// A loop that prints for ever never gets to the next tick. In Node, it runs out of memory.
const mostFailuresInOneTurn = 5_000_000;

const streams = [];
let hasLostOutput = false;

class OutputStream extends Writable {
  #failure = null; // Of this turn.
  #hasFailedBefore = false;

  constructor(fd) {
    super({ decodeStrings: false, autoDestroy: false });
    this.fd = fd;
    this._isStdio = true;
  }

  // Most writes need none of a Writable's bookkeeping, as nothing is ever waiting.
  write(chunk, encoding, callback = encoding) {
    const isUsual = (typeof chunk === "string" || isBytes(chunk)) && this.writableCorked === 0;
    if (!isUsual || this._write !== OutputStream.prototype._write) return super.write(chunk, encoding, callback);
    const failure = this.#send(chunk, encoding);
    if (typeof callback !== "function") return failure === null;
    if (failure === null) nextTick(callback);
    else failure.callbacks.push(callback);
    return failure === null;
  }

  _write(chunk, encoding, callback) {
    this.#send(chunk, encoding);
    callback();
  }

  // The descriptor stays open, and the stream can still be written.
  destroy(error) {
    nextTick(() => {
      if (error) this.emit("error", error);
      this.emit("close");
    });
    return this;
  }

  destroySoon() { this.end(); }
  ref() { return this; }
  unref() { return this; }

  #send(chunk, encoding) {
    const needsEncoding = typeof chunk === "string" && typeof encoding === "string" && encoding !== "utf8";
    const errno = native.writeText(this.fd, needsEncoding ? require("internal/encoding").codecFor(encoding).encode(chunk) : chunk);
    if (errno === 0) return null;
    const failure = this.#noteFailure(errno);
    failure.isConsolesAlone = false;
    return failure;
  }

  #noteFailure(errno) {
    if (this.#failure === null) {
      const error = systemError(errno, "write");
      // A reader that has seen enough, such as `head`, is no news. A full disk is, even if no tick ever comes.
      const isLoss = error.code !== "EPIPE" && this.listenerCount("error") === 0;
      if (isLoss && !hasLostOutput) {
        const description = native.describeError(errno).description.replace(/^./, (first) => first.toUpperCase());
        native.writeText(2, `hunch: cannot write the program's output: ${description}\n`);
      }
      hasLostOutput ||= isLoss;
      this.#failure = { error, isLoss, isConsolesAlone: true, count: 0, callbacks: [] };
      nextTick(() => this.#announceFailure());
    }
    const failure = this.#failure;
    failure.count++;
    if (failure.count === mostFailuresInOneTurn) require("process").exit(failure.isLoss ? outputNotWritten : uncaughtError);
    return failure;
  }

  #announceFailure() {
    const { error, isLoss, isConsolesAlone, callbacks } = this.#failure;
    const isForgiven = isConsolesAlone && !this.#hasFailedBefore;
    this.#failure = null;
    this.#hasFailedBefore = true;
    for (const callback of callbacks) callback(error);
    if (isLoss) require("process").exit(outputNotWritten);
    if (!isForgiven || this.listenerCount("error") > 0) this.emit("error", error);
  }

  static {
    native.hooks.consoleFailed = (fd, errno) => void streamFor(fd).#noteFailure(errno);
  }
}

const ownWrite = OutputStream.prototype.write;

function streamFor(fd) {
  native.noteOutputStreams();
  streams[fd] ??= native.isTerminal(fd) ? new (require("tty").WriteStream)(fd) : new OutputStream(fd);
  return streams[fd];
}

Object.assign(native.hooks, {
  // A run that has lost output does not end in success.
  statusAfterLosses: (status) => (status === 0 && hasLostOutput ? outputNotWritten : status),
  // `console` writes by itself, unless the program wants to see what passes.
  isOutputDiverted: (fd) => streams[fd] !== undefined && (streams[fd].write !== ownWrite || streams[fd].writableCorked > 0),
  writeDiverted: (fd, text) => void streams[fd].write(text),
});

module.exports = { OutputStream, streamFor };
