// shell/host/modules/fs.js: the synchronous half of Node's `fs`.

const { codedError, invalidArgument } = require("internal/errors");

const constants = {
  F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000,
  S_IFMT: 0o170000, S_IFIFO: 0o10000, S_IFCHR: 0o20000, S_IFDIR: 0o40000, S_IFBLK: 0o60000, S_IFREG: 0o100000,
  S_IFLNK: 0o120000, S_IFSOCK: 0o140000,
};

function toPath(path) {
  if (typeof path !== "string") {
    if (path instanceof Uint8Array) path = native.decodeUtf8(path, false);
    else if (typeof path?.href === "string") path = require("url").fileURLToPath(path);
    else throw invalidArgument("path", "of type string or an instance of Buffer or URL", path);
  }
  if (path.includes("\0")) throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", "A path must not contain null bytes");
  return path;
}

function toOpenFlags(flags) {
  if (typeof flags === "number") return flags;
  if (!/^(rs?|[wa][xs]?|x[wa])\+?$/.test(flags)) {
    throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", `The argument 'flags' is invalid. Received '${flags}'`);
  }
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = constants;
  const when = (letter, bits) => (flags.includes(letter) ? bits : 0);
  return (when("+", O_RDWR) || (flags[0] === "r" ? O_RDONLY : O_WRONLY)) |
    when("w", O_CREAT | O_TRUNC) | when("a", O_CREAT | O_APPEND) | when("x", O_EXCL);
}

const toOptions = (options) => (typeof options === "string" ? { encoding: options } : options ?? {});
const toMode = (mode) => (typeof mode === "string" ? parseInt(mode, 8) : mode);
const isUtf8 = (encoding) => /^utf-?8$/i.test(encoding);

function toBytes(data, encoding) {
  if (typeof data === "string") return !encoding || isUtf8(encoding) ? native.encodeUtf8(data) : Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw invalidArgument("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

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
  constructor(name, parentPath) { Object.assign(super(native.stat(`${parentPath}/${name}`, false).mode), { name, parentPath }); }
}

function stat(path, followsLinks, options) {
  try {
    return new Stats(native.stat(toPath(path), followsLinks));
  } catch (error) {
    if (options?.throwIfNoEntry !== false || (error.code !== "ENOENT" && error.code !== "ENOTDIR")) throw error;
  }
}

const openSync = (path, flags, mode) => native.open(toPath(path), toOpenFlags(flags ?? "r"), toMode(mode ?? 0o666));

function withDescriptor(file, flags, mode, use) {
  if (typeof file === "number") return use(file);
  const descriptor = openSync(file, flags, mode);
  try {
    return use(descriptor);
  } finally {
    native.close(descriptor);
  }
}

function readFileSync(file, options) {
  const { encoding } = toOptions(options);
  const contents = native.readFile(typeof file === "number" ? file : toPath(file), isUtf8(encoding));
  if (typeof contents === "string") return contents;
  return encoding ? Buffer.from(contents.buffer).toString(encoding) : Buffer.from(contents.buffer);
}

function writeFileSync(file, data, options) {
  const { encoding, flag = "w", mode } = toOptions(options);
  const bytes = toBytes(data, encoding);
  withDescriptor(file, flag, mode, (descriptor) => native.write(descriptor, bytes, -1));
}

// The bytes and file position that `read` and `write` name by an offset, a length and a position, or by an object.
function transfer(move, descriptor, buffer, offset, length, position) {
  if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
  const bytes = toBytes(buffer).subarray(offset ?? 0);
  if (length > bytes.length) throw codedError(RangeError, "ERR_OUT_OF_RANGE", `The length ${length} does not fit the buffer`);
  return move(descriptor, bytes.subarray(0, length ?? undefined), Number(position ?? -1));
}

function readdirSync(path, options) {
  const { withFileTypes, recursive } = toOptions(options);
  const directory = toPath(path);
  const names = native.readdir(directory).sort();
  if (!withFileTypes && !recursive) return names;
  const entries = names.map((name) => new Dirent(name, directory));
  for (const entry of recursive ? entries : []) {
    const inner = require("path").join(entry.parentPath, entry.name);
    if (entry.isDirectory()) readdirSync(inner, { withFileTypes: true }).forEach((child) => entries.push(child));
  }
  return withFileTypes ? entries : entries.map((entry) => require("path").relative(directory, `${entry.parentPath}/${entry.name}`));
}

// With `recursive`, returns the first directory that it made.
function mkdirSync(path, options) {
  const { recursive, mode = 0o777 } = typeof options === "object" ? options ?? {} : { mode: options };
  if (!recursive) return native.mkdir(toPath(path), toMode(mode));
  const directory = require("path").resolve(toPath(path));
  if (stat(directory, true, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const first = mkdirSync(require("path").dirname(directory), options);
  native.mkdir(directory, toMode(mode));
  return first ?? directory;
}

function rmSync(path, options) {
  const target = toPath(path);
  const entry = stat(target, false, { throwIfNoEntry: !options?.force });
  if (!entry) return;
  if (!entry.isDirectory()) return native.unlink(target);
  if (!options?.recursive) throw codedError(Error, "ERR_FS_EISDIR", `Path is a directory: ${target}`);
  for (const name of native.readdir(target)) rmSync(`${target}/${name}`, options);
  native.rmdir(target);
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
  constants, Stats, Dirent, openSync, readFileSync, writeFileSync, readdirSync, mkdirSync, rmSync, existsSync, realpathSync,
  appendFileSync: (file, data, options) => writeFileSync(file, data, { flag: "a", ...toOptions(options) }),
  copyFileSync: (from, to, mode) => writeFileSync(to, readFileSync(from),
    { flag: mode & constants.COPYFILE_EXCL ? "wx" : "w", mode: stat(from, true).mode }),
  closeSync: (descriptor) => native.close(descriptor),
  readSync: (...parameters) => transfer(native.read, ...parameters),
  writeSync: (descriptor, data, ...rest) => (typeof data === "string"
    ? native.write(descriptor, toBytes(data, rest[1]), rest[0] ?? -1) : transfer(native.write, descriptor, data, ...rest)),
  statSync: (path, options) => stat(path, true, options),
  lstatSync: (path, options) => stat(path, false, options),
  fstatSync: (descriptor) => new Stats(native.stat(descriptor, true)),
  accessSync: (path, mode = constants.F_OK) => native.access(toPath(path), mode),
  chmodSync: (path, mode) => native.chmod(toPath(path), toMode(mode)),
  truncateSync: (path, length = 0) => native.truncate(toPath(path), length),
  unlinkSync: (path) => native.unlink(toPath(path)),
  rmdirSync: (path) => native.rmdir(toPath(path)),
  renameSync: (from, to) => native.rename(toPath(from), toPath(to)),
  symlinkSync: (target, path) => native.symlink(toPath(target), toPath(path)),
  readlinkSync: (path) => native.readlink(toPath(path)),
  mkdtempSync: (prefix) => native.mkdtemp(`${toPath(prefix)}XXXXXX`),
};

// Libraries often name these as they load, and call them only if asked to.
for (const name of ["readFile", "writeFile", "appendFile", "readdir", "stat", "lstat", "mkdir", "rm", "unlink", "open", "close", "realpath", "access"]) {
  module.exports[name] = () => {
    throw codedError(Error, "ERR_UNSUPPORTED", `Hunch has only synchronous file functions: use fs.${name}Sync. See docs/host.md.`);
  };
}
