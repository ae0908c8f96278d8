// host/modules/internal/fs/dir.js: what `opendir` gives. The entries have all been read by then.

const { codedError } = require("internal/errors");
const { nextTick } = require("internal/ticks");

function answer(action, callback) {
  const promise = Promise.try(action);
  if (callback === undefined) return promise;
  promise.then((value) => nextTick(callback, null, value), (error) => nextTick(callback, error));
}

class Dir {
  #path;
  #unread; // Null once it is closed.

  constructor(path, entries) {
    this.#path = path;
    this.#unread = entries.values();
  }

  #requireOpen() {
    if (this.#unread === null) throw codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
  }

  get path() { return this.#path; }
  read(callback) { return answer(() => this.readSync(), callback); }
  close(callback) { return answer(() => this.closeSync(), callback); }

  readSync() {
    this.#requireOpen();
    return this.#unread.next().value ?? null;
  }

  closeSync() {
    this.#requireOpen();
    this.#unread = null;
  }

  async *[Symbol.asyncIterator]() {
    try {
      for (let entry = this.readSync(); entry !== null; entry = this.readSync()) yield entry;
    } finally {
      this.#unread = null;
    }
  }

  [Symbol.dispose]() { this.#unread = null; }
  async [Symbol.asyncDispose]() { this.#unread = null; }
}

module.exports = { Dir };
