// timeline.js: one row for each function: when it ran and in which tier, and its compilations and deopts.
// What would overlap at the current zoom goes into a lane of its own.

const timelineSizes = { names: 290, firstLane: 20, lane: 15, mark: 14, shortestBar: 4 }; // In pixels.

// Each item has a `left` and a `right`. Gives how many lanes it took.
function assignLanes(items) {
  const ends = [];
  for (const item of items.toSorted((a, b) => a.left - b.left)) {
    const free = ends.findIndex((end) => end <= item.left);
    item.lane = free < 0 ? ends.length : free;
    ends[item.lane] = item.right;
  }
  return ends.length;
}

function timelineItems(each, pixelOf) {
  const bars = [];
  const marks = [];
  const addMark = (kind, time, address, label) => {
    const left = pixelOf(time) - timelineSizes.mark / 2;
    marks.push({ kind: `mark ${kind}`, left, right: left + timelineSizes.mark, address, label });
  };
  for (const version of each.versions) {
    const address = `#code/${each.at[FUNCTION]}/${version.number}`;
    const left = pixelOf(version.time);
    const right = Math.max(pixelOf(version.until), left + timelineSizes.shortestBar);
    const label = `${each.name} version ${version.number}: ${version.kind}, compiled at ${formatTime(version.time)}; ${version.fate}`;
    bars.push({ kind: `version ${version.effort}`, left, right, address, label });
    for (const deopt of version.deopts) {
      addMark("deopt", deopt.time, `${address}/${deopt.guard}`, `Guard ${deopt.guard}, ${deopt.reason}: ${deopt.text}`);
    }
    if (!version.invalidation) continue;
    const { at, text } = version.invalidation;
    addMark("invalidation", version.until, at ? sourceAddress(at) : address, `Invalidated: ${text}${at ? `, at ${placeText(at)}` : ""}`);
  }
  const barLanes = assignLanes(bars);
  const markLanes = assignLanes(marks);
  for (const mark of marks) mark.lane += barLanes;
  return { items: [...bars, ...marks], lanes: Math.max(1, barLanes + markLanes) };
}

function timelineRow(each, trackWidth) {
  const pixelOf = (ms) => (trackWidth * ms) / (data.end || 1);
  const topOf = (lane) => timelineSizes.firstLane + lane * timelineSizes.lane;
  const stepTime = data.end / data.steps;
  const tick = ([step, interpreted, optimized]) => {
    const height = 3 + 11 * Math.min(1, (interpreted + optimized) / stepTime);
    return html("i", { class: `tick ${optimized > interpreted ? "optimized" : "interpreter"}`,
                       style: `left: ${pixelOf(step * stepTime)}px; width: ${pixelOf(stepTime)}px; height: ${height}px` });
  };
  const link = ({ kind, left, right, lane, address, label }) =>
    html("a", { class: kind, href: address, title: label, "aria-label": label,
                style: `left: ${left}px; top: ${topOf(lane)}px; --length: ${right - left}px` });
  const { items, lanes } = timelineItems(each, pixelOf);
  const id = each.at[FUNCTION];
  return html("div", { class: id === session.functionInHand ? "row chosen" : "row", focusin: () => takeInHand(id) },
    html("div", { class: "label" },
      html("a", { class: "name", href: `#code/${id}`, title: placeText(each.at) }, each.name),
      html("small", {}, formatTime(timeOf(each)))),
    html("div", { class: "track", style: `width: ${trackWidth}px; height: ${topOf(lanes)}px` },
      html("i", { class: "alive", style: `left: ${pixelOf(each.since)}px` }), each.activity.map(tick), items.map(link)));
}

function timelineAxis(trackWidth, zoom) {
  const count = 4 * zoom;
  const digits = Math.max(0, 1 - Math.floor(Math.log10(data.end / count || 1)));
  const labels = Array.from({ length: count }, (_, index) => html("span", {}, `${((index * data.end) / count).toFixed(digits)} ms`));
  return html("div", { class: "row" }, html("div", { class: "label" }), html("div", { class: "axis", style: `width: ${trackWidth}px` }, labels));
}

function timelineView(functionId) {
  const [rowsAtOnce, largestZoom, margin] = [60, 128, 30];
  takeInHand(recall("function", functionId));
  const isInHand = (each) => each.at[FUNCTION] === session.functionInHand;
  const listed = data.functions.filter((each) => each.versions.length > 0 || timeOf(each) > 0 || isInHand(each));
  const scroller = html("div", { class: "scroll", tabindex: 0, "aria-label": "Timeline", "data-scroll": "timeline" });
  const zoomLabel = html("output");
  let zoom = recall("zoom", 1);

  const visibleWidth = () => Math.max(200, scroller.clientWidth - timelineSizes.names - margin);
  const draw = () => {
    const trackWidth = visibleWidth() * zoom;
    const rows = html("div");
    const more = growingList("timeline", rows, listed, (each) => timelineRow(each, trackWidth),
                             { step: rowsAtOnce, least: listed.findIndex(isInHand) + 1, label: "More functions" });
    scroller.replaceChildren(html("div", { class: "rows", style: `--grid: ${visibleWidth() / 4}px` }, timelineAxis(trackWidth, zoom), rows), more);
    zoomLabel.textContent = `${zoom}×`;
  };
  // The moment at that distance from the left edge of the tracks stays where it is.
  const zoomBy = (factor, anchor = 0) => {
    const next = zoom * factor;
    if (next < 1 || next > largestZoom) return;
    const position = { left: (scroller.scrollLeft + anchor) * factor - anchor, top: scroller.scrollTop };
    const hadFocus = scroller.contains(document.activeElement);
    zoom = next;
    remember("zoom", zoom);
    draw();
    scroller.scrollTo(position);
    if (hadFocus) scroller.focus({ preventScroll: true });
  };
  const keydown = (event) => {
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if (factor && !event.ctrlKey && !event.metaKey) zoomBy(factor);
  };
  scroller.addEventListener("dblclick", (event) =>
    zoomBy(2, Math.max(0, event.clientX - scroller.getBoundingClientRect().left - timelineSizes.names)));
  scroller.dataset.start = "";
  afterShowing.push(() => {
    draw();
    scroller.querySelector(".chosen .label")?.scrollIntoView({ block: "center" });
  });

  const zoomButton = (label, text, factor) => html("button", { type: "button", class: "chip", "aria-label": label, title: label, click: () => zoomBy(factor) }, text);
  return html("section", { class: "pane timeline", keydown },
    html("div", { class: "bar" },
      legend([["interpreter", "sampled in the interpreter"], ["optimized", "sampled in optimized code, inlined or not"],
              ["quick", "quick version"], ["thorough", "thorough version"], ["deopt", "failed guard"], ["invalidation", "invalidation"]]),
      html("div", { class: "chips" }, zoomButton("Zoom out (-)", "−", 0.5), zoomLabel, zoomButton("Zoom in (+, or double-click)", "+", 2))),
    scroller);
}
