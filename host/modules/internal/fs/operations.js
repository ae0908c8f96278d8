// host/modules/internal/fs/operations.js: the operations on one file, in the form that steps.js runs.
// Invariant: an operation checks all of its arguments before it changes a file.

const { requireArray, requireInteger, throwIfAborted } = require("internal/checks");
const { codecFor } = require("internal/encoding");
const {
  constants, currentPosition, isUtf8, toData, toDescriptor, toMode, toOpenFlags, toOptions, toOwner, toPath,
  toReadPosition, toSeconds, toSwitch, toTransfer, toWritePosition, viewToBytes,
} = require("internal/fs/arguments");
const { toStats } = require("internal/fs/entries");
const { attempt, call, codeOf, errorOf, hasFailed } = require("internal/fs/steps");

const isDirectoryError = -21;
const largestModeOfThreeBits = 7; // Of `access` and `copyFile`.

// What a native gave as UTF-8 text or else as bytes, in the encoding that was asked for.
function decode(result, encoding) {
  if (typeof result === "string") return result;
  return encoding && encoding !== "buffer" ? codecFor(encoding).decode(result) : require("buffer").Buffer.from(result.buffer);
}

const givesText = (encoding) => !encoding || isUtf8(encoding);

function* describe(name, path, options) {
  const request = attempt(name, toPath(path));
  const result = yield request;
  if (!hasFailed(result)) return toStats(result, options);
  const isMissing = codeOf(result) === "ENOENT" || codeOf(result) === "ENOTDIR";
  if (isMissing && options?.throwIfNoEntry === false) return undefined;
  throw errorOf(request, result);
}

function* findPath(name, path, options) {
  const { encoding } = toOptions(options);
  return decode(yield call(name, toPath(path), givesText(encoding)), encoding);
}

function* open(path, flags, mode) {
  return yield call("open", toPath(path), toOpenFlags(flags ?? "r"), toMode(mode ?? 0o666));
}

// `file` is a path, a descriptor or a FileHandle.
function* withDescriptor(file, flags, mode, use) {
  if (typeof file === "number" || typeof file?.fd === "number") return yield* use(toDescriptor(file.fd ?? file));
  const descriptor = yield* open(file, flags, mode);
  try {
    return yield* use(descriptor);
  } finally {
    yield call("close", descriptor);
  }
}

function* writeWholeFile(file, data, options, defaultFlag) {
  const { encoding, flag, mode, flush, signal } = toOptions(options);
  const bytes = toData(data, encoding);
  const flushes = toSwitch("flush", flush ?? false);
  throwIfAborted(signal);
  yield* withDescriptor(file, flag || defaultFlag, mode, function* (descriptor) {
    yield call("write", descriptor, bytes, currentPosition);
    if (flushes) yield call("fsync", descriptor);
  });
}

function* transferEach(name, descriptor, buffers, start) {
  const parts = requireArray("buffers", buffers).map(viewToBytes);
  let total = 0;
  for (const bytes of parts) {
    const count = yield call(name, toDescriptor(descriptor), bytes, start === currentPosition ? start : start + total);
    total += count;
    if (count < bytes.length) break;
  }
  return total;
}

const operations = {
  open,
  stat: (path, options) => describe("stat", path, options),
  lstat: (path, options) => describe("lstat", path, options),
  readlink: (path, options) => findPath("readlink", path, options),
  realpath: (path, options) => findPath("realpath", path === "" ? "." : path, options),
  mkdtemp: (prefix, options) => findPath("mkdtemp", prefix, options),
  writeFile: (file, data, options) => writeWholeFile(file, data, options, "w"),
  appendFile: (file, data, options) => writeWholeFile(file, data, options, "a"),
  readv: (descriptor, buffers, position) => transferEach("read", descriptor, buffers, toWritePosition(position)),
  writev: (descriptor, buffers, position) => transferEach("write", descriptor, buffers, toWritePosition(position)),

  *fstat(descriptor, options) { return toStats(yield call("fstat", toDescriptor(descriptor)), options); },

  *statfs(path, options) {
    const numbers = yield call("statfs", toPath(path));
    const [type, bsize, blocks, bfree, bavail, files, ffree] = options?.bigint ? numbers.map(BigInt) : numbers;
    return { type, bsize, blocks, bfree, bavail, files, ffree };
  },

  *readFile(file, options) {
    const { encoding, flag, signal } = toOptions(options);
    throwIfAborted(signal);
    const contents = yield* withDescriptor(file, flag || "r", undefined, function* (descriptor) {
      return yield call("readToEnd", descriptor, isUtf8(encoding));
    });
    throwIfAborted(signal);
    return decode(contents, encoding);
  },

  *read(descriptor, buffer, ...place) {
    const { bytes, position } = toTransfer(buffer, ...place);
    return yield call("read", toDescriptor(descriptor), bytes, toReadPosition(position));
  },

  // (descriptor, text, position, encoding) or (descriptor, buffer, offset, length, position)
  *write(descriptor, data, ...place) {
    const { bytes, position } = typeof data === "string" ? { bytes: toData(data, place[1]), position: place[0] } : toTransfer(data, ...place);
    return yield call("write", toDescriptor(descriptor), bytes, toWritePosition(position));
  },

  *truncate(path, length = 0) {
    requireInteger("len", length, 0);
    yield* withDescriptor(toPath(path), "r+", undefined, (descriptor) => operations.ftruncate(descriptor, length));
  },

  *copyFile(from, to, mode) {
    const request = call("copyfile", toPath(from, "src"), toPath(to, "dest"), requireInteger("mode", mode ?? 0, 0, largestModeOfThreeBits));
    // libuv would find that out only after emptying the target, which it then removes.
    const source = yield attempt("stat", request.values[0]);
    if (!hasFailed(source) && toStats(source).isDirectory()) throw errorOf(request, isDirectoryError);
    yield request;
  },

  *access(path, mode) { yield call("access", toPath(path), requireInteger("mode", mode ?? constants.F_OK, 0, largestModeOfThreeBits)); },
  *close(descriptor) { yield call("close", toDescriptor(descriptor)); },
  *fsync(descriptor) { yield call("fsync", toDescriptor(descriptor)); },
  *fdatasync(descriptor) { yield call("fdatasync", toDescriptor(descriptor)); },
  *ftruncate(descriptor, length = 0) { yield call("ftruncate", toDescriptor(descriptor), requireInteger("len", length, 0)); },
  *chmod(path, mode) { yield call("chmod", toPath(path), toMode(mode)); },
  *fchmod(descriptor, mode) { yield call("fchmod", toDescriptor(descriptor), toMode(mode)); },
  *chown(path, uid, gid) { yield call("chown", toPath(path), toOwner("uid", uid), toOwner("gid", gid)); },
  *lchown(path, uid, gid) { yield call("lchown", toPath(path), toOwner("uid", uid), toOwner("gid", gid)); },
  *fchown(descriptor, uid, gid) { yield call("fchown", toDescriptor(descriptor), toOwner("uid", uid), toOwner("gid", gid)); },
  *utimes(path, accessed, modified) { yield call("utime", toPath(path), toSeconds(accessed), toSeconds(modified)); },
  *lutimes(path, accessed, modified) { yield call("lutime", toPath(path), toSeconds(accessed), toSeconds(modified)); },
  *futimes(descriptor, accessed, modified) { yield call("futime", toDescriptor(descriptor), toSeconds(accessed), toSeconds(modified)); },
  *link(from, to) { yield call("link", toPath(from, "existingPath"), toPath(to, "newPath")); },
  *symlink(target, path) { yield call("symlink", toPath(target, "target"), toPath(path)); },
  *rename(from, to) { yield call("rename", toPath(from, "oldPath"), toPath(to, "newPath")); },
  *unlink(path) { yield call("unlink", toPath(path)); },
};

function* exists(path) {
  let checked;
  try {
    checked = toPath(path);
  } catch {
    return false;
  }
  return !hasFailed(yield attempt("access", checked, constants.F_OK));
}

module.exports = { decode, exists, givesText, operations };
