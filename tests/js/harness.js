// Loaded before each test in this folder. A failed assertion throws, which ends the run with status 1.

function describeValue(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return value + "n";
  if (Object.is(value, -0)) return "-0";
  if (Array.isArray(value)) return "[" + value.map(describeValue).join(", ") + "]";
  return typeof value === "object" && value !== null ? Object.prototype.toString.call(value) : String(value);
}

function failAssertion(problem, note) {
  throw new Error(note === undefined ? problem : note + ": " + problem);
}

// Arrays are compared element by element, and everything else with Object.is.
function isSameResult(actual, expected) {
  if (Object.is(actual, expected)) return true;
  if (!Array.isArray(actual) || !Array.isArray(expected) || actual.length !== expected.length) return false;
  for (var i = 0; i < actual.length; i++) {
    if (!isSameResult(actual[i], expected[i])) return false;
  }
  return true;
}

function assertEqual(actual, expected, note) {
  if (isSameResult(actual, expected)) return;
  failAssertion("expected " + describeValue(expected) + ", got " + describeValue(actual), note);
}

function assertTrue(condition, note) {
  assertEqual(condition, true, note);
}

// Returns the error, so that a test can look at its message.
function assertThrows(type, action, note) {
  try {
    action();
  } catch (error) {
    if (error instanceof type) return error;
    failAssertion("expected a " + type.name + ", got " + String(error), note);
  }
  failAssertion("expected a " + type.name + ", but nothing was thrown", note);
}
