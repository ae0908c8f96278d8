// source.js: a file with each site coloured by its cache's state, and each line by its time.
// Only the lines around the chosen place are built, as a file may have hundreds of thousands.

const lineKey = (at) => `${at[FILE]}:${at[LINE]}`;
const sitesByLine = groupBy(sites, (site) => lineKey(site.at));
const heat = data.heat.filter(([at]) => at);
const heatBySite = new Map(heat.map(([at, ms]) => [siteKey(at), ms]));
const heatByLine = new Map();
for (const [at, ms] of heat) heatByLine.set(lineKey(at), (heatByLine.get(lineKey(at)) ?? 0) + ms);
const hottestLine = [...heatByLine.values()].reduce((most, ms) => Math.max(most, ms), 0.01);
const cacheStates = ["monomorphic", "polymorphic", "dictionary", "megamorphic"]; // The best first.

function siteDetails(site) {
  const total = sum(site.entries, ([, hits]) => hits);
  const entryRow = ([id, hits]) => {
    const shape = shapes.get(id);
    return html("li", {}, html("a", { href: `#shapes/${id}` }, html("code", {}, shape?.name ?? "unknown")),
      html("small", {}, formatShare(hits, total), shape?.origin && [", created at ", placeLink(shape.origin)]));
  };
  return [
    html("h3", {}, html("span", { class: `badge ${site.state}` }, site.state), " ", html("code", {}, site.access)),
    html("p", { class: "quiet" }, `${placeText(site.at)}, ${formatTime(heatBySite.get(siteKey(site.at)) ?? 0)}. `, codeLink(site.at)),
    site.state === "dictionary" && html("p", {}, "Each access is a lookup in a hash table."),
    // The fast paths of optimized code count nothing, so the counts of two sites cannot be compared.
    html("p", { class: "quiet" }, "Each shape's share of the accesses outside optimized code's fast paths:"),
    html("ul", { class: "entries" }, site.entries.map(entryRow)),
  ];
}

function siteButton(group, text) {
  const state = cacheStates[Math.max(...group.map((site) => cacheStates.indexOf(site.state)))];
  const ms = sum(group, (site) => heatBySite.get(siteKey(site.at)) ?? 0);
  return html("button", { type: "button", class: `site ${state}`, tabindex: -1, title: `${state}: ${group[0].access}`,
                          "data-column": group[0].at[COLUMN], style: `--heat: ${Math.sqrt(ms / hottestLine)}` }, text);
}

function sourceLine(file, number, focusColumn) {
  const longestLine = 2000;
  const key = `${file}:${number}`;
  const { start, text, isCut } = cutLine(linesOf(file)[number - 1], focusColumn, longestLine);
  const parts = [];
  let done = 0;
  const byColumn = [...groupBy(sitesByLine.get(key) ?? [], (site) => site.at[COLUMN])].sort(([a], [b]) => a - b);
  for (const [column, group] of byColumn) {
    const from = column - 1 - start;
    if (from < done || from >= text.length) continue;
    parts.push(text.slice(done, from));
    done = from + tokenLength(text, from);
    parts.push(siteButton(group, text.slice(from, done)));
  }
  const ms = heatByLine.get(key) ?? 0;
  return html("div", { class: "line", tabindex: -1, "data-line": number },
    html("span", { class: "heat", style: `--share: ${(100 * ms) / hottestLine}%` }, ms > 0 ? formatTime(ms) : ""),
    html("span", { class: "number" }, number),
    html("span", { class: "text" }, start > 0 && "…", parts, text.slice(done), isCut && "…"));
}

// The innermost. Where a function ends within its last line is not known.
function functionAround(file, line, column) {
  const startsBefore = (at, other) => at[LINE] < other[LINE] || (at[LINE] === other[LINE] && at[COLUMN] <= other[COLUMN]);
  let found;
  for (const each of data.functions) {
    const isAround = each.at[FILE] === file && startsBefore(each.at, [file, line, column]) && line <= each.endLine;
    if (!isAround) continue;
    if (!found || (each.name !== "<top level>" && startsBefore(found.at, each.at))) found = each;
  }
  return found;
}

// The lines that are built, with a button at each end for more.
function sourceWindow(file, line, column) {
  const step = 300;
  const count = linesOf(file).length;
  const build = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, index) => sourceLine(file, from + index, from + index === line ? column : 0));
  let [first, last] = recall("lines", [Math.max(1, line - step), Math.min(count, line + step)]);
  const lines = html("div", {}, build(first, last));
  const extend = (from, to) => {
    from = Math.max(1, from);
    to = Math.min(count, to);
    lines.prepend(...build(from, first - 1));
    lines.append(...build(last + 1, to));
    [first, last] = [from, to];
    earlier.hidden = first === 1;
    later.hidden = last === count;
    remember("lines", [first, last]);
  };
  const earlier = html("button", { type: "button", class: "more", tabindex: -1, click: () => extend(first - step, last) }, "Earlier lines");
  const later = html("button", { type: "button", class: "more", tabindex: -1, click: () => extend(first, last + step) }, "Later lines");
  extend(first, last);
  return {
    element: html("div", { class: "scroll", tabindex: -1, "aria-label": "Source", "data-scroll": "source" }, earlier, lines, later),
    lineAt(number) {
      if (number < first) extend(number - step, last);
      if (number > last) extend(first, number + step);
      return lines.children[number - first];
    },
  };
}

// One line is chosen. Only it and its sites are stops for Tab, so the details come next.
function sourcePane(file, line, column, details) {
  const { element, lineAt } = sourceWindow(file, line, column);
  let chosen;
  const stopsOf = (row) => [row, ...row.querySelectorAll(".site")];
  const choose = (number, siteColumn) => {
    if (chosen) for (const stop of stopsOf(chosen)) stop.tabIndex = -1;
    chosen?.classList.remove("chosen");
    chosen = lineAt(number);
    chosen.classList.add("chosen");
    for (const stop of stopsOf(chosen)) stop.tabIndex = 0;
    remember("chosen", [number, siteColumn]);
    const group = (sitesByLine.get(`${file}:${number}`) ?? []).filter((site) => site.at[COLUMN] === siteColumn);
    if (group.length > 0) details.show(group.map(siteDetails));
    takeInHand(group[0]?.at[FUNCTION] ?? functionAround(file, number, siteColumn)?.at[FUNCTION]);
  };

  const chooseTarget = ({ target }) => {
    const row = target.closest(".line");
    if (!row || (target === chosen && row === chosen)) return;
    choose(Number(row.dataset.line), Number(target.dataset.column ?? Number.MAX_SAFE_INTEGER));
  };
  element.addEventListener("focusin", chooseTarget);
  element.addEventListener("keydown", (event) => {
    details.enterOnKey(event);
    const stops = stopsOf(chosen);
    const lineStep = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const siteStep = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!lineStep && !siteStep) return;
    event.preventDefault();
    const next = lineStep ? lineAt(Number(chosen.dataset.line) + lineStep) : stops[stops.indexOf(event.target) + siteStep];
    next?.focus();
  });

  const [startLine, startColumn] = recall("chosen", [line, column]);
  choose(startLine, startColumn);
  afterShowing.push(() => {
    chosen.scrollIntoView({ block: "center" });
    (chosen.querySelector(`[data-column="${startColumn}"]`) ?? chosen).dataset.start = "";
  });
  return element;
}

function sourceView(file, line = 1, column = 1) {
  if (!data.files[file]) {
    const start = functions.get(session.functionInHand)?.at ?? data.findings[0]?.sites[0] ?? data.functions[0]?.at;
    if (!start) return html("p", { class: "card" }, "No code ran.");
    [file, line, column] = start;
  }
  line = Math.max(1, Math.min(line, linesOf(file).length));
  const details = detailsPanel("Choose a marked name to see the shapes that it met. The arrow keys move, Enter comes here, and Escape goes back.");
  const pane = sourcePane(file, line, column, details);
  const files = html("select", { "aria-label": "File", change: (event) => goTo(`#source/${event.target.value}/1/1`) },
    data.files.map((each, index) => html("option", { value: index, selected: index === file }, each.name)));
  const bar = html("div", { class: "bar" }, files, legend(cacheStates.map((state) => [state, state])));
  return html("div", { class: "split" },
    functionPicker((each) => sourceAddress(each.at)),
    html("section", { class: "pane source" }, bar, pane),
    details.element);
}
