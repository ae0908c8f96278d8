// host/modules/process.js: the `process` object.

const { requireType } = require("internal/errors");
const { stdout, stderr, statusAfterLosses } = require("internal/standard_streams");
const Emitter = require("events");

function hrtime([earlierSeconds, earlierNanoseconds] = [0, 0]) {
  const elapsed = Math.round(native.now() * 1e6) - earlierSeconds * 1e9 - earlierNanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(native.now() * 1e6));

let ticks = [];
let nextTickIndex = 0;
let isExiting = false;

// Returns the exit status.
function finish() {
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  return statusAfterLosses(Number(process.exitCode ?? 0));
}

const system = native.system();
const process = Object.assign(new Emitter(), {
  title: "hunch",
  // Libraries look for this to choose between a browser's interfaces and those here.
  version: "v24.0.0",
  versions: { node: "24.0.0", hunch: system.version },
  release: { name: "hunch" },
  features: {},
  platform: "linux",
  arch: "x64",
  pid: system.pid,
  execPath: system.argv[0],
  execArgv: [],
  argv0: "hunch",
  argv: system.argv,
  env: new Proxy(native.environment(), { set: (variables, name, value) => Reflect.set(variables, name, `${value}`) }),
  exitCode: undefined,
  stdin: Object.assign(new Emitter(), { fd: 0, isTTY: native.isTerminal(0) || undefined }),
  stdout,
  stderr,
  hrtime,
  cwd: () => native.realpath("."),
  chdir: (directory) => native.chdir(requireType("directory", "string", directory)),
  uptime: () => native.now() / 1000,
  memoryUsage() {
    const { rss, heapUsed } = native.usage();
    return { rss, heapTotal: heapUsed, heapUsed, external: 0, arrayBuffers: 0 };
  },
  cpuUsage(earlier) {
    const { user, system } = native.usage();
    return { user: user - (earlier?.user ?? 0), system: system - (earlier?.system ?? 0) };
  },
  nextTick(callback, ...values) {
    requireType("callback", "function", callback);
    ticks.push(() => callback(...values));
  },
  emitWarning(warning, type) {
    console.error("%s: %s", warning?.name ?? (typeof type === "string" ? type : "Warning"), warning?.message ?? warning);
  },
  getBuiltinModule: (name) => (native.isSupportedModule(name) ? require(name.replace(/^node:/, "")) : undefined),
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    native.exit(finish());
  },
});
process.memoryUsage.rss = () => native.usage().rss;
Object.defineProperty(process, Symbol.toStringTag, { value: "process", writable: true, configurable: true });

Object.assign(native.hooks, {
  // Returns whether there were any. If one throws, the next call goes on after it.
  runTicks() {
    if (ticks.length === 0) return false;
    while (nextTickIndex < ticks.length) {
      const tick = ticks[nextTickIndex];
      ticks[nextTickIndex++] = null;
      tick();
    }
    ticks = [];
    nextTickIndex = 0;
    return true;
  },
  emit: (event, ...values) => process.emit(event, ...values),
  beforeExit: () => process.emit("beforeExit", process.exitCode ?? 0),
  finish(failure) {
    if (failure !== 0) process.exitCode = failure;
    return finish();
  },
});

module.exports = process;
