// source.js: a file with each site coloured by its cache's state, and each line by its time.
// Only the lines around the chosen place are built, as a file may have hundreds of thousands.

const lineKey = (at) => `${at[FILE]}:${at[LINE]}`;
const sitesByLine = groupBy(sites, (site) => lineKey(site.at));
const heat = data.heat.filter(([at]) => at);
const heatBySite = new Map(heat.map(([at, ms]) => [siteKey(at), ms]));
const heatByLine = new Map(
  [...groupBy(heat, ([at]) => lineKey(at))].map(([key, list]) => [key, list.reduce((sum, [, ms]) => sum + ms, 0)]));
const hottestLine = [...heatByLine.values()].reduce((most, ms) => Math.max(most, ms), 0.01);
const cacheStates = ["monomorphic", "polymorphic", "megamorphic"];

function siteDetails(group) {
  return group.map((site) => [
    html("h3", {}, html("span", { class: `badge ${site.state}` }, site.state), " ", html("code", {}, site.access)),
    html("p", { class: "quiet" }, `${placeText(site.at)}, ${formatTime(heatBySite.get(siteKey(site.at)) ?? 0)}. `,
      html("a", { href: codeAddressOf(site.at) }, "See the code")),
    html("ul", { class: "entries" }, site.entries.map(([id, hits]) =>
      html("li", {}, html("a", { href: `#shapes/${id}` }, html("code", {}, shapes.get(id)?.name ?? "unknown")),
        html("small", {}, countOf(hits, "hit"), shapes.get(id)?.origin && [", created at ", placeLink(shapes.get(id).origin)])))),
  ]);
}

function sourceLine(file, number, focusColumn, inspect) {
  const key = `${file}:${number}`;
  const { start, text, isCut } = cutLine(linesOf(file)[number - 1], focusColumn, 2000);
  const parts = [];
  let done = 0;
  const byColumn = [...groupBy(sitesByLine.get(key) ?? [], (site) => site.at[COLUMN])].sort(([a], [b]) => a - b);
  for (const [column, group] of byColumn) {
    const from = column - 1 - start;
    if (from < done || from >= text.length) continue;
    const state = cacheStates[Math.max(...group.map((site) => cacheStates.indexOf(site.state)))];
    const ms = group.reduce((sum, site) => sum + (heatBySite.get(siteKey(site.at)) ?? 0), 0);
    parts.push(text.slice(done, from));
    done = from + tokenLength(text, from);
    parts.push(html("button", { type: "button", class: `site ${state}`, title: `${state}: ${group[0].access}`, "data-column": column,
                                style: `--heat: ${Math.sqrt(ms / hottestLine)}`, focus: () => inspect(group), click: () => inspect(group) },
                    text.slice(from, done)));
  }
  const ms = heatByLine.get(key) ?? 0;
  return html("div", { class: "line", "data-line": number },
    html("span", { class: "heat", style: `--share: ${(100 * ms) / hottestLine}%` }, ms > 0 ? formatTime(ms) : ""),
    html("span", { class: "number" }, number),
    html("span", { class: "text" }, start > 0 && "…", parts, text.slice(done), isCut && "…"));
}

function sourceView(file, line, column) {
  const step = 300;
  if (!data.files[file]) {
    const start = data.findings[0]?.sites[0] ?? data.functions[0]?.at;
    if (!start) return html("p", { class: "card" }, "No code ran.");
    [file, line, column] = start;
  }
  const count = linesOf(file).length;
  line = Math.min(line || 1, count);
  const details = html("div", { "aria-live": "polite" }, html("p", { class: "quiet" }, "Choose a marked name to see the shapes that it met."));
  const inspect = (group) => details.replaceChildren(html("div", {}, siteDetails(group)));
  const build = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => sourceLine(file, from + i, from + i === line ? column : 0, inspect));

  let [first, last] = [Math.max(1, line - step), Math.min(count, line + step)];
  const lines = html("div", {}, build(first, last));
  const earlier = html("button", { type: "button", class: "more", hidden: first === 1, click() {
    lines.prepend(...build(Math.max(1, first - step), first - 1));
    first = Math.max(1, first - step);
    earlier.hidden = first === 1;
  } }, "Earlier lines");
  const later = html("button", { type: "button", class: "more", hidden: last === count, click() {
    lines.append(...build(last + 1, Math.min(count, last + step)));
    last = Math.min(count, last + step);
    later.hidden = last === count;
  } }, "Later lines");

  const chosen = lines.querySelector(`[data-line="${line}"]`);
  chosen.classList.add("chosen");
  const group = (sitesByLine.get(`${file}:${line}`) ?? []).filter((site) => site.at[COLUMN] === column);
  if (group.length > 0) inspect(group);
  queueMicrotask(() => chosen.scrollIntoView({ block: "center" }));

  const files = html("select", { "aria-label": "File", change: (event) => (location.hash = `#source/${event.target.value}/1/1`) },
    data.files.map((each, index) => html("option", { value: index, selected: index === file }, each.name)));
  return html("div", { class: "split" },
    functionPicker(data.functions, (each) => sourceAddress(each.at)),
    html("section", { class: "pane source" }, html("div", { class: "bar" }, files, legend(cacheStates.map((state) => [state, state]))),
      html("div", { class: "scroll", tabindex: 0, "aria-label": "Source" }, earlier, lines, later)),
    html("aside", { class: "details" }, details));
}
