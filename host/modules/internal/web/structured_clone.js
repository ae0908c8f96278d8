// host/modules/internal/web/structured_clone.js: deep copies by the web's rules.

const { DOMException } = require("internal/web/exception");

const errorTypes = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const hidden = (value) => ({ value, writable: true, configurable: true });

function refuse(value) {
  const shown = typeof value === "object" ? `#<${value.constructor?.name ?? "Object"}>` : String(value);
  throw new DOMException(`${shown} could not be cloned.`, "DataCloneError");
}

const uncloneableTags = new Set(["URL", "URLSearchParams", "MessagePort", "ReadableStream", "WritableStream", "TransformStream", "Headers", "Request", "Response"]);

const marked = new WeakSet();
const markAsUncloneable = (value) => void (Object(value) === value && marked.add(value));

function copyOfObject(value) {
  const tag = Object.hasOwn(value, Symbol.toStringTag) ? undefined : value[Symbol.toStringTag];
  if (uncloneableTags.has(tag) || marked.has(value)) refuse(value);
  if (tag === "Blob") return value.slice(0, value.size, value.type);
  return tag === "File" ? new (require("internal/web/blob").File)([value], value.name, value) : {};
}

function copyOfError(value) {
  const copy = value instanceof DOMException ? new DOMException(value.message, value.name) : new (errorTypes[value.name] ?? Error)();
  if (Object.hasOwn(value, "message")) Object.defineProperty(copy, "message", hidden(`${value.message}`));
  return Object.defineProperty(copy, "stack", hidden(value.stack));
}

function copyOfMemory(value) {
  if (value[Symbol.toStringTag] === "SharedArrayBuffer") return value;
  if (value.detached) refuse(value);
  const copy = new ArrayBuffer(value.byteLength, value.resizable ? { maxByteLength: value.maxByteLength } : undefined);
  new Uint8Array(copy).set(new Uint8Array(value));
  return copy;
}

function structuredClone(root, options) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("value");
  const transferred = [...(options?.transfer ?? [])];
  const isPort = (value) => value?.[Symbol.toStringTag] === "MessagePort";
  for (const value of transferred) {
    if (!isPort(value) && (native.kindOf(value) !== "ArrayBuffer" || value.detached !== false)) refuse(value);
  }
  const copies = new Map(transferred.filter(isPort).map((port) => [port, port]));
  const unfilled = []; // A work list, so that a long chain of objects needs no deep recursion.

  function copyOf(value) {
    if (typeof value === "symbol" || typeof value === "function") refuse(value);
    if (typeof value !== "object" || value === null) return value;
    if (!copies.has(value)) {
      copies.set(value, emptyCopy(value));
      unfilled.push(value);
    }
    return copies.get(value);
  }

  function emptyCopy(value) {
    switch (native.kindOf(value)) {
      case "Object": case "Arguments": return copyOfObject(value);
      case "Array": return new Array(value.length);
      case "Map": return new Map();
      case "Set": return new Set();
      case "Date": return new Date(value);
      case "RegExp": return new RegExp(value);
      case "Boxed": return Object(copyOf(native.unbox(value)));
      case "Error": return copyOfError(value);
      case "DataView": return new DataView(copyOf(value.buffer), value.byteOffset, value.byteLength);
      case "TypedArray": return new globalThis[value[Symbol.toStringTag]](copyOf(value.buffer), value.byteOffset, value.length);
      case "ArrayBuffer": return copyOfMemory(value);
      default: return refuse(value);
    }
  }

  function fill(value, copy) {
    const kind = native.kindOf(value);
    if (kind === "Map") value.forEach((item, key) => copy.set(copyOf(key), copyOf(item)));
    if (kind === "Set") value.forEach((item) => copy.add(copyOf(item)));
    if (kind === "Error" && Object.hasOwn(value, "cause")) Object.defineProperty(copy, "cause", hidden(copyOf(value.cause)));
    if (kind !== "Object" && kind !== "Array" && kind !== "Arguments") return;
    for (const key of Object.keys(value)) {
      const item = copyOf(value[key]);
      if (key === "__proto__") Object.defineProperty(copy, key, { ...hidden(item), enumerable: true });
      else copy[key] = item;
    }
  }

  const result = copyOf(root);
  for (const value of unfilled) fill(value, copies.get(value));
  for (const value of transferred) {
    if (!isPort(value)) value.transfer(0);
  }
  return result;
}

module.exports = { markAsUncloneable, structuredClone };
