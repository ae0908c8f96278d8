// host/modules/fs.js: each operation of internal/fs/, as a synchronous function and as one with a callback.

const { isObject, requireType } = require("internal/checks");
const { constants, toSeconds } = require("internal/fs/arguments");
const { directoryOperations } = require("internal/fs/directories");
const { Dirent, Stats } = require("internal/fs/entries");
const { exists, operations } = require("internal/fs/operations");
const { runLater, runNow } = require("internal/fs/steps");
const { defineHidden, defineLazily, promisifySymbol } = require("internal/properties");
const { nextTick } = require("internal/ticks");

const fs = { constants, Dirent, Stats, _toUnixTimestamp: toSeconds };
const named = (name, method) => Object.defineProperty(method, "name", { value: name });
const glob = (patterns, options) => require("internal/fs/glob").glob(patterns, options);

// Removes the callback, which is the last argument but for any undefined ones.
function takeCallback(values) {
  while (values.length > 0 && values.at(-1) === undefined) values.pop();
  return requireType("cb", "function", values.pop());
}

for (const [name, operation] of Object.entries({ ...operations, ...directoryOperations, glob })) {
  fs[`${name}Sync`] = named(`${name}Sync`, function (...values) { return runNow(operation(...values)); });
  fs[name] = named(name, function (...values) {
    const callback = takeCallback(values);
    runLater(operation(...values), (result) => (result === undefined ? callback(null) : callback(null, result)), callback);
  });
}

// read(fd[, options]) has its buffer among the options, or none.
function withReadBuffer([descriptor, first, ...rest]) {
  if (ArrayBuffer.isView(first) || (first !== undefined && !isObject(first))) return [descriptor, first, ...rest];
  return [descriptor, first?.buffer ?? require("buffer").Buffer.alloc(16384), first ?? {}];
}

// These give their callback the data too.
const transferResults = { read: ["bytesRead", "buffer"], write: ["bytesWritten", "buffer"], readv: ["bytesRead", "buffers"], writev: ["bytesWritten", "buffers"] };
for (const [name, [countName, dataName]] of Object.entries(transferResults)) {
  fs[name] = named(name, function (...given) {
    const callback = takeCallback(given);
    const values = name === "read" ? withReadBuffer(given) : given;
    runLater(operations[name](...values), (count) => callback(null, count, values[1]), (error) => callback(error, 0, values[1]));
  });
  defineHidden(fs[name], promisifySymbol, (...values) => new Promise((resolve, reject) => {
    fs[name](...values, (error, count, data) => (error ? reject(error) : resolve({ [countName]: count, [dataName]: data })));
  }));
}

function throwIfFailed(error) {
  if (error) throw error;
}

const watching = () => require("internal/fs/watching");

Object.assign(fs, {
  existsSync: (path) => runNow(exists(path)),
  exists: (path, callback) => runLater(exists(path), requireType("cb", "function", callback), throwIfFailed),
  close: (descriptor, callback = throwIfFailed) => runLater(operations.close(descriptor), () => callback(null), callback),
  cpSync: (from, to, options) => require("internal/fs/copy").cpSync(from, to, options),

  cp(...values) {
    const callback = takeCallback(values);
    require("internal/fs/copy").cp(...values).then(() => nextTick(callback, null), (error) => nextTick(callback, error));
  },

  mkdtempDisposableSync(prefix, options) {
    const path = fs.mkdtempSync(prefix, options);
    const absolute = fs.realpathSync(path);
    const remove = () => fs.rmSync(absolute, { recursive: true, force: true });
    return { path, remove, [Symbol.dispose]: remove };
  },

  openAsBlob: async (path, options) => new (require("internal/web/blob").Blob)([await fs.promises.readFile(path)], options),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  watch: (...values) => watching().watch(...values),
  watchFile: (...values) => watching().watchFile(...values),
  unwatchFile: (...values) => watching().unwatchFile(...values),
});
fs.realpath.native = fs.realpath;
fs.realpathSync.native = fs.realpathSync;
defineHidden(fs.exists, promisifySymbol, (path) => new Promise((resolve) => fs.exists(path, resolve)));

module.exports = defineLazily(fs, {
  promises: () => require("fs/promises"),
  Dir: () => require("internal/fs/dir").Dir,
  ReadStream: () => require("internal/fs/streams").ReadStream,
  WriteStream: () => require("internal/fs/streams").WriteStream,
});
