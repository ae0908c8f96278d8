// host/modules/repl.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("repl", "REPL for programs to start", ["start", "REPLServer", "Recoverable"]);
