// host/modules/fs.js: the synchronous half of Node's `fs`.
// Invariant: a function checks all of its arguments before it changes a file.

const { codedError, invalidArgument } = require("internal/errors");
const {
  constants, currentPosition, isUtf8, toBytes, toDescriptor, toInteger, toMode, toOpenFlags, toOptions, toPath,
  toReadPosition, toSwitch, toTransfer, toWritePosition,
} = require("internal/fs_arguments");

const largestModeOfThreeBits = 7; // Of `access` and `copyFile`.

class Entry {
  #type;
  constructor(mode) { this.#type = mode & constants.S_IFMT; }
  isFile() { return this.#type === constants.S_IFREG; }
  isDirectory() { return this.#type === constants.S_IFDIR; }
  isSymbolicLink() { return this.#type === constants.S_IFLNK; }
  isFIFO() { return this.#type === constants.S_IFIFO; }
  isSocket() { return this.#type === constants.S_IFSOCK; }
  isBlockDevice() { return this.#type === constants.S_IFBLK; }
  isCharacterDevice() { return this.#type === constants.S_IFCHR; }
}

class Stats extends Entry {
  constructor(fields) { Object.assign(super(fields.mode), fields); }
  get atime() { return new Date(Math.round(this.atimeMs)); }
  get mtime() { return new Date(Math.round(this.mtimeMs)); }
  get ctime() { return new Date(Math.round(this.ctimeMs)); }
}

class Dirent extends Entry {
  constructor(name, parentPath, mode) { Object.assign(super(mode), { name, parentPath }); }
}

const textOf = (path) => (typeof path === "string" ? path : native.decodeUtf8(path, false));
const isSameFile = (first, second) => first.dev === second?.dev && first.ino === second?.ino;

function stat(path, followsLinks, options) {
  try {
    return new Stats(native.stat(toPath(path), followsLinks));
  } catch (error) {
    if (options?.throwIfNoEntry !== false || (error.code !== "ENOENT" && error.code !== "ENOTDIR")) throw error;
  }
}

// Undefined if there is no directory there that can be reached.
function statDirectory(path) {
  const status = existsSync(path) ? stat(path, true, { throwIfNoEntry: false }) : undefined;
  return status?.isDirectory() ? status : undefined;
}

const openSync = (path, flags, mode) => native.open(toPath(path), toOpenFlags(flags ?? "r"), toMode(mode ?? 0o666));

function withDescriptor(file, flags, mode, use) {
  if (typeof file === "number") return use(toDescriptor(file));
  const descriptor = openSync(file, flags, mode);
  try {
    return use(descriptor);
  } finally {
    native.close(descriptor);
  }
}

function readFileSync(file, options) {
  const { encoding, flag } = toOptions(options);
  const contents = withDescriptor(file, flag || "r", undefined, (descriptor) => native.readFile(descriptor, isUtf8(encoding)));
  if (typeof contents === "string") return contents;
  return encoding ? Buffer.from(contents.buffer).toString(encoding) : Buffer.from(contents.buffer);
}

function writeWholeFile(file, data, options, defaultFlag) {
  const { encoding, flag, mode, flush } = toOptions(options);
  const bytes = toBytes(data, encoding);
  const flushes = toSwitch("flush", flush ?? false);
  withDescriptor(file, flag || defaultFlag, mode, (descriptor) => {
    native.write(descriptor, bytes, currentPosition);
    if (flushes) native.fsync(descriptor);
  });
}

function copyFileSync(from, to, mode) {
  const isExclusive = toInteger("mode", mode ?? 0, 0, largestModeOfThreeBits) & constants.COPYFILE_EXCL;
  const source = stat(from, true);
  const target = stat(to, true, { throwIfNoEntry: false });
  if (isSameFile(source, target) && !isExclusive) return;
  writeWholeFile(to, readFileSync(from), { mode: source.mode }, isExclusive ? "wx" : "w");
  if (source.isFile() && target?.isFile() && target.mode !== source.mode) native.chmod(toPath(to), source.mode);
}

function readSync(descriptor, buffer, ...place) {
  const { bytes, position } = toTransfer(buffer, ...place);
  return native.read(toDescriptor(descriptor), bytes, toReadPosition(position));
}

function writeString(descriptor, text, position, encoding) {
  return native.write(toDescriptor(descriptor), toBytes(text, encoding), toWritePosition(position));
}

function writeSync(descriptor, data, ...place) {
  if (typeof data === "string") return writeString(descriptor, data, ...place);
  const { bytes, position } = toTransfer(data, ...place);
  return native.write(toDescriptor(descriptor), bytes, toWritePosition(position));
}

function listDirectory(path, encoding) {
  const isText = !encoding || isUtf8(encoding);
  const entries = native.readdir(path, isText);
  entries.sort((left, right) => (textOf(left.name) < textOf(right.name) ? -1 : 1));
  if (isText) return entries;
  const decode = (name) => (encoding === "buffer" ? Buffer.from(name) : Buffer.from(name).toString(encoding));
  return entries.map(({ name, mode }) => ({ name: decode(name), mode }));
}

// Breadth first. It follows links, but not one that leads back to a directory that it is inside.
function listTree(root) {
  const join = (directory, name) => (directory === "." ? name : `${directory.replace(/\/$/, "")}/${name}`);
  const found = [];
  const directories = [{ path: root, prefix: "", lineage: [stat(root, true)] }];
  for (const { path, prefix, lineage } of directories) {
    for (const { name, mode } of listDirectory(path)) {
      const entry = new Dirent(name, path, mode);
      found.push({ entry, relativePath: prefix + name });
      const status = entry.isDirectory() || entry.isSymbolicLink() ? statDirectory(join(path, name)) : undefined;
      if (!status || lineage.some((outer) => isSameFile(outer, status))) continue;
      directories.push({ path: join(path, name), prefix: `${prefix}${name}/`, lineage: [...lineage, status] });
    }
  }
  return found;
}

function readdirSync(path, options) {
  const { encoding, withFileTypes, recursive } = toOptions(options);
  const directory = toPath(path);
  if (toSwitch("recursive", recursive ?? false)) {
    return listTree(textOf(directory)).map(({ entry, relativePath }) => (withFileTypes ? entry : relativePath));
  }
  return listDirectory(directory, encoding).map(({ name, mode }) => (withFileTypes ? new Dirent(name, textOf(directory), mode) : name));
}

// Returns whether it made one. It asks afterwards whether one exists, as another process may be making the same.
function ensureDirectory(path, mode) {
  try {
    native.mkdir(path, mode);
    return true;
  } catch (error) {
    if (statDirectory(path)) return false;
    throw error;
  }
}

// Returns the first directory that it made. `..` stays in the path, since after a link only the kernel knows its meaning.
function makeDirectories(path, mode) {
  const lastSlash = path.lastIndexOf(typeof path === "string" ? "/" : "/".charCodeAt(0));
  try {
    return ensureDirectory(path, mode) ? textOf(path) : undefined;
  } catch (error) {
    if (error.code !== "ENOENT" || lastSlash <= 0) throw error;
  }
  const firstMade = makeDirectories(path.slice(0, lastSlash), mode);
  const isMade = ensureDirectory(path, mode);
  return firstMade ?? (isMade ? textOf(path) : undefined);
}

function mkdirSync(path, options) {
  const { recursive, mode = 0o777 } = typeof options === "object" ? options ?? {} : { mode: options };
  const make = toSwitch("recursive", recursive) ? makeDirectories : native.mkdir;
  return make(toPath(path), toMode(mode));
}

function rmSync(path, options = {}) {
  if (typeof options !== "object" || options === null) throw invalidArgument("options", "of type object", options);
  const isForced = toSwitch("force", options.force);
  const isRecursive = toSwitch("recursive", options.recursive);
  const target = toPath(path);
  const entry = stat(target, false, { throwIfNoEntry: !isForced });
  if (!entry) return;
  if (entry.isDirectory() && !isRecursive) throw codedError(Error, "ERR_FS_EISDIR", `Path is a directory: ${textOf(target)}`);
  native.rm(target);
}

function existsSync(path) {
  try {
    native.access(toPath(path), constants.F_OK);
    return true;
  } catch {
    return false;
  }
}

const realpathSync = (path) => native.realpath(toPath(path));
realpathSync.native = realpathSync;

module.exports = {
  constants, Stats, Dirent, openSync, readSync, writeSync, readFileSync, copyFileSync, readdirSync, mkdirSync, rmSync,
  existsSync, realpathSync,
  writeFileSync: (file, data, options) => writeWholeFile(file, data, options, "w"),
  appendFileSync: (file, data, options) => writeWholeFile(file, data, options, "a"),
  closeSync: (descriptor) => native.close(toDescriptor(descriptor)),
  statSync: (path, options) => stat(path, true, options),
  lstatSync: (path, options) => stat(path, false, options),
  fstatSync: (descriptor) => new Stats(native.stat(toDescriptor(descriptor), true)),
  accessSync: (path, mode) => native.access(toPath(path), toInteger("mode", mode ?? constants.F_OK, 0, largestModeOfThreeBits)),
  chmodSync: (path, mode) => native.chmod(toPath(path), toMode(mode)),
  truncateSync: (path, length = 0) => native.truncate(toPath(path), toInteger("len", length, 0)),
  unlinkSync: (path) => native.unlink(toPath(path)),
  rmdirSync: (path) => native.rmdir(toPath(path)),
  renameSync: (from, to) => native.rename(toPath(from), toPath(to)),
  symlinkSync: (target, path) => native.symlink(toPath(target), toPath(path)),
  readlinkSync: (path) => native.readlink(toPath(path)),
  mkdtempSync: (prefix) => native.mkdtemp(toPath(prefix)),
};

// Libraries often name these as they load, and call them only if asked to.
for (const name of ["readFile", "writeFile", "appendFile", "readdir", "stat", "lstat", "mkdir", "rm", "unlink", "open", "close", "realpath", "access"]) {
  module.exports[name] = () => {
    throw codedError(Error, "ERR_UNSUPPORTED", `Hunch has only synchronous file functions: use fs.${name}Sync. See docs/host.md.`);
  };
}
