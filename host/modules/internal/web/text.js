// host/modules/internal/web/text.js: TextEncoder and TextDecoder. ICU decodes all but UTF-8.

const { isBytes, requireType } = require("internal/checks");
const { bytesOf, joinBytes, wholeCharacters } = require("internal/encoding");
const { defineInterface } = require("internal/properties");

const errors = () => require("internal/errors");

class TextEncoder {
  get encoding() { return "utf-8"; }
  encode(text = "") { return native.encodeUtf8(`${text}`); }

  encodeInto(text, destination) {
    if (!isBytes(destination)) throw errors().invalidArgument("dest", "an instance of Uint8Array", destination);
    const [read, written] = native.encodeUtf8Into(requireType("src", "string", text), destination);
    return { read, written };
  }
}

// A decoder is a function of (bytes, is the end). It gives null for bad input if it is strict.
function utf8Decoder(isStrict) {
  const nothing = new Uint8Array();
  let held = nothing;
  return (chunk, isEnd) => {
    const bytes = joinBytes(held, chunk);
    const length = isEnd ? bytes.length : wholeCharacters(bytes, bytes.length);
    const text = native.decodeUtf8(length === bytes.length ? bytes : bytes.subarray(0, length), isStrict);
    held = text === null || length === bytes.length ? nothing : bytes.slice(length);
    return text;
  };
}

function openDecoder(label, isStrict) {
  const wanted = label.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, "").toLowerCase();
  const found = wanted === "utf-8" ? { name: wanted } : require("internal/web/encoding_labels").findEncoding(wanted);
  if (found?.name === "utf-8") return { name: found.name, decode: utf8Decoder(isStrict) };
  const converter = found && native.createConverter(found.icuName, isStrict);
  if (!converter) throw errors().codedError(RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
  return { name: found.name, decode: (bytes, isEnd) => native.convert(converter, bytes, isEnd) };
}

class TextDecoder {
  #decoder;
  #fatal;
  #ignoreBOM;
  #isAtStart = true;

  constructor(label = "utf-8", options = undefined) {
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    this.#decoder = openDecoder(`${label}`, this.#fatal);
  }

  get encoding() { return this.#decoder.name; }
  get fatal() { return this.#fatal; }
  get ignoreBOM() { return this.#ignoreBOM; }

  decode(input = new Uint8Array(), options = undefined) {
    const isEnd = !options?.stream;
    const text = this.#decoder.decode(bytesOf(input), isEnd);
    const dropsMark = this.#isAtStart && !this.#ignoreBOM && text?.[0] === "\ufeff" && this.encoding.startsWith("utf-");
    this.#isAtStart = isEnd || text === null || (this.#isAtStart && text === "");
    if (text === null) {
      throw errors().codedError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", `The encoded data was not valid for encoding ${this.encoding}`);
    }
    return dropsMark ? text.slice(1) : text;
  }
}

defineInterface(TextEncoder, ["encoding"]);
defineInterface(TextDecoder, ["encoding", "fatal", "ignoreBOM"]);

module.exports = { TextDecoder, TextEncoder };
