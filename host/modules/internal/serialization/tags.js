// host/modules/internal/serialization/tags.js: the bytes that mark each kind of value in V8's format for `v8.serialize`.

const letters = {
  padding: "\0", hole: "-", undefined: "_", null: "0", true: "T", false: "F", int32: "I", uint32: "U", double: "N", bigint: "Z",
  utf8: "S", latin1: '"', utf16: "c", reference: "^", object: "o", objectEnd: "{", sparseArray: "a", sparseArrayEnd: "@",
  denseArray: "A", denseArrayEnd: "$", date: "D", trueObject: "y", falseObject: "x", numberObject: "n", bigintObject: "z",
  stringObject: "s", regexp: "R", map: ";", mapEnd: ":", set: "'", setEnd: ",", arrayBuffer: "B", view: "\\", error: "r",
  errorMessage: "m", errorStack: "s", errorCause: "c", errorEnd: ".",
};

module.exports = {
  tags: Object.fromEntries(Object.entries(letters).map(([name, letter]) => [name, letter.charCodeAt(0)])),
  header: [0xff, 15],
  errorLetters: { EvalError: "E", RangeError: "R", ReferenceError: "F", SyntaxError: "S", TypeError: "T", URIError: "U" },
  regexpFlagBits: { g: 1, i: 2, m: 4, y: 8, u: 16, s: 32, d: 128, v: 256 },
  // Node numbers the views in this order.
  viewNames: [
    "Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array", "Float32Array",
    "Float64Array", "DataView", "Buffer", "BigInt64Array", "BigUint64Array", "Float16Array",
  ],
};
