// host/modules/worker_threads.js: what the main thread sees. No other can be started.

const { defineLazily } = require("internal/properties");
const { standIns } = require("internal/unsupported");

const environmentData = new Map();

module.exports = {
  isMainThread: true,
  isInternalThread: false,
  parentPort: null,
  workerData: null,
  threadId: 0,
  resourceLimits: {},
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  getEnvironmentData: (key) => environmentData.get(key),
  setEnvironmentData: (key, value) => void environmentData.set(key, value),
  ...standIns("worker_threads", "worker threads", ["Worker", "moveMessagePortToContext", "postMessageToThread"]),
};
for (const name of ["BroadcastChannel", "MessageChannel", "MessagePort", "receiveMessageOnPort"]) {
  defineLazily(module.exports, { [name]: () => require("internal/web/messages")[name] });
}
defineLazily(module.exports, { markAsUncloneable: () => require("internal/web/structured_clone").markAsUncloneable });
