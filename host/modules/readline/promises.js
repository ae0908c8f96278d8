// host/modules/readline/promises.js: `readline`, with promises.

const { sequences } = require("internal/readline/cursor");
const lines = require("internal/readline/interface");
const { nextTick } = require("internal/ticks");

class Interface extends lines.Interface {
  question(query, options) { return lines.askForPromise(this, query, options); }
}

// Gathers movements of the cursor, to be written together.
class Readline {
  #stream;
  #commitsByItself;
  #pending = "";

  constructor(stream, options) {
    this.#stream = stream;
    this.#commitsByItself = Boolean(options?.autoCommit);
  }

  #add(sequence) {
    if (this.#commitsByItself) nextTick(() => this.#stream.write(sequence));
    else this.#pending += sequence;
    return this;
  }

  cursorTo(x, y) { return this.#add(sequences.cursorTo(x, y)); }
  moveCursor(dx, dy) { return this.#add(sequences.moveCursor(dx, dy)); }
  clearLine(direction) { return this.#add(sequences.clearLine(direction)); }
  clearScreenDown() { return this.#add(sequences.clearScreenDown()); }

  commit() {
    const text = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(text, () => resolve()));
  }

  rollback() {
    this.#pending = "";
    return this;
  }
}

module.exports = { Interface, Readline, createInterface: (...values) => new Interface(...values) };
