// host/modules/wasi.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("wasi", "WebAssembly", ["WASI"]);
