// host/modules/internal/test/files.js: finds test files, and runs each in a process of its own.

const { spawn } = require("child_process");
const { on } = require("events");
const fs = require("fs");
const { withSummary } = require("internal/test/events");
const { channelVariable, receiveFromChild, report } = require("internal/test/reporting");
const { failure } = require("internal/test/test");
const path = require("path");
const process = require("process");
const { createInterface } = require("readline");
const { Readable } = require("stream");

const usualPatterns = ["**/*.test", "**/*-test", "**/*_test", "**/test-*", "**/test", "**/test/**/*"].map((stem) => `${stem}.{js,cjs,mjs,ts,cts,mts}`);
const eventsDescriptor = 3;

function findFiles(patterns, cwd) {
  const expand = (pattern) => (fs.existsSync(path.resolve(cwd, pattern)) ? [pattern] : fs.globSync(pattern, { cwd, exclude: ["**/node_modules"] }));
  return [...new Set((patterns?.length > 0 ? patterns : usualPatterns).flatMap(expand))].sort();
}

async function* eventsOfFile(name, { cwd, execArgv, argv = [], signal }) {
  const file = path.resolve(cwd, name);
  const env = { ...process.env, NODE_TEST_CONTEXT: "child", [channelVariable]: eventsDescriptor };
  const start = native.now();
  const child = spawn(process.execPath, [...execArgv, file, ...argv], { cwd, env, signal, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const events = on(child, "event", { close: ["close"] });
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (message) => child.emit("event", { type: `test:${stream}`, data: { file, message } }));
  }
  createInterface({ input: child.stdio[eventsDescriptor] }).on("line", (line) => child.emit("event", receiveFromChild(line)));
  const seen = new Set();
  for await (const [event] of events) {
    seen.add(event.type);
    yield event;
  }
  // The file is a test itself if it has none, or if it has failed in a way that none of them shows.
  if (child.exitCode === 0 ? seen.has("test:start") : seen.has("test:fail")) return;
  const error = child.exitCode === 0 ? undefined : Object.assign(failure("testCodeFailure", "test failed"), { exitCode: child.exitCode, signal: child.signalCode });
  const place = { name, nesting: 0, file, line: 1, column: 1 };
  yield { type: "test:start", data: place };
  yield { type: error ? "test:fail" : "test:pass", data: { ...place, details: { duration_ms: native.now() - start, type: "test", error } } };
}

async function* eventsOfFiles(files, options) {
  for (const name of files) yield* eventsOfFile(name, options);
}

// Gives a stream of events, each of which it also emits by its type.
function run({ files, globPatterns, cwd = process.cwd(), execArgv = [], only, testNamePatterns, testSkipPatterns, setup, ...options } = {}) {
  const flags = (name, patterns = []) => [patterns].flat().map((pattern) => `${name}=${pattern}`);
  const words = [...execArgv, ...flags("--test-name-pattern", testNamePatterns), ...flags("--test-skip-pattern", testSkipPatterns), ...(only ? ["--test-only"] : [])];
  const stream = new Readable({ objectMode: true, read() {} });
  (async () => {
    await setup?.(stream);
    for await (const event of withSummary(eventsOfFiles(files ?? findFiles(globPatterns, cwd), { ...options, cwd, execArgv: words }), native.now())) {
      stream.emit(event.type, event.data);
      stream.push(event);
    }
    stream.push(null);
  })().catch((error) => stream.destroy(error));
  return stream;
}

// `hunch --test`. A single file runs in this process, where the commands that look inside can see it.
async function runFromCommandLine() {
  const patterns = process.argv.splice(1);
  const cwd = process.cwd();
  const missing = patterns.find((pattern) => findFiles([pattern], cwd).length === 0);
  if (missing !== undefined) {
    native.error("%s", `hunch: could not find '${missing}'`);
    process.exit(1);
  }
  const files = findFiles(patterns, cwd);
  if (files.length !== 1) return report(eventsOfFiles(files, { cwd, execArgv: process.execArgv }));
  process.argv[1] = path.resolve(files[0]);
  await native.importFile(native.fileUrl(process.argv[1]));
  require("internal/test/root");
}

module.exports = { run, runFromCommandLine };
