// host/modules/internal/console/methods.js: the methods of a console that build on its `log` and `error`.

const { formatWithOptions, inspect } = require("internal/inspect");

const warn = (message) => require("process").emitWarning(message);

function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  return `${Math.floor(milliseconds / 60_000)}:${((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0")} (m:ss.mmm)`;
}

// `console` is asked for `log` and `error` each time, as programs replace them.
function methodsFor(console, { setGroupDepth, clear }) {
  const counts = new Map();
  const startTimes = new Map();
  let groupDepth = 0;

  function reportTime(method, label, extras) {
    if (!startTimes.has(label)) return warn(`No such label '${label}' for console.${method}()`);
    console.log("%s: %s", label, formatDuration(native.now() - startTimes.get(label)), ...extras);
  }

  function group(...label) {
    if (label.length > 0) console.log(...label);
    groupDepth++;
    setGroupDepth(groupDepth);
  }

  return {
    clear,
    group,
    groupCollapsed: group,

    groupEnd() {
      groupDepth = Math.max(groupDepth - 1, 0);
      setGroupDepth(groupDepth);
    },

    table(data, columns) {
      console.log(typeof data === "object" && data !== null ? require("internal/console/table").formatTable(data, columns) : data);
    },

    assert(condition, ...details) {
      if (condition) return;
      console.warn(typeof details[0] === "string" ? `Assertion failed: ${details.shift()}` : "Assertion failed", ...details);
    },

    count(label = "default") {
      counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
      console.log(`${label}: ${counts.get(`${label}`)}`);
    },

    time(label = "default") {
      if (startTimes.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
      else startTimes.set(`${label}`, native.now());
    },

    timeEnd(label = "default") {
      reportTime("timeEnd", `${label}`, []);
      startTimes.delete(`${label}`);
    },

    trace(...values) {
      const holder = { name: "Trace", message: formatWithOptions(undefined, ...values) };
      Error.captureStackTrace(holder);
      console.error(holder.stack);
    },

    dir: (value, options) => console.log(inspect(value, { customInspect: false, ...options })),
    countReset: (label = "default") => void counts.delete(`${label}`),
    timeLog: (label = "default", ...extras) => reportTime("timeLog", `${label}`, extras),
    // As in Node, these do something only under an inspector.
    profile() {},
    profileEnd() {},
    timeStamp() {},
  };
}

module.exports = { methodsFor };
