// `node:test` itself: what it prints and returns, and its mocks.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { folderWith, runProgram } = require("./helpers.cjs");

const prelude = 'const { test, describe, it, before, after, beforeEach, afterEach } = require("node:test");\n';
const resultsIn = (tap) => tap.match(/^ *(not )?ok .*/gm);

function runTests(t, code, ...options) {
  return runProgram(["--test-reporter=tap", ...options, "a.cjs"], { cwd: folderWith(t, { "a.cjs": prelude + code }) });
}

test("each way to fail is reported, and sets the status", (t) => {
  const { stdout, status } = runTests(t, `
    test("passes", (t, done) => setImmediate(done));
    test("skipped", { skip: true }, () => { throw 1; });
    describe("suite", () => it("throws", () => { throw new Error("why"); }));
    test("late", (t, done) => setImmediate(() => { throw new Error("later"); }));
    test("slow", { timeout: 1 }, () => new Promise((resolve) => setTimeout(resolve, 200)));
    test("planned", (t) => t.plan(1));`);
  assert.deepEqual(resultsIn(stdout), ["ok 1 - passes", "ok 2 - skipped # SKIP", "    not ok 1 - throws", "not ok 3 - suite", "not ok 4 - late", "not ok 5 - slow", "not ok 6 - planned"]);
  assert.match(stdout, /# tests 6\n# suites 1\n# pass 1\n# fail 3\n# cancelled 1\n# skipped 1\n/);
  assert.equal(status, 1);
});

test("hooks surround the tests", (t) => {
  const { stderr, status } = runTests(t, `
    const note = (text) => () => void process.stderr.write(text);
    before(note("[")); after(note("]")); beforeEach(note("(")); afterEach(note(")"));
    describe("a", () => { before(note("{")); after(note("}")); beforeEach(note("<")); it("b", note("b")); });
    test("c", note("c"));`);
  assert.deepEqual([stderr, status], ["[{(<b)}(c)]", 0]);
});

test("names and marks choose tests", (t) => {
  const code = 'describe("s", () => { it("one"); it.only("two"); }); test("three");';
  assert.deepEqual(resultsIn(runTests(t, code, "--test-only").stdout), ["    ok 1 - two", "ok 1 - s"]);
  assert.deepEqual(resultsIn(runTests(t, code.replace(".only", ""), "--test-name-pattern=thr").stdout), ["ok 1 - three"]);
});

test("--test finds files and adds them up", (t) => {
  const cwd = folderWith(t, { "a.test.cjs": `${prelude}test("a")`, "test/b.cjs": `${prelude}test("b", () => { throw new Error("why"); })`, "other.cjs": "throw 1" });
  const { stdout, status } = runProgram(["--test"], { cwd });
  assert.match(stdout, /✔ a .*✖ b .*ℹ tests 2.*failing tests:.*Error: why/s);
  assert.equal(status, 1);
});

test("mocks record and are put back", (t) => {
  const counter = { add: (left, right) => left + right };
  const { mock } = t.mock.method(counter, "add");
  mock.mockImplementationOnce(() => 0);
  assert.deepEqual([counter.add(1, 2), counter.add(3, 4), mock.calls[1].arguments], [0, 7, [3, 4]]);
  t.mock.restoreAll();
  assert.equal(counter.add.mock, undefined);
});

test("mocked time moves by ticks", (t) => {
  t.mock.timers.enable({ now: 1000 });
  const ring = t.mock.fn();
  setInterval(ring, 100);
  t.mock.timers.tick(250);
  assert.deepEqual([ring.mock.callCount(), Date.now(), new Date().getTime()], [2, 1250, 1250]);
});
