// host/modules/internal/console/global.js: the rest of the global console, and the class for further ones.
// The global `log` and its kin are native, so that printing a string loads no JavaScript.

const { methodsFor } = require("internal/console/methods");
const { formatWithOptions } = require("internal/inspect");
const { defineHidden, defineLazily } = require("internal/properties");

const clearScreen = "\x1b[1;1H\x1b[0J";

function requireWritable(name, stream) {
  if (typeof stream?.write === "function") return stream;
  throw require("internal/errors").codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

// Console(options) or Console(stdout[, stderr]). A subclass's methods are not hidden by the instance's own.
function Console(first, second) {
  if (!(this instanceof Console)) return new Console(first, second);
  const options = typeof first?.write === "function" ? { stdout: first, stderr: second } : first ?? {};
  const { colorMode = "auto", groupIndentation = 2, inspectOptions } = options;
  const stdout = requireWritable("stdout", options.stdout);
  const stderr = requireWritable("stderr", options.stderr ?? stdout);
  let indentation = "";

  const printerFor = (stream) => (...values) => {
    const colors = colorMode === "auto" ? Boolean(stream.isTTY) && (stream.getColorDepth?.() ?? 4) > 2 : colorMode;
    const text = formatWithOptions({ colors, ...inspectOptions }, ...values);
    stream.write(`${indentation}${text.replaceAll("\n", `\n${indentation}`)}\n`);
  };
  const [print, complain] = [stdout, stderr].map(printerFor);
  const others = methodsFor(this, {
    setGroupDepth(depth) { indentation = " ".repeat(depth * groupIndentation); },
    clear() { if (stdout.isTTY) stdout.write(clearScreen); },
  });
  ownMethods.set(this, { log: print, info: print, debug: print, dirxml: print, warn: complain, error: complain, ...others });
  for (const name of Object.keys(Console.prototype)) this[name] = this[name].bind(this);
  defineHidden(this, "_stdout", stdout);
  defineHidden(this, "_stderr", stderr);
}

const ownMethods = new WeakMap();
const globalMethods = methodsFor(native.console(), {
  setGroupDepth: native.setGroupDepth,
  clear() { if (native.isTerminal(1)) native.writeText(1, clearScreen); },
});

for (const name of ["log", "info", "debug", "dirxml", "warn", "error", ...Object.keys(globalMethods)]) {
  Console.prototype[name] = function (...values) { return ownMethods.get(this)[name](...values); };
}

module.exports = defineLazily({ ...globalMethods, Console }, {
  _stdout: () => require("process").stdout,
  _stderr: () => require("process").stderr,
});
