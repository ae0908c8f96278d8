// state.js: what the reader has done in a view, kept with its entry in the history, so that Back and reload restore it.
// Browsers limit how often an entry may be written, so it is written after a pause, and before the reader leaves.

const entries = new Map(); // By id. These are newer than the history's copies.
let entry;
let writeTimer;
// These follow the reader from entry to entry.
const session = { theme: history.state?.session.theme, functionInHand: history.state?.session.functionInHand };

function enterHistoryEntry() {
  clearTimeout(writeTimer);
  const id = history.state?.id ?? `${Date.now()}-${entries.size}`;
  if (!entries.has(id)) entries.set(id, { id, values: history.state?.values ?? {} });
  entry = entries.get(id);
  entry.address = location.hash;
  writeEntry();
}

function writeEntry() {
  clearTimeout(writeTimer);
  if (entry.address === location.hash) history.replaceState({ id: entry.id, values: entry.values, session }, "");
}

const recall = (key, otherwise) => entry.values[key] ?? otherwise;

function remember(key, value) {
  const pause = 150;
  entry.values[key] = value;
  clearTimeout(writeTimer);
  writeTimer = setTimeout(writeEntry, pause);
}

function goTo(address) {
  writeEntry();
  location.hash = address;
}

function takeInHand(functionId) {
  if (!functions.has(functionId)) return;
  session.functionInHand = functionId;
  remember("function", functionId);
}

// What a view has to do once it is in the document, such as scrolling to its subject.
const afterShowing = [];

// A list that opens. Its contents are built only then.
function disclosure(key, attributes, summary, buildContents) {
  const element = html("details", attributes, html("summary", {}, summary));
  const build = () => element.children.length === 1 && fill(element, {}, [buildContents()]);
  element.open = recall(`open ${key}`, false);
  if (element.open) build();
  element.addEventListener("toggle", () => {
    build();
    if (element.isConnected) remember(`open ${key}`, element.open);
  });
  return element;
}

// The rows of a long list, and a button that adds more of them.
function growingList(key, container, items, buildRow, { step, least = 0, label }) {
  const button = html("button", { type: "button", class: "more" }, label);
  const growTo = (count) => {
    container.append(...items.slice(container.children.length, count).map(buildRow));
    button.hidden = count >= items.length;
  };
  button.addEventListener("click", () => {
    remember(`rows ${key}`, container.children.length + step);
    growTo(container.children.length + step);
  });
  growTo(Math.max(least, recall(`rows ${key}`, step)));
  return button;
}

// An element that scrolls says what it is in `data-scroll`.
function restoreScrolling() {
  for (const element of document.querySelectorAll("[data-scroll]")) {
    const position = recall(`scroll ${element.dataset.scroll}`);
    if (position) element.scrollTo(position);
  }
}

const focusableElements = () => [...document.querySelectorAll("main :is(a, button, input, select, summary, [tabindex])")];

addEventListener("scroll", ({ target }) => {
  if (target.dataset?.scroll) remember(`scroll ${target.dataset.scroll}`, { left: target.scrollLeft, top: target.scrollTop });
}, { capture: true });
addEventListener("focusin", ({ target }) => {
  const index = focusableElements().indexOf(target);
  if (index >= 0) remember("focus", index);
});
addEventListener("click", (event) => event.target.closest("a") && writeEntry(), { capture: true });
addEventListener("beforeunload", writeEntry);
