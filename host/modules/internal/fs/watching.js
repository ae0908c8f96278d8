// host/modules/internal/fs/watching.js: `watch`, on the kernel's notices, and `watchFile`, which asks again and again.

const EventEmitter = require("events");
const { requireType, whenAborted } = require("internal/checks");
const { fileError } = require("internal/errors");
const { textOf, toOptions, toPath } = require("internal/fs/arguments");
const { directoryOperations } = require("internal/fs/directories");
const { emptyStats } = require("internal/fs/entries");
const { decode, operations } = require("internal/fs/operations");
const { runForPromise, runNow } = require("internal/fs/steps");
const { nextTick } = require("internal/ticks");
const path = require("path");

const describeNow = (file) => runNow(operations.lstat(file, { throwIfNoEntry: false }));

class FSWatcher extends EventEmitter {
  #handles = new Map(); // By the path below the root, which is "" for the root itself.
  #root;
  #encoding;
  #isRecursive;
  #isReferenced;

  constructor(root, { encoding, persistent = true, recursive = false, signal }) {
    super();
    this.#root = root;
    this.#encoding = encoding ?? "utf8";
    this.#isRecursive = recursive;
    this.#isReferenced = persistent;
    this.#add("");
    if (signal?.aborted) nextTick(() => this.close());
    this.once("close", whenAborted(signal, () => this.close()));
  }

  #add(place) {
    const file = path.join(this.#root, place);
    const handle = native.watchPath((notice) => this.#receive(place, notice), file);
    if (handle < 0 && place !== "") return; // It has gone again.
    if (handle < 0) throw Object.assign(fileError(handle, "watch", this.#root), { filename: this.#root });
    this.#handles.set(place, handle);
    native.setReferenced(handle, this.#isReferenced);
    if (!this.#isRecursive || !describeNow(file)?.isDirectory()) return;
    for (const entry of runNow(directoryOperations.readdir(file, { withFileTypes: true }))) {
      if (entry.isDirectory()) this.#add(path.join(place, entry.name));
    }
  }

  #remove(isChosen) {
    for (const [place, handle] of this.#handles) {
      if (!isChosen(place)) continue;
      native.closeHandle(handle);
      this.#handles.delete(place);
    }
  }

  #receive(place, notice) {
    if (typeof notice === "number") return void this.emit("error", fileError(notice, "watch", this.#root));
    const name = path.join(place, textOf(notice.name));
    if (this.#isRecursive && notice.kind === "rename") {
      this.#remove((other) => other === name || other.startsWith(`${name}/`));
      if (describeNow(path.join(this.#root, name))?.isDirectory()) this.#add(name);
    }
    this.emit("change", notice.kind, decode(place === "" ? notice.name : native.encodeUtf8(name), this.#encoding));
  }

  #setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    for (const handle of this.#handles.values()) native.setReferenced(handle, isReferenced);
    return this;
  }

  ref() { return this.#setReferenced(true); }
  unref() { return this.#setReferenced(false); }

  close() {
    if (this.#handles.size === 0) return;
    this.#remove(() => true);
    nextTick(() => this.emit("close"));
  }
}

// watch(path[, options][, listener])
function watch(file, options, listener = options) {
  const watcher = new FSWatcher(textOf(toPath(file)), toOptions(options));
  return typeof listener === "function" ? watcher.on("change", listener) : watcher;
}

async function* watchAsIterator(file, options) {
  const { signal, ...rest } = toOptions(options);
  const watcher = watch(file, rest);
  try {
    for await (const [eventType, filename] of EventEmitter.on(watcher, "change", { signal })) yield { eventType, filename };
  } finally {
    watcher.close();
  }
}

const pollers = new Map();

class StatWatcher extends EventEmitter {
  #timer;
  #previous = null;

  constructor(file, { interval = 5007, persistent = true, bigint = false }) {
    super();
    const poll = () => runForPromise(operations.stat(file, { bigint })).catch(() => emptyStats({ bigint })).then((stats) => this.#compare(stats, bigint));
    this.#timer = require("timers").setInterval(poll, interval);
    if (!persistent) this.unref();
    poll();
  }

  #compare(stats, bigint) {
    const previous = this.#previous ?? emptyStats({ bigint });
    const hasChanged = ["ino", "size", "mode", "mtimeMs", "ctimeMs"].some((name) => stats[name] !== previous[name]);
    // At first, only a file that is missing is news.
    const isNews = this.#previous === null ? !hasChanged : hasChanged;
    this.#previous = stats;
    if (isNews) nextTick(() => this.emit("change", stats, previous));
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }

  stop() { this.#timer.close(); }
}

// watchFile(path[, options], listener)
function watchFile(file, options, listener = options) {
  requireType("listener", "function", listener);
  const absolute = path.resolve(textOf(toPath(file)));
  if (!pollers.has(absolute)) pollers.set(absolute, new StatWatcher(absolute, toOptions(options)));
  return pollers.get(absolute).on("change", listener);
}

function unwatchFile(file, listener) {
  const absolute = path.resolve(textOf(toPath(file)));
  const poller = pollers.get(absolute);
  if (typeof listener === "function") poller?.removeListener("change", listener);
  else poller?.removeAllListeners("change");
  if (poller?.listenerCount("change") !== 0) return;
  poller.stop();
  pollers.delete(absolute);
}

module.exports = { unwatchFile, watch, watchAsIterator, watchFile };
