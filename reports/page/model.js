// model.js: the report's data, and the helpers that every view builds its elements with.
// Invariant: text from the program becomes text nodes or attribute values, and is never parsed as markup.

const data = JSON.parse(document.getElementById("data").textContent);

// A place is [file, line, column, function, bytecode offset], and then any place that a source map has moved it from.
const [FILE, LINE, COLUMN, FUNCTION, OFFSET, GENERATED] = [0, 1, 2, 3, 4, 5];
const siteKey = (at) => `${at[FUNCTION]}:${at[OFFSET]}`;
// A file goes without its folders, unless another has the same name.
const lastName = (file) => file.name.slice(file.name.lastIndexOf("/") + 1);
for (const namesakes of groupBy(data.files, lastName).values()) {
  for (const file of namesakes) file.shortName = namesakes.length === 1 ? lastName(file) : file.name;
}
const placeText = (at) => `${data.files[at[FILE]].shortName}:${at[LINE]}:${at[COLUMN]}`;

const functions = new Map(data.functions.map((each) => [each.at[FUNCTION], each]));
const functionName = (at) => functions.get(at[FUNCTION])?.name ?? "a builtin";
const timeOf = (each) => each.interpreter + each.optimized;
const shapes = new Map(data.shapes.map(([id, parent, name, step, origin]) => [id, { id, parent, name, step, origin }]));
const sites = data.sites.filter(([at]) => at).map(([at, state, access, entries]) => ({ at, state, access, entries }));

function linesOf(file) {
  return (data.files[file].lines ??= data.files[file].text.split(/\r\n|[\n\r\u2028\u2029]/));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const formatTime = (ms) => (ms >= 10000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(ms < 9.95 ? 1 : 0)} ms`);
const countOf = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
const partClass = (part) => part.replaceAll(" ", "-");

function formatShare(part, whole) {
  const percent = (100 * part) / whole;
  return whole > 0 ? `${percent.toFixed(percent > 0 && percent < 0.95 ? 1 : 0)}%` : "-";
}

function formatBytes(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  let unit = 0;
  for (; bytes >= 999.5 && unit < units.length - 1; unit++) bytes /= 1000;
  return `${bytes.toFixed(unit > 0 && bytes < 9.95 ? 1 : 0)} ${units[unit]}`;
}

const shorten = (text, longest) => (text.length > longest ? `${text.slice(0, longest - 1)}…` : text);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== false && child != null) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const sourceAddress = (at) => `#source/${at[FILE]}/${at[LINE]}/${at[COLUMN]}`;
function placeLink(at) {
  if (!at) return "the engine";
  const link = html("a", { class: "place", href: sourceAddress(at), title: data.files[at[FILE]].name }, placeText(at));
  return at[GENERATED] ? html("span", {}, link, html("small", {}, ` (generated ${at[GENERATED]})`)) : link;
}
// In a message, `this` is code.
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
const legend = (entries) =>
  html("ul", { class: "legend" }, entries.map(([kind, text]) => html("li", {}, html("i", { class: kind }), text)));

// The part of a long line around a column, and where that part starts.
function cutLine(text, column, longest) {
  const start = text.length > longest ? Math.max(0, Math.min(column - longest / 2, text.length - longest)) : 0;
  return { start, text: text.slice(start, start + longest), isCut: start + longest < text.length };
}

// How much of the text at a site to mark: a name, or else one character.
const tokenLength = (text, index) => /^[\p{ID_Continue}$#]+|^./su.exec(text.slice(index, index + 80))?.[0].length ?? 0;
