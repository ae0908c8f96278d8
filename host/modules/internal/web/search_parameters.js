// host/modules/internal/web/search_parameters.js: URLSearchParams.

const { codedError, missingArguments } = require("internal/errors");
const { defineInterface, inspectSymbol } = require("internal/properties");
const { encodeSets, percentDecode, percentEncode } = require("internal/url/percents");

const toText = (value) => `${value}`.toWellFormed();
let bindParameters; // Makes them those of a URL: (parameters, its query, what to call after a change).

function toPair(given) {
  const pair = typeof given?.[Symbol.iterator] === "function" && typeof given !== "string" ? [...given] : [];
  if (pair.length !== 2) throw codedError(TypeError, "ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
  return pair.map(toText);
}

function parseQuery(query) {
  return query.split("&").filter((part) => part !== "").map((part) => {
    const equals = part.includes("=") ? part.indexOf("=") : part.length;
    return [part.slice(0, equals), part.slice(equals + 1)].map((text) => percentDecode(text.replaceAll("+", " ")));
  });
}

class URLSearchParams {
  #pairs;
  #onChange = null;

  static {
    bindParameters = (parameters, query, onChange) => {
      parameters.#pairs = parseQuery(query ?? "");
      parameters.#onChange = onChange;
    };
  }

  constructor(source = "") {
    if (Object(source) !== source) this.#pairs = parseQuery(toText(source ?? "").replace(/^\?/, ""));
    else this.#pairs = Array.from(Symbol.iterator in source ? source : Object.entries(source), toPair);
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.();
  }
  #matcher(name, value) {
    return (pair) => pair[0] === toText(name) && (value === undefined || pair[1] === toText(value));
  }

  get size() { return this.#pairs.length; }
  get(name) { return this.#pairs.find(this.#matcher(name))?.[1] ?? null; }
  getAll(name) { return this.#pairs.filter(this.#matcher(name)).map((pair) => pair[1]); }
  has(name, value) { return this.#pairs.some(this.#matcher(name, value)); }
  append(name, value) {
    if (arguments.length < 2) throw missingArguments("name", "value");
    this.#pairs.push([toText(name), toText(value)]);
    this.#update(this.#pairs);
  }
  delete(name, value) { this.#update(this.#pairs.filter((pair) => !this.#matcher(name, value)(pair))); }
  set(name, value) {
    const first = this.#pairs.find(this.#matcher(name));
    if (!first) return this.append(name, value);
    first[1] = toText(value);
    this.#update(this.#pairs.filter((pair) => pair === first || pair[0] !== first[0]));
  }
  sort() { this.#update(this.#pairs.sort(([left], [right]) => (left > right) - (left < right))); }
  forEach(callback, receiver) { for (const [name, value] of this) callback.call(receiver, value, name, this); }
  *entries() { for (let index = 0; index < this.#pairs.length; index++) yield [...this.#pairs[index]]; }
  *keys() { for (const pair of this) yield pair[0]; }
  *values() { for (const pair of this) yield pair[1]; }
  [Symbol.iterator]() { return this.entries(); }
  toString() { return this.#pairs.map((pair) => pair.map((text) => percentEncode(text, encodeSets.form).replaceAll(" ", "+")).join("=")).join("&"); }
  [inspectSymbol](depth, options, inspect) {
    const pairs = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
    return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(", ")} ` : ""}}`;
  }
}
defineInterface(URLSearchParams);

module.exports = { URLSearchParams, bindParameters };
