// host/modules/internal/child/child.js: a child process that runs beside the program.

const EventEmitter = require("events");
const { whenAborted } = require("internal/checks");
const { launchError, toChoices } = require("internal/child/options");
const { AbortError, codedError, systemError } = require("internal/errors");
const { Pipe } = require("internal/pipe");
const { nameOfSignal, toSignalNumber } = require("internal/process/signals");
const { nextTick } = require("internal/ticks");

class ChildProcess extends EventEmitter {
  #handle = null; // While it runs.
  #unclosedCount = 1; // The child itself, and each stream that it writes to.

  connected = false;
  signalCode = null;
  exitCode = null;
  killed = false;

  static start(launch) {
    const child = new ChildProcess();
    child.#start(launch);
    child.#limit(launch);
    return child;
  }

  #start(launch) {
    const choices = toChoices(launch.stdio);
    const channelIndex = choices.indexOf("ipc");
    if (channelIndex !== choices.lastIndexOf("ipc")) throw codedError(Error, "ERR_IPC_ONE_PIPE", "Child process can have only one IPC pipe");
    const pipes = choices.map((choice, index) => (typeof choice === "string" ? this.#createPipe(index) : null));
    const stdio = choices.map((choice, index) => (pipes[index] ? { pipe: Pipe.handleOf(pipes[index]) } : choice));
    const environment = channelIndex < 0 ? launch.environment : [`NODE_CHANNEL_FD=${channelIndex}`, ...launch.environment];
    const started = native.spawn(({ status, signal }) => this.#onExit(status, signal), { ...launch, stdio, environment });

    this.spawnfile = launch.file;
    this.spawnargs = launch.words;
    this.stdio = pipes.map((pipe, index) => (index === channelIndex ? null : pipe));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    if (channelIndex >= 0) require("internal/child/channel").attachChannel(this, pipes[channelIndex]);
    if (typeof started === "number") return this.#failToStart(launchError(started, "spawn", launch), pipes);
    this.#handle = started.handle;
    this.pid = started.pid;
    // They are read from now on, so that they close even if the program never looks.
    for (const pipe of pipes.slice(1)) pipe?.read(0);
    nextTick(() => this.emit("spawn"));
  }

  #createPipe(index) {
    const pipe = new Pipe({ readable: index !== 0, writable: index !== 1 && index !== 2, allowHalfOpen: false });
    if (index === 0) return pipe;
    this.#unclosedCount++;
    return pipe.once("close", () => this.#noteClosed());
  }

  #failToStart(error, pipes) {
    pipes[0]?.destroy();
    for (const pipe of pipes.slice(1)) pipe?.push(null);
    nextTick(() => {
      this.exitCode = error.errno;
      this.emit("error", error);
      for (const pipe of pipes.slice(1)) pipe?.resume().once("end", () => pipe.destroy());
      this.#noteClosed();
    });
  }

  #limit({ timeout, killSignal, signal }) {
    if (this.#handle === null) return;
    const abort = (error) => this.kill(killSignal) && this.emit("error", error);
    if (signal?.aborted) nextTick(abort, new AbortError(signal));
    else if (signal) this.once("exit", whenAborted(signal, abort));
    if (timeout === 0) return;
    const timer = require("timers").setTimeout(() => this.kill(killSignal), timeout);
    this.once("exit", () => timer.close());
  }

  #onExit(status, signal) {
    native.closeHandle(this.#handle);
    this.#handle = null;
    if (signal === 0) this.exitCode = status;
    else this.signalCode = nameOfSignal(signal);
    this.stdin?.destroy();
    nextTick(() => this.#discardUnread());
    try {
      this.emit("exit", this.exitCode, this.signalCode);
    } finally {
      this.#noteClosed();
    }
  }

  // Output that nothing has asked for would keep `close` from ever coming.
  #discardUnread() {
    for (const stream of this.stdio.slice(1)) {
      if (stream?.readable && stream.readableFlowing === null && !stream.readableDidRead) stream.resume();
    }
  }

  #noteClosed() {
    this.#unclosedCount--;
    if (this.#unclosedCount === 0) this.emit("close", this.exitCode, this.signalCode);
  }

  kill(signal = "SIGTERM") {
    const number = toSignalNumber(signal);
    if (this.#handle === null) return false;
    const status = native.kill(this.pid, number);
    if (status === 0) this.killed = true;
    else if (native.describeError(status).code !== "ESRCH") this.emit("error", systemError(status, "kill"));
    return status === 0;
  }

  ref() {
    if (this.#handle !== null) native.setReferenced(this.#handle, true);
  }

  unref() {
    if (this.#handle !== null) native.setReferenced(this.#handle, false);
  }

  [Symbol.dispose]() { this.kill(); }
}

module.exports = { ChildProcess };
