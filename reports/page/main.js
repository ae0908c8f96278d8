// main.js: shows the view that the address names, such as `#code/12/2`, and handles the keys that work everywhere.

const views = { findings: findingsView, source: sourceView, timeline: timelineView, shapes: shapesView, code: codeView };
const viewNames = Object.keys(views);
const viewElement = document.getElementById("view");

const tabs = viewNames.map((name, index) =>
  html("a", { href: `#${name}`, id: `tab-${name}`, role: "tab", "aria-controls": "view", "aria-keyshortcuts": index + 1, keydown(event) {
    const next = tabs.at((index + { ArrowRight: 1, ArrowLeft: -1 }[event.key]) % tabs.length);
    if (event.key !== "ArrowRight" && event.key !== "ArrowLeft") return;
    next.focus();
    next.click();
  } }, name[0].toUpperCase() + name.slice(1), html("kbd", { "aria-hidden": "true" }, index + 1)));

function showView() {
  const [wanted, ...parts] = location.hash.slice(1).split("/");
  const name = viewNames.includes(wanted) ? wanted : viewNames[0];
  tabs.forEach((tab, index) => {
    tab.setAttribute("aria-selected", viewNames[index] === name);
    tab.tabIndex = viewNames[index] === name ? 0 : -1;
  });
  const keepsFocus = tabs.includes(document.activeElement);
  viewElement.setAttribute("aria-labelledby", `tab-${name}`);
  viewElement.replaceChildren(views[name](...parts.map(Number)));
  viewElement.scrollTop = 0;
  if (!keepsFocus) viewElement.focus({ preventScroll: true });
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

addEventListener("keydown", (event) => {
  if (event.target.matches("input[type=search], select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (viewNames[event.key - 1]) location.hash = viewNames[event.key - 1];
  if (event.key === "t") switchTheme();
  const search = event.key === "/" && document.querySelector("input[type=search]");
  if (!search) return;
  event.preventDefault();
  search.focus();
});
addEventListener("hashchange", showView);
document.getElementById("theme").addEventListener("click", switchTheme);
document.getElementById("tabs").append(...tabs);

const firstFunction = functions.get(data.functions.reduce((least, each) => Math.min(least, each.at[FUNCTION]), Infinity));
const programName = firstFunction ? data.files[firstFunction.at[FILE]].name : "";
document.getElementById("program").textContent = programName;
document.title = `Hunch: ${programName}`;
showView();
