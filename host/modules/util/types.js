// host/modules/util/types.js: tests of what a value really is, whatever realm or prototype it has.

const ofKind = (kind, also = () => true) => (value) => native.kindOf(value) === kind && also(value);
const tagged = (pattern) => (value) => pattern.test(value[Symbol.toStringTag]);

// A method of a class throws on anything but its instances.
const accepts = (method) => (value) => {
  try {
    method.call(value, {});
    return true;
  } catch {
    return false;
  }
};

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
  isWeakMap: ofKind("Opaque", accepts(WeakMap.prototype.has)),
  isWeakSet: ofKind("Opaque", accepts(WeakSet.prototype.has)),
  isMapIterator: ofKind("Object", tagged(/^Map Iterator$/)),
  isSetIterator: ofKind("Object", tagged(/^Set Iterator$/)),
  isKeyObject: ofKind("Object", tagged(/^KeyObject$/)),
  isCryptoKey: ofKind("Object", tagged(/^CryptoKey$/)),
  isExternal: () => false, // Only a native add-on makes one.
};
for (const kind of ["DataView", "Date", "Map", "Promise", "Proxy", "RegExp", "Set", "TypedArray"]) types[`is${kind}`] = ofKind(kind);
for (const type of ["Number", "String", "Boolean", "BigInt", "Symbol"]) {
  types[`is${type}Object`] = ofKind("Boxed", (value) => typeof native.unbox(value) === type.toLowerCase());
}
for (const type of ["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32", "Float16", "Float32", "Float64", "BigInt64", "BigUint64"]) {
  types[`is${type}Array`] = ofKind("TypedArray", (value) => value[Symbol.toStringTag] === `${type}Array`);
}

module.exports = types;
