// host/modules/internal/crypto/hashes.js: hashes and HMAC, which are also streams.

const { Buffer } = require("buffer");
const { requireInteger, requireType } = require("internal/checks");
const { toSecret } = require("internal/crypto/keys");
const { findCodec, toBytes } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { Transform } = require("internal/stream/duplex");

const unknownDigest = (algorithm) => codedError(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${algorithm}`);
const encodeAs = (bytes, encoding) => (findCodec(encoding) ? findCodec(encoding).decode(bytes) : Buffer.from(bytes.buffer));

function startDigest(algorithm, key) {
  const state = native.createDigest(requireType("algorithm", "string", algorithm), key);
  if (state === undefined) throw key ? unknownDigest(algorithm) : new Error("Digest method not supported");
  return state;
}

function digestOf(algorithm, bytes, key) {
  const state = startDigest(algorithm, key);
  native.updateDigest(state, bytes);
  return native.finishDigest(state);
}

class Digest extends Transform {
  #state; // Null once it has been finished.
  #length;

  constructor(state, options) {
    super(options);
    this.#state = state;
    this.#length = options?.outputLength === undefined ? undefined : requireInteger("options.outputLength", options.outputLength, 0, 2 ** 31 - 1);
  }

  static stateOf(digest) {
    if (digest.#state === null) throw codedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    return digest.#state;
  }

  update(data, encoding) {
    native.updateDigest(Digest.stateOf(this), toBytes(data, findCodec(encoding)?.name));
    return this;
  }

  digest(encoding) {
    const bytes = native.finishDigest(Digest.stateOf(this), this.#length);
    this.#state = null;
    if (bytes === undefined) throw codedError(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", `This algorithm cannot give ${this.#length} bytes`);
    return encodeAs(bytes, encoding);
  }

  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  }

  // After `end`, a program may call `digest` as well as read the stream.
  _flush(callback) {
    if (this.#state === null) return callback();
    callback(null, encodeAs(native.finishDigest(native.copyDigest(this.#state), this.#length)));
  }
}

class Hash extends Digest {
  constructor(algorithm, options) {
    super(algorithm instanceof Hash ? native.copyDigest(Digest.stateOf(algorithm)) : startDigest(algorithm), options);
  }

  copy(options) { return new Hash(this, options); }
}

class Hmac extends Digest {
  constructor(algorithm, key, options) {
    super(startDigest(algorithm, toSecret(key, options?.encoding)), options);
  }
}

function hash(algorithm, data, options = "hex") {
  const { outputEncoding = "hex", outputLength } = typeof options === "string" ? { outputEncoding: options } : options;
  if (outputLength !== undefined) return new Hash(algorithm, { outputLength }).update(data).digest(outputEncoding);
  return encodeAs(digestOf(algorithm, toBytes(data)), outputEncoding);
}

module.exports = { Hash, Hmac, digestOf, hash, unknownDigest };
