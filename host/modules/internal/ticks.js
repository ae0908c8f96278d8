// host/modules/internal/ticks.js: the queue of `process.nextTick`.

const { requireType } = require("internal/checks");
const { currentContext, enterContext } = require("internal/context");
const { Queue } = require("internal/queue");

const ticks = new Queue();

function nextTick(callback, ...values) {
  requireType("callback", "function", callback);
  ticks.push({ callback, values, context: currentContext() });
}

// Returns whether there were any. If one throws, the next call goes on after it.
native.hooks.runTicks = () => {
  if (ticks.length === 0) return false;
  while (ticks.length > 0) {
    const { callback, values, context } = ticks.shift();
    enterContext(context);
    Reflect.apply(callback, undefined, values);
  }
  enterContext(undefined);
  return true;
};

module.exports = { nextTick };
