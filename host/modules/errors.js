// host/modules/errors.js: errors that carry Node's `code`.

function codedError(Type, code, message) {
  const error = new Type(message);
  error.code = code;
  return error;
}

function invalidArgument(name, expected, value) {
  let shown = require("internal/inspect").inspect(value, { depth: -1, maxStringLength: 25 });
  if (typeof value === "object" && value?.constructor?.name) shown = `an instance of ${value.constructor.name}`;
  else if (value !== null && value !== undefined) shown = `type ${typeof value} (${shown})`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${expected}. Received ${shown}`);
}

function requireType(name, type, value) {
  if (typeof value !== type) throw invalidArgument(name, `of type ${type}`, value);
  return value;
}

// What the web's interfaces throw.
class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: String(name), configurable: true, writable: true });
  }
  get code() {
    return { InvalidCharacterError: 5, NotSupportedError: 9, SyntaxError: 12, AbortError: 20, TimeoutError: 23, DataCloneError: 25 }[this.name] ?? 0;
  }
}

module.exports = { codedError, invalidArgument, requireType, DOMException };
