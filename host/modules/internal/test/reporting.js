// host/modules/internal/test/reporting.js: sends events to the reporters that the command line names, or to a parent.

const fs = require("fs");
const { invalidValue } = require("internal/errors");
const { withSummary } = require("internal/test/events");
const settings = require("internal/test/options");
const process = require("process");
const { PassThrough, Readable } = require("stream");
const { pipeline } = require("stream/promises");

// `hunch --test` names in this variable the descriptor on which it listens to a child.
const channelVariable = "HUNCH_TEST_EVENTS_FD";

async function loadReporter(name) {
  const builtIn = require("test/reporters");
  if (Object.hasOwn(builtIn, name)) return builtIn[name];
  const loaded = await native.importFile(name);
  const reporter = loaded.default ?? loaded;
  return reporter.prototype?._transform ? new reporter() : reporter;
}

const openDestination = (name) => (name === "stdout" || name === "stderr" ? process[name] : fs.createWriteStream(name));

// Sets the exit code too.
async function report(events) {
  const names = settings.reporters.length > 0 ? settings.reporters : ["spec"];
  const destinations = settings.destinations.length === 0 && names.length === 1 ? ["stdout"] : settings.destinations;
  if (names.length !== destinations.length) throw invalidValue("--test-reporter", "must match the number of specified '--test-reporter-destination'", names);
  const reporters = await Promise.all(names.map(loadReporter));
  const source = Readable.from(withSummary(events));
  source.on("data", ({ type, data }) => {
    if (type === "test:summary" && !data.success) process.exitCode = 1;
  });
  const copyOfSource = () => source.pipe(new PassThrough({ objectMode: true }));
  await Promise.all(reporters.map((reporter, index) => pipeline(copyOfSource(), reporter, openDestination(destinations[index]))));
}

// JSON has no errors, and a value that a test compared may be anything.
function packError(error) {
  const { inspect } = require("internal/inspect");
  if (!Error.isError(error)) return typeof error === "string" ? error : inspect(error);
  const { name, message, stack, code, failureType, operator } = error;
  const shown = (value) => (Object(value) === value || typeof value === "bigint" || typeof value === "symbol" ? inspect(value) : value);
  return { name, message, stack, code, failureType, operator, actual: shown(error.actual), expected: shown(error.expected), cause: error.cause && packError(error.cause) };
}

function unpackError(packed) {
  if (typeof packed !== "object") return packed;
  const { name, message, stack, cause, ...rest } = packed;
  const error = Object.assign(new Error(message, cause && { cause: unpackError(cause) }), rest, { stack });
  return Object.defineProperty(error, "name", { value: name });
}

async function sendToParent(events, descriptor) {
  for await (const event of events) {
    const { details } = event.data;
    if (details?.error) {
      details.error = packError(details.error);
      if (!event.data.todo) process.exitCode = 1;
    }
    fs.writeSync(descriptor, `${JSON.stringify(event)}\n`);
  }
}

function receiveFromChild(line) {
  const event = JSON.parse(line);
  if (event.data.details?.error) event.data.details.error = unpackError(event.data.details.error);
  return event;
}

function publish(events) {
  const descriptor = process.env[channelVariable];
  delete process.env[channelVariable];
  return descriptor === undefined ? report(events) : sendToParent(events, Number(descriptor));
}

module.exports = { channelVariable, publish, receiveFromChild, report };
