// host/modules/internal/fs/copy.js: `fs.cp`.

const { requireType } = require("internal/checks");
const { codedError } = require("internal/errors");
const { textOf, toPath, toSwitch } = require("internal/fs/arguments");
const { directoryOperations } = require("internal/fs/directories");
const { isSameFile } = require("internal/fs/entries");
const { operations } = require("internal/fs/operations");
const { runForPromise, runNow } = require("internal/fs/steps");
const path = require("path");

const refusal = (kind, message) => codedError(Error, `ERR_FS_${kind}`, message);

function toSettings(options = {}) {
  requireType("options", "object", options);
  const settings = { filter: options.filter, mode: options.mode, force: toSwitch("force", options.force ?? true) };
  for (const name of ["dereference", "errorOnExist", "preserveTimestamps", "recursive", "verbatimSymlinks"]) {
    settings[name] = toSwitch(name, options[name]);
  }
  if (settings.filter !== undefined) requireType("options.filter", "function", settings.filter);
  return settings;
}

// Such a copy would never end. Links are followed, in the part of `to` that exists.
function* refuseCopyIntoItself(from, source, to) {
  for (let ancestor = path.dirname(path.resolve(to)); ancestor !== "/"; ancestor = path.dirname(ancestor)) {
    if (isSameFile(source, yield* operations.stat(ancestor, { throwIfNoEntry: false }))) {
      throw refusal("CP_EINVAL", `Cannot copy ${from} to a subdirectory of self ${to}`);
    }
  }
}

function* copyLink(from, to, target, settings) {
  const link = yield* operations.readlink(from);
  if (target && !target.isSymbolicLink()) throw refusal("CP_EEXIST", `${to} already exists, and is no link`);
  if (target) yield* operations.unlink(to);
  yield* operations.symlink(settings.verbatimSymlinks ? link : path.resolve(path.dirname(from), link), to);
}

function* copyFile(from, to, source, target, settings) {
  if (target && !settings.force) {
    if (settings.errorOnExist) throw refusal("CP_EEXIST", `${to} already exists`);
    return;
  }
  if (target) yield* operations.unlink(to);
  yield* operations.copyFile(from, to, settings.mode);
  if (settings.preserveTimestamps) yield* operations.utimes(to, source.atimeMs / 1000, source.mtimeMs / 1000);
}

// Copies a file, or makes a directory. For a directory it returns the names inside, and the mode that it is to get.
function* copyEntry(from, to, settings, isRoot) {
  const describe = settings.dereference ? operations.stat : operations.lstat;
  const source = yield* describe(from);
  const target = yield* describe(to, { throwIfNoEntry: false });
  if (isSameFile(source, target)) throw refusal("CP_EINVAL", `src and dest cannot be the same ${to}`);
  if (target && source.isDirectory() && !target.isDirectory()) throw refusal("CP_DIR_TO_NON_DIR", `Cannot overwrite non-directory ${to} with directory ${from}`);
  if (target?.isDirectory() && !source.isDirectory()) throw refusal("CP_NON_DIR_TO_DIR", `Cannot overwrite directory ${to} with non-directory ${from}`);
  if (source.isDirectory() && !settings.recursive) throw refusal("EISDIR", `Recursive option not enabled, cannot copy a directory: ${from}`);
  if (source.isFIFO() || source.isSocket()) throw refusal(source.isFIFO() ? "CP_FIFO_PIPE" : "CP_SOCKET", `Cannot copy ${from}, which is no file`);
  if (isRoot && source.isDirectory()) yield* refuseCopyIntoItself(from, source, to);
  if (isRoot) yield* directoryOperations.mkdir(path.dirname(to), { recursive: true });
  if (source.isSymbolicLink()) return yield* copyLink(from, to, target, settings);
  if (!source.isDirectory()) return yield* copyFile(from, to, source, target, settings);
  if (!target) yield* directoryOperations.mkdir(to);
  return { names: yield* directoryOperations.readdir(from), mode: target ? undefined : source.mode };
}

// Yields each operation to run, or a function to call, and takes the result.
function* copyTree(from, to, settings, isRoot) {
  if (settings.filter && !(yield () => settings.filter(from, to))) return;
  const directory = yield copyEntry(from, to, settings, isRoot);
  for (const name of directory?.names ?? []) yield* copyTree(path.join(from, name), path.join(to, name), settings, false);
  if (directory?.mode !== undefined) yield operations.chmod(to, directory.mode);
}

const plan = (from, to, options) => copyTree(textOf(toPath(from, "src")), textOf(toPath(to, "dest")), toSettings(options), true);

function cpSync(from, to, options) {
  const tasks = plan(from, to, options);
  for (let task = tasks.next(); !task.done; ) {
    const result = typeof task.value === "function" ? task.value() : runNow(task.value);
    if (typeof result?.then === "function") throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", 'The "filter" of cpSync must return a boolean');
    task = tasks.next(result);
  }
}

async function cp(from, to, options) {
  const tasks = plan(from, to, options);
  for (let task = tasks.next(); !task.done; ) {
    task = tasks.next(await (typeof task.value === "function" ? task.value() : runForPromise(task.value)));
  }
}

module.exports = { cp, cpSync };
