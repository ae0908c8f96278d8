// Where Hunch is not Node: its limits, and the modules that it cannot have.
const assert = require("node:assert/strict");
const { builtinModules } = require("node:module");
const { test } = require("node:test");
const { runProgram } = require("./helpers.cjs");

test("every built-in module and global loads, with all its properties", async () => {
  for (const name of builtinModules) assert.equal((await import(name)).default, require(name), name);
  for (const name of Object.getOwnPropertyNames(globalThis)) assert.ok(globalThis[name] !== undefined || name === "undefined", name);
  assert.equal((await import("node:console")).Console, console.Console);
  assert.throws(() => require("node:internal/errors"), { code: "ERR_UNKNOWN_BUILTIN_MODULE" });
});

test("what is missing says so when it is used", async () => {
  assert.throws(() => require("http").createServer(), { code: "ERR_UNSUPPORTED", message: /^http\.createServer .*no network/ });
  assert.throws(() => new (require("worker_threads").Worker)("a.js"), /worker_threads\.Worker/);
  await assert.rejects(fetch("data:,"), { code: "ERR_UNSUPPORTED" });
});

test("the time limit ends any wait", () => {
  const waits = [
    "setTimeout(() => {}, 1e6)",
    "process.on('SIGALRM', () => {}); for (;;);",
    "child_process.spawn('cat')",
    "child_process.spawnSync('sh', ['-c', 'while echo; do sleep 0.1; done'])",
    "require('vm').runInThisContext('for (;;);', { timeout: 1e6 })",
  ];
  for (const code of waits) assert.equal(runProgram(["--timeout", "0.1s", "-e", `child_process = require('child_process'); ${code}`]).status, 3, code);
});

test("a long stream fits in a small heap", () => {
  const code = `const { pipeline } = require("stream/promises");
    pipeline(function* () { for (let count = 0; count < 2000; count++) yield Buffer.alloc(65536); },
      new (require("stream").PassThrough)(), require("fs").createWriteStream("/dev/null")).then(() => console.log("done"));`;
  assert.equal(runProgram(["--max-heap", "32M", "-e", code]).stdout, "done\n");
});

test("a test that can never end is cancelled", () => {
  const { stdout, status } = runProgram(["-e", "const test = require('node:test'); test('stuck', () => new Promise(() => {})); test('next')"]);
  assert.match(stdout, /✖ stuck .*✔ next .*cancelled 1/s);
  assert.equal(status, 1);
});
