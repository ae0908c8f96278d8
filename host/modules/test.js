// host/modules/test.js: `node:test`. Its code is in internal/test/.

const { requireType } = require("internal/checks");
const { defineLazily } = require("internal/properties");
const { customAssertions, toDeclaration } = require("internal/test/context");
const { runningTest } = require("internal/test/test");

function currentTest() {
  const running = runningTest.getStore();
  return running && !running.isFinished ? running : require("internal/test/root").root;
}

function declarer(isSuite) {
  const declareWith = (marks) => (...values) => currentTest().declare({ ...toDeclaration(values, marks), isSuite });
  const declare = declareWith({});
  for (const mark of ["skip", "todo", "only", "expectFailure"]) declare[mark] = declareWith({ [mark]: true });
  return declare;
}

const test = declarer(false);
const suite = declarer(true);

for (const kind of ["before", "after", "beforeEach", "afterEach"]) test[kind] = (body, options) => currentTest().addHook(kind, body, options);

Object.assign(test, {
  test,
  suite,
  it: test,
  describe: suite,
  run: (options) => require("internal/test/files").run(options),
  getTestContext: () => runningTest.getStore()?.context,
  assert: { register: (name, check) => void customAssertions.set(requireType("name", "string", name), requireType("fn", "function", check)) },
});

module.exports = defineLazily(test, {
  mock: () => new (require("internal/test/mocks").MockTracker)(),
  snapshot: () => require("internal/test/snapshots").snapshot,
});
