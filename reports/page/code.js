// code.js: one function's source, bytecode, graph, LLVM IR and assembly side by side.
// A line knows its site and perhaps its guard. Choosing one selects what shares them in every pane.

// For each site, a version whose graph has it: the last of its own function, or else of a caller that inlined it.
const versionsBySite = new Map();
for (const owner of data.functions) {
  for (const version of owner.versions.toReversed()) {
    for (const at of (version.listings.graph?.sites ?? []).filter(Boolean)) {
      const known = versionsBySite.get(siteKey(at));
      const isFirstOwn = at[FUNCTION] === owner.at[FUNCTION] && known?.owner !== owner;
      if (!known || isFirstOwn) versionsBySite.set(siteKey(at), { owner, version });
    }
  }
}

// The line stands in for the site where no listing has that.
function codeLink(at) {
  if (!functions.has(at[FUNCTION])) return null;
  const found = versionsBySite.get(siteKey(at));
  const version = found ? `${found.owner.at[FUNCTION]}/${found.version.number}` : `${at[FUNCTION]}/-`;
  return html("a", { href: `#code/${version}/-/${at[FUNCTION]}/${at[OFFSET]}/${at[LINE]}` }, "See the code");
}

const listedLines = (listing) =>
  listing.lines.map(([text, site, guard, remark]) => ({ text, at: listing.sites[site], guard: guard ?? undefined, remark }));

// A long function is cut around `wantedLine`, if that is given.
function sourceLinesOf(each, wantedLine = 0) {
  const [mostLines, longestLine] = [1500, 400];
  const text = linesOf(each.at[FILE]);
  const rows = [];
  const first = Math.max(1, Math.min(each.at[LINE], wantedLine || Infinity), wantedLine - mostLines / 2);
  const last = Math.min(Math.max(each.endLine, wantedLine), first + mostLines, text.length);
  for (let number = first; number <= last; number++) {
    const start = number === each.at[LINE] && text[number - 1].length > longestLine ? each.at[COLUMN] - 1 : 0;
    rows.push({ text: `${String(number).padStart(4)}  ${shorten(text[number - 1].slice(start), longestLine)}`, line: `${each.at[FILE]}:${number}` });
  }
  return rows;
}

// The function's own lines, and then those of each function that was inlined.
function withInlined(owner, version, linesFor) {
  const ids = new Set([owner.at[FUNCTION], ...(version?.listings.graph?.sites ?? []).filter(Boolean).map((at) => at[FUNCTION])]);
  return [...ids].map((id) => functions.get(id)).filter(Boolean).flatMap((each) => {
    const lines = linesFor(each);
    return each === owner || lines.length === 0 ? lines : [{ text: `inlined: ${each.name}`, isHeading: true }, ...lines];
  });
}

function codePane(title, lines, failedGuards, select) {
  const linesPerChunk = 100; // The browser lays out only the chunks that are in view.
  const list = html("div", { class: "scroll listing", role: "listbox", "aria-label": title, tabindex: 0, "data-scroll": title });
  let chunk;
  lines.forEach((line, index) => {
    if (index % linesPerChunk === 0) list.append((chunk = html("div", { class: lines.length > 10 * linesPerChunk && "chunk", role: "presentation" })));
    const kind = line.isHeading ? "heading" : failedGuards.has(line.guard) ? "guard failed" : line.guard !== undefined && "guard";
    line.element = html("div", { role: "option", id: `${title}-${index}`.replace(" ", "-"), class: kind, "data-index": index, "data-guard": line.guard },
      line.text || " ", line.remark && html("span", { class: "quiet" }, `  ; ${line.remark}`));
    chunk.append(line.element);
  });
  const pane = { title, lines, list, cursor: -1 };
  const choose = (index) => {
    pane.cursor = index;
    list.setAttribute("aria-activedescendant", lines[index].element.id);
    remember("chosen", { title, index });
    select(lines[index], pane);
  };
  pane.choose = choose;
  list.addEventListener("click", (event) => {
    const option = event.target.closest("[role=option]");
    if (option) choose(Number(option.dataset.index));
  });
  list.addEventListener("keydown", (event) => {
    const isGuard = (line, index) => line.guard !== undefined && index > pane.cursor;
    const next = { ArrowDown: pane.cursor + 1, ArrowUp: pane.cursor - 1, Home: 0, End: lines.length - 1, g: lines.findIndex(isGuard) }[event.key];
    if (!lines[next]) return;
    event.preventDefault();
    choose(next);
    lines[next].element.scrollIntoView({ block: "nearest" });
  });
  if (lines.length === 0) list.append(html("p", { class: "quiet padded" }, "Not in this report. Use ", html("code", {}, "--fn NAME"), " to choose this function, or make the log with ", html("code", {}, "--log-listings"), "."));
  pane.element = html("section", { class: "pane" }, html("h3", { class: "bar" }, title, html("small", {}, lines.some((line) => line.guard !== undefined) ? "↑ ↓ lines, g next guard" : "↑ ↓ lines")), list);
  return pane;
}

function selectInPanes(panes, chosen, origin) {
  const isRelated = (line) => {
    if (line === chosen || (line.guard !== undefined && line.guard === chosen.guard)) return true;
    if (line.line || chosen.line) return (line.line ?? (line.at && lineKey(line.at))) === (chosen.line ?? (chosen.at && lineKey(chosen.at)));
    return Boolean(line.at && chosen.at) && siteKey(line.at) === siteKey(chosen.at);
  };
  for (const pane of panes) {
    const related = pane.lines.filter(isRelated);
    // Where a pane shows the guard itself, the rest of its site is only context.
    const exact = chosen.guard === undefined ? [] : related.filter((line) => line.guard === chosen.guard);
    const selected = exact.length > 0 ? exact : related;
    for (const { element } of pane.marked ?? []) {
      element.classList.remove("related");
      element.removeAttribute("aria-selected");
    }
    pane.marked = related;
    for (const { element } of related) element.classList.add("related");
    for (const { element } of selected) element.setAttribute("aria-selected", "true");
    if (pane === origin || selected.length === 0) continue;
    pane.cursor = Number(selected[0].element.dataset.index);
    pane.list.scrollTop += selected[0].element.getBoundingClientRect().top - pane.list.getBoundingClientRect().top - pane.list.clientHeight / 3;
  }
}

function versionSummary(owner, version, selectGuard) {
  if (!version) return html("p", { class: "quiet" }, `No optimized code of its own: ${owner.whyNot}.`);
  return [
    html("p", { class: "quiet" }, `${version.kind}, compiled at ${formatTime(version.time)} in ${formatTime(version.compileTime)}`,
      version.inlined.length > 0 && `, inlining ${shorten(version.inlined.join(", "), 160)}`, `; ${version.fate}.`),
    version.invalidation?.at && html("p", { class: "cause" }, "Invalidated by ", placeLink(version.invalidation.at), ": ", prose(version.invalidation.text)),
    html("div", { class: "chips" }, version.deopts.map((deopt) =>
      html("button", { type: "button", class: "chip failed", click: () => selectGuard(deopt) },
        html("b", {}, `guard ${deopt.guard}`), ` ${deopt.reason}: ${shorten(deopt.text, 110)} (${countOf(deopt.count, "exit")})`))),
  ];
}

function codeView(id, versionNumber, guard, siteFunction, siteOffset, siteLine) {
  const owner = functions.get(id) ?? data.functions.find((each) => each.versions.length > 0) ?? data.functions[0];
  if (!owner) return html("p", { class: "card" }, "No code ran.");
  id = owner.at[FUNCTION];
  takeInHand(id);
  const version = owner.versions[versionNumber - 1] ?? owner.versions.at(-1);
  const failedGuards = new Set(version?.deopts.map((deopt) => deopt.guard));
  const select = (line, origin) => selectInPanes(panes, line, origin);
  const listed = (form) => (version?.listings[form] ? listedLines(version.listings[form]) : []);
  const panes = [
    ["Source", withInlined(owner, version, (each) => sourceLinesOf(each, each.at[FUNCTION] === siteFunction ? siteLine : 0))],
    ["Bytecode", withInlined(owner, version, (each) => (each.bytecode ? listedLines(each.bytecode) : []))],
    ...(version ? [["Graph", listed("graph")], ["LLVM IR", listed("llvm")], ["Assembly", listed("asm")]] : []),
  ].map(([title, lines]) => codePane(title, lines, failedGuards, select));

  const selectGuard = (deopt) => {
    remember("chosen", { guard: deopt.guard });
    select(deopt);
  };
  const selectSubject = () => {
    const chosen = recall("chosen", { guard });
    const chosenPane = panes.find((pane) => pane.title === chosen.title && pane.lines[chosen.index]);
    if (chosenPane) return chosenPane.choose(chosen.index);
    const deopt = version?.deopts.find((each) => each.guard === chosen.guard);
    if (deopt) return select(deopt);
    const lines = panes.flatMap((pane) => pane.lines);
    const atSite = lines.find((line) => line.at && siteKey(line.at) === `${siteFunction}:${siteOffset}` && line.at[LINE] === (siteLine ?? line.at[LINE]));
    if (atSite) return select({ at: atSite.at });
    if (functions.has(siteFunction)) select({ line: `${functions.get(siteFunction).at[FILE]}:${siteLine}` });
  };
  afterShowing.push(selectSubject);

  const toggle = (pane) => {
    const box = html("input", { type: "checkbox" });
    box.checked = recall(`shows ${pane.title}`, true);
    pane.element.hidden = !box.checked;
    box.addEventListener("change", () => {
      pane.element.hidden = !box.checked;
      remember(`shows ${pane.title}`, box.checked);
    });
    return html("label", {}, box, pane.title);
  };
  return html("div", { class: "split wide" },
    functionPicker((each) => `#code/${each.at[FUNCTION]}`),
    html("div", { class: "code" },
      html("div", { class: "title" }, html("h2", {}, owner.name), placeLink(owner.at),
        html("div", { class: "chips" }, owner.versions.map((each) =>
          html("a", { class: each.deopts.length > 0 || each.invalidation ? "chip failed" : "chip", title: each.fate, href: `#code/${id}/${each.number}`, "aria-current": each === version && "true" }, `version ${each.number}`))),
        html("div", { class: "toggles" }, panes.map(toggle))),
      versionSummary(owner, version, selectGuard),
      html("div", { class: "panes" }, panes.map((pane) => pane.element))));
}
