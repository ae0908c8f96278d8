// main.js: shows the view that the address names, such as `#code/12/2`, and handles the keys that work everywhere.

const views = {
  findings: findingsView,
  source: sourceView,
  timeline: timelineView,
  shapes: shapesView,
  code: codeView,
  flames: flamesView,
  allocations: allocationsView,
};
const viewNames = Object.keys(views);
const viewElement = document.getElementById("view");
const lastVisits = new Map(); // By view: its address, and the function that was in hand as it was left.
let currentView;

// The view as it was left, unless another function has been taken in hand since.
function addressOfView(name) {
  const inHand = functions.get(session.functionInHand);
  const visit = lastVisits.get(name);
  const isAboutFunctions = name !== "findings" && name !== "shapes";
  if (name === currentView) return location.hash || `#${name}`;
  if (visit && (!isAboutFunctions || visit.functionId === session.functionInHand)) return visit.address;
  if (!inHand || !isAboutFunctions) return `#${name}`;
  return name === "source" ? sourceAddress(inHand.at) : `#${name}/${inHand.at[FUNCTION]}`;
}

function makeTab(name, index) {
  const click = (event) => (event.currentTarget.href = addressOfView(name));
  const keydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = tabs.at((index + step) % tabs.length);
    next.focus();
    next.click();
  };
  return html("a", { href: `#${name}`, id: `tab-${name}`, role: "tab", "aria-controls": "view", "aria-keyshortcuts": index + 1, click, keydown },
    name[0].toUpperCase() + name.slice(1), html("kbd", { "aria-hidden": "true" }, index + 1));
}
const tabs = viewNames.map(makeTab);

// A view marks with `data-start` the element from which the keyboard should go on.
function focusView() {
  (viewElement.querySelector("[data-start]") ?? viewElement).focus({ preventScroll: true });
}

// Whatever is no whole number counts as missing.
const parsePart = (part) => (/^\d{1,15}$/.test(part) ? Number(part) : undefined);

function showView() {
  const [wanted, ...parts] = location.hash.slice(1).split("/");
  if (currentView) lastVisits.set(currentView, { address: entry.address || `#${currentView}`, functionId: session.functionInHand });
  currentView = viewNames.includes(wanted) ? wanted : viewNames[0];
  enterHistoryEntry();
  takeInHand(recall("function"));
  tabs.forEach((tab, index) => {
    tab.setAttribute("aria-selected", viewNames[index] === currentView);
    tab.tabIndex = viewNames[index] === currentView ? 0 : -1;
  });
  const keepsFocus = tabs.includes(document.activeElement);
  const focusIndex = recall("focus");
  viewElement.setAttribute("aria-labelledby", `tab-${currentView}`);
  viewElement.replaceChildren(views[currentView](...parts.map(parsePart)));
  viewElement.scrollTop = 0;
  for (const action of afterShowing.splice(0)) action();
  restoreScrolling();
  if (keepsFocus) return;
  const focused = focusableElements()[focusIndex];
  if (focused && !viewElement.querySelector("[data-start]")) focused.focus({ preventScroll: true });
  else focusView();
}

function applyTheme() {
  if (session.theme) document.documentElement.dataset.theme = session.theme;
}

function switchTheme() {
  const isDark = session.theme ? session.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  session.theme = isDark ? "light" : "dark";
  applyTheme();
  writeEntry();
}

addEventListener("keydown", (event) => {
  if (event.target.matches("input[type=search], select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (viewNames[event.key - 1]) goTo(addressOfView(viewNames[event.key - 1]));
  if (event.key === "t") switchTheme();
  const search = event.key === "/" && document.querySelector("input[type=search]");
  if (!search) return;
  event.preventDefault();
  search.select();
  search.focus();
});
addEventListener("hashchange", showView);
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("tabs").append(...tabs);

const firstFunction = functions.get(data.functions.reduce((least, each) => Math.min(least, each.at[FUNCTION]), Infinity));
const programName = firstFunction ? data.files[firstFunction.at[FILE]].name : "";
document.getElementById("program").textContent = programName;
document.title = `Hunch: ${programName}`;
history.scrollRestoration = "manual";
applyTheme();
showView();
