// host/modules/internal/console/table.js: the text of `console.table`.

const { inspect, widthOf } = require("internal/inspect");

function drawTable(rows) {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0));
  const rule = (left, middle, right) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map((row) =>
    `│ ${row.map((cell, column) => cell + " ".repeat(widths[column] - widthOf(cell))).join(" │ ")} │`);
  return [rule("┌", "┬", "┐"), heading, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

function showCell(value) {
  const isLarge = typeof value === "object" && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function formatTable(data, wanted) {
  if (data instanceof Map || data instanceof Set) {
    const body = [...data].map((entry, index) => [`${index}`, ...(data instanceof Map ? entry : [entry]).map(showCell)]);
    return drawTable([["(iteration index)", ...(data instanceof Map ? ["Key"] : []), "Values"], ...body]);
  }
  const entries = Object.entries(data);
  const isRecord = (value) => Object(value) === value;
  const columns = wanted ?? Object.keys(Object.fromEntries(
    entries.flatMap(([, row]) => (isRecord(row) ? Object.keys(row).map((key) => [key]) : []))));
  const hasValues = !wanted && entries.some(([, row]) => !isRecord(row));
  return drawTable([
    ["(index)", ...columns.map(String), ...(hasValues ? ["Values"] : [])],
    ...entries.map(([index, row]) => [
      index,
      ...columns.map((column) => (isRecord(row) && Object.hasOwn(row, column) ? showCell(row[column]) : "")),
      ...(hasValues ? [isRecord(row) ? "" : showCell(row)] : []),
    ]),
  ]);
}

module.exports = { formatTable };
