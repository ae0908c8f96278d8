// host/modules/internal/fs/directories.js: the operations that list, make and remove directories.

const { requireType } = require("internal/checks");
const { codedError } = require("internal/errors");
const { textOf, toMode, toOptions, toPath, toSwitch } = require("internal/fs/arguments");
const { Dirent, isSameFile, toStats } = require("internal/fs/entries");
const { decode, givesText, operations } = require("internal/fs/operations");
const { attempt, call, codeOf, errorOf, hasFailed } = require("internal/fs/steps");

const join = (directory, name) => (directory === "." ? name : `${directory.replace(/\/$/, "")}/${name}`);

// Undefined if there is no directory there that can be reached.
function* statDirectory(path) {
  const result = yield attempt("stat", path);
  const stats = hasFailed(result) ? undefined : toStats(result);
  return stats?.isDirectory() ? stats : undefined;
}

// Breadth first. It follows links, but not one that leads back to a directory that it is inside.
function* listTree(root) {
  const found = [];
  const directories = [{ path: root, prefix: "", lineage: [yield* statDirectory(root)] }];
  for (const { path, prefix, lineage } of directories) {
    for (const { name, mode } of yield call("scandir", path, true)) {
      const entry = new Dirent(name, mode, path);
      found.push({ entry, relativePath: prefix + name });
      const stats = entry.isDirectory() || entry.isSymbolicLink() ? yield* statDirectory(join(path, name)) : undefined;
      if (!stats || lineage.some((outer) => isSameFile(stats, outer))) continue;
      directories.push({ path: join(path, name), prefix: `${prefix}${name}/`, lineage: [...lineage, stats] });
    }
  }
  return found;
}

function* readdir(path, options) {
  const { encoding, withFileTypes, recursive } = toOptions(options);
  const directory = toPath(path);
  if (toSwitch("recursive", recursive ?? false)) {
    return (yield* listTree(textOf(directory))).map(({ entry, relativePath }) => (withFileTypes ? entry : relativePath));
  }
  const entries = yield call("scandir", directory, givesText(encoding));
  if (!withFileTypes) return entries.map(({ name }) => decode(name, encoding));
  return entries.map(({ name, mode }) => new Dirent(decode(name, encoding), mode, textOf(directory)));
}

// Returns the first directory that it made. `..` stays in the path, since after a link only the kernel knows its meaning.
function* makeDirectories(path, mode) {
  const lastSlash = path.lastIndexOf(typeof path === "string" ? "/" : "/".charCodeAt(0));
  const request = attempt("mkdir", path, mode);
  let result = yield request;
  let firstMade;
  if (codeOf(result) === "ENOENT" && lastSlash > 0) {
    firstMade = yield* makeDirectories(path.slice(0, lastSlash), mode);
    result = yield request;
  }
  if (!hasFailed(result)) return firstMade ?? textOf(path);
  // It asks only now whether one exists, as another process may be making the same.
  if (yield* statDirectory(path)) return firstMade;
  throw errorOf(request, result);
}

function* mkdir(path, options) {
  const { recursive, mode = 0o777 } = typeof options === "object" ? options ?? {} : { mode: options };
  if (toSwitch("recursive", recursive)) return yield* makeDirectories(toPath(path), toMode(mode));
  yield call("mkdir", toPath(path), toMode(mode));
}

function* rm(path, options = {}) {
  requireType("options", "object", options);
  const isForced = toSwitch("force", options.force);
  const isRecursive = toSwitch("recursive", options.recursive);
  const target = toPath(path);
  const stats = yield* operations.lstat(target, { throwIfNoEntry: !isForced });
  if (!stats) return;
  if (stats.isDirectory() && !isRecursive) {
    const error = codedError(Error, "ERR_FS_EISDIR", `Path is a directory: rm returned EISDIR (is a directory) ${textOf(target)}`);
    throw Object.assign(error, { syscall: "rm", path: textOf(target) });
  }
  yield call("rm", target);
}

function* rmdir(path, options) {
  const target = toPath(path);
  const removesTree = toSwitch("recursive", options?.recursive) && (yield* operations.lstat(target)).isDirectory();
  yield call(removesTree ? "rm" : "rmdir", target);
}

function* opendir(path, options) {
  const entries = yield* readdir(path, { ...toOptions(options), withFileTypes: true });
  return new (require("internal/fs/dir").Dir)(textOf(toPath(path)), entries);
}

module.exports = { directoryOperations: { mkdir, opendir, readdir, rm, rmdir }, statDirectory };
