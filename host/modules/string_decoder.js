// host/modules/string_decoder.js: decodes bytes that come in pieces, without splitting a character.

const { bytesOf, codecFor, joinBytes, wholeCharacters } = require("internal/encoding");

const progress = Symbol("progress");

function wholeUtf16(bytes) {
  const even = bytes.length - (bytes.length % 2);
  const endsWithLeadSurrogate = (bytes[even - 1] & 0xfc) === 0xd8;
  return endsWithLeadSurrogate ? even - 2 : even;
}

// How many of the bytes can be decoded before more come.
function completeLength(encoding, bytes) {
  switch (encoding) {
    case "utf8": return wholeCharacters(bytes, bytes.length);
    case "utf16le": return wholeUtf16(bytes);
    case "base64": case "base64url": return bytes.length - (bytes.length % 3);
    default: return bytes.length;
  }
}

// A function, because old code calls it without `new`.
function StringDecoder(encoding) {
  const codec = codecFor(encoding);
  this.encoding = codec.name;
  this[progress] = { codec, held: new Uint8Array() };
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === "string") return chunk;
    const state = this[progress];
    const bytes = joinBytes(state.held, bytesOf(chunk, "buf"));
    const length = completeLength(this.encoding, bytes);
    state.held = bytes.slice(length);
    return state.codec.decode(bytes.subarray(0, length));
  },

  end(chunk) {
    const state = this[progress];
    const text = (chunk === undefined ? "" : this.write(chunk)) + state.codec.decode(state.held);
    state.held = new Uint8Array();
    return text;
  },
});

module.exports = { StringDecoder };
