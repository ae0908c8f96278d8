// host/modules/internal/child/synchronous.js: runs a child to its end, while the program's own events wait.

const { Buffer } = require("buffer");
const { launchError, toChoices, toMaxBuffer } = require("internal/child/options");
const { toBytes } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { nameOfSignal } = require("internal/process/signals");

const errorNumbers = { timedOut: -110, tooMuchOutput: -105 };

class Run {
  result = { status: null, signal: null, output: null, pid: 0, stdout: null, stderr: null };
  #launch;
  #choices;
  #input;
  #roomLeft;
  #pipes = new Map(); // A handle for each index that is still open.
  #chunks = [];
  #child = null;
  #errno = 0;

  constructor(launch) {
    this.#launch = launch;
    this.#choices = toChoices(launch.stdio);
    if (this.#choices.includes("ipc")) throw codedError(Error, "ERR_IPC_SYNC_FORK", "IPC cannot be used with synchronous forks");
    this.#input = launch.input === undefined || launch.input === null ? null : toBytes(launch.input, launch.encoding, "options.input");
    if (this.#input) this.#choices[0] = "pipe";
    this.#roomLeft = toMaxBuffer(launch.maxBuffer);
  }

  start() {
    const stdio = this.#choices.map((choice, index) => (choice === "pipe" ? { pipe: this.#createPipe(index) } : choice));
    const started = native.spawn((ending) => this.#onExit(ending), { ...this.#launch, stdio });
    if (typeof started === "number") return this.stop(started);
    this.#child = started.handle;
    this.result.pid = started.pid;
    for (const [index, pipe] of this.#pipes) {
      if (index > 0) native.setReading(pipe, true);
      else if (this.#input) native.writeStream(pipe, this.#input, () => this.#close(0));
      else this.#close(0);
    }
  }

  #createPipe(index) {
    this.#pipes.set(index, native.createPipe((chunk) => this.#receive(index, chunk)));
    if (index > 0) this.#chunks[index] = [];
    return this.#pipes.get(index);
  }

  #close(index) {
    if (this.#pipes.has(index)) native.closeHandle(this.#pipes.get(index));
    this.#pipes.delete(index);
  }

  #receive(index, chunk) {
    if (typeof chunk === "number") return this.#close(index);
    this.#chunks[index].push(chunk);
    this.#roomLeft -= chunk.length;
    if (this.#roomLeft < 0) this.stop(errorNumbers.tooMuchOutput);
  }

  #onExit({ status, signal }) {
    native.closeHandle(this.#child);
    this.#child = null;
    if (signal === 0) this.result.status = status;
    else this.result.signal = nameOfSignal(signal);
  }

  stop(errno) {
    this.#errno ||= errno;
    if (this.#child !== null) native.kill(this.result.pid, this.#launch.killSignal);
    for (const index of this.#pipes.keys()) this.#close(index);
  }

  finish() {
    const { encoding } = this.#launch;
    const decode = (bytes) => (encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes);
    if (this.result.pid !== 0) {
      const output = this.#choices.map((choice, index) => (this.#chunks[index] ? decode(Buffer.concat(this.#chunks[index])) : null));
      Object.assign(this.result, { output, stdout: output[1], stderr: output[2] });
    }
    return this.#errno === 0 ? this.result : { error: launchError(this.#errno, "spawnSync", this.#launch), ...this.result };
  }
}

function runToEnd(launch) {
  const run = new Run(launch);
  native.runAlone(() => run.start(), launch.timeout || Infinity, () => run.stop(errorNumbers.timedOut));
  return run.finish();
}

module.exports = { runToEnd };
