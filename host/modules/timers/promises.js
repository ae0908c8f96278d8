// host/modules/timers/promises.js: timers as promises. They go through `timers`, so that its mocks reach them too.

const { requireType, throwIfAborted, whenAborted } = require("internal/checks");
const timers = require("timers");

function checkOptions(options = {}) {
  const { signal, ref = true } = requireType("options", "object", options);
  requireType("options.ref", "boolean", ref);
  throwIfAborted(signal);
  return { signal, ref };
}

function waitFor(start, value, options) {
  return new Promise((resolve, reject) => {
    const { signal, ref } = checkOptions(options);
    const timer = start(() => {
      stopListening();
      resolve(value);
    });
    const stopListening = whenAborted(signal, (error) => {
      timer.close();
      reject(error);
    });
    if (!ref) timer.unref();
  });
}

const setTimeout = (delay, value, options) => waitFor((run) => timers.setTimeout(run, delay), value, options);
const setImmediate = (value, options) => waitFor((run) => timers.setImmediate(run), value, options);

async function* setInterval(delay, value, options) {
  const { signal, ref } = checkOptions(options);
  let dueCount = 0;
  let wake = null;
  const timer = timers.setInterval(() => {
    dueCount++;
    wake?.();
  }, delay);
  const stopListening = whenAborted(signal, () => wake?.());
  if (!ref) timer.unref();
  try {
    while (true) {
      if (dueCount === 0 && !signal?.aborted) await new Promise((resolve) => { wake = resolve; });
      for (; dueCount > 0; dueCount--) yield value;
      throwIfAborted(signal);
    }
  } finally {
    timer.close();
    stopListening();
  }
}

const scheduler = {
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
