// Children, signals, standard input and the order of the event loop.
const assert = require("node:assert/strict");
const { AsyncLocalStorage } = require("node:async_hooks");
const { exec, execFile, execFileSync, fork, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { promisify } = require("node:util");
const { folderWith, runProgram } = require("./helpers.cjs");

test("arguments stay text unless a shell is asked for", async () => {
  const hostile = "$(echo a); `b` * 'c'";
  assert.equal(execFileSync("printf", ["%s", hostile], { encoding: "utf8" }), hostile);
  assert.equal((await promisify(execFile)("printf", ["%s", hostile])).stdout, hostile);
  assert.equal((await promisify(exec)("echo $((1 + 2))")).stdout, "3\n");
  assert.throws(() => spawn("echo", ["a\0b"]), { code: "ERR_INVALID_ARG_VALUE" });
});

test("a child's failures are told apart", async () => {
  await assert.rejects(promisify(exec)("echo no >&2; exit 3"), { code: 3, stderr: "no\n" });
  await assert.rejects(promisify(execFile)("/no/such/program"), { code: "ENOENT", syscall: "spawn /no/such/program" });
  await assert.rejects(promisify(execFile)("yes", { maxBuffer: 10 }), { code: "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", stdout: "y\n".repeat(5) });
  const { error, signal } = spawnSync("sleep", ["100"], { timeout: 1 });
  assert.deepEqual([error.code, signal], ["ETIMEDOUT", "SIGTERM"]);
  const child = spawn("sleep", ["100"]);
  child.kill("SIGKILL");
  assert.deepEqual(await once(child, "close"), [null, "SIGKILL"]);
});

test("a large input passes through a child", () => {
  const input = Buffer.alloc(3_000_000, "abc");
  assert.ok(runProgram(["-e", "process.stdin.pipe(process.stdout)"], { input, encoding: "buffer", maxBuffer: Infinity }).stdout.equals(input));
});

test("a forked child answers messages", async (t) => {
  const child = fork(`${folderWith(t, { "a.cjs": "process.once('message', ({ n }) => process.send(n + 1));" })}/a.cjs`);
  child.send({ n: 1 });
  const [[answer], [status]] = await Promise.all([once(child, "message"), once(child, "exit")]);
  assert.deepEqual([answer, status], [2, 0]);
});

test("a signal goes to its listener, and then has its usual effect again", () => {
  const code = "process.once('SIGINT', () => { console.log('heard'); process.kill(process.pid, 'SIGINT'); }); process.kill(process.pid, 'SIGINT'); setInterval(() => {}, 1000)";
  const { stdout, signal } = runProgram(["-e", code]);
  assert.deepEqual([stdout, signal], ["heard\n", "SIGINT"]);
});

test("paused input does not keep a program running", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.once('data', () => process.stdin.pause())"]);
  child.stdin.write("a");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("after input or output come ticks, jobs, immediates and timers", async () => {
  const order = [];
  await new Promise((resolve) => fs.stat(".", () => {
    setTimeout(() => resolve(order.push("timer")));
    setImmediate(() => order.push("immediate"));
    queueMicrotask(() => order.push("job"));
    process.nextTick(() => order.push("tick"));
  }));
  assert.deepEqual(order, ["tick", "job", "immediate", "timer"]);
});

test("a store follows every kind of callback, and no other", async () => {
  const storage = new AsyncLocalStorage();
  const starters = [setTimeout, setImmediate, process.nextTick, queueMicrotask, (run) => fs.stat(".", run), (run) => sleep(1).then(run), async (run) => run(await 0)];
  const stores = starters.map((start, index) => new Promise((resolve) => storage.run(index, start, () => resolve(storage.getStore()))));
  assert.deepEqual(await Promise.all(stores), [0, 1, 2, 3, 4, 5, 6]);
  assert.equal(storage.getStore(), undefined);
});

test("a domain gets the errors of its callbacks", () => {
  const code = "require('domain').create().on('error', (error) => console.log(error.message)).run(() => setTimeout(() => { throw new Error('late'); }))";
  assert.equal(runProgram(["-e", code]).stdout, "late\n");
});

test("a stack names the functions that await", async () => {
  async function inner() { await null; return new Error().stack; }
  async function outer() { return await inner(); }
  assert.match(await outer(), /at inner .*\n +at async outer .*processes\.test\.cjs:\d+:\d+/);
});

test("a package is found through a link, and among very many exports", (t) => {
  const exports = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`./part${index}`, "./index.js"]));
  const cwd = folderWith(t, { "store/lib/package.json": JSON.stringify({ exports }), "store/lib/index.js": "module.exports = __dirname;", "node_modules/.keep": "" });
  fs.symlinkSync("../store/lib", `${cwd}/node_modules/lib`);
  assert.equal(runProgram(["-p", "require('lib/part49999')"], { cwd }).stdout, `${fs.realpathSync(cwd)}/store/lib\n`);
});

test("a malformed specifier or package is refused by name", (t) => {
  const cwd = folderWith(t, { "node_modules/mixed/package.json": '{"exports": {".": "./a.js", "node": "./a.js"}}', "node_modules/mixed/a.js": "" });
  const code = "(async () => { for (const name of ['mixed', '@scope', './a%2Fb.js']) await import(name).catch(({ code }) => console.log(code)); })()";
  assert.equal(runProgram(["-e", code], { cwd }).stdout, "ERR_INVALID_PACKAGE_CONFIG\nERR_INVALID_MODULE_SPECIFIER\nERR_INVALID_MODULE_SPECIFIER\n");
});

test("modules are found through NODE_PATH, conditions and preloads", (t) => {
  const cwd = folderWith(t, {
    "far/lib/package.json": '{"exports": {"mine": "./mine.js", "default": "./no.js"}}', "far/lib/mine.js": "module.exports = 'mine';",
    "first.cjs": "globalThis.order = ['required'];", "second.mjs": "await 0; order.push('imported');",
    "main.cjs": "console.log(order.join(), require('lib'));",
  });
  const { stdout } = runProgram(["-C", "mine", "--import", "./second.mjs", "-r", "./first.cjs", "main.cjs"], { cwd, env: { NODE_PATH: "far" } });
  assert.equal(stdout, "required,imported mine\n");
});
