// host/modules/internal/web/streams/readable.js: ReadableStream, its controller and its readers.
// A stream of bytes is an ordinary one whose chunks a reader may have copied into its own buffer.

const { requireOneOf, requireType } = require("internal/checks");
const { bytesOf, joinBytes } = require("internal/encoding");
const { illegalConstructor, invalidArgument, invalidState } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const { Queue } = require("internal/queue");
const { SizedQueue, algorithmOf, byteLengthOf, coreOf, cores, deferred, faceFor, ignore, rejected } = require("internal/web/streams/shared");

const defaultRequestSize = 16384;

class Core {
  state = "readable"; // Or "closed", or "errored".
  error;
  closed = deferred();
  reader = null;
  reads = new Queue(); // That wait for a chunk.
  isDisturbed = false;
  isClosing = false;
  #isStarted = false;
  #isPulling = false;
  #pullsAgain = false;
  #pull;
  #cancel;
  #request = null;

  constructor(source, strategy) {
    this.isBytes = source?.type !== undefined && requireOneOf("source.type", ["bytes"], `${source.type}`) === "bytes";
    this.queue = this.isBytes ? new SizedQueue(strategy, 0, byteLengthOf) : new SizedQueue(strategy, 1);
    this.requestSize = source?.autoAllocateChunkSize;
    this.controller = faceFor(ReadableStreamDefaultController, this);
    this.#pull = algorithmOf(source, "pull");
    this.#cancel = algorithmOf(source, "cancel");
    Promise.resolve(source?.start?.(this.controller)).then(() => {
      this.#isStarted = true;
      this.#pullIfNeeded();
    }, (error) => this.fail(error));
  }

  get canEnqueue() { return this.state === "readable" && !this.isClosing; }
  get wantsChunk() { return this.canEnqueue && this.#isStarted && (this.reads.length > 0 || this.queue.room > 0); }

  #pullIfNeeded() {
    if (!this.wantsChunk) return;
    this.#pullsAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    this.#pull(this.controller).then(() => {
      this.#isPulling = false;
      if (this.#pullsAgain) this.#pullIfNeeded();
    }, (error) => this.fail(error));
  }

  // A buffer that a source of bytes may fill, in place of making its own.
  get request() {
    const size = this.reads.peek()?.size ?? this.requestSize;
    if (!this.isBytes || this.reads.length === 0 || size === undefined) return null;
    const respondWithNewView = (view) => {
      this.#request = null;
      if (view.byteLength > 0) this.enqueue(view);
    };
    const view = new Uint8Array(size || defaultRequestSize);
    this.#request ??= { view, respondWithNewView, respond: (count) => respondWithNewView(view.subarray(0, count)) };
    return this.#request;
  }

  enqueue(given) {
    if (!this.canEnqueue) throw invalidState("Controller is already closed");
    if (this.isBytes && !ArrayBuffer.isView(given)) throw invalidArgument("buffer", "an instance of Buffer, TypedArray, or DataView", given);
    const chunk = this.isBytes ? bytesOf(given) : given;
    this.#request = null;
    try {
      if (this.reads.length > 0) this.reads.shift().resolve({ value: chunk, done: false });
      else this.queue.push(chunk);
    } catch (error) {
      this.fail(error);
      throw error;
    }
    this.#pullIfNeeded();
  }

  requestClose() {
    if (!this.canEnqueue) throw invalidState("Controller is already closed");
    this.isClosing = true;
    if (this.queue.length === 0) this.#close();
  }

  #close() {
    this.state = "closed";
    this.closed.resolve();
    this.reader?.closed.resolve();
    for (const read of this.reads.takeAll()) read.resolve({ value: undefined, done: true });
  }

  fail(error) {
    if (this.state !== "readable") return;
    Object.assign(this, { state: "errored", error });
    this.queue.clear();
    for (const waiting of [this.closed, this.reader?.closed, ...this.reads.takeAll()]) waiting?.reject(error);
  }

  // `size` is the room in the reader's own buffer, if it has one.
  read(size) {
    this.isDisturbed = true;
    if (this.state === "errored") return Promise.reject(this.error);
    if (this.queue.length > 0) {
      const value = this.queue.shift();
      if (size < value?.length) this.queue.unshift(value.subarray(size));
      if (this.isClosing && this.queue.length === 0 && this.state === "readable") this.#close();
      else this.#pullIfNeeded();
      return Promise.resolve({ value: size < value?.length ? value.subarray(0, size) : value, done: false });
    }
    if (this.state === "closed") return Promise.resolve({ value: undefined, done: true });
    const read = { ...Promise.withResolvers(), size };
    this.reads.push(read);
    this.#pullIfNeeded();
    return read.promise;
  }

  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "errored") return Promise.reject(this.error);
    this.queue.clear();
    if (this.state === "closed") return Promise.resolve();
    this.#close();
    return this.#cancel(reason).then(ignore);
  }
}

class ReadableStreamDefaultController {
  constructor() { throw illegalConstructor(); }
  get desiredSize() { return { readable: coreOf(this).queue.room, closed: 0, errored: null }[coreOf(this).state]; }
  get byobRequest() { return coreOf(this).request; }
  enqueue(chunk) { coreOf(this).enqueue(chunk); }
  close() { coreOf(this).requestClose(); }
  error(error) { coreOf(this).fail(error); }
}

const released = () => invalidState("The reader is not attached to a stream");

class Reader {
  #lock; // Its `core` is null once it has been released.

  constructor(stream) {
    const core = coreOf(stream);
    if (core.reader !== null) throw invalidState("ReadableStream is locked");
    this.#lock = { core, closed: core.state === "errored" ? rejected(core.error) : deferred() };
    if (core.state === "closed") this.#lock.closed.resolve();
    core.reader = this.#lock;
    cores.set(this, this.#lock);
  }

  get closed() { return this.#lock.closed.promise; }
  cancel(reason) { return this.#lock.core?.cancel(reason) ?? Promise.reject(released()); }

  releaseLock() {
    const { core, closed } = this.#lock;
    if (core === null) return;
    for (const waiting of [closed, ...core.reads.takeAll()]) waiting.reject(released());
    core.reader = null;
    Object.assign(this.#lock, { core: null, closed: rejected(released()) });
  }
}

class ReadableStreamDefaultReader extends Reader {
  read() { return coreOf(this).core?.read() ?? Promise.reject(released()); }
}

class ReadableStreamBYOBReader extends Reader {
  constructor(stream) {
    if (!coreOf(stream).isBytes) throw require("internal/errors").invalidValue("stream", "must be a byte stream", stream);
    super(stream);
  }

  async read(view, { min = 1 } = {}) {
    const { core } = coreOf(this);
    if (core === null) throw released();
    const elementSize = view.BYTES_PER_ELEMENT ?? 1;
    const room = bytesOf(view, "view");
    let bytes = new Uint8Array();
    let isDone = false;
    while (!isDone && (bytes.length < min * elementSize || bytes.length % elementSize !== 0)) {
      const { value, done } = await core.read(room.length - bytes.length);
      isDone = done;
      if (!done) bytes = joinBytes(bytes, value);
    }
    if (bytes.length > room.length) core.queue.unshift(bytes.subarray(room.length));
    room.set(bytes.subarray(0, room.length));
    return { value: new view.constructor(view.buffer, view.byteOffset, Math.min(bytes.length, room.length) / elementSize), done: isDone && bytes.length === 0 };
  }
}

const plumbing = () => require("internal/web/streams/plumbing");

class ReadableStream {
  constructor(source = {}, strategy = {}) { cores.set(this, new Core(requireType("source", "object", source), strategy)); }

  static from(iterable) { return plumbing().streamFrom(iterable); }

  get locked() { return coreOf(this).reader !== null; }
  get state() { return coreOf(this).state; }
  cancel(reason) { return this.locked ? Promise.reject(invalidState("ReadableStream is locked")) : coreOf(this).cancel(reason); }
  tee() { return plumbing().tee(this); }
  async pipeTo(destination, options) { return plumbing().pipe(this, destination, options); }

  getReader({ mode } = {}) {
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    requireOneOf("options.mode", ["byob"], `${mode}`);
    return new ReadableStreamBYOBReader(this);
  }

  pipeThrough({ readable, writable }, options) {
    plumbing().pipe(this, writable, options).catch(ignore);
    return readable;
  }

  values(options) { return plumbing().iterate(this.getReader(), options); }
  [Symbol.asyncIterator](options) { return this.values(options); }
}

defineInterface(ReadableStream, ["locked", "state"]);
for (const Type of [ReadableStreamBYOBReader, ReadableStreamDefaultController, ReadableStreamDefaultReader]) defineInterface(Type);

module.exports = { ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultController, ReadableStreamDefaultReader };
