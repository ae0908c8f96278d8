// host/modules/internal/fs/steps.js: each operation of `fs` is written once, as a generator that yields its system calls.
// These drivers run one at once, or with its calls on other threads.

const { fileError } = require("internal/errors");
const { textOf } = require("internal/fs/arguments");
const { nextTick } = require("internal/ticks");

const takeTwoPaths = ["copyfile", "link", "rename", "symlink"];

// Yielding it gives the result, or throws.
const call = (name, ...values) => ({ name, values, mayFail: false });
// Yielding it gives the result, or a negative number, which costs less than an error does.
const attempt = (name, ...values) => ({ name, values, mayFail: true });
const hasFailed = (result) => typeof result === "number" && result < 0;
const codeOf = (result) => (hasFailed(result) ? native.describeError(result).code : undefined);

function errorOf({ name, values }, errno) {
  if (name === "readToEnd") return fileError(errno, "read");
  const path = typeof values[0] === "number" ? undefined : textOf(values[0]);
  return fileError(errno, name, name === "mkdtemp" ? `${path}XXXXXX` : path, takeTwoPaths.includes(name) ? textOf(values[1]) : undefined);
}

function resume(operation, request, result) {
  return hasFailed(result) && !request.mayFail ? operation.throw(errorOf(request, result)) : operation.next(result);
}

function runNow(operation) {
  let step = operation.next();
  while (!step.done) {
    const request = step.value;
    step = resume(operation, request, native.files[request.name](undefined, ...request.values));
  }
  return step.value;
}

// What the operation throws before its first call, which is a wrong argument, is thrown from here.
function runLater(operation, onSuccess, onFailure) {
  function send(request) {
    native.files[request.name]((result) => receive(request, result), ...request.values);
  }

  function receive(request, result) {
    let step;
    try {
      step = resume(operation, request, result);
    } catch (error) {
      return onFailure(error);
    }
    if (step.done) onSuccess(step.value);
    else send(step.value);
  }

  let first;
  try {
    first = operation.next();
  } catch (error) {
    if (error?.name !== "AbortError") throw error;
    return nextTick(onFailure, error);
  }
  if (first.done) nextTick(onSuccess, first.value);
  else send(first.value);
}

const runForPromise = (operation) => new Promise((resolve, reject) => runLater(operation, resolve, reject));

module.exports = { attempt, call, codeOf, errorOf, hasFailed, runForPromise, runLater, runNow };
