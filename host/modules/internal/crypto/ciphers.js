// host/modules/internal/crypto/ciphers.js: symmetric encryption and decryption, which are also streams.

const { Buffer } = require("buffer");
const { requireType } = require("internal/checks");
const { toSecret } = require("internal/crypto/keys");
const { toBytes } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { Transform } = require("internal/stream/duplex");
const { StringDecoder } = require("string_decoder");

const fullTagLength = 16;
const tagLengths = [4, 8, 12, 13, 14, 15, 16];

const outOfTurn = (operation) => codedError(Error, "ERR_CRYPTO_INVALID_STATE", `Invalid state for operation ${operation}`);
const invalidTag = (length) => codedError(TypeError, "ERR_CRYPTO_INVALID_AUTH_TAG", `Invalid authentication tag length: ${length}`);

class Cipher extends Transform {
  #state;
  #encrypts;
  #tagLength; // 0 for a cipher without a tag.
  #tag = null;
  #isFinished = false;
  #decoder = null;

  constructor(name, givenKey, givenVector, options, encrypts) {
    super(options);
    const cipher = native.createCipher(requireType("cipher", "string", name));
    if (cipher === undefined) throw codedError(Error, "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
    const key = toSecret(givenKey, options?.encoding);
    const vector = givenVector === null ? new Uint8Array() : toBytes(givenVector, undefined, "iv");
    if (key.length !== cipher.keyLength) throw codedError(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    const vectorMayFit = cipher.hasTag ? vector.length > 0 : vector.length === cipher.ivLength;
    if (!vectorMayFit || !native.startCipher(cipher.state, key, vector, encrypts)) {
      throw codedError(TypeError, "ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
    }
    this.#state = cipher.state;
    this.#encrypts = encrypts;
    this.#tagLength = cipher.hasTag ? options?.authTagLength ?? fullTagLength : 0;
    if (cipher.hasTag && !tagLengths.includes(this.#tagLength)) throw invalidTag(this.#tagLength);
  }

  #present(bytes, encoding) {
    if (!encoding || encoding === "buffer") return Buffer.from(bytes.buffer);
    this.#decoder ??= new StringDecoder(encoding);
    return this.#isFinished ? this.#decoder.end(bytes) : this.#decoder.write(bytes);
  }

  update(data, inputEncoding, outputEncoding) {
    const bytes = this.#isFinished ? undefined : native.runCipher(this.#state, toBytes(data, inputEncoding));
    if (bytes === undefined) throw new Error("Trying to add data in unsupported state");
    return this.#present(bytes, outputEncoding);
  }

  final(encoding) {
    if (this.#isFinished) throw outOfTurn("final");
    this.#isFinished = true;
    const lacksTag = this.#tagLength > 0 && !this.#encrypts && this.#tag === null;
    const bytes = lacksTag ? undefined : native.runCipher(this.#state);
    if (bytes === undefined && this.#tagLength > 0) throw new Error("Unsupported state or unable to authenticate data");
    if (bytes === undefined && this.#encrypts) throw codedError(Error, "ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH", "wrong final block length");
    if (bytes === undefined) throw codedError(Error, "ERR_OSSL_BAD_DECRYPT", "bad decrypt");
    return this.#present(bytes, encoding);
  }

  setAutoPadding(pads = true) {
    native.setPadding(this.#state, Boolean(pads));
    return this;
  }

  setAAD(data, options) {
    const isAccepted = this.#tagLength > 0 && !this.#isFinished && native.addAssociatedData(this.#state, toBytes(data, options?.encoding));
    if (!isAccepted) throw outOfTurn("setAAD");
    return this;
  }

  getAuthTag() {
    const tag = Buffer.alloc(this.#tagLength);
    if (!this.#encrypts || !this.#isFinished || tag.length === 0 || !native.exchangeTag(this.#state, tag)) throw outOfTurn("getAuthTag");
    return tag;
  }

  // A shorter tag is easier to forge, so it is taken only if `authTagLength` has said so.
  setAuthTag(given, encoding) {
    if (this.#encrypts || this.#isFinished || this.#tagLength === 0 || this.#tag !== null) throw outOfTurn("setAuthTag");
    const tag = toBytes(given, encoding, "buffer");
    if (tag.length !== this.#tagLength || !native.exchangeTag(this.#state, tag)) throw invalidTag(tag.length);
    this.#tag = tag;
    return this;
  }

  _transform(chunk, encoding, callback) { callback(null, this.update(chunk, encoding)); }

  _flush(callback) {
    try {
      this.push(this.final());
    } catch (error) {
      return callback(error);
    }
    callback();
  }
}

class Cipheriv extends Cipher {
  constructor(name, key, vector, options) { super(name, key, vector, options, true); }
}

class Decipheriv extends Cipher {
  constructor(name, key, vector, options) { super(name, key, vector, options, false); }
}

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (name, key, vector, options) => new Cipheriv(name, key, vector, options),
  createDecipheriv: (name, key, vector, options) => new Decipheriv(name, key, vector, options),
  getCiphers: () => native.listCiphers().filter((name) => native.createCipher(name) !== undefined),
};
