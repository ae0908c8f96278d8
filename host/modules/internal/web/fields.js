// host/modules/internal/web/fields.js: the web's two lists of named values that go with a request: Headers and FormData.

const { defineInterface, inspectSymbol } = require("internal/properties");
const { Blob, File } = require("internal/web/blob");

// Gives a class the rest of the ways to iterate, from its `entries`.
function defineIteration(Type) {
  Object.assign(Type.prototype, {
    keys() { return this.entries().map(([name]) => name); },
    values() { return this.entries().map(([, value]) => value); },
    forEach(callback, receiver) { this.entries().forEach(([name, value]) => callback.call(receiver, value, name, this)); },
    [Symbol.iterator]() { return this.entries(); },
    [inspectSymbol](depth, options, inspect) { return `${Type.name} ${inspect(Object.fromEntries(this), options)}`; },
  });
  defineInterface(Type);
}

function toHeaderName(name) {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new TypeError(`Headers: "${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

function toHeaderValue(given) {
  const value = `${given}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (/[\0\r\n\u0100-\uffff]/.test(value)) throw new TypeError(`Headers: "${value}" is an invalid header value.`);
  return value;
}

class Headers {
  #values = new Map(); // A list for each name.

  constructor(source = {}) {
    for (const pair of Symbol.iterator in source ? source : Object.entries(source)) {
      if (pair.length !== 2) throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
      this.append(...pair);
    }
  }

  append(name, value) { this.#values.set(toHeaderName(name), [...(this.#values.get(toHeaderName(name)) ?? []), toHeaderValue(value)]); }
  set(name, value) { this.#values.set(toHeaderName(name), [toHeaderValue(value)]); }
  get(name) { return this.#values.get(toHeaderName(name))?.join(", ") ?? null; }
  has(name) { return this.#values.has(toHeaderName(name)); }
  delete(name) { this.#values.delete(toHeaderName(name)); }
  getSetCookie() { return [...(this.#values.get("set-cookie") ?? [])]; }

  entries() {
    const valuesOf = (name) => (name === "set-cookie" ? this.getSetCookie() : [this.get(name)]);
    return [...this.#values.keys()].sort().flatMap((name) => valuesOf(name).map((value) => [name, value])).values();
  }
}

function toField(name, value, filename) {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  return [`${name}`, value instanceof File && filename === undefined ? value : new File([value], filename ?? "blob", value)];
}

class FormData {
  #fields = [];

  append(name, value, filename) { this.#fields.push(toField(name, value, filename)); }
  getAll(name) { return this.#fields.filter((field) => field[0] === `${name}`).map((field) => field[1]); }
  get(name) { return this.getAll(name)[0] ?? null; }
  has(name) { return this.getAll(name).length > 0; }
  delete(name) { this.#fields = this.#fields.filter((field) => field[0] !== `${name}`); }
  entries() { return this.#fields.map((field) => [...field]).values(); }

  set(name, value, filename) {
    const index = this.#fields.findIndex((field) => field[0] === `${name}`);
    this.delete(name);
    this.#fields.splice(index < 0 ? this.#fields.length : index, 0, toField(name, value, filename));
  }
}

defineIteration(Headers);
defineIteration(FormData);

module.exports = { FormData, Headers };
