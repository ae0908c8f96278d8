// host/modules/console.js: the global `console`.

// Only what is listed can be imported by name.
module.exports = Object.defineProperty(native.console(), "Console", { enumerable: true });
