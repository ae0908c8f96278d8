// host/modules/crypto.js: hashes, HMAC, derived keys and random values. Their code is in internal/crypto/.

const { Hash, Hmac, hash } = require("internal/crypto/hashes");
const { KeyObject, createSecretKey } = require("internal/crypto/keys");
const random = require("internal/crypto/random");
const { bytesOf } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { defineLazily } = require("internal/properties");
const { standIns } = require("internal/unsupported");

function timingSafeEqual(first, second) {
  const left = bytesOf(first, "buf1");
  const right = bytesOf(second, "buf2");
  if (left.length !== right.length) throw codedError(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length");
  return native.equalInConstantTime(left, right);
}

module.exports = {
  Hash, Hmac, KeyObject, createSecretKey, hash, timingSafeEqual,
  ...random,
  ...require("internal/crypto/derivation"),
  ...standIns("crypto", "ciphers or public-key cryptography", [
    "createCipheriv", "createDecipheriv", "createDiffieHellman", "createECDH", "createPrivateKey", "createPublicKey", "createSign",
    "createVerify", "diffieHellman", "generateKeyPair", "generateKeyPairSync", "generatePrime", "generatePrimeSync", "privateDecrypt",
    "privateEncrypt", "publicDecrypt", "publicEncrypt", "sign", "verify", "X509Certificate",
  ]),
  constants: {},
  pseudoRandomBytes: random.randomBytes,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => native.listDigests().filter((name) => native.createDigest(name) !== undefined),
  getCiphers: () => [],
  getCurves: () => [],
  getFips: () => 0,
};
defineLazily(module.exports, {
  webcrypto: () => require("internal/crypto/web").crypto,
  subtle: () => require("internal/crypto/web").crypto.subtle,
});
