// host/modules/internal/test/root.js: the test that stands for the whole process. It ends when nothing else is left to do.

const { inspect } = require("internal/inspect");
const { eventsOfRoot } = require("internal/test/events");
const settings = require("internal/test/options");
const { publish } = require("internal/test/reporting");
const { Test, runningTest } = require("internal/test/test");
const { nextTick } = require("internal/ticks");
const process = require("process");
const { setImmediate } = require("timers");

const root = new Test({ name: "<root>" });
root.runsOnlyMarked = settings.runsOnlyMarked;
root.onIdle = () => setImmediate(() => root.isIdle && root.runAfterHooks());

function noteStrayError(text) {
  process.exitCode = 1;
  if (root.isFinished) native.error("%s", text);
  else root.diagnostics.push(text);
}

// A rejection does not know its test, and is laid on the one that is running.
function blame(failureType, error) {
  const test = runningTest.getStore() ?? root.innermostRunning;
  if (test !== root && !test.isFinished) return test.interrupt(failureType, error);
  const origin = test === root ? "A resource" : `Test "${test.name}"`;
  noteStrayError(`Error: ${origin} generated asynchronous activity after the test ended. This activity created the error "${Error.isError(error) ? error : inspect(error)}".`);
}

function onNothingLeft() {
  const stuck = root.innermostRunning;
  if (stuck !== root) {
    stuck.interrupt("cancelledByParent", "Promise resolution is still pending but the event loop has already resolved");
    setImmediate(() => {}); // So that this is asked again.
  } else if (!root.isFinished) {
    root.runAfterHooks().then(() => {
      if (root.error) noteStrayError(`Error: a hook failed: ${inspect(root.error.cause)}`);
      root.finish();
    });
  }
}

process.on("uncaughtException", (error) => blame("uncaughtException", error));
process.on("unhandledRejection", (error) => blame("unhandledRejection", error));
process.on("beforeExit", onNothingLeft);
publish(eventsOfRoot(root)).catch((error) => nextTick(() => {
  native.error("hunch: cannot report the tests:", error);
  process.exit(1);
}));

module.exports = { root };
