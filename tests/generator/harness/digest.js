// Prints one number for each run. It depends on every value's type and bits, but not on which NaN a NaN is.
const numberBits = new Float64Array(1), numberWords = new Int32Array(numberBits.buffer);
let digest = 0;

const record = interpreted(function (value, depth) {
  if (typeof value === "number" && value === value) {
    numberBits[0] = value;
    digest = Math.imul(digest ^ numberWords[0], 0x2c1b3c6d) + 1;
    digest = Math.imul(digest ^ (digest >>> 15) ^ numberWords[1], 0x2c1b3c6d);
    digest ^= digest >>> 15;
    return;
  }
  let text = typeof value;
  if (value instanceof Error || value !== Object(value)) {
    text += String(value);
  } else if (depth > 0 && (Array.isArray(value) || ArrayBuffer.isView(value))) {
    text = "list" + value.length;
    for (let i = 0; i < value.length && i < 64; i++) record(value[i], depth - 1);
  } else if (depth > 0) {
    for (const key in value) {
      text += " " + key;
      record(value[key], depth - 1);
    }
  }
  for (let i = 0; i < text.length; i++) digest = (Math.imul(digest, 33) + text.charCodeAt(i)) | 0;
});
function report(name) {
  console.log(name, digest);
  digest = 0;
}
