// host/modules/internal/url/hosts.js: a URL's host, from its text to its one spelling. Null means that it is not valid.
// https://url.spec.whatwg.org/#host-parsing

const { encodeSets, percentDecode, percentEncode } = require("internal/url/percents");

const forbiddenInHost = /[\0\t\n\r #/:<>?@[\\\]^|]/;
const forbiddenInDomain = /[\0-\x20#%/:<>?@[\\\]^|\x7f]/;

function parseIpv4Number(text) {
  if (/^0x[\da-f]*$/i.test(text)) return parseInt(`0${text.slice(2)}`, 16);
  if (/^0[0-7]*$/.test(text)) return parseInt(text, 8);
  return /^[1-9]\d*$/.test(text) ? Number(text) : NaN;
}

function parseIpv4(domain) {
  const numbers = domain.replace(/\.$/, "").split(".").map(parseIpv4Number);
  const last = numbers.pop();
  if (numbers.length > 3 || !numbers.every((number) => number < 256) || !(last < 256 ** (4 - numbers.length))) return null;
  const address = numbers.reduce((sum, number, index) => sum + number * 256 ** (3 - index), last);
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 0xff).join(".");
}

const decimalByte = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const dottedQuad = `${decimalByte}\\.${decimalByte}\\.${decimalByte}\\.${decimalByte}`;
const trailingQuad = new RegExp(`(?<=:)${dottedQuad}$`);

// The eight numbers of an address, or null.
function parseIpv6(given) {
  const asGroup = (high, low) => (Number(high) * 256 + Number(low)).toString(16);
  const text = given.replace(trailingQuad, (whole, ...bytes) => `${asGroup(bytes[0], bytes[1])}:${asGroup(bytes[2], bytes[3])}`);
  const halves = text.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - halves.flat().length;
  const fits = halves.length === 1 ? missing === 0 : halves.length === 2 && missing > 0;
  if (!fits || !halves.flat().every((group) => /^[\da-f]{1,4}$/i.test(group))) return null;
  return [...halves[0], ...new Array(missing).fill("0"), ...(halves[1] ?? [])].map((group) => parseInt(group, 16));
}

// The first of the longest runs of zeros is left out.
function serializeIpv6(numbers) {
  const text = numbers.map((number) => number.toString(16)).join(":");
  const runs = [...text.matchAll(/\b0(?::0)+\b/g)];
  if (runs.length === 0) return text;
  const longest = runs.reduce((best, run) => (run[0].length > best[0].length ? run : best));
  return `${text.slice(0, longest.index).replace(/:$/, "")}::${text.slice(longest.index + longest[0].length + 1)}`;
}

function parseHost(text, isSpecial) {
  if (text.startsWith("[")) {
    const numbers = text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : null;
    return numbers && `[${serializeIpv6(numbers)}]`;
  }
  if (!isSpecial) return forbiddenInHost.test(text) ? null : percentEncode(text, encodeSets.control);
  const decoded = percentDecode(text);
  const domain = /[^\0-\x7f]|xn--/i.test(decoded) ? native.domainToAscii(decoded) : decoded.toLowerCase();
  if (!domain || forbiddenInDomain.test(domain)) return null;
  const endsInNumber = /(?:^|\.)(?:\d+|0x[\da-f]*)\.?$/.test(domain);
  return endsInNumber ? parseIpv4(domain) : domain;
}

module.exports = { isDottedQuad: (text) => new RegExp(`^${dottedQuad}$`).test(text), parseHost, parseIpv6 };
