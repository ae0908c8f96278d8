// allocations.js: where the bytes were allocated, as what, and how many of them outlived the next collection.

const allocationGroupings = {
  site: (row) => `${row.at && siteKey(row.at)} ${row.shape}`,
  function: (row) => row.at?.[FUNCTION],
  shape: (row) => row.shape,
};

// The rows of a group come with the largest first.
function summarizeAllocations(rows) {
  const total = (field) => sum(rows, (row) => row[field]);
  return { rows, bytes: total("bytes"), judged: total("judged"), survived: total("survived") };
}

function allocationRow({ rows, bytes, judged, survived }) {
  const mostListed = 3;
  const [largest] = rows;
  const names = [...new Set(rows.map((row) => row.shape))];
  const describeCaller = (caller) => html("span", {}, placeLink(caller.at), ` ${formatBytes(caller.bytes)}`);
  const id = largest.at?.[FUNCTION];
  return html("tr", { class: id !== undefined && id === session.functionInHand && "chosen", focusin: () => takeInHand(id) },
    html("td", { class: "amount", style: `--share: ${(100 * bytes) / data.allocated}%` }, formatBytes(bytes)),
    html("td", { class: "amount" }, formatShare(survived, judged)),
    html("td", {}, html("code", {}, shorten(names.slice(0, mostListed).join(", "), 120)), names.length > mostListed && ", …",
      rows.length === 1 && largest.builtin !== "" && html("small", {}, ` by ${largest.builtin}`)),
    html("td", {}, placeLink(largest.at), largest.at && ` in ${functionName(largest.at)}`,
      rows.length > 1 && html("small", {}, ` and ${rows.length - 1} more`)),
    html("td", {}, rows.length === 1 && html("span", { class: "places" }, largest.callers.slice(0, mostListed).map(describeCaller))));
}

function allocationsView(functionId, groupingIndex) {
  const rowsAtOnce = 100;
  if (data.allocations.length === 0) return html("p", { class: "card" }, "No allocations were recorded.");
  takeInHand(recall("function", functionId));
  const names = Object.keys(allocationGroupings);
  const grouping = names[groupingIndex] ?? names[0];
  const groups = [...groupBy(data.allocations, allocationGroupings[grouping]).values()].map(summarizeAllocations);
  groups.sort((a, b) => b.bytes - a.bytes);
  const body = html("tbody");
  const more = growingList("allocations", body, groups, allocationRow, { step: rowsAtOnce, label: "More rows" });
  const chip = (name, index) => html("a", { class: "chip", href: `#allocations/-/${index}`, "aria-current": name === grouping && "true" }, `by ${name}`);
  const headings = ["Bytes", "Survives", "Shape", "Site", "Called from"].map((title) => html("th", { scope: "col" }, title));
  afterShowing.push(() => body.querySelector(".chosen")?.scrollIntoView({ block: "center" }));
  return html("section", { class: "card allocations" },
    html("div", { class: "title" }, html("h2", {}, `${formatBytes(data.allocated)} allocated`), html("div", { class: "chips" }, names.map(chip))),
    html("p", { class: "quiet" }, "Estimated from samples. What survives is still in use at the next collection; the rest was temporary."),
    html("table", {}, html("thead", {}, html("tr", {}, headings)), body), more);
}
