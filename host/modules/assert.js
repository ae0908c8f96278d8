// host/modules/assert.js: Node's assertions.

const { AssertionError, errorChecks, raise } = require("internal/assert/errors");
const { invalidArgument, missingArguments } = require("internal/errors");

const show = (value) => require("internal/inspect").inspect(value);
const deep = () => require("internal/assert/deep_equal");

// After its values, an assertion takes a message, a format with its own values, or a function that makes the message.
function toMessage([message, ...values], actual, expected) {
  if (typeof message === "function") return message(actual, expected);
  return typeof message === "string" && values.length > 0 ? require("util").format(message, ...values) : message;
}

function comparison(name, holds, operator = name) {
  function check(actual, expected, ...message) {
    if (arguments.length < 2) throw missingArguments("actual", "expected");
    if (!holds(actual, expected)) raise(toMessage(message, actual, expected), undefined, { actual, expected, operator });
  }
  return Object.defineProperty(check, "name", { value: name });
}

function matching(operator, mustMatch) {
  return (text, pattern, ...message) => {
    if (native.kindOf(pattern) !== "RegExp") throw invalidArgument("regexp", "an instance of RegExp", pattern);
    if (typeof text === "string" && (pattern.exec(text) !== null) === mustMatch) return;
    const explanation = typeof text === "string"
      ? `The input ${mustMatch ? "did not match" : "was expected to not match"} the regular expression ${pattern}. Input:\n\n${show(text)}\n`
      : `The "string" argument must be of type string. Received type ${typeof text} (${show(text)})`;
    raise(toMessage(message, text, pattern), explanation, { actual: text, expected: pattern, operator });
  };
}

function explainFalsy(count, message) {
  if (count === 0) return "No value argument passed to `assert.ok()`";
  const source = message === undefined || message === null ? require("internal/assert/messages").sourceOfCaller() : null;
  return source === null ? undefined : `The expression evaluated to a falsy value:\n\n  ${source}\n`;
}

function makeOk() {
  return function ok(value, ...message) {
    if (!value) raise(toMessage(message, value, true), explainFalsy(arguments.length, message[0]), { actual: value, expected: true, operator: "==" });
  };
}

function ifError(value) {
  if (value === null || value === undefined) return;
  const shown = typeof value.message === "string" ? value.message || value.constructor?.name : show(value);
  raise(`ifError got unwanted exception: ${shown}`, undefined, { actual: value, expected: null, operator: "ifError" });
}

const looselyEqual = (left, right) => left == right || Object.is(left, right);

const assert = makeOk();
Object.assign(assert, errorChecks, {
  AssertionError,
  ifError,
  ok: assert,
  fail: (message) => raise(message, "Failed", { operator: "fail" }),
  equal: comparison("equal", looselyEqual, "=="),
  notEqual: comparison("notEqual", (left, right) => !looselyEqual(left, right), "!="),
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", (left, right) => !Object.is(left, right)),
  deepEqual: comparison("deepEqual", (left, right) => deep().isDeepEqual(left, right, false)),
  notDeepEqual: comparison("notDeepEqual", (left, right) => !deep().isDeepEqual(left, right, false)),
  deepStrictEqual: comparison("deepStrictEqual", (left, right) => deep().isDeepEqual(left, right, true)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (left, right) => !deep().isDeepEqual(left, right, true)),
  partialDeepStrictEqual: comparison("partialDeepStrictEqual", (left, right) => deep().includesDeeply(left, right)),
  match: matching("match", true),
  doesNotMatch: matching("doesNotMatch", false),
});

assert.strict = Object.assign(makeOk(), assert, {
  equal: assert.strictEqual, notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual, notDeepEqual: assert.notDeepStrictEqual,
});
assert.strict.strict = assert.strict;

module.exports = assert;
