// host/modules/internal/crypto/derivation.js: keys from passwords and from other keys.

const { Buffer } = require("buffer");
const { largestInt32, requireInteger, requireType } = require("internal/checks");
const { digestOf, unknownDigest } = require("internal/crypto/hashes");
const { toSecret } = require("internal/crypto/keys");
const { toBytes } = require("internal/encoding");
const { codedError } = require("internal/errors");
const { nextTick } = require("internal/ticks");

const toLength = (length) => requireInteger("keylen", length, 0, largestInt32);

function requireDigest(digest) {
  if (native.createDigest(requireType("digest", "string", digest)) === undefined) throw unknownDigest(digest);
  return digest;
}

// The work is done on another thread even without a callback, so that a time limit or Ctrl-C can end the wait for it.
function derive(name, callback, password, salt, length, ...parameters) {
  const failure = () => codedError(RangeError, `ERR_CRYPTO_INVALID_${name.toUpperCase()}_PARAMS`, `Invalid ${name} params`);
  const values = [toBytes(password, undefined, "password"), toBytes(salt, undefined, "salt"), toLength(length), ...parameters];
  const start = (onResult) => native[name](onResult, ...values);
  if (callback) return start((result) => (typeof result === "number" ? callback(failure()) : callback(null, Buffer.from(result.buffer))));
  let key;
  native.runAlone(() => start((result) => { key = result; }), Infinity, undefined);
  if (typeof key === "number") throw failure();
  return Buffer.from(key.buffer);
}

function runPbkdf2(callback, password, salt, iterations, length, digest) {
  return derive("pbkdf2", callback, password, salt, length, requireInteger("iterations", iterations, 1, largestInt32), requireDigest(digest));
}

function runScrypt(callback, password, salt, length, options = {}) {
  const cost = requireInteger("N", options.N ?? options.cost ?? 16384, 0);
  const blockSize = requireInteger("r", options.r ?? options.blockSize ?? 8, 0);
  const lanes = requireInteger("p", options.p ?? options.parallelization ?? 1, 0);
  return derive("scrypt", callback, password, salt, length, cost, blockSize, lanes, requireInteger("maxmem", options.maxmem ?? 2 ** 25, 0));
}

// https://www.rfc-editor.org/rfc/rfc5869
function hkdfSync(digest, material, salt, info, length) {
  const key = digestOf(requireDigest(digest), toSecret(material, undefined, "ikm"), toBytes(salt, undefined, "salt"));
  if (toLength(length) > 255 * key.length) throw codedError(RangeError, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  const blocks = [new Uint8Array()];
  while ((blocks.length - 1) * key.length < length) {
    blocks.push(digestOf(digest, Buffer.concat([blocks.at(-1), toBytes(info, undefined, "info"), Uint8Array.of(blocks.length)]), key));
  }
  return Buffer.concat(blocks, length).buffer;
}

const takeCallback = (values) => requireType("callback", "function", values.pop());

module.exports = {
  hkdfSync,
  hkdf: (...values) => nextTick(takeCallback(values), null, hkdfSync(...values)),
  pbkdf2: (...values) => runPbkdf2(takeCallback(values), ...values),
  pbkdf2Sync: (...values) => runPbkdf2(undefined, ...values),
  scrypt: (...values) => runScrypt(takeCallback(values), ...values),
  scryptSync: (...values) => runScrypt(undefined, ...values),
};
