// findings.js: where the time went, and a card for each finding.

function overview() {
  const hottest = data.functions.filter((each) => timeOf(each) > 0.01 * data.total).sort((a, b) => timeOf(b) - timeOf(a)).slice(0, 4);
  const figure = (value, label) => html("div", {}, html("strong", {}, value), html("span", {}, label));
  return html("section", { class: "card overview" },
    html("div", { class: "figures" },
      figure(formatTime(data.total || data.end), "of processor time"),
      figure(formatShare(data.covered, data.total), "of it covered by findings"),
      figure(formatBytes(data.allocated), "allocated"),
      figure(data.compilations.toLocaleString("en"), `compilations, in ${formatTime(data.compilerTime)}`),
      figure(data.exits.toLocaleString("en"), "exits from optimized code")),
    html("div", { class: "stack", "aria-hidden": "true" },
      data.parts.map(([part, ms]) => html("i", { class: partClass(part), style: `flex-grow: ${ms * 100}` }))),
    legend(data.parts.map(([part, ms]) => [partClass(part), `${part} ${formatTime(ms)}`])),
    hottest.length > 0 && html("p", { class: "places hottest quiet" }, "Hottest functions", hottest.map((each) =>
      html("span", {}, html("a", { href: sourceAddress(each.at) }, each.name), ` ${formatTime(timeOf(each))}`))));
}

function excerpt(at) {
  const lines = linesOf(at[FILE]);
  const rows = [];
  for (let number = Math.max(1, at[LINE] - 1); number <= Math.min(lines.length, at[LINE] + 1); number++) {
    const isSite = number === at[LINE];
    const { start, text, isCut } = cutLine(lines[number - 1], isSite ? at[COLUMN] : 0, 120);
    const from = at[COLUMN] - 1 - start;
    const to = from + tokenLength(text, from);
    rows.push(html("div", { class: isSite ? "line" : "line quiet" }, html("span", { class: "number" }, number),
      html("span", {}, start > 0 && "…", isSite ? [text.slice(0, from), html("mark", {}, text.slice(from, to)), text.slice(to)] : text, isCut && "…")));
  }
  return html("div", { class: "excerpt" }, rows);
}

function findingCard(finding, index) {
  const [first, ...others] = finding.sites;
  const row = (title, ...content) => [html("dt", {}, title), html("dd", {}, content)];
  const isUnmentioned = (cause) => ![first, ...finding.notes.map((note) => note.at)].some((at) => at && siteKey(at) === siteKey(cause));
  const places = (key, list, count) => {
    const links = html("span", { class: "places" }, list.map(placeLink), count > list.length && `and ${count - list.length} more`);
    return count > 3 ? disclosure(`${key} ${index}`, {}, countOf(count, "place"), () => links) : links;
  };
  return html("article", { class: "card finding", focusin: () => takeInHand(first?.[FUNCTION]) },
    html("h2", {}, html("span", { class: "quiet" }, `#${index + 1}`), html("span", { class: "kind" }, finding.kind),
      html("span", { class: "cost" }, finding.cost),
      html("span", { class: "meter", style: `--share: ${data.total ? Math.min(100, (100 * finding.ms) / data.total) : 0}%` })),
    html("p", { class: "message" }, prose(finding.message[0].toUpperCase() + finding.message.slice(1))),
    first && [html("p", { class: "where" }, placeLink(first), " in ", html("b", {}, functionName(first)),
      html("span", { class: "actions" },
        finding.shapes.length > 0 && html("a", { href: `#shapes/0/${index + 1}` }, "Draw the shapes"),
        codeLink(first))),
      excerpt(first)],
    html("dl", {},
      finding.notes.map((note) => row(note.title, note.at && placeLink(note.at), " ", html("code", {}, note.text))),
      finding.causes.some(isUnmentioned) && row("all causes", places("causes", finding.causes, finding.causeCount)),
      others.length > 0 && row("also at", places("sites", others, finding.siteCount - 1))),
    html("p", { class: "fix" }, html("b", {}, "Fix"), html("span", {}, prose(finding.fix))));
}

function findingsView() {
  const cards = (from, to) => data.findings.slice(from, to).map((finding, index) => findingCard(finding, from + index));
  const hidden = data.findings.length - data.shownCount;
  const nothing = data.knownCount > 0 ? "No new findings." : "No findings: nothing that Hunch knows to look for costs this program much.";
  return html("div", { class: "column" },
    data.error !== "" && html("section", { class: "card error", role: "alert" }, html("b", {}, "The program ended with an error"), html("pre", {}, data.error)),
    data.warnings.map((warning) => html("p", { class: "card warning", role: "alert" }, warning)),
    overview(),
    data.shownCount > 0 ? cards(0, data.shownCount) : html("p", { class: "card" }, nothing),
    hidden > 0 && disclosure("cheap", { class: "cheap" }, `${countOf(hidden, "finding")} too cheap to matter`, () => cards(data.shownCount)),
    data.knownCount > 0 && html("p", { class: "quiet" }, `The baseline has ${data.knownCount} more.`),
    data.ignoredCount > 0 && html("p", { class: "quiet" }, `Comments ignore ${data.ignoredCount}.`),
    data.findingCount > data.findings.length &&
      html("p", { class: "quiet" }, `${data.findingCount - data.findings.length} more are in the text report, with --all.`));
}
