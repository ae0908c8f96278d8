// host/modules/dgram.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("dgram", "network access", ["createSocket", "Socket"]);
