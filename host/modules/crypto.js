// host/modules/crypto.js: hashes, HMAC, ciphers, derived keys and random values. Their code is in internal/crypto/.

const { largestInt32, requireInteger, requireOneOf, requireType } = require("internal/checks");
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

function generateKeySync(type, options) {
  const length = requireType("options", "object", options).length;
  if (requireOneOf("type", ["aes", "hmac"], type) === "aes") requireOneOf("options.length", [128, 192, 256], length);
  return createSecretKey(random.randomBytes(Math.floor(requireInteger("options.length", length, 8, largestInt32) / 8)));
}

function generateKey(type, options, callback) {
  require("internal/ticks").nextTick(callback, null, generateKeySync(type, options));
}

module.exports = {
  Hash, Hmac, KeyObject, createSecretKey, generateKey, generateKeySync, hash, timingSafeEqual,
  ...random,
  ...require("internal/crypto/derivation"),
  ...require("internal/crypto/ciphers"),
  ...standIns("crypto", "public-key cryptography", [
    "createDiffieHellman", "createECDH", "createPrivateKey", "createPublicKey", "createSign",
    "createVerify", "diffieHellman", "generateKeyPair", "generateKeyPairSync", "generatePrime", "generatePrimeSync", "privateDecrypt",
    "privateEncrypt", "publicDecrypt", "publicEncrypt", "sign", "verify", "checkPrime", "checkPrimeSync", "createDiffieHellmanGroup",
    "getDiffieHellman", "Certificate", "DiffieHellman", "DiffieHellmanGroup", "ECDH", "Sign", "Verify", "X509Certificate",
  ]),
  constants: {},
  pseudoRandomBytes: random.randomBytes,
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => native.listDigests().filter((name) => native.createDigest(name) !== undefined),
  getCurves: () => [],
  getFips: () => 0,
};
defineLazily(module.exports, {
  webcrypto: () => require("internal/crypto/web").crypto,
  subtle: () => require("internal/crypto/web").crypto.subtle,
});
