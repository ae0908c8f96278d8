// host/modules/sqlite.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("sqlite", "SQLite", ["DatabaseSync", "StatementSync", "backup"]);
