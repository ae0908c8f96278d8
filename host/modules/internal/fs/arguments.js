// host/modules/internal/fs/arguments.js: checks the arguments of `fs`, with Node's error codes.
// Invariant: nothing is coerced. A wrong value throws, and so cannot turn into a length, mode or flag of 0.

const { isBytes, isObject, largestInt32, requireInteger, requireSignal, requireType } = require("internal/checks");
const { bytesOf, codecFor, findCodec, utf8 } = require("internal/encoding");
const { invalidArgument, invalidValue } = require("internal/errors");

const constants = {
  __proto__: null,
  F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1, COPYFILE_FICLONE: 2, COPYFILE_FICLONE_FORCE: 4,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_NOCTTY: 0o400, O_TRUNC: 0o1000, O_APPEND: 0o2000,
  O_NONBLOCK: 0o4000, O_DSYNC: 0o10000, O_DIRECT: 0o40000, O_DIRECTORY: 0o200000, O_NOFOLLOW: 0o400000,
  O_NOATIME: 0o1000000, O_SYNC: 0o4010000,
  S_IFMT: 0o170000, S_IFIFO: 0o10000, S_IFCHR: 0o20000, S_IFDIR: 0o40000, S_IFBLK: 0o60000, S_IFREG: 0o100000,
  S_IFLNK: 0o120000, S_IFSOCK: 0o140000,
  S_IRWXU: 0o700, S_IRUSR: 0o400, S_IWUSR: 0o200, S_IXUSR: 0o100, S_IRWXG: 0o70, S_IRGRP: 0o40, S_IWGRP: 0o20,
  S_IXGRP: 0o10, S_IRWXO: 0o7, S_IROTH: 0o4, S_IWOTH: 0o2, S_IXOTH: 0o1,
};
const currentPosition = -1;
const largestUint32 = 2 ** 32 - 1;

const toDescriptor = (descriptor) => requireInteger("fd", descriptor, 0, largestInt32);
const toOwner = (name, id) => requireInteger(name, id, -1, largestUint32);
const toSwitch = (name, value = false) => requireType(`options.${name}`, "boolean", value);
const textOf = (path) => (typeof path === "string" ? path : utf8.decode(path));
const isUtf8 = (encoding) => Boolean(encoding) && findCodec(encoding) === utf8;

// A string, or bytes, which need not be UTF-8.
function toPath(path, name = "path") {
  const isText = typeof path === "string";
  if (!isText && typeof path?.href === "string") return toPath(require("internal/url/files").fileURLToPath(path), name);
  if (!isText && !isBytes(path)) throw invalidArgument(name, "of type string or an instance of Buffer or URL", path);
  if (path.includes(isText ? "\0" : 0)) throw invalidValue(name, "must be a string, Uint8Array, or URL without null bytes", path);
  return path;
}

function toOpenFlags(flags) {
  if (typeof flags === "number") return requireInteger("flags", flags, -largestInt32 - 1, largestInt32);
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
  if (typeof mode !== "string") return requireInteger("mode", mode, 0, largestUint32);
  if (!/^[0-7]+$/.test(mode)) throw invalidValue("mode", "must be a 32-bit unsigned integer or an octal string", mode);
  return toMode(parseInt(mode, 8));
}

function toSeconds(time) {
  if (native.kindOf(time) === "Date") return time.getTime() / 1000;
  if (typeof time === "string" && time.trim() !== "" && !Number.isNaN(Number(time))) return Number(time);
  if (!Number.isFinite(time)) throw invalidArgument("time", "an instance of Date or a time in seconds", time);
  return time < 0 ? Date.now() / 1000 : time;
}

// For a function that also takes an encoding in place of its options.
function toOptions(options) {
  if (typeof options === "string") return toOptions({ encoding: options });
  if (options === undefined || options === null || typeof options === "function") return {};
  if (typeof options !== "object") throw invalidArgument("options", "one of type string or object", options);
  const { encoding, signal } = options;
  if (encoding && encoding !== "buffer" && !findCodec(encoding)) throw invalidValue("encoding", "is invalid encoding", encoding);
  requireSignal(signal);
  return options;
}

function viewToBytes(view) {
  if (!ArrayBuffer.isView(view)) throw invalidArgument("buffer", "an instance of Buffer, TypedArray, or DataView", view);
  return bytesOf(view);
}

function toData(data, encoding) {
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  if (typeof data !== "string") throw invalidArgument("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
  return codecFor(encoding).encode(data);
}

// The part of a buffer, and the place in the file, that `read` and `write` name by three arguments or by one object.
function toTransfer(buffer, offset, length, position) {
  if (isObject(offset)) return toTransfer(buffer, offset.offset, offset.length, offset.position);
  const whole = viewToBytes(buffer);
  const start = requireInteger("offset", offset ?? 0, 0, whole.length);
  const room = whole.length - start;
  const count = requireInteger("length", length ?? room, 0, room);
  return { bytes: whole.subarray(start, start + count), position };
}

function toReadPosition(position) {
  const number = typeof position === "bigint" ? Number(position) : position;
  return requireInteger("position", number ?? currentPosition, currentPosition);
}

// As in Node, whatever is not a position means the current one. Programs pass an encoding in its place.
function toWritePosition(position) {
  const number = typeof position === "bigint" ? Number(position) : position;
  return Number.isSafeInteger(number) && number >= 0 ? number : currentPosition;
}

module.exports = {
  constants, currentPosition, isUtf8, textOf, toData, toDescriptor, toMode, toOpenFlags, toOptions, toOwner, toPath,
  toReadPosition, toSeconds, toSwitch, toTransfer, toWritePosition, viewToBytes,
};
