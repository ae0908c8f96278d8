// host/modules/child_process.js: the ways to start another program. Only `exec`, `execSync` and `shell` use a shell.

const { Buffer } = require("buffer");
const { isObject, requireType } = require("internal/checks");
const { toLaunch, toMaxBuffer } = require("internal/child/options");
const { codedError } = require("internal/errors");
const { textOf, toPath } = require("internal/fs/arguments");
const { defineHidden, defineLazily, promisifySymbol } = require("internal/properties");
const process = require("process");

const spawn = (file, values, options) => require("internal/child/child").ChildProcess.start(toLaunch(file, values, options));
const spawnSync = (file, values, options) => require("internal/child/synchronous").runToEnd(toLaunch(file, values, options));

// ([args][, options][, callback])
function sortOut(given) {
  const values = Array.isArray(given[0]) ? given[0] : [];
  const options = given.find((each) => isObject(each) && each !== values) ?? {};
  if (given[0] !== undefined && typeof given[0] !== "object") requireType("args", "function", given[0]);
  return { values, options, callback: given.find((each) => typeof each === "function") };
}

const withShell = (options) => ({ ...options, shell: typeof options.shell === "string" ? options.shell : true });

// Returns a function that gives what has been read.
function collect(stream, encoding, limit, onOverflow) {
  const chunks = [];
  let length = 0;
  stream?.on("data", (given) => {
    const chunk = typeof given === "string" ? Buffer.from(given, stream.readableEncoding) : given;
    chunks.push(chunk.subarray(0, Math.max(limit - length, 0)));
    length += chunk.length;
    if (length > limit) onOverflow();
  });
  if (encoding) stream?.setEncoding(encoding);
  return () => (encoding ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks));
}

function execFile(file, ...rest) {
  const { values, options: { stdio, ...options }, callback } = sortOut(rest);
  const limit = toMaxBuffer(options.maxBuffer);
  const { encoding: givenEncoding = "utf8" } = options;
  const encoding = Buffer.isEncoding(givenEncoding) ? givenEncoding : null;
  const child = spawn(file, values, options);
  const command = [file, ...values].join(" ");
  let failure = null;

  function stopReading(error) {
    failure ??= error;
    child.stdout.destroy();
    child.stderr.destroy();
  }

  const [output, errors] = ["stdout", "stderr"].map((name) => collect(child[name], encoding, limit, () => {
    stopReading(codedError(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`));
    child.kill(options.killSignal);
  }));
  child.on("error", stopReading);
  // A shell's own children may keep the pipes open after it has been killed.
  child.once("exit", () => child.killed && options.timeout > 0 && stopReading(null));
  child.once("close", (code, signal) => {
    if (failure === null && code !== 0) {
      failure = Object.assign(new Error(`Command failed: ${command}\n${errors()}`), { code, killed: child.killed, signal });
    }
    callback?.(failure && Object.assign(failure, { cmd: command }), output(), errors());
  });
  return child;
}

function exec(command, ...rest) {
  const { options, callback } = sortOut(rest);
  return execFile(requireType("command", "string", command), withShell(options), callback);
}

for (const start of [exec, execFile]) {
  defineHidden(start, promisifySymbol, (...values) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    promise.child = start(...values, (error, stdout, stderr) => (error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr })));
    return promise;
  });
}

function execFileSync(file, ...rest) {
  const { values, options } = sortOut(rest);
  const result = spawnSync(file, values, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const message = `Command failed: ${[file, ...values].join(" ")}${result.stderr?.length > 0 ? `\n${result.stderr}` : ""}`;
  throw Object.assign(result.error ?? new Error(message), result);
}

const execSync = (command, options) => execFileSync(requireType("command", "string", command), withShell(options ?? {}));

function fork(modulePath, ...rest) {
  const { values, options } = sortOut(rest);
  const streams = options.stdio ?? (options.silent ? "pipe" : "inherit");
  const stdio = typeof streams === "string" ? [streams, streams, streams, "ipc"] : streams;
  if (!stdio.includes("ipc")) throw codedError(Error, "ERR_CHILD_PROCESS_IPC_REQUIRED", "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio");
  if (options.serialization === "advanced") throw require("internal/errors").unsupported('serialization: "advanced"', "messages but those in JSON");
  const words = [...(options.execArgv ?? process.execArgv), textOf(toPath(modulePath, "modulePath")), ...values];
  return spawn(options.execPath ?? process.execPath, words, { ...options, stdio, shell: false });
}

module.exports = { exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
defineLazily(module.exports, { ChildProcess: () => require("internal/child/child").ChildProcess });
