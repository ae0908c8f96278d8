// host/modules/buffer.js: Node's Buffer, a Uint8Array that knows encodings and binary numbers.

const { isBytes, isObject, largestInt32, requireArray, requireInteger, requireType } = require("internal/checks");
const { atob, btoa, bytesOf, codecFor, findCodec, utf8 } = require("internal/encoding");
const { defineLazily, inspectSymbol } = require("internal/properties");

const errors = () => require("internal/errors");
const kMaxLength = largestInt32;
const kStringMaxLength = 2 ** 29 - 24;
const { subarray, fill, set, copyWithin } = Uint8Array.prototype;

class Bytes extends Uint8Array {}

// A function, because old code calls it without `new`.
function Buffer(value, offsetOrEncoding, length) {
  return typeof value === "number" ? Buffer.alloc(value) : Buffer.from(value, offsetOrEncoding, length);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Bytes.prototype;
Object.defineProperty(Bytes.prototype, "constructor", { value: Buffer });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

function requireBytes(name, value) {
  if (!isBytes(value)) throw errors().invalidArgument(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

const outOfBounds = (name) => errors().codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", `"${name}" is outside of buffer bounds`);
const encodingIn = (value) => (typeof value === "string" ? value : undefined);

function viewOf(memory, givenOffset, givenLength) {
  const offset = Math.trunc(givenOffset) || 0;
  if (offset < 0 || offset > memory.byteLength) throw outOfBounds("offset");
  if (givenLength === undefined) return new Bytes(memory, offset);
  const length = Math.max(Math.trunc(givenLength) || 0, 0);
  if (offset + length > memory.byteLength) throw outOfBounds("length");
  return new Bytes(memory, offset, length);
}

function from(value, offsetOrEncoding, length) {
  if (typeof value === "string") return new Bytes(codecFor(encodingIn(offsetOrEncoding)).encode(value).buffer);
  if (isObject(value)) {
    if (native.kindOf(value) === "ArrayBuffer") return viewOf(value, offsetOrEncoding, length);
    if (ArrayBuffer.isView(value) || Array.isArray(value)) return new Bytes(value);
    const inner = value.valueOf?.();
    if (inner !== value && (typeof inner === "string" || isObject(inner))) return from(inner, offsetOrEncoding, length);
    if (value.length !== undefined) return typeof value.length === "number" ? new Bytes(Array.prototype.slice.call(value)) : new Bytes(0);
    if (value.type === "Buffer" && Array.isArray(value.data)) return new Bytes(value.data);
    const text = value[Symbol.toPrimitive]?.("string");
    if (typeof text === "string") return from(text, offsetOrEncoding);
  }
  throw errors().invalidArgument("first", "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object", value);
}

function allocate(size) {
  requireType("size", "number", size);
  if (!(size >= 0 && size <= kMaxLength)) throw errors().outOfRange("size", `>= 0 && <= ${kMaxLength}`, size);
  return new Bytes(size);
}

function byteLength(value, encoding) {
  if (typeof value === "string") {
    const codec = (encoding && findCodec(encoding)) || utf8;
    return codec === utf8 ? native.utf8Length(value) : codec.encode(value).length;
  }
  if (ArrayBuffer.isView(value) || native.kindOf(value) === "ArrayBuffer") return value.byteLength;
  throw errors().invalidArgument("string", "of type string or an instance of Buffer or ArrayBuffer", value);
}

function concat(list, length) {
  requireArray("list", list).forEach((part, index) => isBytes(part) || requireBytes(`list[${index}]`, part));
  const total = length === undefined ? list.reduce((sum, part) => sum + part.length, 0) : requireInteger("length", length, 0);
  const result = allocate(list.length === 0 ? 0 : total);
  let offset = 0;
  for (const part of list) {
    const fitting = offset + part.length <= total ? part : subarray.call(part, 0, total - offset);
    set.call(result, fitting, offset);
    offset += fitting.length;
  }
  return result;
}

function search(buffer, value, givenStart, encoding, isForward) {
  if (typeof givenStart === "string") return search(buffer, value, undefined, givenStart, isForward);
  if (typeof value !== "number" && typeof value !== "string" && !isBytes(value)) {
    throw errors().invalidArgument("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
  }
  const part = typeof value === "number" ? Uint8Array.of(value) : typeof value === "string" ? codecFor(encoding).encode(value) : value;
  let start = Math.trunc(givenStart);
  if (Number.isNaN(start)) start = isForward ? 0 : buffer.length;
  if (start < 0) start += buffer.length;
  if (start < 0 && !isForward && part.length > 0) return -1;
  return native.findBytes(buffer, part, Math.max(0, Math.min(start, buffer.length)), isForward);
}

function swap(buffer, size) {
  if (buffer.length % size) throw errors().codedError(RangeError, "ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${8 * size}-bits`);
  for (let index = 0; index < buffer.length; index += size) subarray.call(buffer, index, index + size).reverse();
  return buffer;
}

function writeText(buffer, codec, text, offset = 0, length = buffer.length) {
  requireType("string", "string", text);
  requireInteger("offset", offset, 0, buffer.length);
  const room = subarray.call(buffer, offset, offset + requireInteger("length", length, 0, buffer.length));
  if (codec === utf8) return native.encodeUtf8Into(text, room)[1];
  const bytes = codec.encode(text);
  const count = Math.min(bytes.length, codec.name === "utf16le" ? room.length - (room.length % 2) : room.length);
  set.call(room, bytes.subarray(0, count));
  return count;
}

function repeatInto(part, pattern) {
  set.call(part, subarray.call(pattern, 0, part.length));
  for (let filled = pattern.length; filled < part.length; filled *= 2) copyWithin.call(part, filled, 0, filled);
}

function toPosition(name, value) {
  const position = Math.trunc(value) || 0;
  if (position < 0) throw errors().outOfRange(name, ">= 0", value);
  return position;
}

Object.assign(Buffer, {
  poolSize: 8192,
  from, byteLength, concat,
  of: (...bytes) => new Bytes(bytes),
  alloc: (size, filler, encoding) => (filler ? allocate(size).fill(filler, encodingIn(encoding)) : allocate(size)),
  allocUnsafe: (size) => allocate(size),
  allocUnsafeSlow: (size) => allocate(size),
  copyBytesFrom: (view, offset = 0, length = view.length) => new Bytes(bytesOf(view.subarray(offset, offset + length), "view")),
  isBuffer: (value) => value instanceof Bytes,
  isEncoding: (name) => typeof name === "string" && findCodec(name) !== undefined,
  compare: (left, right) => native.compareBytes(requireBytes("buf1", left), requireBytes("buf2", right)),
});

Object.assign(Bytes.prototype, {
  toString(encoding, start, end) {
    const isWhole = start === undefined && end === undefined;
    const part = isWhole ? this : subarray.call(this, Math.max(start ?? 0, 0), Math.max(end ?? this.length, 0));
    return codecFor(encoding).decode(part);
  },
  toJSON() { return { type: "Buffer", data: Array.from(this) }; },
  slice(start, end) { return subarray.call(this, start, end); },
  equals(other) { return native.compareBytes(this, requireBytes("otherBuffer", other)) === 0; },

  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    requireBytes("target", target);
    const theirs = subarray.call(target, requireInteger("targetStart", targetStart, 0), requireInteger("targetEnd", targetEnd, 0, target.length));
    const ours = subarray.call(this, requireInteger("sourceStart", sourceStart, 0), requireInteger("sourceEnd", sourceEnd, 0, this.length));
    return native.compareBytes(ours, theirs);
  },

  copy(target, targetStart, sourceStart, sourceEnd = this.length) {
    const offset = toPosition("targetStart", targetStart);
    const start = toPosition("sourceStart", sourceStart);
    if (start > this.length) throw errors().outOfRange("sourceStart", `>= 0 && <= ${this.length}`, start);
    const end = Math.min(toPosition("sourceEnd", sourceEnd), this.length);
    const count = Math.min(end - start, requireBytes("target", target).length - offset);
    if (count <= 0) return 0;
    set.call(target, subarray.call(this, start, start + count), offset);
    return count;
  },

  // write(text[, offset[, length]][, encoding])
  write(text, offset, length, encoding) {
    if (typeof offset === "string") return writeText(this, codecFor(offset), text);
    if (typeof length === "string") return writeText(this, codecFor(length), text, offset);
    return writeText(this, codecFor(encoding), text, offset, length);
  },

  // fill(value[, start[, end]][, encoding])
  fill(value, start = 0, end = this.length, encoding = undefined) {
    if (typeof start === "string") return Bytes.prototype.fill.call(this, value, 0, this.length, start);
    if (typeof end === "string") return Bytes.prototype.fill.call(this, value, start, this.length, end);
    const part = subarray.call(this, requireInteger("offset", start, 0), requireInteger("end", end, 0, this.length));
    if (value === "" || (typeof value !== "string" && !ArrayBuffer.isView(value))) {
      fill.call(part, value);
      return this;
    }
    const pattern = typeof value === "string" ? codecFor(encoding).encode(value) : bytesOf(value);
    if (pattern.length === 0) throw errors().invalidValue("value", "is invalid", value);
    repeatInto(part, pattern);
    return this;
  },

  indexOf(value, start, encoding) { return search(this, value, start, encoding, true); },
  lastIndexOf(value, start, encoding) { return search(this, value, start, encoding, false); },
  includes(value, start, encoding) { return search(this, value, start, encoding, true) >= 0; },
  swap16() { return swap(this, 2); },
  swap32() { return swap(this, 4); },
  swap64() { return swap(this, 8); },

  inspect() {
    const limit = module.exports.INSPECT_MAX_BYTES;
    const omitted = this.length - limit;
    const digits = subarray.call(this, 0, limit).toHex().replace(/..(?!$)/g, "$& ");
    return `<Buffer ${digits}${omitted > 0 ? ` ... ${omitted} more byte${omitted > 1 ? "s" : ""}` : ""}>`;
  },
});
Bytes.prototype.toLocaleString = Bytes.prototype.toString;
Bytes.prototype[inspectSymbol] = Bytes.prototype.inspect;

// Undocumented, but packages use them.
for (const encoding of ["ascii", "base64", "base64url", "hex", "latin1", "ucs2", "utf8"]) {
  const codec = findCodec(encoding);
  Bytes.prototype[`${encoding}Slice`] = function (start, end) { return codec.decode(subarray.call(this, start, end)); };
  Bytes.prototype[`${encoding}Write`] = function (text, offset, length) { return writeText(this, codec, text, offset, length); };
}
Object.assign(Bytes.prototype, require("internal/buffer_numbers").numberMethods);

function transcode(source, fromEncoding, toEncoding) {
  const text = codecFor(fromEncoding).decode(requireBytes("source", source));
  const unencodable = { ascii: /[^\0-\x7f]/gu, latin1: /[^\0-\xff]/gu }[codecFor(toEncoding).name];
  return from(unencodable ? text.replace(unencodable, "?") : text, toEncoding);
}

module.exports = {
  Buffer, atob, btoa, transcode, kMaxLength, kStringMaxLength,
  INSPECT_MAX_BYTES: 50,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: kStringMaxLength },
  SlowBuffer: Buffer.allocUnsafeSlow,
  isUtf8: (input) => native.decodeUtf8(bytesOf(input), true) !== null,
  isAscii: (input) => bytesOf(input).every((byte) => byte < 0x80),
};
defineLazily(module.exports, { Blob: () => require("internal/web/blob").Blob, File: () => require("internal/web/blob").File });
