// host/modules/internal/test/for_tools.js: the reporters `tap` and `junit`.

const { inspect } = require("internal/inspect");

const escapeTap = (text) => `${text}`.replace(/[\\#]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r");

// Gives lines.
function toYaml(name, value, depth = 0) {
  const inner = (lines) => lines.map((line) => `  ${line}`);
  if (value === undefined) return [];
  if (value === null) return [`${name}: ~`];
  if (typeof value === "string" && value.includes("\n")) return [`${name}: |-`, ...inner(value.split("\n"))];
  if (typeof value === "string") return [`${name}: '${value.replaceAll("'", "''")}'`];
  if (typeof value !== "object") return [`${name}: ${inspect(value)}`];
  if (depth > 8) return toYaml(name, inspect(value, { depth: 0 }));
  return [`${name}:`, ...inner(Object.entries(value).flatMap(([key, member]) => toYaml(key, member, depth + 1)))];
}

function detailsOf({ details: { duration_ms, type, error }, file, line, column }) {
  if (!error) return { duration_ms, type };
  const cause = Error.isError(error.cause) ? error.cause : null;
  const frames = `${cause?.stack}`.split("\n").filter((each) => /^\s+at /.test(each)).map((each) => each.trim().slice("at ".length));
  return {
    duration_ms, type, location: file && `${file}:${line}:${column}`, failureType: error.failureType, error: error.message,
    code: cause?.code ?? error.code, name: cause?.name === "Error" ? undefined : cause?.name,
    expected: cause?.expected, actual: cause?.actual, operator: cause?.operator, stack: frames.length > 0 ? frames.join("\n") : undefined,
  };
}

function tapLinesOf({ type, data }) {
  if (type === "test:start") return [`# Subtest: ${escapeTap(data.name)}`];
  if (type === "test:plan") return [`1..${data.count}`];
  if (["test:diagnostic", "test:stdout", "test:stderr"].includes(type)) return `${data.message}`.split("\n").filter(Boolean).map((line) => `# ${escapeTap(line)}`);
  if (type !== "test:pass" && type !== "test:fail") return [];
  const reason = data.skip || data.todo;
  const directive = reason ? ` # ${data.skip ? "SKIP" : "TODO"}${typeof reason === "string" ? ` ${escapeTap(reason)}` : ""}` : "";
  const yaml = ["---", ...Object.entries(detailsOf(data)).flatMap(([name, value]) => toYaml(name, value)), "..."];
  return [`${type === "test:pass" ? "ok" : "not ok"} ${data.testNumber} - ${escapeTap(data.name)}${directive}`, ...yaml.map((line) => `  ${line}`)];
}

async function* tap(events) {
  yield "TAP version 13\n";
  for await (const event of events) {
    for (const line of tapLinesOf(event)) yield `${"    ".repeat(event.data.nesting ?? 0)}${line}\n`;
  }
}

// XML has no way to write most control characters.
const escapeXml = (text) => `${text}`.replace(/[\0-\x08\x0b\x0c\x0e-\x1f]/g, "\ufffd").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Gives lines.
function element(tag, attributes, content = []) {
  const attributeOf = ([name, value]) => (value === undefined ? "" : ` ${name}="${escapeXml(value).replaceAll('"', "&quot;").replaceAll("\n", "&#10;")}"`);
  const opening = `<${tag}${Object.entries(attributes).map(attributeOf).join("")}`;
  return content.length === 0 ? [`${opening}/>`] : [`${opening}>`, ...content.map((line) => `\t${line}`), `</${tag}>`];
}

function junitLinesOf({ name, details, skip, todo, file }, inside, classname) {
  const time = (details.duration_ms / 1000).toFixed(6);
  const { error } = details;
  if (inside.tests > 0) {
    return element("testsuite", { name, time, disabled: 0, errors: 0, tests: inside.tests, failures: inside.failures, skipped: inside.skipped }, inside.lines);
  }
  const skipped = skip || todo ? element("skipped", { type: skip ? "skipped" : "todo", message: skip || todo }) : [];
  const failed = error ? element("failure", { type: error.failureType, message: error.message }, [escapeXml(inspect(error.cause))]) : [];
  return element("testcase", { name, time, classname, file, failure: error?.message }, [...skipped, ...failed]);
}

async function* junit(events) {
  const group = (name) => ({ name, lines: [], tests: 0, failures: 0, skipped: 0 });
  const open = [group("test")];
  for await (const { type, data } of events) {
    if (type === "test:start") open.push(group(data.name));
    if (type === "test:diagnostic") open.at(-1).lines.push(`<!-- ${escapeXml(data.message).replaceAll("--", "&#45;&#45;")} -->`);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const inside = open.pop();
    const outer = open.at(-1);
    for (const line of junitLinesOf(data, inside, outer.name)) outer.lines.push(line);
    outer.tests++;
    if (type === "test:fail") outer.failures++;
    if (data.skip || data.todo) outer.skipped++;
  }
  yield `<?xml version="1.0" encoding="utf-8"?>\n${element("testsuites", {}, open[0].lines).join("\n")}\n`;
}

module.exports = { junit, tap };
