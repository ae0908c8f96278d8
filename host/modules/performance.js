// host/modules/performance.js: marks and measures. `performance.now` is native.

const { DOMException } = require("internal/errors");

let entries = [];

function record(entryType, name, startTime, duration, detail = null) {
  entries.push({ name: `${name}`, entryType, startTime, duration, detail });
  return entries.at(-1);
}

function timeOf(mark) {
  if (typeof mark !== "string") return mark;
  const entry = entries.findLast((entry) => entry.entryType === "mark" && entry.name === mark);
  if (!entry) throw new DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
  return entry.startTime;
}

function clear(type, name) {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

const getEntries = () => entries.toSorted((left, right) => left.startTime - right.startTime);

module.exports = {
  mark: (name, options) => record("mark", name, options?.startTime ?? native.now(), 0, options?.detail),
  measure(name, from, to) {
    const options = typeof from === "object" && from !== null ? from : { start: from, end: to };
    const start = timeOf(options.start) ?? 0;
    return record("measure", name, start, options.duration ?? (timeOf(options.end) ?? native.now()) - start, options.detail);
  },
  clearMarks: (name) => clear("mark", name),
  clearMeasures: (name) => clear("measure", name),
  getEntries,
  getEntriesByType: (type) => getEntries().filter((entry) => entry.entryType === type),
  getEntriesByName: (name, type) => getEntries().filter((entry) => entry.name === name && (!type || entry.entryType === type)),
};
