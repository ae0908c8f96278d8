// host/modules/internal/assert/messages.js: says how two values differ. Tests match these texts, so they are Node's.

const { formatDiff } = require("internal/assert/diff");
const { inspect } = require("internal/inspect");

const longestOnOneLine = 12; // Of two values together.
const isObject = (value) => typeof value === "object" && value !== null;
const showFully = (value) =>
  inspect(value, { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, sorted: true, getters: true });
const shorten = (text) => (text.length > 512 ? `${text.slice(0, 509)}...` : text);

// An error's stack would differ in every case.
function withoutStack(value) {
  if (!Error.isError(value)) return value;
  const copy = Object.create(Object.getPrototypeOf(value), { message: { value: value.message }, stack: { value: "" } });
  if (Object.hasOwn(value, "cause")) Object.defineProperty(copy, "cause", { value: withoutStack(value.cause) });
  return Object.defineProperties(copy, Object.fromEntries(Object.keys(value).map((key) => [key, { value: value[key], enumerable: true, configurable: true }])));
}

function compareOneLiners(actual, expected, shownActual, shownExpected) {
  const quoteCount = 2 * [actual, expected].filter((value) => typeof value === "string").length;
  const length = shownActual.length + shownExpected.length;
  if (length - quoteCount <= longestOnOneLine && !(actual === 0 && expected === 0)) return `\n${shownActual} !== ${shownExpected}`;
  const firstDifference = shownActual.split("").findIndex((unit, index) => unit !== shownExpected[index]);
  const marker = quoteCount === 4 && length <= 80 && firstDifference >= 3 ? `\n${" ".repeat(firstDifference + 2)}^` : "";
  return `+ actual - expected\n\n+ ${shownActual}\n- ${shownExpected}${marker}`;
}

function describeInequality(actual, expected, operator, options, customHeading) {
  const [shownActual, shownExpected] = [actual, expected].map((value) => showFully(withoutStack(value)));
  const comparesReferences = operator === "strictEqual" && Object(actual) === actual && typeof actual === typeof expected && expected !== null;
  const relation = { strictEqual: "strictly equal", deepStrictEqual: "strictly deep-equal", partialDeepStrictEqual: "partially and strictly deep-equal" }[operator];
  const heading = customHeading ?? (comparesReferences ? 'Expected "actual" to be reference-equal to "expected":' : `Expected values to be ${relation}:`);
  const areOneLiners = !shownActual.includes("\n") && !shownExpected.includes("\n");
  if (areOneLiners && !(isObject(actual) && isObject(expected))) return `${heading}\n${compareOneLiners(actual, expected, shownActual, shownExpected)}\n`;
  if (shownActual === shownExpected) return `${customHeading ?? "Values have same structure but are not reference-equal:"}\n\n${shownActual}\n`;
  return `${heading}\n${formatDiff(shownActual.split("\n"), shownExpected.split("\n"), { showsAll: options.diff === "full" })}\n`;
}

function describeUnwantedEquality(actual, operator) {
  const shown = showFully(actual);
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === "notStrictEqual") {
    heading = Object(actual) === actual ? 'Expected "actual" not to be reference-equal to "expected":' : 'Expected "actual" to be strictly unequal to:';
  }
  if (shown.includes("\n")) return `${heading}\n\n${shown}\n`;
  return `${heading}${shown.length > 5 ? "\n\n" : " "}${shown}`;
}

// `message` is the program's own, if it gave one.
function messageFor({ message, actual, expected, operator, ...options }) {
  const showsDiff = ["strictEqual", "deepStrictEqual", "partialDeepStrictEqual"].includes(operator);
  if (showsDiff) return describeInequality(actual, expected, operator, options, message === undefined || message === null ? undefined : `${message}`);
  if (message !== undefined && message !== null) return `${message}`;
  if (operator === "notStrictEqual" || operator === "notDeepStrictEqual") return describeUnwantedEquality(actual, operator);
  const [left, right] = [actual, expected].map((value) => shorten(showFully(value)));
  if (operator === "deepEqual") return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  if (operator !== "notDeepEqual") return `${left} ${operator} ${right}`;
  if (left === right) return `Expected "actual" not to be loosely deep-equal to:\n\n${left}`;
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

// The text of the call that is running, such as `assert.ok(a > b)`, if it is in a file and on one line.
function sourceOfCaller() {
  const [site] = require("util").getCallSites(1);
  const fs = require("fs");
  if (!site?.scriptName.startsWith("/") || !fs.existsSync(site.scriptName)) return null;
  const line = fs.readFileSync(site.scriptName, "utf8").split(/\r?\n/)[site.lineNumber - 1] ?? "";
  const start = line.slice(0, site.columnNumber - 1).search(/[\w$.]*$/);
  let depth = 0;
  for (const token of line.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|[()]/g)) {
    if (token[0] === "(") depth++;
    if (token[0] === ")") depth--;
    if (token[0] === ")" && depth === 0) return line.slice(start, start + token.index + 1);
  }
  return null;
}

module.exports = { messageFor, sourceOfCaller };
