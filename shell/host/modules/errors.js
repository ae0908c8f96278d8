// shell/host/modules/errors.js: errors that carry Node's `code`.

function codedError(Type, code, message) {
  const error = new Type(message);
  error.code = code;
  return error;
}

function invalidArgument(name, expected, value) {
  const shown = require("internal/inspect").inspect(value, { depth: -1, maxStringLength: 25 });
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
}

module.exports = { codedError, invalidArgument, requireType, DOMException };
