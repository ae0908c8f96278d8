// host/modules/internal/serialization/read.js: `v8.deserialize`.

const { Buffer } = require("buffer");
const { bytesOf, codecFor } = require("internal/encoding");
const { defineHidden } = require("internal/properties");
const { errorLetters, header, regexpFlagBits, tags, viewNames } = require("internal/serialization/tags");

const malformed = () => new Error("Unable to deserialize cloned data.");

class Reader {
  #input;
  #position = header.length;
  #objects = [];

  constructor(input) { this.#input = input; }

  #bytes(count) {
    if (this.#position + count > this.#input.length) throw malformed();
    this.#position += count;
    return this.#input.subarray(this.#position - count, this.#position);
  }

  #byte() {
    if (this.#position === this.#input.length) throw malformed();
    this.#position++;
    return this.#input[this.#position - 1];
  }

  // Takes the tag, if it comes next.
  #meets(tag) {
    const isNext = this.#input[this.#position] === tag;
    if (isNext) this.#position++;
    return isNext;
  }

  #varint() {
    let number = 0;
    for (let scale = 1; scale < Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.#byte();
      number += (byte % 128) * scale;
      if (byte < 128) return number;
    }
    throw malformed();
  }

  #int32() {
    const number = this.#varint();
    return number % 2 === 0 ? number / 2 : -(number + 1) / 2;
  }

  #double() { return new Float64Array(this.#bytes(8).slice().buffer)[0]; }
  #text(encoding) { return codecFor(encoding).decode(this.#bytes(this.#varint())); }

  #bigint() {
    const lengthAndSign = this.#varint();
    const magnitude = BigInt(`0x0${this.#bytes(Math.floor(lengthAndSign / 2)).toReversed().toHex()}`);
    return lengthAndSign % 2 === 0 ? magnitude : -magnitude;
  }

  #keep(object) {
    this.#objects.push(object);
    return object;
  }

  // Calls `readOne` until the end tag, after which comes a count.
  #until(endTag, readOne) {
    while (!this.#meets(endTag)) readOne();
    this.#varint();
  }

  #withProperties(object, endTag) {
    this.#until(endTag, () => {
      const key = this.value();
      const value = this.value();
      if (key === "__proto__") Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
      else object[key] = value;
    });
    return object;
  }

  #array(isDense) {
    const array = this.#keep([]);
    const length = this.#varint();
    for (let index = 0; isDense && index < length; index++) {
      if (!this.#meets(tags.hole)) array[index] = this.value();
    }
    this.#withProperties(array, isDense ? tags.denseArrayEnd : tags.sparseArrayEnd);
    array.length = this.#varint();
    return array;
  }

  #collection(collection, endTag, addOne) {
    this.#keep(collection);
    this.#until(endTag, () => addOne(collection));
    return collection;
  }

  #regexp() {
    const source = this.value();
    const bits = this.#varint();
    return new RegExp(source, Object.keys(regexpFlagBits).filter((flag) => bits & regexpFlagBits[flag]).join(""));
  }

  #error() {
    const name = Object.keys(errorLetters).find((each) => this.#meets(errorLetters[each].charCodeAt(0)));
    const error = this.#keep(new globalThis[name ?? "Error"]());
    const names = { [tags.errorMessage]: "message", [tags.errorStack]: "stack", [tags.errorCause]: "cause" };
    while (!this.#meets(tags.errorEnd)) {
      const property = names[this.#byte()];
      if (property === undefined) throw malformed();
      defineHidden(error, property, this.value());
    }
    return error;
  }

  #view() {
    const name = viewNames[this.#varint()];
    if (name === undefined) throw malformed();
    const memory = this.#bytes(this.#varint()).slice().buffer;
    return name === "Buffer" ? Buffer.from(memory) : new globalThis[name](memory);
  }

  value() {
    while (this.#meets(tags.padding));
    switch (this.#byte()) {
      case tags.undefined: return undefined;
      case tags.null: return null;
      case tags.true: return true;
      case tags.false: return false;
      case tags.int32: return this.#int32();
      case tags.uint32: return this.#varint();
      case tags.double: return this.#double();
      case tags.bigint: return this.#bigint();
      case tags.utf8: return this.#text("utf8");
      case tags.latin1: return this.#text("latin1");
      case tags.utf16: return this.#text("utf16le");
      case tags.reference: return this.#objects[this.#varint()];
      case tags.object: return this.#withProperties(this.#keep({}), tags.objectEnd);
      case tags.denseArray: return this.#array(true);
      case tags.sparseArray: return this.#array(false);
      case tags.map: return this.#collection(new Map(), tags.mapEnd, (map) => map.set(this.value(), this.value()));
      case tags.set: return this.#collection(new Set(), tags.setEnd, (set) => set.add(this.value()));
      case tags.date: return this.#keep(new Date(this.#double()));
      case tags.trueObject: return this.#keep(Object(true));
      case tags.falseObject: return this.#keep(Object(false));
      case tags.numberObject: return this.#keep(Object(this.#double()));
      case tags.bigintObject: return this.#keep(Object(this.#bigint()));
      case tags.stringObject: return this.#keep(Object(this.value()));
      case tags.regexp: return this.#keep(this.#regexp());
      case tags.arrayBuffer: return this.#keep(this.#bytes(this.#varint()).slice().buffer);
      case tags.view: return this.#keep(this.#view());
      case tags.error: return this.#error();
      default: throw malformed();
    }
  }
}

function deserialize(source) {
  const input = bytesOf(source, "buffer");
  if (input[0] !== header[0] || input[1] > header[1]) throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.");
  return new Reader(input).value();
}

module.exports = { deserialize };
