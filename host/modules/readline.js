// host/modules/readline.js: lines from a stream, and the control of a terminal.

const { defineLazily } = require("internal/properties");
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");
const { Interface } = require("internal/readline/interface");

module.exports = {
  Interface, clearLine, clearScreenDown, cursorTo, moveCursor,
  createInterface: (...values) => new Interface(...values),
  emitKeypressEvents: (stream, reader) => require("internal/readline/keys").emitKeypressEvents(stream, reader),
};
defineLazily(module.exports, { promises: () => require("readline/promises") });
