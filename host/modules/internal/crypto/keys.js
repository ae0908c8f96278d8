// host/modules/internal/crypto/keys.js: secret keys.

const { Buffer } = require("buffer");
const { toBytes } = require("internal/encoding");

class KeyObject {
  #bytes;

  constructor(bytes) { this.#bytes = new Uint8Array(bytes); }

  static from(cryptoKey) { return require("internal/crypto/web").keyObjectOf(cryptoKey); }

  get type() { return "secret"; }
  get symmetricKeySize() { return this.#bytes.length; }
  get [Symbol.toStringTag]() { return "KeyObject"; }
  equals(other) { return native.equalInConstantTime(this.#bytes, other.#bytes); }

  export(options) {
    const bytes = Buffer.from(this.#bytes);
    return options?.format === "jwk" ? { kty: "oct", k: bytes.toString("base64url") } : bytes;
  }
}

const toSecret = (key, encoding, name = "key") => (key instanceof KeyObject ? key.export() : toBytes(key, encoding, name));
const createSecretKey = (key, encoding) => new KeyObject(toBytes(key, encoding, "key"));

module.exports = { KeyObject, createSecretKey, toSecret };
