// host/modules/internal/test/events.js: a tree of tests as the events that reporters take, in the order of declaration.

const placeOf = (test) => ({ nesting: test.nesting, ...test.place });

async function* eventsOfChildren(parent, onFirst) {
  let count = 0;
  for (let index = 0; index < parent.children.length || !parent.isFinished; ) {
    if (index === parent.children.length) {
      await parent.changed.promise;
      continue;
    }
    const child = parent.children[index];
    index++;
    let isFirstEvent = true;
    for await (const event of eventsOf(child, count + 1)) {
      if (isFirstEvent && count === 0) yield* onFirst();
      if (isFirstEvent) count++;
      isFirstEvent = false;
      yield event;
    }
  }
  return count;
}

async function* eventsOf(test, testNumber) {
  const start = { type: "test:start", data: { name: test.name, ...placeOf(test) } };
  const childCount = yield* eventsOfChildren(test, () => [start]);
  if (test.isLeftOut) return;
  yield childCount === 0 ? start : { type: "test:plan", data: { ...placeOf(test), nesting: test.nesting + 1, count: childCount } };
  const details = { duration_ms: Number(test.duration.toFixed(6)), type: test.isSuite ? "suite" : "test", ...(test.error && { error: test.error }) };
  const directive = test.skip ? { skip: test.skip } : test.todo ? { todo: test.todo } : {};
  yield { type: test.error ? "test:fail" : "test:pass", data: { name: test.name, ...placeOf(test), testNumber, details, ...directive } };
  for (const message of test.diagnostics) yield { type: "test:diagnostic", data: { ...placeOf(test), message, level: "info" } };
}

async function* eventsOfRoot(root) {
  yield* eventsOfChildren(root, () => []);
  for (const message of root.diagnostics) yield { type: "test:diagnostic", data: { nesting: 0, message, level: "info" } };
}

const cancellations = ["cancelledByParent", "testAborted", "testTimeoutFailure"];

function categoryOf({ type, data }) {
  if (data.skip) return "skipped";
  if (data.todo) return "todo";
  if (type === "test:pass") return "passed";
  return cancellations.includes(data.details.error.failureType) ? "cancelled" : "failed";
}

// Numbers the tests at the top, which may come from several files, and adds the totals at the end.
async function* withSummary(events, start = 0) {
  const counts = { tests: 0, suites: 0, passed: 0, failed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0 };
  let success = true;
  for await (const event of events) {
    if (event.type === "test:pass" || event.type === "test:fail") {
      const { data } = event;
      if (data.nesting === 0) {
        counts.topLevel++;
        data.testNumber = counts.topLevel;
      }
      counts[data.details.type === "suite" ? "suites" : "tests"]++;
      if (data.details.type !== "suite") counts[categoryOf(event)]++;
      success &&= event.type === "test:pass" || Boolean(data.todo);
    }
    yield event;
  }
  const duration_ms = Number((native.now() - start).toFixed(6));
  const { tests, suites, passed, failed, cancelled, skipped, todo } = counts;
  yield { type: "test:plan", data: { nesting: 0, count: counts.topLevel } };
  for (const [name, total] of Object.entries({ tests, suites, pass: passed, fail: failed, cancelled, skipped, todo, duration_ms })) {
    yield { type: "test:diagnostic", data: { nesting: 0, message: `${name} ${total}`, level: "info" } };
  }
  yield { type: "test:summary", data: { counts, duration_ms, success } };
}

module.exports = { eventsOfRoot, withSummary };
