// host/modules/internal/fs/file_handle.js: an open file, as `fs.promises.open` gives it.

const EventEmitter = require("events");
const fs = require("fs");
const promises = require("fs/promises");
const { operations } = require("internal/fs/operations");
const { runForPromise } = require("internal/fs/steps");
const { promisifySymbol } = require("internal/properties");

const closed = -1;

class FileHandle extends EventEmitter {
  #descriptor;
  #running = new Set();
  #closing = null;

  constructor(descriptor) {
    super();
    this.#descriptor = descriptor;
  }

  async #use(syscall, start) {
    if (this.#descriptor === closed) throw Object.assign(new Error("file closed"), { code: "EBADF", syscall });
    const work = start(this.#descriptor);
    this.#running.add(work);
    try {
      return await work;
    } finally {
      this.#running.delete(work);
    }
  }

  #run(name, values) { return this.#use(name, (descriptor) => runForPromise(operations[name](descriptor, ...values))); }
  #transfer(name, values) { return this.#use(name, (descriptor) => fs[name][promisifySymbol](descriptor, ...values)); }

  get fd() { return this.#descriptor; }
  chmod(...values) { return this.#run("fchmod", values); }
  chown(...values) { return this.#run("fchown", values); }
  datasync() { return this.#run("fdatasync", []); }
  sync() { return this.#run("fsync", []); }
  stat(...values) { return this.#run("fstat", values); }
  truncate(...values) { return this.#run("ftruncate", values); }
  utimes(...values) { return this.#run("futimes", values); }
  readFile(...values) { return this.#run("readFile", values); }
  read(...values) { return this.#transfer("read", values); }
  readv(...values) { return this.#transfer("readv", values); }
  write(...values) { return this.#transfer("write", values); }
  writev(...values) { return this.#transfer("writev", values); }
  writeFile(data, options) { return this.#use("writeFile", () => promises.writeFile(this, data, options)); }
  appendFile(data, options) { return this.writeFile(data, options); }
  createReadStream(options) { return new fs.ReadStream(undefined, { ...options, fd: this }); }
  createWriteStream(options) { return new fs.WriteStream(undefined, { ...options, fd: this }); }
  readLines(options) { return require("readline").createInterface({ input: this.createReadStream(options), crlfDelay: Infinity }); }
  readableWebStream(options) { return require("stream").Readable.toWeb(this.createReadStream({ autoClose: options?.autoClose ?? false })); }

  // It waits for the calls that have begun.
  close() {
    if (this.#closing) return this.#closing;
    const descriptor = this.#descriptor;
    this.#descriptor = closed;
    this.#closing = Promise.allSettled(this.#running).then(() => runForPromise(operations.close(descriptor)));
    this.emit("close");
    return this.#closing;
  }

  [Symbol.asyncDispose]() { return this.close(); }
}

module.exports = { FileHandle };
