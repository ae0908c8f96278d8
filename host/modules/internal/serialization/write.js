// host/modules/internal/serialization/write.js: `v8.serialize`.

const { Buffer } = require("buffer");
const { bytesOf, codecFor } = require("internal/encoding");
const { errorLetters, header, regexpFlagBits, tags, viewNames } = require("internal/serialization/tags");

class Writer {
  #buffer = Buffer.alloc(256);
  #length = 0;
  #ids = new Map();

  get result() { return Buffer.from(this.#buffer.subarray(0, this.#length)); }

  #reserve(count) {
    if (this.#length + count > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * (this.#length + count));
    this.#length += count;
    return this.#length - count;
  }

  byte(byte) {
    const offset = this.#reserve(1);
    this.#buffer[offset] = byte;
  }

  #bytes(bytes) {
    const offset = this.#reserve(bytes.length);
    this.#buffer.set(bytes, offset);
  }

  // Seven bits a byte, the lowest first.
  #varint(number) {
    let rest = number;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte(128 + (rest % 128));
    this.byte(rest);
  }

  #counted(tag, bytes) {
    this.byte(tag);
    this.#varint(bytes.length);
    this.#bytes(bytes);
  }

  #double(tag, number) {
    this.byte(tag);
    this.#bytes(bytesOf(Float64Array.of(number)));
  }

  #number(number) {
    if (!Object.is(number, number | 0)) return this.#double(tags.double, number);
    this.byte(tags.int32);
    this.#varint(number < 0 ? -2 * number - 1 : 2 * number);
  }

  #bigint(tag, value) {
    const digits = value === 0n ? "" : (value < 0n ? -value : value).toString(16);
    const bytes = Uint8Array.fromHex(digits.padStart(Math.ceil(digits.length / 16) * 16, "0")).reverse();
    this.byte(tag);
    this.#varint(2 * bytes.length + (value < 0n ? 1 : 0));
    this.#bytes(bytes);
  }

  #string(text) {
    const encoding = /[^\0-\xff]/.test(text) ? "utf16le" : "latin1";
    this.#counted(encoding === "latin1" ? tags.latin1 : tags.utf16, codecFor(encoding).encode(text));
  }

  #properties(object, keys, endTag) {
    for (const key of keys) {
      this.value(key);
      this.value(object[key]);
    }
    this.byte(endTag);
    this.#varint(keys.length);
  }

  #array(array) {
    const keys = Object.keys(array);
    const isDense = array.length === 0 || keys[array.length - 1] === `${array.length - 1}`;
    this.byte(isDense ? tags.denseArray : tags.sparseArray);
    this.#varint(array.length);
    for (const item of isDense ? array : []) this.value(item);
    this.#properties(array, isDense ? keys.slice(array.length) : keys, isDense ? tags.denseArrayEnd : tags.sparseArrayEnd);
    this.#varint(array.length);
  }

  #collection(tag, items, endTag) {
    this.byte(tag);
    for (const item of items) this.value(item);
    this.byte(endTag);
    this.#varint(items.length);
  }

  #boxed(primitive) {
    if (typeof primitive === "number") return this.#double(tags.numberObject, primitive);
    if (typeof primitive === "bigint") return this.#bigint(tags.bigintObject, primitive);
    if (typeof primitive === "boolean") return this.byte(primitive ? tags.trueObject : tags.falseObject);
    this.byte(tags.stringObject);
    this.value(primitive);
  }

  #error(error) {
    this.byte(tags.error);
    if (Object.hasOwn(errorLetters, error.name)) this.byte(errorLetters[error.name].charCodeAt(0));
    for (const [name, tag] of [["message", tags.errorMessage], ["stack", tags.errorStack], ["cause", tags.errorCause]]) {
      if (!Object.hasOwn(error, name)) continue;
      this.byte(tag);
      this.value(name === "cause" ? error.cause : `${error[name]}`);
    }
    this.byte(tags.errorEnd);
  }

  #view(view) {
    this.byte(tags.view);
    this.#counted(viewNames.indexOf(Buffer.isBuffer(view) ? "Buffer" : view[Symbol.toStringTag]), bytesOf(view));
  }

  #regexp({ source, flags }) {
    this.byte(tags.regexp);
    this.#string(source);
    this.#varint([...flags].reduce((bits, flag) => bits | regexpFlagBits[flag], 0));
  }

  #object(object) {
    if (this.#ids.has(object)) {
      this.byte(tags.reference);
      return this.#varint(this.#ids.get(object));
    }
    this.#ids.set(object, this.#ids.size);
    switch (native.kindOf(object)) {
      case "Array": return this.#array(object);
      case "Map": return this.#collection(tags.map, [...object].flat(), tags.mapEnd);
      case "Set": return this.#collection(tags.set, [...object], tags.setEnd);
      case "Date": return this.#double(tags.date, object.getTime());
      case "RegExp": return this.#regexp(object);
      case "Boxed": return this.#boxed(native.unbox(object));
      case "Error": return this.#error(object);
      case "ArrayBuffer": return this.#counted(tags.arrayBuffer, bytesOf(object));
      case "TypedArray": case "DataView": return this.#view(object);
      case "Object": case "Arguments":
        this.byte(tags.object);
        return this.#properties(object, Object.keys(object), tags.objectEnd);
      default: throw new Error(`${typeof object === "function" ? object : `#<${object.constructor?.name}>`} could not be cloned.`);
    }
  }

  value(value) {
    if (value === null || value === undefined || typeof value === "boolean") return this.byte(tags[value]);
    switch (typeof value) {
      case "number": return this.#number(value);
      case "bigint": return this.#bigint(tags.bigint, value);
      case "string": return this.#string(value);
      case "symbol": throw new Error(`${String(value)} could not be cloned.`);
      default: return this.#object(value);
    }
  }
}

function serialize(value) {
  const writer = new Writer();
  for (const byte of header) writer.byte(byte);
  writer.value(value);
  return writer.result;
}

module.exports = { serialize };
