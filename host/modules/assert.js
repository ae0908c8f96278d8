// host/modules/assert.js: Node's assertions.

const { requireType } = require("internal/errors");

const show = (value) => require("internal/inspect").inspect(value, { depth: 10, sorted: true });
const isDeepEqual = (actual, expected, isStrict) => require("internal/deep_equal").isDeepEqual(actual, expected, isStrict);

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message ?? `${show(actual)} ${operator} ${show(expected)}`);
    Object.assign(this, { generatedMessage: message === undefined, code: "ERR_ASSERTION", actual, expected, operator });
  }
}
Object.defineProperty(AssertionError.prototype, "name", { value: "AssertionError", writable: true, configurable: true });

function raise(message, explanation, actual, expected, operator) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ message: message ?? explanation, actual, expected, operator });
  error.generatedMessage = message === undefined;
  throw error;
}

function comparison(operator, holds, explain = () => undefined) {
  return (actual, expected, message) => {
    if (!holds(actual, expected)) raise(message, explain(show(actual), show(expected)), actual, expected, operator);
  };
}

const looselyEqual = (left, right) => left == right || Object.is(left, right);
const bothSides = (relation) => (actual, expected) => `Expected values to be ${relation}:\n\nactual: ${actual}\nexpected: ${expected}\n`;
const oneSide = (relation) => (actual) => `Expected "actual" ${relation}: ${actual}`;

// `expected` is a class, a pattern, a function that approves, or an object of properties.
function matchesError(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !Error.isPrototypeOf(expected) && expected.call({}, error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  return Object(error) === error && keys.every((key) => key in error &&
    (expected[key] instanceof RegExp && typeof error[key] === "string" ? expected[key].test(error[key]) : isDeepEqual(error[key], expected[key], true)));
}

// `thrown` holds the error, or is empty if there was none.
function expectError(operator, thrown, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (thrown.length === 0) {
    const explanation = `Missing expected ${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}`;
    raise(typeof message === "string" ? `${explanation}: ${message}` : message, `${explanation}.`, undefined, expected, operator);
  }
  if (expected === undefined || matchesError(thrown[0], expected)) return;
  raise(message, `The error does not match ${show(expected)}. Received:\n\n${show(thrown[0])}`, thrown[0], expected, operator);
}

function expectNoError(operator, thrown, expected, message) {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  if (thrown.length === 0) return;
  if (expected !== undefined && !matchesError(thrown[0], expected)) throw thrown[0];
  const what = operator === "doesNotThrow" ? "exception" : "rejection";
  raise(undefined, `Got unwanted ${what}${message ? `: ${message}` : "."}\nActual message: "${thrown[0]?.message}"`, thrown[0], expected, operator);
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

const rejectionOf = (source) => (typeof source === "function" ? source() : source).then(() => [], (error) => [error]);

function makeOk() {
  return function ok(value, message) {
    if (!value) raise(message, "The expression evaluated to a falsy value", value, true, "==");
  };
}

const assert = Object.assign(makeOk(), {
  AssertionError,
  ok: makeOk(),
  fail: (message) => raise(message, "Failed", undefined, undefined, "fail"),
  equal: comparison("==", looselyEqual),
  notEqual: comparison("!=", (left, right) => !looselyEqual(left, right)),
  strictEqual: comparison("strictEqual", Object.is, (actual, expected) => `Expected values to be strictly equal:\n\n${actual} !== ${expected}\n`),
  notStrictEqual: comparison("notStrictEqual", (left, right) => !Object.is(left, right), oneSide("to be strictly unequal to")),
  deepEqual: comparison("deepEqual", (left, right) => isDeepEqual(left, right, false), bothSides("loosely deep-equal")),
  notDeepEqual: comparison("notDeepEqual", (left, right) => !isDeepEqual(left, right, false), oneSide("not to be loosely deep-equal to")),
  deepStrictEqual: comparison("deepStrictEqual", (left, right) => isDeepEqual(left, right, true), bothSides("strictly deep-equal")),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (left, right) => !isDeepEqual(left, right, true), oneSide("not to be strictly deep-equal to")),
  match: comparison("match", (text, pattern) => typeof text === "string" && pattern.test(text),
    (text, pattern) => `The input did not match the regular expression ${pattern}. Input:\n\n${text}\n`),
  doesNotMatch: comparison("doesNotMatch", (text, pattern) => typeof text === "string" && !pattern.test(text),
    (text, pattern) => `The input was expected to not match the regular expression ${pattern}. Input:\n\n${text}\n`),
  throws: (action, expected, message) => expectError("throws", thrownBy(action), expected, message),
  doesNotThrow: (action, expected, message) => expectNoError("doesNotThrow", thrownBy(action), expected, message),
  rejects: async (source, expected, message) => expectError("rejects", await rejectionOf(source), expected, message),
  doesNotReject: async (source, expected, message) => expectNoError("doesNotReject", await rejectionOf(source), expected, message),
  ifError(value) {
    if (value != null) raise(undefined, `ifError got unwanted exception: ${value.message ?? show(value)}`, value, null, "ifError");
  },
});

assert.strict = Object.assign(makeOk(), assert, {
  equal: assert.strictEqual, notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual, notDeepEqual: assert.notDeepStrictEqual,
});
assert.strict.strict = assert.strict;

module.exports = assert;
