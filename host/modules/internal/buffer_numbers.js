// host/modules/internal/buffer_numbers.js: a Buffer's methods that read and write binary numbers.

const { requireInteger } = require("internal/checks");

const errors = () => require("internal/errors");
const numberMethods = {};
const scratch = new DataView(new ArrayBuffer(8));
const mostBytes = 6;

function checkPlace(buffer, offset, size) {
  if (typeof offset === "number" && buffer[offset] !== undefined && offset + size <= buffer.length) return;
  if (Number.isInteger(offset) && buffer.length < size) {
    throw errors().codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds");
  }
  if (Number.isInteger(offset)) throw errors().outOfRange("offset", `>= 0 and <= ${buffer.length - size}`, offset);
  requireInteger("offset", offset);
}

function checkValue(value, lowest, highest) {
  if (value < lowest || value > highest) throw errors().outOfRange("value", `>= ${lowest} and <= ${highest}`, value);
}

function define(name, read, write) {
  for (const spelling of [name, name.replace("UInt", "Uint")]) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

function defineIntegers(order, isLittle, isSigned) {
  const type = isSigned ? "Int" : "UInt";

  function read(buffer, offset, size) {
    checkPlace(buffer, offset, size);
    let value = 0;
    let range = 1;
    for (let index = 0; index < size; index++) {
      value = value * 256 + buffer[offset + (isLittle ? size - 1 - index : index)];
      range *= 256;
    }
    return isSigned && value >= range / 2 ? value - range : value;
  }

  function write(buffer, given, offset, size) {
    const limit = 2 ** (8 * size - (isSigned ? 1 : 0));
    checkValue(Number(given), isSigned ? -limit : 0, limit - 1);
    checkPlace(buffer, offset, size);
    let rest = Math.trunc(given);
    for (let index = 0; index < size; index++) {
      buffer[offset + (isLittle ? index : size - 1 - index)] = rest;
      rest = Math.floor(rest / 256);
    }
    return offset + size;
  }

  define(type + order,
    function (offset, size) { return read(this, offset, requireInteger("byteLength", size, 1, mostBytes)); },
    function (value, offset, size) { return write(this, value, offset, requireInteger("byteLength", size, 1, mostBytes)); });
  for (const size of [1, 2, 4]) {
    define(type + 8 * size + (size > 1 ? order : ""),
      function (offset = 0) { return read(this, offset, size); },
      function (value, offset = 0) { return write(this, value, offset, size); });
  }
}

function defineThroughView(name, type, size, isLittle, range) {
  const get = scratch[`get${type}`];
  const set = scratch[`set${type}`];

  function read(offset = 0) {
    checkPlace(this, offset, size);
    for (let index = 0; index < size; index++) scratch.setUint8(index, this[offset + index]);
    return get.call(scratch, 0, isLittle);
  }

  function write(value, offset = 0) {
    if (range) checkValue(value, ...range);
    checkPlace(this, offset, size);
    set.call(scratch, 0, value, isLittle);
    for (let index = 0; index < size; index++) this[offset + index] = scratch.getUint8(index);
    return offset + size;
  }

  define(name, read, write);
}

for (const [order, isLittle] of [["LE", true], ["BE", false]]) {
  defineIntegers(order, isLittle, true);
  defineIntegers(order, isLittle, false);
  defineThroughView(`Float${order}`, "Float32", 4, isLittle);
  defineThroughView(`Double${order}`, "Float64", 8, isLittle);
  defineThroughView(`BigInt64${order}`, "BigInt64", 8, isLittle, [-(2n ** 63n), 2n ** 63n - 1n]);
  defineThroughView(`BigUInt64${order}`, "BigUint64", 8, isLittle, [0n, 2n ** 64n - 1n]);
}

module.exports = { numberMethods };
