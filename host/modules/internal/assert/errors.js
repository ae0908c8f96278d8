// host/modules/internal/assert/errors.js: AssertionError, and the checks of what a function throws.

const { isObject, requireType } = require("internal/checks");
const { codedError, invalidArgument, invalidValue } = require("internal/errors");
const { defineHidden, inspectSymbol } = require("internal/properties");

const show = (value, options) => require("internal/inspect").inspect(value, options);
const messageFor = (details) => require("internal/assert/messages").messageFor(details);
const isDeepEqual = (actual, expected) => require("internal/assert/deep_equal").isDeepEqual(actual, expected, true);
const isError = (value) => Error.isError(value) || value instanceof Error;
const isRegExp = (value) => native.kindOf(value) === "RegExp";

class AssertionError extends Error {
  constructor(options) {
    const { message, actual, expected, operator, diff = "simple" } = requireType("options", "object", options);
    super(messageFor(options));
    Object.assign(this, { generatedMessage: !message, code: "ERR_ASSERTION", actual, expected, operator, diff });
    // The stack is made now, so that it begins with the code.
    defineHidden(this, "name", "AssertionError [ERR_ASSERTION]");
    if (options.stackStartFn) Error.captureStackTrace(this, options.stackStartFn);
    void this.stack;
    this.name = "AssertionError";
  }

  toString() { return `${this.name} [${this.code}]: ${this.message}`; }

  // The message has shown both values already.
  [inspectSymbol](depth, options, inspect) { return inspect(this, { ...options, customInspect: false, depth: 0 }); }
}

// `explanation` is the message to use if the program gave none.
function raise(message, explanation, details) {
  if (isError(message)) throw message;
  const error = new AssertionError({ ...details, message: message ?? explanation });
  error.generatedMessage = message === undefined || message === null;
  throw error;
}

class Comparison {}

// Says why `error` is not like the object `expected`, or gives null.
function compareProperties(error, expected) {
  if (!isObject(error)) return messageFor({ actual: error, expected, operator: "deepStrictEqual" });
  const keys = [...Object.keys(expected), ...(isError(expected) ? ["name", "message"] : [])];
  if (keys.length === 0) throw invalidValue("error", "may not be an empty object", expected);
  const matchesPattern = (key) => isRegExp(expected[key]) && typeof error[key] === "string" && expected[key].test(error[key]);
  if (keys.every((key) => matchesPattern(key) || (key in error && isDeepEqual(error[key], expected[key])))) return null;
  const [seen, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in error) seen[key] = error[key];
    wanted[key] = matchesPattern(key) ? error[key] : expected[key];
  }
  return messageFor({ actual: seen, expected: wanted, operator: "deepStrictEqual" });
}

// `expected` is a class, a pattern, a function that approves, or an object of properties. Null if the error is such.
function describeMismatch(error, expected) {
  if (isRegExp(expected)) {
    return expected.test(String(error)) ? null : `The input did not match the regular expression ${expected}. Input:\n\n${show(String(error))}\n`;
  }
  if (typeof expected !== "function") return compareProperties(error, expected);
  if (expected.prototype !== undefined && error instanceof expected) return null;
  if (expected === Error || Error.isPrototypeOf(expected)) {
    const received = isError(error) ? `"${error.constructor?.name}"\n\nError message:\n\n${error.message}` : `"${show(error, { depth: -1 })}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${received}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return null;
  const name = expected.name ? `"${expected.name}" ` : "";
  return `The ${name}validation function is expected to return "true". Received ${show(verdict)}${isError(error) ? `\n\nCaught error:\n\n${error}` : ""}`;
}

// `thrown` holds the error, or is empty if there was none.
function expectError(operator, thrown, expected, message) {
  if (typeof expected === "string") {
    if (message !== undefined) throw invalidArgument("error", "of type function or an instance of Error, RegExp, or Object", expected);
    if (thrown.length > 0 && (thrown[0]?.message ?? thrown[0]) === expected) {
      throw codedError(TypeError, "ERR_AMBIGUOUS_ARGUMENT", `The "error/message" argument is ambiguous. The error message "${expected}" is identical to the message.`);
    }
    return expectError(operator, thrown, undefined, expected);
  }
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgument("error", "of type function or an instance of Error, RegExp, or Object", expected);
  }
  if (thrown.length === 0) {
    const lack = `Missing expected ${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}`;
    raise(isError(message) ? message : `${lack}${message ? `: ${message}` : "."}`, undefined, { actual: undefined, expected, operator });
  }
  const mismatch = expected ? describeMismatch(thrown[0], expected) : null;
  if (mismatch !== null) raise(message, mismatch, { actual: thrown[0], expected, operator });
}

function expectNoError(operator, thrown, expected, message) {
  if (typeof expected === "string") return expectNoError(operator, thrown, undefined, expected);
  if (thrown.length === 0) return;
  if (expected && describeMismatch(thrown[0], expected) !== null) throw thrown[0];
  const what = operator === "doesNotThrow" ? "exception" : "rejection";
  raise(`Got unwanted ${what}${message ? `: ${message}` : "."}\nActual message: "${thrown[0]?.message}"`, undefined, { actual: thrown[0], expected, operator });
}

function thrownBy(action) {
  requireType("fn", "function", action);
  try {
    action();
    return [];
  } catch (error) {
    return [error];
  }
}

async function rejectionOf(source) {
  const promise = typeof source === "function" ? source() : source;
  if (typeof promise?.then !== "function") {
    if (typeof source !== "function") throw invalidArgument("promiseFn", "of type function or an instance of Promise", source);
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", `Expected instance of Promise to be returned from the "promiseFn" function but got ${show(promise)}.`);
  }
  try {
    await promise;
    return [];
  } catch (error) {
    return [error];
  }
}

const errorChecks = {
  throws: (action, expected, message) => expectError("throws", thrownBy(action), expected, message),
  doesNotThrow: (action, expected, message) => expectNoError("doesNotThrow", thrownBy(action), expected, message),
  rejects: async (source, expected, message) => expectError("rejects", await rejectionOf(source), expected, message),
  doesNotReject: async (source, expected, message) => expectNoError("doesNotReject", await rejectionOf(source), expected, message),
};

module.exports = { AssertionError, errorChecks, raise };
