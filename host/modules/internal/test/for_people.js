// host/modules/internal/test/for_people.js: the reporters `spec` and `dot`.

const { inspect } = require("internal/inspect");
const path = require("path");
const { styleText } = require("util");

const indent = (nesting) => "  ".repeat(nesting);
const isResult = (type) => type === "test:pass" || type === "test:fail";

function headlineOf({ type, data }) {
  const { name, details, skip, todo } = data;
  const reason = skip || todo;
  const note = !reason ? "" : ` # ${typeof reason === "string" ? reason : skip ? "SKIP" : "TODO"}`;
  const [mark, color] = skip ? ["﹣", "gray"] : type === "test:pass" ? ["✔", "green"] : todo ? ["⚠", "yellow"] : ["✖", "red"];
  return `${styleText(color, `${mark} ${name}`)} ${styleText("gray", `(${details.duration_ms}ms)`)}${note}\n`;
}

function describeFailure(event) {
  const { error } = event.data.details;
  const text = inspect(error.code === "ERR_TEST_FAILURE" ? error.cause : error, { colors: styleText("red", "") !== "", breakLength: Infinity });
  return `${headlineOf(event)}  ${text.replaceAll("\n", "\n  ")}\n`;
}

async function* formatSpec(events) {
  const failures = [];
  let opened = null; // A test that has begun, and is shown as a heading only if another begins inside it.
  for await (const event of events) {
    const { type, data } = event;
    if (type === "test:start") {
      if (opened) yield `${indent(opened.nesting)}▶ ${opened.name}\n`;
      opened = data;
    } else if (isResult(type)) {
      opened = null;
      if (type === "test:fail" && data.details.error.failureType !== "subtestsFailed") failures.push(event);
      yield indent(data.nesting) + headlineOf(event);
    } else if (type === "test:diagnostic") {
      yield `${indent(data.nesting)}${styleText("blue", `ℹ ${data.message}`)}\n`;
    } else if (type === "test:stdout" || type === "test:stderr") {
      yield data.message;
    }
  }
  if (failures.length > 0) yield `\n${styleText("red", "✖ failing tests:")}\n`;
  for (const event of failures) {
    const { file, line, column } = event.data;
    yield `\n${file ? `test at ${path.relative(".", file)}:${line}:${column}\n` : ""}${describeFailure(event)}`;
  }
}

// It is a generator function, and with `new` it is a stream.
function spec(events) {
  return new.target || events === undefined ? require("stream").Duplex.from(formatSpec) : formatSpec(events);
}

async function* dot(events) {
  const dotsInLine = Math.max(require("process").stdout.columns ?? 0, 20);
  const failures = [];
  let count = 0;
  for await (const event of events) {
    if (!isResult(event.type)) continue;
    if (event.type === "test:fail") failures.push(event);
    count++;
    yield (event.type === "test:pass" ? styleText("green", ".") : styleText("red", "X")) + (count % dotsInLine === 0 ? "\n" : "");
  }
  yield "\n";
  if (failures.length > 0) yield `\n${styleText("red", "Failed tests:")}\n\n${failures.map(describeFailure).join("")}`;
}

module.exports = { dot, spec };
