// host/modules/punycode.js: Unicode in the letters of a domain name. https://www.rfc-editor.org/rfc/rfc3492
// ICU's own functions also fold case and refuse many characters, which this module must not.

const digits = "abcdefghijklmnopqrstuvwxyz0123456789";
const base = digits.length;
const initialBias = 72;
const firstNonAscii = 128;

const thresholdAt = (weight, bias) => Math.min(Math.max(weight - bias, 1), 26);
const codePointsOf = (text) => Array.from(text, (character) => character.codePointAt(0));
const textOf = (codePoints) => codePoints.map((codePoint) => String.fromCodePoint(codePoint)).join("");

function adapt(givenDelta, count, isFirst) {
  let delta = Math.floor(givenDelta / (isFirst ? 700 : 2));
  delta += Math.floor(delta / count);
  let bias = 0;
  for (; delta > 455; bias += base) delta = Math.floor(delta / (base - 1));
  return bias + Math.floor((base * delta) / (delta + 38));
}

function encodeNumber(number, bias) {
  let text = "";
  let rest = number;
  for (let weight = base; rest >= thresholdAt(weight, bias); weight += base) {
    const threshold = thresholdAt(weight, bias);
    text += digits[threshold + ((rest - threshold) % (base - threshold))];
    rest = Math.floor((rest - threshold) / (base - threshold));
  }
  return text + digits[rest];
}

function encode(text) {
  const input = codePointsOf(text);
  const basic = input.filter((codePoint) => codePoint < firstNonAscii);
  let output = basic.length > 0 ? `${textOf(basic)}-` : "";
  let handled = basic.length;
  let previous = firstNonAscii;
  let delta = 0;
  let bias = initialBias;
  for (const next of [...new Set(input)].filter((codePoint) => codePoint >= firstNonAscii).sort((left, right) => left - right)) {
    delta += (next - previous) * (handled + 1);
    for (const codePoint of input) {
      if (codePoint < next) delta++;
      if (codePoint !== next) continue;
      output += encodeNumber(delta, bias);
      bias = adapt(delta, handled + 1, handled === basic.length);
      delta = 0;
      handled++;
    }
    delta++;
    previous = next + 1;
  }
  return output;
}

function decode(text) {
  const dash = text.lastIndexOf("-");
  const output = codePointsOf(text.slice(0, Math.max(dash, 0)));
  let codePoint = firstNonAscii;
  let bias = initialBias;
  let place = 0;
  for (let position = dash > 0 ? dash + 1 : 0; position < text.length; place++) {
    const start = place;
    for (let weight = base, scale = 1; ; weight += base) {
      const digit = position < text.length ? digits.indexOf(text[position].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError("Invalid input");
      position++;
      place += digit * scale;
      if (digit < thresholdAt(weight, bias)) break;
      scale *= base - thresholdAt(weight, bias);
    }
    bias = adapt(place - start, output.length + 1, start === 0);
    codePoint += Math.floor(place / (output.length + 1));
    place %= output.length + 1;
    output.splice(place, 0, codePoint);
  }
  return textOf(output);
}

// Of a domain, or of the domain of a mail address.
function mapLabels(text, convert) {
  const start = text.indexOf("@") + 1;
  return text.slice(0, start) + text.slice(start).split(/[.\u3002\uff0e\uff61]/).map(convert).join(".");
}

module.exports = {
  version: "2.1.0",
  encode,
  decode,
  ucs2: { decode: codePointsOf, encode: textOf },
  toASCII: (text) => mapLabels(text, (label) => (/[^\0-\x7f]/.test(label) ? `xn--${encode(label)}` : label)),
  toUnicode: (text) => mapLabels(text, (label) => (label.startsWith("xn--") ? decode(label.slice(4).toLowerCase()) : label)),
};
