// host/modules/trace_events.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("trace_events", "trace events", ["createTracing", "getEnabledCategories"]);
