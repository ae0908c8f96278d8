// host/modules/internal/encoding.js: Node's encodings, from text to bytes and back.

const errors = () => require("internal/errors");

// The same memory as a buffer or any view of one.
function bytesOf(source, name = "input") {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (native.kindOf(source) === "ArrayBuffer") return new Uint8Array(source);
  throw errors().invalidArgument(name, "an instance of ArrayBuffer or ArrayBufferView", source);
}

// Without a copy, if the first is empty.
function joinBytes(first, second) {
  if (first.length === 0) return second;
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

function decodeUtf16(bytes) {
  const batch = 8192;
  const units = new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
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
function fromLenientBase64(text) {
  const digits = text.split("=", 1)[0].replaceAll("-", "+").replaceAll("_", "/").replace(/[^A-Za-z0-9+/]/g, "");
  return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

// Stops at the first pair that is not hexadecimal.
function fromLenientHex(text) {
  const firstFault = text.search(/[^\da-f]/i);
  const length = firstFault < 0 ? text.length : firstFault;
  return Uint8Array.fromHex(text.slice(0, length - (length % 2)));
}

const utf8 = { name: "utf8", encode: native.encodeUtf8, decode: (bytes) => native.decodeUtf8(bytes, false) };
const latin1 = { name: "latin1", encode: (text) => toCodeUnits(Uint8Array, text), decode: native.decodeLatin1 };
const utf16le = { name: "utf16le", encode: (text) => new Uint8Array(toCodeUnits(Uint16Array, text).buffer), decode: decodeUtf16 };
const codecs = {
  __proto__: null,
  utf8, "utf-8": utf8, latin1, binary: latin1, utf16le, "utf-16le": utf16le, ucs2: utf16le, "ucs-2": utf16le,
  ascii: { name: "ascii", encode: latin1.encode, decode: (bytes) => latin1.decode(bytes.map((byte) => byte & 0x7f)) },
  hex: { name: "hex", encode: fromLenientHex, decode: (bytes) => bytes.toHex() },
  base64: { name: "base64", encode: fromLenientBase64, decode: (bytes) => bytes.toBase64() },
  base64url: { name: "base64url", encode: fromLenientBase64, decode: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }) },
};
const findCodec = (name) => codecs[name] ?? codecs[String(name).toLowerCase()];

function codecFor(name) {
  const codec = name ? findCodec(name) : utf8;
  if (!codec) throw errors().codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  return codec;
}

// Text in an encoding, or any bytes.
function toBytes(data, encoding, name = "data") {
  if (typeof data === "string") return codecFor(encoding === "buffer" ? undefined : encoding).encode(data);
  if (ArrayBuffer.isView(data) || native.kindOf(data) === "ArrayBuffer") return bytesOf(data);
  throw errors().invalidArgument(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

// https://encoding.spec.whatwg.org/#utf-8-decoder
function canFollow(lead, byte) {
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  return byte >= lowest && byte <= highest;
}

// The length of the longest start of UTF-8 `bytes`, up to `limit`, that does not end inside what may be a character.
function wholeCharacters(bytes, limit) {
  for (let start = limit - 1; start >= Math.max(limit - 3, 0) && bytes[start] >= 0x80; start--) {
    const lead = bytes[start];
    if (lead < 0xc0) continue;
    const size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    const isSound = lead >= 0xc2 && lead <= 0xf4 && (start + 1 === limit || canFollow(lead, bytes[start + 1]));
    return isSound && start + size > limit ? start : limit;
  }
  return limit;
}

const invalidCharacter = (message) => new (require("internal/web/exception").DOMException)(message, "InvalidCharacterError");

function btoa(text) {
  if (arguments.length === 0) throw errors().missingArguments("input");
  if (/[^\0-\xff]/.test(text)) throw invalidCharacter("Invalid character");
  return latin1.encode(`${text}`).toBase64();
}

function atob(text) {
  if (arguments.length === 0) throw errors().missingArguments("input");
  try {
    return latin1.decode(Uint8Array.fromBase64(`${text}`));
  } catch {
    throw invalidCharacter(/[^\w+/=\s]|_/.test(text) ? "Invalid character" : "The string to be decoded is not correctly encoded.");
  }
}

module.exports = { atob, btoa, bytesOf, codecFor, findCodec, joinBytes, toBytes, utf8, wholeCharacters };
