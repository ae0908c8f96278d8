// host/modules/internal/crypto/web.js: the global `crypto`. `subtle` has hashes, HMAC, PBKDF2 and HKDF.

const { KeyObject } = require("internal/crypto/keys");
const { getRandomValues, randomBytes, randomUUID } = require("internal/crypto/random");
const { bytesOf, toBytes } = require("internal/encoding");
const { defineInterface } = require("internal/properties");
const { DOMException } = require("internal/web/exception");

const digestOf = (...values) => require("internal/crypto/hashes").digestOf(...values);
const blockBits = { "SHA-1": 512, "SHA-256": 512, "SHA-384": 1024, "SHA-512": 1024 };
const secrets = new WeakMap(); // A KeyObject for each CryptoKey.

function nameOf(algorithm, known) {
  const name = `${algorithm?.name ?? algorithm}`.toUpperCase();
  if (known.includes(name)) return name;
  throw new DOMException(`Hunch does not have the algorithm ${name} for this operation`, "NotSupportedError");
}

const hashOf = (algorithm) => nameOf(algorithm, Object.keys(blockBits));
const opensslName = (hash) => hashOf(hash).replace("-", "");

class CryptoKey {
  constructor(secret, algorithm, extractable, usages) {
    if (!(secret instanceof KeyObject)) throw require("internal/errors").illegalConstructor();
    secrets.set(this, secret);
    Object.freeze(Object.assign(this, { type: "secret", extractable, algorithm, usages: Object.freeze([...usages]) }));
  }
}

function secretFor(key, name, usage) {
  if (key.algorithm.name !== name || !key.usages.includes(usage)) throw new DOMException(`Unable to use this key to ${usage}`, "InvalidAccessError");
  return secrets.get(key).export();
}

const hmacOf = (algorithm, key, data, usage) =>
  digestOf(opensslName(key.algorithm.hash), bytesOf(data), secretFor(key, nameOf(algorithm, ["HMAC"]), usage));

function deriveBits(algorithm, key, bits, usage) {
  const { hkdfSync, pbkdf2Sync } = require("internal/crypto/derivation");
  const name = nameOf(algorithm, ["PBKDF2", "HKDF"]);
  const secret = secretFor(key, name, usage);
  if (!Number.isInteger(bits / 8)) throw new DOMException("length must be a multiple of 8", "OperationError");
  if (name === "HKDF") return hkdfSync(opensslName(algorithm.hash), secret, algorithm.salt, algorithm.info, bits / 8);
  return pbkdf2Sync(secret, algorithm.salt, algorithm.iterations, bits / 8, opensslName(algorithm.hash)).buffer;
}

class SubtleCrypto {
  async digest(algorithm, data) { return digestOf(opensslName(algorithm), bytesOf(data, "data")).buffer; }
  async sign(algorithm, key, data) { return hmacOf(algorithm, key, data, "sign").buffer; }
  async verify(algorithm, key, signature, data) { return native.equalInConstantTime(hmacOf(algorithm, key, data, "verify"), bytesOf(signature)); }
  async deriveBits(algorithm, key, bits) { return deriveBits(algorithm, key, bits, "deriveBits"); }

  async deriveKey(algorithm, key, derived, extractable, usages) {
    nameOf(derived, ["HMAC"]);
    const secret = deriveBits(algorithm, key, derived.length ?? blockBits[hashOf(derived.hash)], "deriveKey");
    return this.importKey("raw", secret, derived, extractable, usages);
  }

  async generateKey(algorithm, extractable, usages) {
    nameOf(algorithm, ["HMAC"]);
    return this.importKey("raw", randomBytes((algorithm.length ?? blockBits[hashOf(algorithm.hash)]) / 8), algorithm, extractable, usages);
  }

  async importKey(format, data, algorithm, extractable, usages) {
    const name = nameOf(algorithm, ["HMAC", "PBKDF2", "HKDF"]);
    const bytes = nameOf(format, ["RAW", "JWK"]) === "JWK" ? toBytes(data.k, "base64url") : bytesOf(data, "keyData");
    const details = name === "HMAC" ? { name, length: bytes.length * 8, hash: { name: hashOf(algorithm.hash) } } : { name };
    return new CryptoKey(new KeyObject(bytes), details, extractable, usages);
  }

  async exportKey(format, key) {
    if (!key.extractable) throw new DOMException("key is not extractable", "InvalidAccessError");
    if (nameOf(format, ["RAW", "JWK"]) === "RAW") return secrets.get(key).export().buffer;
    return { key_ops: [...key.usages], ext: true, alg: key.algorithm.hash.name.replace("SHA-", "HS"), ...secrets.get(key).export({ format }) };
  }

  async encrypt(algorithm) { nameOf(algorithm, []); }
  async decrypt(algorithm) { nameOf(algorithm, []); }
}

const subtle = new SubtleCrypto();

class Crypto {
  get subtle() { return subtle; }
  getRandomValues(array) { return getRandomValues(array); }
  randomUUID() { return randomUUID(); }
}

for (const Type of [Crypto, CryptoKey, SubtleCrypto]) defineInterface(Type);

module.exports = { Crypto, CryptoKey, SubtleCrypto, crypto: new Crypto(), keyObjectOf: (key) => secrets.get(key) };
