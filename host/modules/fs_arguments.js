// host/modules/fs_arguments.js: checks the arguments of `fs`, with Node's error codes.
// Invariant: nothing is coerced. A wrong value throws, and so cannot turn into a length, mode or flag of 0.

const { codedError, invalidArgument, requireType } = require("internal/errors");

const constants = {
  F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000, O_SYNC: 0o4010000,
  S_IFMT: 0o170000, S_IFIFO: 0o10000, S_IFCHR: 0o20000, S_IFDIR: 0o40000, S_IFBLK: 0o60000, S_IFREG: 0o100000,
  S_IFLNK: 0o120000, S_IFSOCK: 0o140000,
};
const largestInt32 = 2 ** 31 - 1;
const currentPosition = -1;

function invalidValue(name, problem, value) {
  const shown = require("internal/inspect").inspect(value);
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", `The argument '${name}' ${problem}. Received ${shown}`);
}

function toInteger(name, value, lowest, highest = Number.MAX_SAFE_INTEGER) {
  requireType(name, "number", value);
  if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
  throw codedError(RangeError, "ERR_OUT_OF_RANGE",
    `The value of "${name}" is out of range. It must be an integer from ${lowest} to ${highest}. Received ${value}`);
}

const toDescriptor = (descriptor) => toInteger("fd", descriptor, 0, largestInt32) | 0;
const toSwitch = (name, value = false) => requireType(`options.${name}`, "boolean", value);

// A string, or bytes, which need not be UTF-8.
function toPath(path) {
  if (typeof path?.href === "string") return toPath(require("url").fileURLToPath(path));
  const isText = typeof path === "string";
  if (!isText && !(path instanceof Uint8Array)) throw invalidArgument("path", "of type string or an instance of Buffer or URL", path);
  if (path.includes(isText ? "\0" : 0)) throw invalidValue("path", "must not contain null bytes", path);
  return path;
}

function toOpenFlags(flags) {
  if (typeof flags === "number") return toInteger("flags", flags, -largestInt32 - 1, largestInt32);
  if (typeof flags !== "string" || !/^([rwa]|[wa]x|x[wa]|[ra]s|s[ra])\+?$/.test(flags)) throw invalidValue("flags", "is invalid", flags);
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_SYNC } = constants;
  let bits = flags.includes("r") ? O_RDONLY : O_WRONLY;
  if (flags.includes("+")) bits = O_RDWR;
  if (flags.includes("w")) bits |= O_CREAT | O_TRUNC;
  if (flags.includes("a")) bits |= O_CREAT | O_APPEND;
  if (flags.includes("x")) bits |= O_EXCL;
  if (flags.includes("s")) bits |= O_SYNC;
  return bits;
}

function toMode(mode) {
  if (typeof mode !== "string") return toInteger("mode", mode, 0, 2 ** 32 - 1);
  if (!/^[0-7]+$/.test(mode)) throw invalidValue("mode", "must be an unsigned integer or an octal string", mode);
  return toMode(parseInt(mode, 8));
}

const isUtf8 = (encoding) => /^utf-?8$/i.test(encoding);

// For a function that also takes an encoding in place of its options.
function toOptions(options) {
  if (typeof options === "string") return toOptions({ encoding: options });
  if (options === undefined || options === null || typeof options === "function") return {};
  if (typeof options !== "object") throw invalidArgument("options", "of type string or object", options);
  const { encoding } = options;
  const isKnown = !encoding || encoding === "buffer" || isUtf8(encoding) || Buffer.isEncoding(encoding);
  if (!isKnown) throw invalidValue("encoding", "is not an encoding", encoding);
  return options;
}

function viewToBytes(view) {
  if (!ArrayBuffer.isView(view)) throw invalidArgument("buffer", "an instance of Buffer, TypedArray, or DataView", view);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function toBytes(data, encoding) {
  if (ArrayBuffer.isView(data)) return viewToBytes(data);
  if (typeof data !== "string") throw invalidArgument("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
  return !encoding || isUtf8(encoding) ? native.encodeUtf8(data) : Buffer.from(data, encoding);
}

// The part of a buffer, and the place in the file, that `read` and `write` name by three arguments or by one object.
function toTransfer(buffer, offset, length, position) {
  if (typeof offset === "object" && offset !== null) return toTransfer(buffer, offset.offset, offset.length, offset.position);
  const whole = viewToBytes(buffer);
  const start = toInteger("offset", offset ?? 0, 0, whole.length);
  const room = whole.length - start;
  const count = toInteger("length", length ?? room, 0, room);
  return { bytes: whole.subarray(start, start + count), position };
}

function toReadPosition(position) {
  const number = typeof position === "bigint" ? Number(position) : position;
  return toInteger("position", number ?? currentPosition, currentPosition);
}

// As in Node, whatever is not a position means the current one. Programs pass an encoding in its place.
function toWritePosition(position) {
  const number = typeof position === "bigint" ? Number(position) : position;
  return Number.isSafeInteger(number) && number >= 0 ? number : currentPosition;
}

module.exports = {
  constants, currentPosition, isUtf8, toBytes, toDescriptor, toInteger, toMode, toOpenFlags, toOptions, toPath,
  toReadPosition, toSwitch, toTransfer, toWritePosition,
};
