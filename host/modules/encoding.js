// host/modules/encoding.js: text to bytes and back.

const { codedError, invalidArgument, DOMException } = require("internal/errors");

// The same memory as a buffer or any view of one.
function bytesOf(source, name = "input") {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (native.kindOf(source) === "ArrayBuffer") return new Uint8Array(source);
  throw invalidArgument(name, "an instance of ArrayBuffer or ArrayBufferView", source);
}

function fromCodeUnits(units) {
  const batch = 8192;
  let text = "";
  for (let start = 0; start < units.length; start += batch) {
    text += String.fromCharCode.apply(null, units.subarray(start, start + batch));
  }
  return text;
}

function toCodeUnits(Type, text) {
  const units = new Type(text.length);
  for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
  return units;
}

// Skips what is no digit of either alphabet, and stops at the padding.
function decodeLenientBase64(text) {
  const digits = text.split("=", 1)[0].replaceAll("-", "+").replaceAll("_", "/").replace(/[^A-Za-z0-9+/]/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

const utf8 = { encode: native.encodeUtf8, decode: (bytes) => native.decodeUtf8(bytes, false) };
const latin1 = { encode: (text) => toCodeUnits(Uint8Array, text), decode: fromCodeUnits };
const utf16le = {
  encode: (text) => new Uint8Array(toCodeUnits(Uint16Array, text).buffer),
  decode: (bytes) => fromCodeUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};
const codecs = {
  __proto__: null,
  utf8, "utf-8": utf8, latin1, binary: latin1, utf16le, "utf-16le": utf16le, ucs2: utf16le, "ucs-2": utf16le,
  ascii: { encode: latin1.encode, decode: (bytes) => fromCodeUnits(bytes.map((byte) => byte & 0x7f)) },
  hex: { encode: (text) => Uint8Array.fromHex(/^(?:[\da-f]{2})*/i.exec(text)[0]), decode: (bytes) => bytes.toHex() },
  base64: { encode: decodeLenientBase64, decode: (bytes) => bytes.toBase64() },
  base64url: { encode: decodeLenientBase64, decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }) },
};
const findCodec = (name) => codecs[String(name).toLowerCase()];

function codecFor(name) {
  const codec = name ? findCodec(name) : utf8;
  if (!codec) throw codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return codec;
}

// The length of the longest start of UTF-8 `bytes`, up to `limit`, that does not end inside a character.
function wholeCharacters(bytes, limit) {
  limit = Math.min(limit, bytes.length);
  for (let start = limit - 1; start >= Math.max(limit - 3, 0); start--) {
    if (bytes[start] >= 0xc0) return start + Math.clz32(~bytes[start] << 24) > limit ? start : limit;
    if (bytes[start] < 0x80) break;
  }
  return limit;
}

class TextEncoder {
  get encoding() { return "utf-8"; }
  encode(text = "") { return native.encodeUtf8(`${text}`); }
  encodeInto(text, destination) {
    const [read, written] = native.encodeUtf8Into(`${text}`, destination);
    return { read, written };
  }
}

const windows1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
// `decode` returns null for bad input if it is strict. `complete` is how many bytes make whole characters.
const decoders = [
  { labels: ["utf-8", "utf8", "unicode-1-1-utf-8"], decode: native.decodeUtf8, complete: (bytes) => wholeCharacters(bytes, Infinity) },
  {
    labels: ["utf-16le", "utf-16"],
    decode(bytes, isStrict) {
      const text = utf16le.decode(bytes) + (bytes.length % 2 ? "\ud800" : "");
      return isStrict && !text.isWellFormed() ? null : text.toWellFormed();
    },
    complete: (bytes) => (bytes.length & ~1) - ((bytes[(bytes.length & ~1) - 1] & 0xfc) === 0xd8 ? 2 : 0),
  },
  {
    labels: ["windows-1252", "latin1", "iso-8859-1", "ascii", "us-ascii"],
    decode: (bytes) => fromCodeUnits(bytes).replace(/[\x80-\x9f]/g, (unit) => windows1252[unit.charCodeAt(0) - 0x80]),
    complete: (bytes) => bytes.length,
  },
];

class TextDecoder {
  #decoder;
  #options;
  #heldBack = [];
  #isAtStart = true;

  constructor(label = "utf-8", options) {
    this.#decoder = decoders.find(({ labels }) => labels.includes(`${label}`.trim().toLowerCase()));
    if (!this.#decoder) throw codedError(RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
    this.#options = { ...options };
  }
  get encoding() { return this.#decoder.labels[0]; }
  get fatal() { return Boolean(this.#options.fatal); }
  get ignoreBOM() { return Boolean(this.#options.ignoreBOM); }

  decode(input = new Uint8Array(), options) {
    let bytes = bytesOf(input);
    if (this.#heldBack.length > 0) {
      const joined = new Uint8Array(this.#heldBack.length + bytes.length);
      joined.set(this.#heldBack);
      joined.set(bytes, this.#heldBack.length);
      bytes = joined;
    }
    const length = options?.stream ? this.#decoder.complete(bytes) : bytes.length;
    this.#heldBack = bytes.slice(length);
    const text = this.#decoder.decode(bytes.subarray(0, length), this.fatal);
    if (text === null) {
      throw codedError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", `The encoded data was not valid for encoding ${this.encoding}`);
    }
    const dropsMark = this.#isAtStart && !this.ignoreBOM && text[0] === "\ufeff";
    this.#isAtStart = !options?.stream || (this.#isAtStart && text === "");
    return dropsMark ? text.slice(1) : text;
  }
}

function btoa(text) {
  if (/[^\0-\xff]/.test(text)) throw new DOMException("Invalid character", "InvalidCharacterError");
  return latin1.encode(`${text}`).toBase64();
}

function atob(text) {
  try {
    return fromCodeUnits(Uint8Array.fromBase64(`${text}`));
  } catch {
    throw new DOMException("The string to be decoded is not correctly encoded.", "InvalidCharacterError");
  }
}

module.exports = { TextEncoder, TextDecoder, atob, btoa, bytesOf, codecFor, findCodec, wholeCharacters };
