// host/modules/console.js: the console's less common methods. `log` and its kin are native, so that printing
// a string loads no JavaScript.

const { inspect, widthOf } = require("internal/inspect");
const { log, error } = native;

const counts = new Map();
const startTimes = new Map();
let groupDepth = 0;

function reportTime(label, extras) {
  if (!startTimes.has(label)) return error("Warning: No such label '%s' for console.timeEnd()", label);
  const elapsed = native.now() - startTimes.get(label);
  log("%s: %s", label, elapsed >= 1000 ? `${(elapsed / 1000).toFixed(3)}s` : `${Number(elapsed.toFixed(3))}ms`, ...extras);
}

function drawTable(rows) {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  const rule = (left, middle, right) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map((row) =>
    `│ ${row.map((cell, column) => cell + " ".repeat(widths[column] - widthOf(cell))).join(" │ ")} │`);
  log([rule("┌", "┬", "┐"), heading, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n"));
}

function showCell(value) {
  const isLarge = typeof value === "object" && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function table(data, wanted) {
  if (typeof data !== "object" || data === null) return log(data);
  if (data instanceof Map || data instanceof Set) {
    const body = [...data].map((entry, index) => [`${index}`, ...(data instanceof Map ? entry : [entry]).map(showCell)]);
    return drawTable([["(iteration index)", ...(data instanceof Map ? ["Key"] : []), "Values"], ...body]);
  }
  const entries = Object.entries(data);
  const isRecord = (value) => Object(value) === value;
  const columns = wanted ?? Object.keys(Object.fromEntries(
    entries.flatMap(([, row]) => (isRecord(row) ? Object.keys(row).map((key) => [key]) : []))));
  const hasValues = !wanted && entries.some(([, row]) => !isRecord(row));
  drawTable([
    ["(index)", ...columns.map(String), ...(hasValues ? ["Values"] : [])],
    ...entries.map(([index, row]) => [
      index,
      ...columns.map((column) => (isRecord(row) && Object.hasOwn(row, column) ? showCell(row[column]) : "")),
      ...(hasValues ? [isRecord(row) ? "" : showCell(row)] : []),
    ]),
  ]);
}

function group(...label) {
  if (label.length > 0) log(...label);
  native.setGroupDepth(++groupDepth);
}

module.exports = {
  table,
  group,
  groupCollapsed: group,
  groupEnd: () => native.setGroupDepth((groupDepth = Math.max(groupDepth - 1, 0))),
  dir: (value, options) => log(inspect(value, { customInspect: false, ...options })),
  assert(condition, ...details) {
    if (condition) return;
    error(typeof details[0] === "string" ? `Assertion failed: ${details.shift()}` : "Assertion failed", ...details);
  },
  count(label = "default") {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset: (label = "default") => void counts.delete(`${label}`),
  time: (label = "default") => void startTimes.set(`${label}`, native.now()),
  timeLog: (label = "default", ...extras) => reportTime(`${label}`, extras),
  timeEnd(label = "default") {
    reportTime(`${label}`, []);
    startTimes.delete(`${label}`);
  },
  trace(...values) {
    const holder = { name: "Trace", message: require("util").format(...values) };
    Error.captureStackTrace(holder);
    error(holder.stack);
  },
  clear() {
    if (native.isTerminal(1)) native.writeText(1, "\x1b[H\x1b[J");
  },
};
