// host/modules/internal/web/blob.js: bytes that never change, with a media type.

const { Buffer } = require("buffer");
const { bytesOf, utf8 } = require("internal/encoding");
const { invalidArgument, missingArguments } = require("internal/errors");
const { defineInterface } = require("internal/properties");

const toType = (type) => (/^[ -~]*$/.test(type) ? `${type}`.toLowerCase() : "");

class Blob {
  #bytes;
  #type;

  constructor(parts = [], options = undefined) {
    if (typeof parts !== "object" || typeof parts?.[Symbol.iterator] !== "function") throw invalidArgument("sources", "a sequence", parts);
    this.#bytes = bytesOf(Buffer.concat(Array.from(parts, Blob.#bytesOfPart)));
    this.#type = toType(options?.type ?? "");
  }

  static #bytesOfPart(part) {
    if (Object(part) === part && #bytes in part) return part.#bytes;
    return ArrayBuffer.isView(part) || native.kindOf(part) === "ArrayBuffer" ? bytesOf(part) : utf8.encode(`${part}`);
  }

  get size() { return this.#bytes.length; }
  get type() { return this.#type; }
  async arrayBuffer() { return this.#bytes.slice().buffer; }
  async bytes() { return this.#bytes.slice(); }
  async text() { return utf8.decode(this.#bytes).replace(/^\ufeff/, ""); }

  slice(start, end, type = "") {
    const part = new Blob([], { type });
    part.#bytes = this.#bytes.subarray(start, end);
    return part;
  }

  stream() {
    const pieceSize = 64 * 1024;
    let offset = 0;
    const pull = (controller) => {
      if (offset >= this.size) return controller.close();
      controller.enqueue(this.#bytes.slice(offset, offset + pieceSize));
      offset += pieceSize;
    };
    return new (require("stream/web").ReadableStream)({ type: "bytes", pull });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw missingArguments("fileBits", "fileName");
    super(parts, options);
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  get name() { return this.#name; }
  get lastModified() { return this.#lastModified; }
}

defineInterface(Blob, ["size", "type"]);
defineInterface(File, ["size", "type", "name", "lastModified"]);

module.exports = { Blob, File };
