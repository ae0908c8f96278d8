// host/modules/standard_streams.js: `process.stdout` and `process.stderr`, and what follows when a write fails.
// As in Node, the statement goes on. The failures of one turn make one `error` event, at the next tick.

const { invalidArgument } = require("internal/errors");
const Emitter = require("events");

const outputNotWritten = 2; // Exit statuses.
const uncaughtError = 1;
// A loop that prints for ever never gets to the next tick. In Node, it runs out of memory.
const mostFailuresInOneTurn = 5_000_000;

let hasLostOutput = false;

class WriteStream extends Emitter {
  #failure = null; // Of this turn.
  #hasFailedBefore = false;

  constructor(fd) {
    super();
    this.fd = fd;
    if (native.isTerminal(fd)) Object.assign(this, { isTTY: true, columns: native.terminalColumns(fd) });
  }
  hasColors() { return native.usesColor(this.fd); }
  getColorDepth() { return this.hasColors() ? 8 : 1; }

  write(chunk, encoding, callback = encoding) {
    const isText = typeof chunk === "string";
    if (!isText && !(chunk instanceof Uint8Array)) {
      throw invalidArgument("chunk", "of type string or an instance of Buffer or Uint8Array", chunk);
    }
    const errorNumber = native.writeText(this.fd, isText && typeof encoding === "string" ? Buffer.from(chunk, encoding) : chunk);
    if (errorNumber === 0) {
      if (typeof callback === "function") require("process").nextTick(callback);
      return true;
    }
    const failure = this.#noteFailure(errorNumber);
    failure.isConsolesAlone = false;
    if (typeof callback === "function") failure.callbacks.push(callback);
    return false;
  }

  #noteFailure(errorNumber) {
    if (this.#failure === null) {
      const { code, description } = native.describeError(errorNumber);
      const error = Object.assign(new Error(`write ${code}`), { errno: -errorNumber, code, syscall: "write" });
      // A reader that has seen enough, such as `head`, is no news. A full disk is, even if no tick ever comes.
      const isLoss = code !== "EPIPE" && this.listenerCount("error") === 0;
      if (isLoss && !hasLostOutput) native.writeText(2, `hunch: cannot write the program's output: ${description}\n`);
      hasLostOutput ||= isLoss;
      this.#failure = { error, isLoss, isConsolesAlone: true, count: 0, callbacks: [] };
      require("process").nextTick(() => this.#announceFailure());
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
    native.hooks.consoleFailed = (fd, errorNumber) => void (fd === 1 ? stdout : stderr).#noteFailure(errorNumber);
  }
}

const stdout = new WriteStream(1);
const stderr = new WriteStream(2);

// A run that has lost output does not end in success.
const statusAfterLosses = (status) => (status === 0 && hasLostOutput ? outputNotWritten : status);

module.exports = { stdout, stderr, statusAfterLosses };
