// shapes.js: draws the tree of shapes, from its roots on the left. A run of steps that no site met is one node.

for (const { state, entries } of sites) {
  for (const [id, hits] of entries) {
    const shape = shapes.get(id);
    if (!shape) continue;
    shape.hits = (shape.hits ?? 0) + hits;
    shape.state = Math.max(shape.state ?? 0, cacheStates.indexOf(state));
  }
}
// A parent comes before its children. Trees whose roots read the same are drawn together.
for (const shape of shapes.values()) shape.family = shapes.get(shape.parent)?.family ?? shape.name.replace(/[{[].*/su, "");
const families = [...groupBy([...shapes.values()].filter((shape) => shape.hits !== undefined), (shape) => shape.family)]
  .sort(([, a], [, b]) => b.length - a.length);

function buildShapeTree(wanted) {
  const nodes = new Map();
  const top = { children: [] };
  const nodeOf = (shape) => {
    if (!nodes.has(shape)) {
      const parent = shapes.get(shape.parent);
      const node = { shape, steps: [parent ? shape.step || "locked" : shape.name], children: [] };
      nodes.set(shape, node);
      (parent ? nodeOf(parent) : top).children.push(node);
    }
    return nodes.get(shape);
  };
  for (const shape of wanted) nodeOf(shape).isWanted = true;
  const merge = (node) => {
    while (shapes.has(node.shape?.parent) && !node.isWanted && node.children.length === 1) {
      const [only] = node.children;
      Object.assign(node, only, { steps: [...node.steps, ...only.steps] });
    }
    node.children.forEach(merge);
  };
  merge(top);
  return top.children;
}

function drawShapeTree(roots, chosen, inspect, keydown) {
  const [rowHeight, boxHeight, gap, characterWidth] = [38, 26, 36, 7.4];
  const edges = [];
  const boxes = [];
  let [rows, right] = [0, 0];
  const place = (node, x) => {
    const isRoot = !shapes.has(node.shape.parent);
    const steps = node.steps.length > 3 ? [node.steps[0], `${node.steps.length - 2} more`, node.steps.at(-1)] : node.steps;
    const label = (isRoot ? "" : "+ ") + steps.map((step) => shorten(step, 24)).join(", ");
    const width = label.length * characterWidth + 22;
    const heights = node.children.map((child) => place(child, x + width + gap));
    const y = heights.length > 0 ? (heights[0] + heights.at(-1)) / 2 : (rows++ + 0.5) * rowHeight;
    const middle = x + width + gap / 2;
    for (const to of heights) edges.push(svg("path", { d: `M${x + width},${y} C${middle},${y} ${middle},${to} ${x + width + gap},${to}` }));
    right = Math.max(right, x + width);
    const kind = node.isWanted ? cacheStates[node.shape.state ?? 0] : "passed";
    boxes.push([x, y, svg("g", { class: `node ${kind}${node.shape === chosen ? " chosen" : ""}`, tabindex: 0, role: "button", "aria-label": node.shape.name,
                                 focus: () => inspect(node.shape), click: () => inspect(node.shape), keydown },
      svg("rect", { x, y: y - boxHeight / 2, width, height: boxHeight, rx: isRoot ? 13 : 5 }), svg("text", { x: x + 11, y: y + 4 }, label))]);
    return y;
  };
  for (const root of roots) place(root, 4);
  boxes.sort(([ax, ay], [bx, by]) => ay - by || ax - bx);
  return svg("svg", { class: "tree", width: right + 8, height: rows * rowHeight }, edges, boxes.map(([, , box]) => box));
}

function shapeDetails(shape) {
  const mostSites = 25;
  const met = sites.filter((site) => site.entries.some(([id]) => id === shape.id))
    .sort((a, b) => cacheStates.indexOf(b.state) - cacheStates.indexOf(a.state));
  return html("div", {}, html("h3", {}, html("code", {}, shape.name)),
    shape.origin && html("p", {}, "Created at ", placeLink(shape.origin)),
    html("p", { class: "quiet" }, `Met at ${countOf(met.length, "site")}`),
    html("ul", { class: "entries" }, met.slice(0, mostSites).map((site) =>
      html("li", {}, placeLink(site.at), html("small", {}, `${site.access}, ${site.state}`)))));
}

// Draws the family of one shape, or only the shapes of one finding.
function shapesView(shapeId, findingNumber) {
  const mostDrawn = 120;
  const opened = shapes.get(shapeId);
  const chosen = shapes.get(recall("chosen")) ?? opened;
  const finding = data.findings[findingNumber - 1];
  const blamed = shapes.get(data.findings.find((each) => each.shapes.length > 0)?.shapes[0]);
  const [family, members] = families.find(([name]) => name === (opened ?? blamed)?.family) ?? families[0] ?? [];
  if (!members) return html("p", { class: "card" }, "No property was accessed.");
  const all = finding ? finding.shapes.map((id) => shapes.get(id)).filter(Boolean) : members;
  const drawn = [...all].sort((a, b) => (b === opened) - (a === opened) || b.state - a.state || b.hits - a.hits).slice(0, mostDrawn);
  const details = detailsPanel("Choose a shape to see where it was created and met. Enter comes here, and Escape goes back.");
  const inspect = (shape) => {
    remember("chosen", shape.id);
    details.show(shapeDetails(shape));
  };
  if (chosen) inspect(chosen);
  const tree = drawShapeTree(buildShapeTree(drawn.sort((a, b) => a.id - b.id)), chosen, inspect, details.enterOnKey);
  const start = tree.querySelector(".chosen");
  if (start) {
    start.dataset.start = "";
    afterShowing.push(() => start.scrollIntoView({ block: "center", inline: "nearest" }));
  }
  const title = finding ? `The shapes of finding #${findingNumber}` : family;
  return html("div", { class: "split" },
    html("aside", { class: "picker" }, html("ul", { "data-scroll": "families" }, families.map(([name, list]) =>
      html("li", {}, html("a", { href: `#shapes/${list[0].id}`, "aria-current": !finding && name === family && "true" },
        html("span", {}, name), html("small", {}, countOf(list.length, "shape"))))))),
    html("section", { class: "pane" },
      html("div", { class: "bar" }, html("b", {}, title, all.length > drawn.length && ` (${drawn.length} of ${all.length})`),
        legend(cacheStates.map((state) => [state, `met at a ${state} site`]))),
      html("div", { class: "scroll padded", "data-scroll": "tree" }, tree)),
    details.element);
}
