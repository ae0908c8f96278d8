// timeline.js: one row for each function: when it ran and in which tier, and its compilations and deopts.

function timelineRow(each) {
  const percent = (ms) => `${(100 * ms) / (data.end || 1)}%`;
  const id = each.at[FUNCTION];
  const stepTime = data.end / data.steps;
  const activity = each.activity.map(([step, interpreted, optimized]) =>
    html("i", { class: `tick ${optimized > interpreted ? "optimized" : "interpreter"}`,
                style: `left: ${percent(step * stepTime)}; width: ${100 / data.steps}%; height: ${3 + 11 * Math.min(1, (interpreted + optimized) / stepTime)}px` }));
  const link = (kind, address, style, label) => html("a", { class: kind, href: address, style, title: label, "aria-label": label });
  const versions = each.versions.map((version) => {
    const address = `#code/${id}/${version.number}`;
    return [
      link(`version ${version.effort}`, address, `left: ${percent(version.time)}; width: ${percent(version.until - version.time)}`,
           `${each.name} version ${version.number}: ${version.kind}, compiled at ${formatTime(version.time)}; ${version.fate}`),
      version.deopts.map((deopt) =>
        link("mark deopt", `${address}/${deopt.guard}`, `left: ${percent(deopt.time)}`, `Guard ${deopt.guard}, ${deopt.reason}: ${deopt.text}`)),
      version.invalidation && link("mark invalidation", address, `left: ${percent(version.until)}`, `Invalidated: ${version.invalidation.text}`),
    ];
  });
  return html("div", { class: "row" },
    html("a", { class: "name", href: `#code/${id}`, title: placeText(each.at) }, each.name),
    html("small", {}, formatTime(timeOf(each))),
    html("div", { class: "track" }, html("i", { class: "alive", style: `left: ${percent(each.since)}` }), activity, versions));
}

function timelineView() {
  const step = 60;
  const chosen = data.functions.filter((each) => each.versions.length > 0 || timeOf(each) > 0);
  const rows = html("div", {}, chosen.slice(0, step).map(timelineRow));
  const more = html("button", { type: "button", class: "more", hidden: chosen.length <= step, click() {
    rows.append(...chosen.slice(rows.children.length, rows.children.length + step).map(timelineRow));
    more.hidden = rows.children.length === chosen.length;
  } }, "More functions");
  const axis = [0, 0.25, 0.5, 0.75, 1].map((share) => html("span", {}, formatTime(share * data.end)));
  return html("section", { class: "card timeline" },
    legend([["interpreter", "sampled in the interpreter"], ["optimized", "sampled in optimized code, inlined or not"],
            ["quick", "quick version"], ["thorough", "thorough version"], ["deopt", "failed guard"], ["invalidation", "invalidation"]]),
    html("div", { class: "row" }, html("span"), html("span"), html("div", { class: "axis" }, axis)), rows, more);
}
