// host/modules/internal/test/context.js: the object that a test's function gets, and the arguments that declare a test.

const { isObject, requireInteger, requireType } = require("internal/checks");
const { setTimeout } = require("timers");

const customAssertions = new Map();

// ([name][, options][, body])
function toDeclaration(values, extraOptions) {
  const body = values.find((value) => typeof value === "function");
  const name = typeof values[0] === "string" && values[0] !== "" ? values[0] : body?.name || "<anonymous>";
  const [site] = require("util").getCallSites(1);
  const place = { file: site?.scriptName, line: site?.lineNumber, column: site?.columnNumber };
  return { name, body, place, options: { ...values.find(isObject), ...extraOptions } };
}

// Each counts towards the test's plan.
function assertionsFor(test) {
  const { AssertionError, strict, ...usual } = require("assert");
  const snapshots = () => require("internal/test/snapshots");
  const all = {
    ...usual,
    snapshot: (value, options) => snapshots().compareWithSnapshot(test, value, options),
    fileSnapshot: (value, path, options) => snapshots().compareWithFile(value, path, options),
    ...Object.fromEntries(customAssertions),
  };
  return Object.fromEntries(Object.entries(all).map(([name, check]) => [name, (...values) => {
    test.assertionCount++;
    return Reflect.apply(check, test.context, values);
  }]));
}

let testOf;

class SuiteContext {
  #test;

  constructor(test) { this.#test = test; }

  get name() { return this.#test.name; }
  get fullName() { return this.#test.ancestry.map(({ name }) => name).join(" > "); }
  get filePath() { return this.#test.place?.file; }
  get signal() { return this.#test.aborter.signal; }
  get passed() { return this.#test.error === null; }
  diagnostic(message) { this.#test.diagnostics.push(message); }

  static {
    testOf = (context) => context.#test;
  }
}

class TestContext extends SuiteContext {
  #assertions = null;

  get error() { return testOf(this).error; }
  get attempt() { return 0; }

  get assert() {
    this.#assertions ??= assertionsFor(testOf(this));
    return this.#assertions;
  }

  get mock() {
    testOf(this).mocks ??= new (require("internal/test/mocks").MockTracker)();
    return testOf(this).mocks;
  }

  test(...values) { return testOf(this).declare(toDeclaration(values)); }
  skip(reason) { testOf(this).skip = reason || true; }
  todo(reason) { testOf(this).todo = reason || true; }
  plan(count) { testOf(this).plannedCount = requireInteger("count", count, 0); }
  runOnly(isOn) { testOf(this).runsOnlyMarked = Boolean(isOn); }
  before(body, options) { testOf(this).addHook("before", body, options); }
  after(body, options) { testOf(this).addHook("after", body, options); }
  beforeEach(body, options) { testOf(this).addHook("beforeEach", body, options); }
  afterEach(body, options) { testOf(this).addHook("afterEach", body, options); }

  async waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    requireType("condition", "function", condition);
    const end = native.now() + timeout;
    while (true) {
      try {
        return await condition();
      } catch (cause) {
        if (native.now() + interval > end) throw new Error("waitFor() timed out", { cause });
      }
      await new Promise((resolve) => setTimeout(resolve, interval));
    }
  }
}

module.exports = { SuiteContext, TestContext, customAssertions, toDeclaration };
