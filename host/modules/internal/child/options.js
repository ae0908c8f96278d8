// host/modules/internal/child/options.js: checks what a child is to be started with.
// Invariant: the command and its arguments pass through a shell only if `shell` says so.

const { isObject, largestInt32, requireArray, requireInteger, requireSignal, requireType } = require("internal/checks");
const { invalidValue } = require("internal/errors");
const { textOf, toPath } = require("internal/fs/arguments");
const { toSignalNumber } = require("internal/process/signals");
const process = require("process");

const isGiven = (value) => value !== undefined && value !== null;

// The system would cut the text there.
function withoutNulls(name, text) {
  if (text.includes("\0")) throw invalidValue(name, "must be a string without null bytes", text);
  return text;
}

function toEnvironment(variables) {
  const entries = [];
  for (const name in variables) {
    if (variables[name] !== undefined) entries.push(withoutNulls(`options.env['${name}']`, `${name}=${variables[name]}`));
  }
  return entries;
}

// (file[, args][, options]) as one object.
function toLaunch(file, givenArguments, givenOptions) {
  if (isObject(givenArguments) && !Array.isArray(givenArguments)) return toLaunch(file, [], givenArguments);
  withoutNulls("file", requireType("file", "string", file));
  if (file === "") throw invalidValue("file", "cannot be empty", file);
  const values = requireArray("args", givenArguments ?? []).map((value, index) => withoutNulls(`args[${index}]`, `${value}`));
  const options = requireType("options", "object", givenOptions ?? {});
  const shell = typeof options.shell === "string" ? withoutNulls("options.shell", options.shell) : options.shell && "/bin/sh";
  if (isGiven(options.shell) && typeof options.shell !== "string") requireType("options.shell", "boolean", options.shell);
  const words = shell ? [shell, "-c", [file, ...values].join(" ")] : [file, ...values];
  const program = words[0];
  if (isGiven(options.argv0)) words[0] = withoutNulls("options.argv0", requireType("options.argv0", "string", options.argv0));
  return {
    ...options,
    file: program,
    words,
    environment: toEnvironment(options.env ?? process.env),
    cwd: isGiven(options.cwd) ? textOf(toPath(options.cwd, "options.cwd")) : "",
    detached: requireType("options.detached", "boolean", options.detached ?? false),
    uid: isGiven(options.uid) ? requireInteger("options.uid", options.uid, 0, largestInt32) : undefined,
    gid: isGiven(options.gid) ? requireInteger("options.gid", options.gid, 0, largestInt32) : undefined,
    timeout: requireInteger("timeout", options.timeout ?? 0, 0),
    killSignal: toSignalNumber(options.killSignal ?? "SIGTERM"),
    signal: requireSignal(options.signal),
  };
}

// "pipe", "ipc", or what `native.spawn` takes for anything else.
function toChoice(given, index) {
  const choice = given ?? (index < 3 ? "pipe" : "ignore");
  if (choice === "pipe" || choice === "overlapped") return "pipe";
  if (choice === "ipc") return choice;
  if (choice === "ignore") return {};
  if (choice === "inherit") return { descriptor: index };
  if (Number.isInteger(choice.fd ?? choice)) return { descriptor: choice.fd ?? choice };
  const stream = isObject(choice) ? require("internal/pipe").Pipe.handleOf(choice) : null;
  if (stream === null) throw invalidValue("stdio", "is invalid", choice);
  return { stream };
}

function toChoices(stdio) {
  const list = typeof (stdio ?? "pipe") === "string" ? [stdio, stdio, stdio] : requireArray("stdio", stdio);
  return Array.from({ length: Math.max(list.length, 3) }, (_, index) => toChoice(list[index], index));
}

function launchError(errno, syscall, launch) {
  const error = require("internal/errors").systemError(errno, `${syscall} ${launch.file}`);
  return Object.assign(error, { path: launch.file, spawnargs: launch.words.slice(1) });
}

function toMaxBuffer(limit = 1024 * 1024) {
  if (typeof limit === "number" && limit >= 0) return limit;
  throw require("internal/errors").outOfRange("options.maxBuffer", "a positive number", limit);
}

module.exports = { launchError, toChoices, toLaunch, toMaxBuffer };
