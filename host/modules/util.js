// host/modules/util.js: Node's helpers.

const { requireSignal, requireType } = require("internal/checks");
const { codedError, invalidArgument, invalidValue, outOfRange } = require("internal/errors");
const { formatWithOptions, inspect, withoutColors } = require("internal/inspect");
const { defineHidden, defineLazily, promisifySymbol } = require("internal/properties");
const { nextTick } = require("internal/ticks");

const process = () => require("process");
const format = (...values) => formatWithOptions(undefined, ...values);

function withPropertiesOf(original, wrapper) {
  Object.setPrototypeOf(wrapper, Object.getPrototypeOf(original));
  const { prototype, arguments: unused, caller, ...descriptors } = Object.getOwnPropertyDescriptors(original);
  return Object.defineProperties(wrapper, descriptors);
}

function promisify(original) {
  const custom = requireType("original", "function", original)[promisifySymbol];
  if (custom) return defineHidden(requireType("util.promisify.custom", "function", custom), promisifySymbol, custom);
  function promisified(...values) {
    return new Promise((resolve, reject) => {
      Reflect.apply(original, this, [...values, (error, value) => (error ? reject(error) : resolve(value))]);
    });
  }
  return defineHidden(withPropertiesOf(original, promisified), promisifySymbol, promisified);
}
promisify.custom = promisifySymbol;

function callbackify(original) {
  const asError = (reason) => reason || Object.assign(codedError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value"), { reason });
  function callbackified(...values) {
    const callback = requireType("last argument", "function", values.pop()).bind(this);
    Reflect.apply(original, this, values).then((value) => nextTick(callback, null, value), (reason) => nextTick(callback, asError(reason)));
  }
  withPropertiesOf(requireType("original", "function", original), callbackified);
  return Object.defineProperties(callbackified, { name: { value: `${original.name}Callbackified` }, length: { value: original.length + 1 } });
}

const warnedCodes = new Set();

function deprecate(original, message, code) {
  let hasWarned = false;
  function deprecated(...values) {
    if (!hasWarned && !warnedCodes.has(code)) process().emitWarning(message, "DeprecationWarning", code);
    hasWarned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target ? Reflect.construct(original, values, new.target) : Reflect.apply(original, this, values);
  }
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, "length", { value: original.length });
}

function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidArgument("ctor", "of type function", child);
  if (parent?.prototype === undefined) throw invalidArgument("superCtor.prototype", "of type object", parent?.prototype);
  defineHidden(child, "super_", parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function debuglog(section, onFirstUse) {
  const name = section.toUpperCase();
  const patterns = (process().env.NODE_DEBUG ?? "").toUpperCase().split(/[\s,]+/);
  const enabled = patterns.some((pattern) => new RegExp(`^${pattern.split("*").map(RegExp.escape).join(".*")}$`).test(name));
  let isFirstUse = true;
  function log(...values) {
    const notify = isFirstUse ? onFirstUse : undefined;
    isFirstUse = false;
    notify?.(log);
    if (enabled) process().stderr.write(`${name} ${process().pid}: ${format(...values)}\n`);
  }
  return Object.assign(log, { enabled });
}

function showsColor(stream) {
  if (process().env.FORCE_COLOR === undefined && !stream.isTTY) return false;
  return require("internal/terminal").getColorDepth() > 2;
}

function codesOf(style) {
  const hex = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(style)?.[1];
  if (hex) return [`38;2;${Uint8Array.fromHex(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex).join(";")}`, 39];
  if (!Object.hasOwn(inspect.colors, style)) throw invalidValue("format", `must be one of: ${Object.keys(inspect.colors).join(", ")}`, style);
  return inspect.colors[style];
}

// Where the text ends a style of its own, the outer one begins again.
function applyStyle(text, [open, close]) {
  const closing = `\x1b[${close}m`;
  const reopening = (close === 22 ? closing : "") + `\x1b[${open}m`;
  const body = text.replaceAll(closing, (whole, position) => (position + whole.length < text.length ? reopening : whole));
  return `\x1b[${open}m${body}${closing}`;
}

function styleText(styles, text, { validateStream = true, stream } = {}) {
  requireType("text", "string", text);
  const codes = [styles].flat().filter((style) => style !== "none").map(codesOf);
  return validateStream && !showsColor(stream ?? process().stdout) ? text : codes.reduceRight(applyStyle, text);
}

function describeSystemError(errno) {
  if (!(requireType("err", "number", errno) < 0)) throw outOfRange("err", "a negative integer", errno);
  return native.describeError(errno);
}

function getSystemErrorMap() {
  const numbers = [...Array.from({ length: 133 }, (_, index) => -1 - index), -4094, -4095];
  const known = numbers.map((errno) => [errno, native.describeError(errno)]).filter(([, { code }]) => !code.startsWith("Unknown"));
  return new Map(known.map(([errno, { code, description }]) => [errno, [code, description]]));
}

function getCallSites(count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (error, sites) => sites, stackTraceLimit: typeof count === "number" ? count : 10 });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.map((site) => ({
    functionName: site.getFunctionName() ?? "", scriptName: site.getFileName(), lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(), column: site.getColumnNumber(),
  }));
}

function parseEnv(content) {
  const assignment = /^[ \t]*(?:export[ \t]+)?([^\s=#]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*))/gm;
  const variables = {};
  for (const [, name, double, single, backquoted, bare] of requireType("content", "string", content).replace(/^\ufeff|\r/g, "").matchAll(assignment)) {
    variables[name] = double?.replaceAll("\\n", "\n") ?? single ?? backquoted ?? bare.trim();
  }
  return variables;
}

async function aborted(signal) {
  if (!requireSignal(signal ?? null, "signal").aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
}

module.exports = {
  aborted, callbackify, debuglog, deprecate, format, formatWithOptions, getCallSites, getSystemErrorMap, inherits, inspect,
  parseEnv, promisify, styleText,
  debug: debuglog,
  isArray: Array.isArray,
  _extend: (target, source) => Object.assign(target, typeof source === "object" ? source : null),
  diff: (actual, expected) => require("internal/assert/diff").diff([...actual], [...expected]),
  getSystemErrorName: (errno) => describeSystemError(errno).code,
  getSystemErrorMessage: (errno) => describeSystemError(errno).description,
  isDeepStrictEqual: (left, right, options) => require("internal/assert/deep_equal").isDeepEqual(left, right, true, options?.skipPrototype ?? options === true),
  parseArgs: (configuration) => require("internal/util/parse_args").parseArgs(configuration),
  stripVTControlCharacters: (text) => withoutColors(requireType("str", "string", text)),
  toUSVString: (value) => `${value}`.toWellFormed(),
};
defineLazily(module.exports, {
  types: () => require("util/types"),
  TextDecoder: () => require("internal/web/text").TextDecoder,
  TextEncoder: () => require("internal/web/text").TextEncoder,
  MIMEType: () => require("internal/util/mime").MIMEType,
  MIMEParams: () => require("internal/util/mime").MIMEParams,
});
