// host/modules/structured_clone.js: deep copies by the web's rules.

const { DOMException } = require("internal/errors");

const errorTypes = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const hidden = (value) => ({ value, writable: true, configurable: true });

function refuse(value) {
  const shown = typeof value === "object" ? `#<${value.constructor?.name ?? "Object"}>` : String(value);
  throw new DOMException(`${shown} could not be cloned.`, "DataCloneError");
}

function structuredClone(root, options) {
  const copies = new Map();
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
      case "Object": case "Arguments": return {};
      case "Array": return new Array(value.length);
      case "Map": return new Map();
      case "Set": return new Set();
      case "Date": return new Date(value);
      case "RegExp": return new RegExp(value);
      case "Boxed": return Object(copyOf(native.unbox(value)));
      case "Error": return Object.defineProperty(new (errorTypes[value.name] ?? Error)(value.message), "stack", hidden(value.stack));
      case "DataView": return new DataView(copyOf(value.buffer), value.byteOffset, value.byteLength);
      case "TypedArray": return new globalThis[value[Symbol.toStringTag]](copyOf(value.buffer), value.byteOffset, value.length);
      case "ArrayBuffer": return value.detached ? refuse(value) : value instanceof ArrayBuffer ? value.slice(0) : value;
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
  for (const buffer of options?.transfer ?? []) buffer instanceof ArrayBuffer ? buffer.transfer(0) : refuse(buffer);
  return result;
}

module.exports = { structuredClone };
