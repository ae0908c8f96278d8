// host/modules/internal/errors.js: errors that carry Node's `code`.

const show = (value, options) => require("internal/inspect").inspect(value, options);

function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

function codedError(Type, code, message, options) {
  const error = new Type(message, options);
  error.code = code;
  return Object.defineProperty(error, "toString", { value: toString, writable: true, configurable: true });
}

function describeReceived(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return value.constructor?.name ? `an instance of ${value.constructor.name}` : show(value, { depth: -1 });
  const shortened = typeof value === "string" && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${show(shortened)})`;
}

const roleOf = (name) => (name.includes(".") ? "property" : "argument");

function invalidArgument(name, expected, value) {
  const message = `The "${name}" ${roleOf(name)} must be ${expected}. Received ${describeReceived(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

function invalidValue(name, problem, value) {
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", `The ${roleOf(name)} '${name}' ${problem}. Received ${show(value)}`);
}

function outOfRange(name, range, value) {
  return codedError(RangeError, "ERR_OUT_OF_RANGE", `The value of "${name}" is out of range. It must be ${range}. Received ${show(value)}`);
}

function missingArguments(...names) {
  const quoted = names.map((name) => `"${name}"`).join(" and ");
  return codedError(TypeError, "ERR_MISSING_ARGS", `The ${quoted} argument${names.length > 1 ? "s" : ""} must be specified`);
}

const invalidState = (problem, Type = TypeError) => codedError(Type, "ERR_INVALID_STATE", `Invalid state: ${problem}`);
const illegalConstructor = () => codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");

// `lack` is such as "network access".
function unsupported(name, lack) {
  return codedError(Error, "ERR_UNSUPPORTED", `${name} cannot be used, as Hunch has no ${lack}. docs/host.md lists what it has.`);
}

// Such as `spawn ls ENOENT`. `errno` is negative.
function systemError(errno, syscall) {
  const { code } = native.describeError(errno);
  return Object.assign(new Error(`${syscall} ${code}`), { errno, code, syscall });
}

// Such as `ENOENT: no such file or directory, open 'a.txt'`.
function fileError(errno, syscall, path, dest) {
  const { code, description } = native.describeError(errno);
  let message = `${code}: ${description}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  const error = Object.assign(new Error(message), { errno, code, syscall });
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

class AbortError extends Error {
  constructor(signal) {
    super("The operation was aborted", signal && { cause: signal.reason });
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

module.exports = {
  AbortError, codedError, fileError, illegalConstructor, invalidArgument, invalidState, invalidValue, missingArguments,
  outOfRange, systemError, unsupported,
};
