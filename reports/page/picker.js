// picker.js: a list of functions that narrows as one types. It is one stop for Tab, and the arrow keys move inside it.

// Lower is better: the name itself, its last part, its start, anywhere in it, and then in its place.
function rankOfMatch(candidate, typed) {
  const words = typed.toLowerCase();
  const name = candidate.name.toLowerCase();
  const tests = [candidate.name === typed, name === words, name.endsWith(`.${words}`), name.startsWith(words),
                 name.includes(words), placeText(candidate.at).toLowerCase().includes(words)];
  return tests.indexOf(true);
}

// Among equally good matches, the order stays.
function searchFunctions(typed) {
  if (typed === "") return data.functions;
  const matches = data.functions.map((candidate) => ({ candidate, rank: rankOfMatch(candidate, typed) }));
  return matches.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank).map(({ candidate }) => candidate);
}

function functionPicker(addressOf) {
  const mostShown = 150;
  const hottest = Math.max(0.01, ...data.functions.slice(0, mostShown).map(timeOf));
  const list = html("ul", { tabindex: -1, "data-scroll": "picker" });
  const row = (each) => {
    const attributes = {
      href: addressOf(each),
      tabindex: -1,
      title: `${each.name}, ${placeText(each.at)}`,
      "aria-current": each.at[FUNCTION] === session.functionInHand && "true",
      style: `--share: ${Math.min(100, (100 * timeOf(each)) / hottest)}%`,
    };
    const time = html("small", {}, timeOf(each) > 0 ? formatTime(timeOf(each)) : "");
    return html("li", {}, html("a", attributes, html("span", {}, each.name), time));
  };
  const show = (typed) => {
    const found = searchFunctions(typed.trim());
    list.replaceChildren(...found.slice(0, mostShown).map(row));
    if (found.length > mostShown) list.append(html("li", { class: "quiet" }, `${found.length - mostShown} more: search`));
  };
  const search = html("input", { type: "search", placeholder: "Find a function (/)", "aria-label": "Find a function" });
  search.value = recall("search", "");
  search.addEventListener("input", () => {
    remember("search", search.value);
    show(search.value);
  });
  show(search.value);

  const keydown = (event) => {
    const stops = [search, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    }
    if (event.key === "Enter" && event.target === search) stops[1]?.click();
    if (event.key === "Escape") focusView();
  };
  return html("aside", { class: "picker", keydown }, search, list);
}

// The panel beside a view, which says more of what is chosen there. Enter goes into it, and Escape comes back.
function detailsPanel(hint) {
  const element = html("aside", { class: "details", tabindex: 0, "aria-label": "Details", "aria-live": "polite", "data-scroll": "details" },
    html("p", { class: "quiet" }, hint));
  let origin;
  element.addEventListener("keydown", (event) => event.key === "Escape" && origin?.focus());
  return {
    element,
    show: (contents) => element.replaceChildren(html("div", {}, contents)),
    enterOnKey(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      origin = event.target;
      element.focus();
    },
  };
}
