// host/modules/internal/pipe.js: a pipe or a terminal as a stream.

const { Buffer } = require("buffer");
const { systemError } = require("internal/errors");
const { Duplex } = require("internal/stream/duplex");

const endOfFile = -4095;

class Pipe extends Duplex {
  #handle; // Null once it is closed.
  #isReading = false;

  // Without `fd` it is a new pipe, to be given to a child.
  constructor({ fd, ...options }) {
    super(options);
    const listener = (result) => this.#receive(result);
    this.#handle = fd === undefined ? native.createPipe(listener) : native.openStream(listener, fd);
    if (this.#handle < 0) throw systemError(this.#handle, "open");
    this.bytesRead = 0;
    this.bytesWritten = 0;
  }

  static handleOf(stream) { return #handle in stream ? stream.#handle : null; }

  static stopReading(pipe) {
    pipe.#setReading(false);
    pipe._readableState.reading = false;
  }

  #setReading(isReading) {
    if (this.#handle === null || this.#isReading === isReading) return;
    this.#isReading = isReading;
    const status = native.setReading(this.#handle, isReading);
    if (status < 0) this.destroy(systemError(status, "read"));
  }

  #receive(result) {
    if (typeof result !== "number") {
      this.bytesRead += result.length;
      if (!this.push(Buffer.from(result.buffer))) this.#setReading(false);
    } else if (result === endOfFile || native.describeError(result).code === "ECONNRESET") {
      this.push(null);
      this.read(0);
    } else {
      this.destroy(systemError(result, "read"));
    }
  }

  _read() { this.#setReading(true); }

  _write(chunk, encoding, callback) {
    this.bytesWritten += chunk.length;
    native.writeStream(this.#handle, chunk, (status) => callback(status < 0 && !this.destroyed ? systemError(status, "write") : null));
  }

  _writev(writes, callback) {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), "buffer", callback);
  }

  // If the other side has gone, it has no need to hear of the end.
  _final(callback) { native.endStream(this.#handle, () => callback()); }

  _destroy(error, callback) {
    native.closeHandle(this.#handle);
    this.#handle = null;
    callback(error);
  }

  destroySoon() { this.end(() => this.destroy()); }

  ref() {
    if (this.#handle !== null) native.setReferenced(this.#handle, true);
    return this;
  }

  unref() {
    if (this.#handle !== null) native.setReferenced(this.#handle, false);
    return this;
  }
}

module.exports = { Pipe };
