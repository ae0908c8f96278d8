// host/modules/perf_hooks.js: measuring time.

const { defineLazily } = require("internal/properties");

module.exports = { performance: native.performance(), constants: {} };
for (const name of ["PerformanceEntry", "PerformanceMark", "PerformanceMeasure", "PerformanceObserver", "timerify"]) {
  defineLazily(module.exports, { [name]: () => require("internal/performance")[name] });
}
for (const name of ["createHistogram", "eventLoopUtilization", "monitorEventLoopDelay"]) {
  defineLazily(module.exports, { [name]: () => require("internal/unsupported").standIns("perf_hooks", "histograms or figures for its event loop", [name])[name] });
}
