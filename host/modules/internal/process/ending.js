// host/modules/internal/process/ending.js: how a program ends, and what may save it from an uncaught error.

function asError(reason) {
  if (typeof reason === "object" && reason !== null && Object.hasOwn(reason, "stack")) return reason;
  const shown = typeof reason === "string" ? reason : require("internal/inspect").inspect(reason);
  const message = `A promise was rejected with the reason "${shown}", and nothing handled that.`;
  return require("internal/errors").codedError(Error, "ERR_UNHANDLED_REJECTION", message);
}

function installEnding(process) {
  let captureCallback = null;
  let monitoredRejection = null; // It is thrown next, and so is offered again.

  // Returns the exit status.
  function finish() {
    if (!process._exiting) {
      process._exiting = true;
      process.emit("exit", process.exitCode ?? 0);
    }
    return finalStatus(process.exitCode ?? 0);
  }

  const finalStatus = (status) => native.hooks.statusAfterLosses?.(status) ?? status;

  // Returns whether it was handled.
  function offer(error, origin) {
    process.emit("uncaughtExceptionMonitor", error, origin);
    if (native.hooks.offerToDomain?.(error)) return true;
    if (captureCallback === null) return process.emit("uncaughtException", error, origin);
    captureCallback(error);
    return true;
  }

  function setUncaughtExceptionCaptureCallback(callback) {
    if (callback !== null) require("internal/checks").requireType("fn", "function", callback);
    if (callback !== null && captureCallback !== null) {
      throw require("internal/errors").codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", "A capture callback is already active");
    }
    captureCallback = callback;
  }

  Object.assign(process, {
    _exiting: false,
    setUncaughtExceptionCaptureCallback,
    hasUncaughtExceptionCaptureCallback: () => captureCallback !== null,
    reallyExit: (status) => native.exit(finalStatus(status ?? 0)),
    exit(code) {
      if (code !== undefined) process.exitCode = code;
      process.reallyExit(finish());
    },
  });

  Object.assign(native.hooks, {
    beforeExit: () => process.emit("beforeExit", process.exitCode ?? 0),

    uncaughtException(error) {
      const wasOffered = monitoredRejection !== null && Object.is(monitoredRejection.reason, error);
      monitoredRejection = null;
      return !wasOffered && offer(error, "uncaughtException");
    },

    unhandledRejection(reason, promise) {
      if (process.emit("unhandledRejection", reason, promise)) return true;
      if (offer(asError(reason), "unhandledRejection")) return true;
      monitoredRejection = { reason };
      return false;
    },

    finish(failure) {
      if (failure !== 0) process.exitCode = failure;
      return finish();
    },
  });
}

module.exports = { installEnding };
