// host/modules/querystring.js: query strings as objects. Programs may replace `escape` and `unescape`.

const { percentDecode } = require("internal/url/percents");

function escape(value) {
  const text = `${value}`;
  if (!text.isWellFormed()) throw require("internal/errors").codedError(URIError, "ERR_INVALID_URI", "URI malformed");
  return encodeURIComponent(text);
}

const isWritten = (value) => ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value);

function stringify(object, separator, equals, options) {
  if (typeof object !== "object" || object === null) return "";
  const encode = options?.encodeURIComponent ?? querystring.escape;
  const pairOf = (name, value) => encode(name) + (equals || "=") + encode(isWritten(value) ? `${value}` : "");
  return Object.entries(object).flatMap(([name, values]) => [values].flat().map((value) => pairOf(name, value))).join(separator || "&");
}

function decodeWith(decode, text) {
  try {
    return decode(text);
  } catch {
    return percentDecode(text);
  }
}

function parse(query, separator, equals, options) {
  const result = { __proto__: null };
  if (typeof query !== "string") return result;
  const decode = options?.decodeURIComponent ?? querystring.unescape;
  const { maxKeys = 1000 } = options ?? {};
  const mark = equals || "=";
  for (const part of query.split(separator || "&", maxKeys > 0 && maxKeys !== Infinity ? maxKeys : undefined)) {
    if (part === "") continue;
    const position = part.includes(mark) ? part.indexOf(mark) : part.length;
    const [name, value] = [part.slice(0, position), part.slice(position + mark.length)].map((text) => decodeWith(decode, text.replaceAll("+", "%20")));
    if (Array.isArray(result[name])) result[name].push(value);
    else result[name] = name in result ? [result[name], value] : value;
  }
  return result;
}

const querystring = { escape, unescape: (text) => percentDecode(`${text}`), stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
