// host/modules/fs/promises.js: each operation of internal/fs/ that takes a path, with a promise.

const { throwIfAborted } = require("internal/checks");
const { constants, toOptions } = require("internal/fs/arguments");
const { directoryOperations } = require("internal/fs/directories");
const { operations } = require("internal/fs/operations");
const { runForPromise } = require("internal/fs/steps");

const takeDescriptors = ["close", "fchmod", "fchown", "fdatasync", "fstat", "fsync", "ftruncate", "futimes", "read", "readv", "write", "writev"];
const promises = { constants };

for (const [name, operation] of Object.entries({ ...operations, ...directoryOperations })) {
  if (takeDescriptors.includes(name)) continue;
  promises[name] = Object.defineProperty(async (...values) => runForPromise(operation(...values)), "name", { value: name });
}

async function open(path, flags, mode) {
  const descriptor = await runForPromise(operations.open(path, flags, mode));
  return new (require("internal/fs/file_handle").FileHandle)(descriptor);
}

// Here the data may also be a stream, or any iterable of chunks.
async function writeWholeFile(file, data, givenOptions, defaultFlag) {
  const options = { ...toOptions(givenOptions) };
  options.flag ||= defaultFlag;
  const isIterable = typeof (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) === "function";
  if (!isIterable || typeof data === "string" || ArrayBuffer.isView(data)) return runForPromise(operations.writeFile(file, data, options));
  throwIfAborted(options.signal);
  const handle = typeof file?.fd === "number" ? file : await open(file, options.flag, options.mode);
  try {
    for await (const chunk of data) await runForPromise(operations.writeFile(handle, chunk, { ...options, flush: false }));
    if (options.flush) await handle.sync();
  } finally {
    if (handle !== file) await handle.close();
  }
}

module.exports = Object.assign(promises, {
  open,
  writeFile: (file, data, options) => writeWholeFile(file, data, options, "w"),
  appendFile: (file, data, options) => writeWholeFile(file, data, options, "a"),
  cp: (from, to, options) => require("internal/fs/copy").cp(from, to, options),
  watch: (path, options) => require("internal/fs/watching").watchAsIterator(path, options),

  async lchmod() {
    throw require("internal/errors").codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The lchmod() method is not implemented");
  },

  async *glob(patterns, options) {
    yield* await runForPromise(require("internal/fs/glob").glob(patterns, options));
  },

  async mkdtempDisposable(prefix, options) {
    const path = await promises.mkdtemp(prefix, options);
    const absolute = await promises.realpath(path);
    const remove = () => promises.rm(absolute, { recursive: true, force: true });
    return { path, remove, [Symbol.asyncDispose]: remove };
  },
});
