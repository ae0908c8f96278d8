// host/modules/internal/web/streams/writable.js: WritableStream, its controller and its writer.

const { requireType } = require("internal/checks");
const { illegalConstructor, invalidState } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { AbortController } = require("internal/web/abort");
const { SizedQueue, algorithmOf, coreOf, cores, deferred, faceFor, rejected } = require("internal/web/streams/shared");

class Core {
  state = "writable"; // Or "erroring", while the sink finishes what it has begun; "errored"; or "closed".
  error;
  closed = deferred();
  ready = deferred();
  isLocked = false;
  closing = null;
  aborter = new AbortController();
  #aborting = null;
  #isFull = true;
  #isBusy = true;
  #sink;

  constructor(sink, strategy) {
    this.queue = new SizedQueue(strategy, 1);
    this.controller = faceFor(WritableStreamDefaultController, this);
    this.#sink = { write: algorithmOf(sink, "write"), close: algorithmOf(sink, "close"), abort: algorithmOf(sink, "abort") };
    this.#updateReadiness();
    this.#after(Promise.resolve(sink.start?.(this.controller)), () => {});
  }

  #updateReadiness() {
    const isFull = this.queue.room <= 0 && this.closing === null;
    if (isFull && !this.#isFull) this.ready = deferred();
    if (!isFull) this.ready.resolve();
    this.#isFull = isFull;
  }

  #after(work, onSuccess) {
    this.#isBusy = true;
    work.then(onSuccess, (error) => this.fail(error)).then(() => {
      this.#isBusy = false;
      this.#advance();
    });
  }

  #advance() {
    if (this.#isBusy) return;
    if (this.state === "erroring") return this.#finishErroring();
    if (this.state !== "writable") return;
    if (this.queue.length > 0) {
      const { chunk, written } = this.queue.peek();
      this.#after(this.#sink.write(chunk, this.controller), () => {
        this.queue.shift();
        written.resolve();
        if (this.state === "writable") this.#updateReadiness();
      });
    } else if (this.closing !== null) {
      this.#after(this.#sink.close(), () => {
        this.state = "closed";
        for (const waiting of [this.closing, this.#aborting, this.closed]) waiting?.resolve();
      });
    }
  }

  fail(error) {
    if (this.state !== "writable") return;
    Object.assign(this, { state: "erroring", error });
    this.ready.reject(error);
    this.ready = rejected(error);
    this.#advance();
  }

  #finishErroring() {
    this.state = "errored";
    while (this.queue.length > 0) this.queue.shift().written.reject(this.error);
    this.#aborting?.resolve(this.#aborting.wasErroring ? Promise.reject(this.error) : this.#sink.abort(this.error).then(() => {}));
    this.closing?.reject(this.error);
    this.closed.reject(this.error);
  }

  write(chunk) {
    if (this.state === "closed" || (this.closing !== null && this.state !== "errored")) return Promise.reject(invalidState("WritableStream is closed"));
    if (this.state !== "writable") return Promise.reject(this.error);
    const written = Promise.withResolvers();
    try {
      this.queue.push({ chunk, written }, this.queue.measure(chunk));
    } catch (error) {
      this.fail(error);
      return Promise.reject(error);
    }
    this.#updateReadiness();
    this.#advance();
    return written.promise;
  }

  close() {
    if (this.state === "closed" || this.state === "errored" || this.closing !== null) return Promise.reject(invalidState("WritableStream is closed"));
    this.closing = Promise.withResolvers();
    if (this.state === "writable") this.#updateReadiness();
    this.#advance();
    return this.closing.promise;
  }

  abort(reason) {
    if (this.state === "closed" || this.state === "errored") return Promise.resolve();
    this.aborter.abort(reason);
    this.#aborting ??= { ...Promise.withResolvers(), wasErroring: this.state === "erroring" };
    this.fail(reason);
    return this.#aborting.promise;
  }
}

class WritableStreamDefaultController {
  constructor() { throw illegalConstructor(); }
  get signal() { return coreOf(this).aborter.signal; }
  error(error) { coreOf(this).fail(error); }
}

const released = () => invalidState("Writer has been released");

class WritableStreamDefaultWriter {
  #core; // Null once it has been released.
  #closed = deferred();

  constructor(stream) {
    this.#core = coreOf(stream);
    if (this.#core.isLocked) throw invalidState("WritableStream is locked");
    this.#core.isLocked = true;
    this.#core.closed.promise.then(this.#closed.resolve, this.#closed.reject);
  }

  get closed() { return this.#closed.promise; }
  get ready() { return (this.#core?.ready ?? this.#closed).promise; }
  write(chunk) { return this.#core?.write(chunk) ?? Promise.reject(released()); }
  close() { return this.#core?.close() ?? Promise.reject(released()); }
  abort(reason) { return this.#core?.abort(reason) ?? Promise.reject(released()); }

  get desiredSize() {
    if (this.#core === null) throw released();
    return { writable: this.#core.queue.room, closed: 0 }[this.#core.state] ?? null;
  }

  releaseLock() {
    if (this.#core === null) return;
    this.#core.isLocked = false;
    this.#core = null;
    this.#closed.reject(released());
    this.#closed = rejected(released());
  }
}

const refuseLocked = () => Promise.reject(invalidState("WritableStream is locked"));

class WritableStream {
  constructor(sink = {}, strategy = {}) { cores.set(this, new Core(requireType("sink", "object", sink), strategy)); }
  get locked() { return coreOf(this).isLocked; }
  get state() { return coreOf(this).state; }
  abort(reason) { return this.locked ? refuseLocked() : coreOf(this).abort(reason); }
  close() { return this.locked ? refuseLocked() : coreOf(this).close(); }
  getWriter() { return new WritableStreamDefaultWriter(this); }
}

defineInterface(WritableStream, ["locked", "state"]);
for (const Type of [WritableStreamDefaultController, WritableStreamDefaultWriter]) defineInterface(Type);

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
