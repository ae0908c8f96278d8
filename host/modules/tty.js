// host/modules/tty.js: terminals.

const { defineLazily } = require("internal/properties");

const isatty = (descriptor) => Number.isInteger(descriptor) && descriptor >= 0 && native.isTerminal(descriptor);

module.exports = defineLazily({ isatty }, {
  ReadStream: () => require("internal/terminal").ReadStream,
  WriteStream: () => require("internal/terminal").WriteStream,
});
