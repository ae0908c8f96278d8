// host/modules/internal/web/url.js: the URL class. A setter ignores a value that is not valid.

const { codedError, missingArguments } = require("internal/errors");
const { defineInterface } = require("internal/properties");
const parser = require("internal/url/parser");
const { encodeSets, percentEncode } = require("internal/url/percents");

const { hasOpaquePath, isSpecial, parseUrl } = parser;
const cleaned = (value) => parser.withoutTabsAndNewlines(`${value}`);
const takesCredentials = (url) => Boolean(url.host) && url.scheme !== "file";
const hasCredentialsOrPort = (url) => url.username !== "" || url.password !== "" || url.port !== null;

function parseWithBase(input, base) {
  const text = `${input}`;
  const baseRecord = base === undefined ? undefined : parseUrl(`${base}`);
  return baseRecord === null ? null : parseUrl(text, baseRecord);
}

function parseOrThrow(input, base) {
  const record = parseWithBase(input, base);
  if (record !== null) return record;
  throw Object.assign(codedError(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input: `${input}` }, base !== undefined && { base: `${base}` });
}

function originOf(url) {
  if (url.scheme !== "blob") return isSpecial(url) && url.scheme !== "file" ? `${url.scheme}://${parser.hostOf(url)}` : "null";
  const inner = parseUrl(parser.pathnameOf(url));
  return inner?.scheme.startsWith("http") ? originOf(inner) : "null";
}

function changeHost(url, value, takesPort) {
  const text = cleaned(value).split(isSpecial(url) ? /[/\\?#]/ : /[/?#]/, 1)[0];
  const [host, port] = url.scheme === "file" ? [text, null] : parser.splitHostAndPort(text);
  if (hasOpaquePath(url) || (port !== null && !takesPort)) return;
  if (host === "" && (port !== null || hasCredentialsOrPort(url))) return;
  const digits = /^\d*/.exec(port ?? "")[0];
  if (parser.setHost(url, host) && digits !== "") parser.setPort(url, digits);
}

class URL {
  #written;
  #parameters = null;
  #hasStaleQuery = false; // The parameters have changed. They are only written out when that is needed.

  get #url() {
    if (this.#hasStaleQuery) this.#written.query = `${this.#parameters}` || null;
    this.#hasStaleQuery = false;
    return this.#written;
  }

  constructor(input, base = undefined) {
    if (arguments.length === 0) throw missingArguments("url");
    this.#written = parseOrThrow(input, base);
  }

  static canParse(input, base = undefined) { return parseWithBase(input, base) !== null; }
  static parse(input, base = undefined) { return URL.canParse(input, base) ? new URL(input, base) : null; }

  #bindParameters() {
    this.#hasStaleQuery = false;
    if (this.#parameters === null) return;
    require("internal/web/search_parameters").bindParameters(this.#parameters, this.#written.query, () => { this.#hasStaleQuery = true; });
  }

  toString() { return parser.serializeUrl(this.#url); }
  toJSON() { return parser.serializeUrl(this.#url); }

  get href() { return parser.serializeUrl(this.#url); }
  set href(value) {
    this.#written = parseOrThrow(value);
    this.#bindParameters();
  }

  get origin() { return originOf(this.#url); }

  get protocol() { return `${this.#url.scheme}:`; }
  set protocol(value) {
    const url = this.#url;
    const scheme = /^[a-z][a-z\d+.-]*(?=:)/.exec(`${cleaned(value).toLowerCase()}:`)?.[0];
    if (scheme === undefined || isSpecial({ scheme }) !== isSpecial(url)) return;
    if ((scheme === "file" && hasCredentialsOrPort(url)) || (url.scheme === "file" && url.host === "")) return;
    url.scheme = scheme;
    parser.setPort(url, `${url.port ?? ""}`);
  }

  get username() { return this.#url.username; }
  set username(value) {
    if (takesCredentials(this.#url)) this.#url.username = percentEncode(`${value}`, encodeSets.user);
  }

  get password() { return this.#url.password; }
  set password(value) {
    if (takesCredentials(this.#url)) this.#url.password = percentEncode(`${value}`, encodeSets.user);
  }

  get host() { return parser.hostOf(this.#url); }
  set host(value) { changeHost(this.#url, value, true); }
  get hostname() { return this.#url.host ?? ""; }
  set hostname(value) { changeHost(this.#url, value, false); }

  get port() { return `${this.#url.port ?? ""}`; }
  set port(value) {
    const digits = /^\d*/.exec(cleaned(value))[0];
    if (takesCredentials(this.#url) && (digits !== "" || `${value}` === "")) parser.setPort(this.#url, digits);
  }

  get pathname() { return parser.pathnameOf(this.#url); }
  set pathname(value) {
    if (!hasOpaquePath(this.#url)) parser.setPath(this.#url, cleaned(value) || (this.#url.host === null ? "/" : ""));
  }

  get search() { return this.#url.query ? `?${this.#url.query}` : ""; }
  set search(value) {
    this.#written.query = `${value}` === "" ? null : parser.encodeQuery(this.#written, cleaned(value).replace(/^\?/, ""));
    this.#bindParameters();
  }

  get searchParams() {
    if (this.#parameters !== null) return this.#parameters;
    this.#parameters = new (require("internal/web/search_parameters").URLSearchParams)();
    this.#bindParameters();
    return this.#parameters;
  }

  get hash() { return this.#url.fragment ? `#${this.#url.fragment}` : ""; }
  set hash(value) {
    this.#url.fragment = `${value}` === "" ? null : percentEncode(cleaned(value).replace(/^#/, ""), encodeSets.fragment);
  }
}
defineInterface(URL, ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "searchParams", "hash"]);

module.exports = { URL };
