// host/modules/internal/crypto/random.js: random values, from the system's generator.

const { Buffer } = require("buffer");
const { largestInt32, requireInteger, requireType } = require("internal/checks");
const { bytesOf } = require("internal/encoding");
const { outOfRange, systemError } = require("internal/errors");
const { nextTick } = require("internal/ticks");

const mostRandomBits = 48;

function fill(bytes) {
  const status = native.fillRandomly(bytes);
  if (status < 0) throw systemError(status, "getrandom");
  return bytes;
}

// Returns the value, or gives it to the callback if there is one.
function answer(value, callback) {
  if (callback === undefined) return value;
  nextTick(requireType("callback", "function", callback), null, value);
}

// `offset` and `count` are in the buffer's own elements.
function randomFillSync(buffer, offset = 0, count = undefined) {
  const bytes = bytesOf(buffer, "buf");
  const size = buffer.BYTES_PER_ELEMENT ?? 1;
  const length = bytes.length / size;
  requireInteger("offset", offset, 0, length);
  fill(bytes.subarray(offset * size, (offset + requireInteger("size", count ?? length - offset, 0, length - offset)) * size));
  return buffer;
}

function randomFill(buffer, ...rest) {
  const callback = requireType("callback", "function", rest.pop());
  answer(randomFillSync(buffer, ...rest), callback);
}

const randomBytes = (size, callback) => answer(fill(Buffer.alloc(requireInteger("size", size, 0, largestInt32))), callback);

// randomInt([min, ]max[, callback]). Draws that would favour the low numbers are thrown away.
function randomInt(min, max, callback) {
  if (max === undefined || typeof max === "function") return randomInt(0, min, max);
  const range = requireInteger("max", max) - requireInteger("min", min);
  if (range <= 0) throw outOfRange("max", `greater than the value of "min" (${min})`, max);
  if (range >= 2 ** mostRandomBits) throw outOfRange("max - min", `<= ${2 ** mostRandomBits - 1}`, range);
  const fairLimit = 2 ** mostRandomBits - (2 ** mostRandomBits % range);
  while (true) {
    const draw = randomBytes(mostRandomBits / 8).readUIntBE(0, mostRandomBits / 8);
    if (draw < fairLimit) return answer(min + (draw % range), callback);
  }
}

// https://www.rfc-editor.org/rfc/rfc9562#name-uuid-version-4
function randomUUID() {
  const bytes = fill(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toHex().replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function getRandomValues(array) {
  const { DOMException } = require("internal/web/exception");
  const holdsIntegers = native.kindOf(array) === "TypedArray" && !array[Symbol.toStringTag].startsWith("Float");
  if (!holdsIntegers) throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  if (array.byteLength > 65536) throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  return randomFillSync(array);
}

module.exports = { getRandomValues, randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
