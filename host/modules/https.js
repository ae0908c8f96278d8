// host/modules/https.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("https", "network access", ["createServer", "get", "request", "Server"]);
Object.assign(module.exports, { Agent: require("http").Agent, globalAgent: require("http").globalAgent });
