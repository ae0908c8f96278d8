// host/modules/inspector.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("inspector", "inspector", ["open", "close", "waitForDebugger", "Session"]);
module.exports.url = () => undefined;
