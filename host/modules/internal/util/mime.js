// host/modules/internal/util/mime.js: media types. https://mimesniff.spec.whatwg.org/#parsing-a-mime-type

const { codedError } = require("internal/errors");

const isToken = (text) => /^[\w!#$%&'*+.^`|~-]+$/.test(text);

function requireToken(role, given) {
  const text = `${given}`;
  if (!isToken(text)) throw codedError(TypeError, "ERR_INVALID_MIME_SYNTAX", `The MIME syntax for a ${role} in "${text}" is invalid`);
  return text.toLowerCase();
}

class MIMEParams {
  #values = new Map();

  delete(name) { this.#values.delete(name); }
  get(name) { return this.#values.get(name) ?? null; }
  has(name) { return this.#values.has(name); }
  set(name, value) { this.#values.set(requireToken("parameter name", name), `${value}`); }
  entries() { return this.#values.entries(); }
  keys() { return this.#values.keys(); }
  values() { return this.#values.values(); }
  [Symbol.iterator]() { return this.entries(); }
  toJSON() { return `${this}`; }

  toString() {
    const quoted = (value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`);
    return Array.from(this, ([name, value]) => `${name}=${quoted(value)}`).join(";");
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  constructor(input) {
    const [, type, subtype, rest] = /^([^/]*)\/?([^;]*)(.*)$/s.exec(`${input}`.trim());
    this.type = type;
    this.subtype = subtype.trimEnd();
    for (const [, name, quoted, bare] of rest.matchAll(/;\s*([^;=]*)=(?:"((?:[^"\\]|\\.)*)"?[^;]*|([^;]*))/gs)) {
      const value = quoted?.replace(/\\(.)/gs, "$1") ?? bare.trimEnd();
      if (isToken(name) && (value !== "" || quoted !== undefined) && !this.#params.has(name.toLowerCase())) this.#params.set(name, value);
    }
  }

  get type() { return this.#type; }
  set type(value) { this.#type = requireToken("type", value); }
  get subtype() { return this.#subtype; }
  set subtype(value) { this.#subtype = requireToken("subtype", value); }
  get essence() { return `${this.#type}/${this.#subtype}`; }
  get params() { return this.#params; }
  toString() { return [this.essence, `${this.#params}`].filter(Boolean).join(";"); }
  toJSON() { return `${this}`; }
}

module.exports = { MIMEParams, MIMEType };
