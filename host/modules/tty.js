// host/modules/tty.js: the one question that libraries ask before they use colour.

module.exports = { isatty: (descriptor) => Number.isInteger(descriptor) && native.isTerminal(descriptor) };
