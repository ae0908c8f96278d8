// host/modules/process.js: the `process` object.

const EventEmitter = require("events");
const { requireInteger, requireType } = require("internal/checks");
const { defineHidden, defineLazily } = require("internal/properties");
const { nextTick } = require("internal/ticks");

const errors = () => require("internal/errors");
const facts = native.process();
const abortedStatus = 134; // As a shell shows SIGABRT. The signal itself would be taken for a fault in Hunch.
let workingDirectory = null;

function hrtime([earlierSeconds, earlierNanoseconds] = [0, 0]) {
  const elapsed = Math.round(native.now() * 1e6) - earlierSeconds * 1e9 - earlierNanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(native.now() * 1e6));

function memoryUsage() {
  const { rss, heapUsed } = native.usage();
  return { rss, heapTotal: heapUsed, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => native.usage().rss;

function cpuUsage(earlier) {
  const { userCPUTime, systemCPUTime } = native.usage();
  return { user: userCPUTime - (earlier?.user ?? 0), system: systemCPUTime - (earlier?.system ?? 0) };
}

function resourceUsage() {
  const { rss, heapUsed, heapLimit, ...usage } = native.usage();
  return usage;
}

function cwd() {
  const found = workingDirectory ?? native.files.realpath(undefined, ".", true);
  if (typeof found === "number") throw errors().fileError(found, "uv_cwd");
  workingDirectory = found;
  return found;
}

function chdir(directory) {
  const path = require("internal/fs/arguments").toPath(requireType("directory", "string", directory));
  const status = native.files.chdir(undefined, path);
  if (status < 0) throw errors().fileError(status, "chdir", cwd(), path);
  workingDirectory = null;
}

function umask(mask) {
  if (mask !== undefined) return native.umask(require("internal/fs/arguments").toMode(mask));
  const present = native.umask(0o22);
  native.umask(present);
  return present;
}

function kill(pid, signal = "SIGTERM") {
  if (pid != (pid | 0)) throw errors().invalidArgument("pid", "of type number", pid);
  const status = native.kill(pid, require("internal/process/signals").toSignalNumber(signal));
  if (status < 0) throw errors().systemError(status, "kill");
  return true;
}

// Values become text, and changes reach the libraries that read the environment themselves.
function createEnvironment() {
  function set(variables, name, value) {
    const text = `${value}`;
    if (`${name}` === "") return true;
    native.setEnvironment(name, text);
    return Reflect.defineProperty(variables, name, { value: text, writable: true, enumerable: true, configurable: true });
  }
  function deleteProperty(variables, name) {
    if (typeof name === "string") native.setEnvironment(name, undefined);
    return delete variables[name];
  }
  const defineProperty = (variables, name, descriptor) => set(variables, name, descriptor.value);
  return new Proxy(native.environment(), { set, defineProperty, deleteProperty });
}

function loadEnvFile(path = ".env") {
  const variables = require("util").parseEnv(require("fs").readFileSync(path, "utf8"));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

function Process() {
  EventEmitter.call(this);
}
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
Object.defineProperty(Process, "name", { value: "process" });

const process = Object.assign(new Process(), {
  title: "hunch",
  // Libraries look for this to choose between a browser's interfaces and those here.
  version: "v24.12.0",
  versions: { node: "24.12.0", hunch: facts.version, uv: facts.uvVersion },
  release: { name: "node" },
  features: { inspector: false, uv: true, tls: false, require_module: true, typescript: "strip" },
  config: { target_defaults: {}, variables: {} },
  allowedNodeEnvironmentFlags: new Set(),
  platform: "linux",
  arch: facts.architecture,
  pid: facts.pid,
  ppid: native.identity().ppid,
  execPath: facts.argv[0],
  execArgv: facts.options,
  argv0: "hunch",
  argv: facts.argv,
  env: createEnvironment(),
  sourceMapsEnabled: true,
  hrtime, memoryUsage, cpuUsage, resourceUsage, cwd, chdir, umask, kill, loadEnvFile, nextTick,
  uptime: () => native.now() / 1000,
  getuid: () => native.identity().uid,
  geteuid: () => native.identity().euid,
  getgid: () => native.identity().gid,
  getegid: () => native.identity().egid,
  constrainedMemory: () => native.machine().constrainedMemory,
  availableMemory: () => native.machine().freemem,
  emitWarning: (...details) => require("internal/process/warnings").emitWarning(...details),
  setSourceMapsEnabled: (isEnabled) => void requireType("enabled", "boolean", isEnabled),
  getBuiltinModule: (name) => (native.isSupportedModule(requireType("id", "string", name)) ? require(name) : undefined),
  openStdin: () => process.stdin.resume(),
  ref: (target) => void (target?.[Symbol.for("nodejs.ref")] ?? target?.ref)?.call(target),
  unref: (target) => void (target?.[Symbol.for("nodejs.unref")] ?? target?.unref)?.call(target),
  abort: () => native.exit(abortedStatus),
  binding(name) {
    if (name === "constants") return { fs: require("fs").constants, os: require("os").constants };
    throw errors().unsupported(`process.binding("${name}")`, "internal bindings of Node");
  },
  dlopen() { throw errors().unsupported("process.dlopen", "native add-ons"); },
});
defineHidden(process, Symbol.toStringTag, "process");
defineLazily(process, {
  stdin: () => require("internal/process/input").createStandardInput(),
  stdout: () => require("internal/process/output").streamFor(1),
  stderr: () => require("internal/process/output").streamFor(2),
});
// So that `import { on } from "node:process"` works.
for (const name of ["on", "once", "off", "emit"]) process[name] = function (...values) {
  return Reflect.apply(EventEmitter.prototype[name], this ?? process, values);
};

Object.defineProperty(process, "mainModule", { get: () => native.hooks.mainModule?.(), configurable: true });

let exitCode;
Object.defineProperty(process, "exitCode", {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    const number = typeof code === "string" && code !== "" && !Number.isNaN(Number(code)) ? Number(code) : code;
    exitCode = code === undefined || code === null ? undefined : requireInteger("code", number);
  },
});

const isSignalName = (event) => typeof event === "string" && event.startsWith("SIG");
process.on("newListener", (event) => isSignalName(event) && require("internal/process/signals").watch(process, event));
process.on("removeListener", (event) => isSignalName(event) && require("internal/process/signals").release(process, event));

require("internal/process/ending").installEnding(process);

module.exports = process;

if (process.env.NODE_CHANNEL_FD !== undefined) {
  const descriptor = Number(process.env.NODE_CHANNEL_FD);
  delete process.env.NODE_CHANNEL_FD;
  require("internal/child/channel").connectToParent(process, descriptor);
}
