// host/modules/util.js: Node's helpers.

const { codedError, requireType } = require("internal/errors");
const { inspect, formatWithOptions, withoutColors, paint } = require("internal/inspect");
const { TextEncoder, TextDecoder } = require("internal/encoding");

function promisify(original) {
  requireType("original", "function", original);
  return original[promisify.custom] ?? function (...values) {
    return new Promise((resolve, reject) => original.call(this, ...values, (error, value) => (error ? reject(error) : resolve(value))));
  };
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

function callbackify(original) {
  requireType("original", "function", original);
  return function (...values) {
    const callback = requireType("callback", "function", values.pop());
    original.apply(this, values).then(
      (value) => process.nextTick(callback, null, value),
      (error) => process.nextTick(callback, error || codedError(Error, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value")));
  };
}

function deprecate(original, message) {
  let hasWarned = false;
  function deprecated(...values) {
    if (!hasWarned) process.emitWarning(message, "DeprecationWarning");
    hasWarned = true;
    return new.target ? Reflect.construct(original, values, new.target) : original.apply(this, values);
  }
  deprecated.prototype = original.prototype;
  return deprecated;
}

function inherits(child, parent) {
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function debuglog(section) {
  const name = section.toUpperCase();
  const enabled = (process.env.NODE_DEBUG ?? "").toUpperCase().split(/[\s,]+/).includes(name);
  return Object.assign((...values) => void (enabled && console.error("%s %d: %s", name, process.pid, format(...values))), { enabled });
}

function styleText(colors, text, options) {
  const isShown = options?.validateStream === false || native.usesColor(options?.stream?.fd ?? 1);
  return [colors].flat().reduceRight((inner, color) => {
    if (!inspect.colors[color]) throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", `Unknown style ${inspect(color)}`);
    return isShown ? paint(inner, color) : inner;
  }, requireType("text", "string", text));
}

const format = (...values) => formatWithOptions(undefined, ...values);
const ofKind = (kind, also = () => true) => (value) => native.kindOf(value) === kind && also(value);
const tagged = (pattern) => (value) => pattern.test(value[Symbol.toStringTag]);

const types = {
  isArrayBufferView: ArrayBuffer.isView,
  isAnyArrayBuffer: ofKind("ArrayBuffer"),
  isArrayBuffer: ofKind("ArrayBuffer", tagged(/^ArrayBuffer/)),
  isSharedArrayBuffer: ofKind("ArrayBuffer", tagged(/^Shared/)),
  isArgumentsObject: ofKind("Arguments"),
  isAsyncFunction: ofKind("Function", tagged(/^Async/)),
  isGeneratorFunction: ofKind("Function", tagged(/Generator/)),
  isGeneratorObject: ofKind("Opaque", tagged(/Generator$/)),
  isBoxedPrimitive: ofKind("Boxed"),
  isModuleNamespaceObject: ofKind("Module"),
  isNativeError: ofKind("Error"),
};
for (const kind of ["DataView", "Date", "Map", "Promise", "Proxy", "RegExp", "Set", "TypedArray"]) types[`is${kind}`] = ofKind(kind);
for (const type of ["WeakMap", "WeakSet"]) types[`is${type}`] = ofKind("Opaque", (value) => value instanceof globalThis[type]);
for (const type of ["Number", "String", "Boolean", "BigInt", "Symbol"]) {
  types[`is${type}Object`] = ofKind("Boxed", (value) => typeof native.unbox(value) === type.toLowerCase());
}
for (const type of ["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32", "Float16", "Float32", "Float64", "BigInt64", "BigUint64"]) {
  types[`is${type}Array`] = ofKind("TypedArray", (value) => value[Symbol.toStringTag] === `${type}Array`);
}

module.exports = {
  inspect, format, formatWithOptions, promisify, callbackify, deprecate, inherits, debuglog, styleText, types,
  TextEncoder, TextDecoder,
  parseArgs: (configuration) => require("internal/parse_args").parseArgs(configuration),
  isArray: Array.isArray,
  isDeepStrictEqual: (left, right) => require("internal/deep_equal").isDeepEqual(left, right, true),
  stripVTControlCharacters: withoutColors,
};
