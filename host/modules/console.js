// host/modules/console.js: the global `console`.

module.exports = native.console();
