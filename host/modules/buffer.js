// host/modules/buffer.js: Node's Buffer, a Uint8Array that knows encodings and binary numbers.

const { codedError, invalidArgument, requireType } = require("internal/errors");
const { atob, btoa, codecFor, findCodec, wholeCharacters } = require("internal/encoding");

const kMaxLength = 2 ** 31 - 1;
const { subarray, fill, indexOf, lastIndexOf } = Uint8Array.prototype;

class Bytes extends Uint8Array {}

// A function, because old code calls it without `new`.
function Buffer(value, offsetOrEncoding, length) {
  return typeof value === "number" ? Buffer.alloc(value) : Buffer.from(value, offsetOrEncoding, length);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Object.defineProperty(Bytes.prototype, "constructor", { value: Buffer });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function requireRange(name, value, minimum, maximum) {
  if (value >= minimum && value <= maximum) return value;
  throw codedError(RangeError, "ERR_OUT_OF_RANGE",
    `The value of "${name}" is out of range. It must be >= ${minimum} and <= ${maximum}. Received ${value}`);
}

const toBytes = (value, encoding) => (typeof value === "string" ? codecFor(encoding).encode(value) : value);

function compare(left, right) {
  for (let index = 0; index < left.length && index < right.length; index++) {
    if (left[index] !== right[index]) return Math.sign(left[index] - right[index]);
  }
  return Math.sign(left.length - right.length);
}

function search(buffer, value, start, encoding, step) {
  if (typeof start === "string") [start, encoding] = [undefined, start];
  const part = typeof value === "number" ? [value & 0xff] : toBytes(value, encoding);
  start = Math.trunc(start ?? (step > 0 ? 0 : buffer.length));
  if (start < 0) start += buffer.length;
  if (part.length === 0) return Math.max(0, Math.min(start, buffer.length));
  for (let index = step > 0 ? Math.max(start, 0) : start; index >= 0; index += step) {
    index = (step > 0 ? indexOf : lastIndexOf).call(buffer, part[0], index);
    if (index < 0 || part.every((byte, offset) => buffer[index + offset] === byte)) return index;
  }
  return -1;
}

function swap(buffer, size) {
  if (buffer.length % size) throw codedError(RangeError, "ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${8 * size}-bits`);
  for (let index = 0; index < buffer.length; index += size) subarray.call(buffer, index, index + size).reverse();
  return buffer;
}

Object.assign(Buffer, {
  poolSize: 8192,
  from(value, offsetOrEncoding, length) {
    if (typeof value === "string") return new Bytes(toBytes(value, offsetOrEncoding).buffer);
    if (native.kindOf(value) === "ArrayBuffer") return new Bytes(value, offsetOrEncoding, length);
    if (typeof value?.length === "number") return new Bytes(value);
    if (value?.type === "Buffer" && Array.isArray(value.data)) return new Bytes(value.data);
    throw invalidArgument("first", "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object", value);
  },
  of: (...bytes) => new Bytes(bytes),
  alloc(size, filler, encoding) {
    const buffer = new Bytes(requireRange("size", requireType("size", "number", size), 0, kMaxLength));
    return filler ? buffer.fill(filler, 0, size, encoding) : buffer;
  },
  allocUnsafe: (size) => Buffer.alloc(size),
  allocUnsafeSlow: (size) => Buffer.alloc(size),
  isBuffer: (value) => value instanceof Bytes,
  isEncoding: (name) => typeof name === "string" && findCodec(name) !== undefined,
  byteLength: (value, encoding) => toBytes(value, encoding).byteLength,
  compare,
  concat(list, length = list.reduce((sum, part) => sum + part.length, 0)) {
    const result = Buffer.alloc(length);
    let offset = 0;
    for (const part of list) offset += Bytes.prototype.copy.call(part, result, offset);
    return result;
  },
});

Object.assign(Bytes.prototype, {
  toString(encoding, start = 0, end = this.length) {
    return codecFor(encoding).decode(subarray.call(this, Math.max(start, 0), Math.max(end, 0)));
  },
  toJSON() { return { type: "Buffer", data: Array.from(this) }; },
  slice(start, end) { return subarray.call(this, start, end); },
  equals(other) { return compare(this, other) === 0; },
  compare(other, otherStart, otherEnd, start, end) {
    return compare(subarray.call(this, start, end), subarray.call(other, otherStart, otherEnd));
  },
  copy(target, targetStart = 0, start = 0, end = this.length) {
    const count = Math.min(Math.min(end, this.length) - start, target.length - targetStart);
    if (count > 0) target.set(subarray.call(this, start, start + count), targetStart);
    return Math.max(count, 0);
  },
  // write(text[, offset[, length]][, encoding])
  write(text, ...rest) {
    const codec = codecFor(typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    const [offset = 0, length = this.length] = rest;
    const bytes = codec.encode(requireType("string", "string", text));
    const room = Math.min(length, this.length - requireRange("offset", offset, 0, this.length), bytes.length);
    return Bytes.prototype.copy.call(bytes, this, offset, 0, codec === codecFor() ? wholeCharacters(bytes, room) : room);
  },
  // fill(value[, start[, end]][, encoding])
  fill(value, ...rest) {
    const pattern = toBytes(value, typeof rest.at(-1) === "string" ? rest.pop() : undefined);
    const [start = 0, end = this.length] = rest;
    if (!(pattern instanceof Uint8Array)) return fill.call(this, pattern, start, end);
    for (let index = start; index < end; index++) this[index] = pattern[(index - start) % pattern.length];
    return this;
  },
  indexOf(value, start, encoding) { return search(this, value, start, encoding, 1); },
  lastIndexOf(value, start, encoding) { return search(this, value, start, encoding, -1); },
  includes(value, start, encoding) { return search(this, value, start, encoding, 1) >= 0; },
  swap16() { return swap(this, 2); },
  swap32() { return swap(this, 4); },
  swap64() { return swap(this, 8); },
  [Symbol.for("nodejs.util.inspect.custom")]() {
    const omitted = this.length - 50;
    const digits = this.toString("hex", 0, 50).replace(/..(?!$)/g, "$& ");
    return `<Buffer ${digits}${omitted > 0 ? ` ... ${omitted} more byte${omitted > 1 ? "s" : ""}` : ""}>`;
  },
});

function defineAccess(name, read, write) {
  for (const spelling of new Set([name, name.replace("UInt", "Uint")])) {
    Object.assign(Bytes.prototype, { [`read${spelling}`]: read, [`write${spelling}`]: write });
  }
}

const scratch = new DataView(new ArrayBuffer(8));

for (const [order, isLittle] of [["LE", true], ["BE", false]]) {
  for (const isSigned of [true, false]) {
    const type = isSigned ? "Int" : "UInt";
    function read(offset, size) {
      requireRange("offset", offset, 0, this.length - size);
      let value = 0;
      for (let index = 0; index < size; index++) value = value * 256 + this[offset + (isLittle ? size - 1 - index : index)];
      return isSigned && value >= 2 ** (8 * size - 1) ? value - 2 ** (8 * size) : value;
    }
    function write(value, offset, size) {
      const limit = 2 ** (8 * size - isSigned);
      value = Math.trunc(requireRange("value", Number(value) || 0, isSigned ? -limit : 0, limit - 1));
      requireRange("offset", offset, 0, this.length - size);
      for (let index = 0; index < size; index++, value = Math.floor(value / 256)) {
        this[offset + (isLittle ? index : size - 1 - index)] = value;
      }
      return offset + size;
    }
    defineAccess(type + order, read, write);
    for (const size of [1, 2, 4]) {
      defineAccess(type + 8 * size + (size > 1 ? order : ""),
        function (offset = 0) { return read.call(this, offset, size); },
        function (value, offset = 0) { return write.call(this, value, offset, size); });
    }
  }
  for (const [name, type, size] of [["Float", "Float32", 4], ["Double", "Float64", 8], ["BigInt64", "BigInt64", 8], ["BigUInt64", "BigUint64", 8]]) {
    const { [`get${type}`]: get, [`set${type}`]: set } = scratch;
    defineAccess(name + order, function (offset = 0) {
      requireRange("offset", offset, 0, this.length - size);
      for (let index = 0; index < size; index++) scratch.setUint8(index, this[offset + index]);
      return get.call(scratch, 0, isLittle);
    }, function (value, offset = 0) {
      requireRange("offset", offset, 0, this.length - size);
      set.call(scratch, 0, value, isLittle);
      for (let index = 0; index < size; index++) this[offset + index] = scratch.getUint8(index);
      return offset + size;
    });
  }
}

module.exports = { Buffer, atob, btoa, kMaxLength, constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: 2 ** 29 - 24 } };
