// flames.js: the flame graph. Each call is a bar under its caller, as wide as the time in it and in all that it called.

const flames = data.flames.map(([parent, subject, part, own], index) => {
  const owner = functions.get(subject);
  const name = owner?.name ?? String(subject);
  return { index, parentIndex: parent, name, owner, kind: owner ? "own" : partClass(part), own, total: own, children: [] };
});
// A parent comes before its children.
for (const node of flames.slice(1).toReversed()) {
  node.parent = flames[node.parentIndex];
  node.parent.total += node.total;
  node.parent.children.push(node);
}
for (const node of flames) node.children.sort((a, b) => b.total - a.total);

// The bars for `root` across the whole width: its callers above it, and below it what is wide enough to see.
function layOutFlames(root) {
  const narrowest = 0.001;
  const bars = [];
  for (let caller = root.parent; caller; caller = caller.parent) bars.push({ node: caller, left: 0, width: 1 });
  bars.reverse();
  bars.forEach((bar, depth) => (bar.depth = depth));
  const waiting = [{ node: root, left: 0, width: 1, depth: bars.length }];
  while (waiting.length > 0) {
    const bar = waiting.pop();
    bars.push(bar);
    let left = bar.left;
    for (const node of bar.node.children) {
      const width = node.total / root.total;
      if (!(width >= narrowest)) break;
      waiting.push({ node, left, width, depth: bar.depth + 1 });
      left += width;
    }
  }
  return bars;
}

function flameDetails(node) {
  const row = (title, ms) => html("li", {}, `${formatTime(ms)} (${formatShare(ms, flames[0].total)} of the run)`, html("small", {}, title));
  return [
    html("h3", {}, html("code", {}, node.name)),
    node.owner && html("p", {}, placeLink(node.owner.at), " ", codeLink(node.owner.at)),
    html("ul", { class: "entries" }, row("with all that it called from here", node.total), row("by itself", node.own)),
    html("p", {}, html("a", { href: `#flames/-/${node.index}` }, "Zoom to this call")),
  ];
}

function neighbourOf(node, key) {
  const siblings = node.parent?.children ?? [];
  const place = siblings.indexOf(node);
  return { ArrowUp: node.parent, ArrowDown: node.children[0], ArrowLeft: siblings[place - 1], ArrowRight: siblings[place + 1] }[key];
}

function flamesView(functionId, rootIndex) {
  const rowHeight = 21;
  if (!(flames[0].total > 0)) return html("p", { class: "card" }, "No time was sampled.");
  const root = flames[rootIndex] ?? flames[0];
  const details = detailsPanel("");
  const elements = new Map();
  let chosen;
  const choose = (node) => {
    if (chosen) elements.get(chosen).tabIndex = -1;
    chosen = node;
    elements.get(node).tabIndex = 0;
    for (const [other, element] of elements) element.classList.toggle("chosen", other === node || (Boolean(node.owner) && other.owner === node.owner));
    details.show(flameDetails(node));
    remember("chosen", node.index);
  };
  const barElement = ({ node, left, width, depth }) => html("button", {
    type: "button",
    class: `flame ${node.kind}`,
    tabindex: -1,
    title: `${node.name}: ${formatTime(node.total)}`,
    style: `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * rowHeight}px`,
    focus() {
      choose(node);
      takeInHand(node.owner?.at[FUNCTION]);
    },
    dblclick: () => goTo(`#flames/-/${node.index}`),
    keydown(event) {
      details.enterOnKey(event);
      if (event.key === "z") goTo(`#flames/-/${node.index}`);
      if (event.key.startsWith("Arrow")) event.preventDefault();
      elements.get(neighbourOf(node, event.key))?.focus();
    },
  }, node.name);

  const bars = layOutFlames(root);
  for (const bar of bars) elements.set(bar.node, barElement(bar));
  const ofFunction = [...elements.keys()].filter((node) => node.owner && node.owner.at[FUNCTION] === functionId);
  const remembered = flames[recall("chosen", -1)];
  choose(elements.has(remembered) ? remembered : (ofFunction.sort((a, b) => b.total - a.total)[0] ?? root));
  elements.get(chosen).dataset.start = "";
  afterShowing.push(() => elements.get(chosen).scrollIntoView({ block: "center" }));

  const depth = bars.reduce((deepest, bar) => Math.max(deepest, bar.depth), 0);
  return html("div", { class: "split" },
    functionPicker((each) => `#flames/${each.at[FUNCTION]}`),
    html("section", { class: "pane" },
      html("div", { class: "bar" },
        legend([["own", "your code"], ["builtins", "builtins"], ["regular-expressions", "regular expressions"], ["collector", "collector"], ["loading", "loading"]]),
        html("small", {}, "Arrows move; z or a double-click zooms"),
        root !== flames[0] && html("a", { href: "#flames/-/0" }, "Show the whole run")),
      html("div", { class: "scroll padded", "data-scroll": "flames" },
        html("div", { class: "flames", style: `height: ${(depth + 1) * rowHeight}px` }, [...elements.values()]))),
    details.element);
}
