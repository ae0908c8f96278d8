// host/modules/url.js: URL and URLSearchParams, after https://url.spec.whatwg.org, and file URLs.
// Host names are lowercased, but neither converted to Punycode nor read as IP addresses.

const { codedError } = require("internal/errors");

const inspectSymbol = Symbol.for("nodejs.util.inspect.custom");
const defaultPorts = { __proto__: null, "http:": "80", "https:": "443", "ws:": "80", "wss:": "443", "ftp:": "21", "file:": "" };
const unsafe = {
  opaquePath: /[^ -~]+/g,
  fragment: /(?:[^!-~]|["<>`])+/g,
  query: /(?:[^!-~]|["#<>])+/g,
  specialQuery: /(?:[^!-~]|["#<>'])+/g,
  path: /(?:[^!-~]|["#<>?^`{}])+/g,
  user: /[^\w!$%&'()*+,\-.~]+/g,
  form: /[^\w*\-. ]+/g,
};

const encode = (text, characters) =>
  text.replace(characters, (run) => native.encodeUtf8(run).toHex().toUpperCase().replace(/../g, "%$&"));
const decode = (text) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => native.decodeUtf8(Uint8Array.fromHex(run.replaceAll("%", "")), false));
const isSpecial = (parts) => parts.protocol in defaultPorts;
const hasOpaquePath = (parts) => parts.hostname === null && !parts.path.startsWith("/");

function normalizePath(path) {
  const segments = [];
  path.split("/").slice(1).forEach((segment, index, all) => {
    const dots = segment.replace(/%2e/gi, ".");
    if (dots === "..") segments.pop();
    if (dots !== "." && dots !== "..") segments.push(encode(segment, unsafe.path));
    else if (index === all.length - 1) segments.push("");
  });
  return segments.map((segment) => `/${segment}`).join("");
}

// Returns whether the text is a valid host, with or without a port.
function setHost(parts, text) {
  const [, name, port] = /^(\[[\da-f:.]+\]|[^\0- #/:<>?@[\\\]^|]*)(?::(\d*))?$/i.exec(isSpecial(parts) ? decode(text) : text) ?? [];
  if (name === undefined || port > 65535 || (name === "" && isSpecial(parts) && parts.protocol !== "file:")) return false;
  parts.hostname = isSpecial(parts) ? name.toLowerCase() : encode(name, unsafe.opaquePath);
  if (parts.protocol === "file:" && parts.hostname === "localhost") parts.hostname = "";
  if (port !== undefined) parts.port = port === "" || `${Number(port)}` === defaultPorts[parts.protocol] ? "" : `${Number(port)}`;
  return true;
}

// Fills in everything between the scheme and the query. Returns whether it is valid.
function readHierarchy(parts, text, base) {
  if (isSpecial(parts)) text = text.replaceAll("\\", "/");
  if (parts.protocol === "file:") parts.hostname = "";
  else if (isSpecial(parts) && (!base || text.startsWith("//"))) text = text.replace(/^\/*/, "//");
  const [, user = "", password = "", host, path] = /^\/\/(?:([^/:]*)(?::([^/]*))?@)?([^/]*)(.*)$/s.exec(text) ?? [];
  if (host !== undefined) {
    Object.assign(parts, { username: encode(user, unsafe.user), password: encode(password, unsafe.user) });
    parts.path = normalizePath(path || (isSpecial(parts) ? "/" : ""));
    return setHost(parts, host);
  }
  if (base) Object.assign(parts, base, { query: text === "" ? base.query : null });
  if (base && text === "") return true;
  if (text[0] === "/") parts.path = normalizePath(text);
  else if (base || isSpecial(parts)) parts.path = normalizePath((parts.path.replace(/[^/]*$/, "") || "/") + text);
  else parts.path = encode(text, unsafe.opaquePath);
  return true;
}

// Null if the text is no URL.
function parse(input, base) {
  const text = input.replace(/^[\0- ]+|[\0- ]+$|[\t\n\r]/g, "");
  const [, scheme, hierarchy, query, fragment] = /^([a-z][a-z\d+.-]*:)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(text);
  if (!scheme && (!base || (hasOpaquePath(base) && text[0] !== "#"))) return null;
  const parts = { protocol: scheme?.toLowerCase() ?? base.protocol, username: "", password: "", hostname: null, port: "", path: "", query: null };
  const isRelative = !scheme || (isSpecial(parts) && base?.protocol === parts.protocol);
  if (!readHierarchy(parts, hierarchy, isRelative ? base : null)) return null;
  if (query !== undefined) parts.query = encode(query, isSpecial(parts) ? unsafe.specialQuery : unsafe.query);
  parts.fragment = fragment === undefined ? null : encode(fragment, unsafe.fragment);
  return parts;
}

function parseOrThrow(input, base) {
  const parts = parse(`${input}`, base === undefined ? null : parseOrThrow(base));
  if (!parts) throw Object.assign(codedError(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input: `${input}` });
  return parts;
}

const parseQuery = (query) => query.split("&").filter(Boolean).map((pair) =>
  /^([^=]*)=?(.*)$/s.exec(pair.replaceAll("+", " ")).slice(1).map(decode));

let bindParameters;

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
    if (Object(source) !== source) this.#pairs = parseQuery(`${source}`.replace(/^\?/, ""));
    else this.#pairs = Array.from(Symbol.iterator in source ? source : Object.entries(source), ([name, value]) => [`${name}`, `${value}`]);
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.();
  }
  #matcher(name, value) {
    return (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
  }

  get size() { return this.#pairs.length; }
  get(name) { return this.#pairs.find(this.#matcher(name))?.[1] ?? null; }
  getAll(name) { return this.#pairs.filter(this.#matcher(name)).map((pair) => pair[1]); }
  has(name, value) { return this.#pairs.some(this.#matcher(name, value)); }
  append(name, value) {
    this.#pairs.push([`${name}`, `${value}`]);
    this.#update(this.#pairs);
  }
  delete(name, value) { this.#update(this.#pairs.filter((pair) => !this.#matcher(name, value)(pair))); }
  set(name, value) {
    const first = this.#pairs.find(this.#matcher(name));
    if (!first) return this.append(name, value);
    first[1] = `${value}`;
    this.#update(this.#pairs.filter((pair) => pair === first || pair[0] !== first[0]));
  }
  sort() { this.#update(this.#pairs.sort(([left], [right]) => (left > right) - (left < right))); }
  forEach(callback, receiver) { for (const [name, value] of this) callback.call(receiver, value, name, this); }
  *entries() { for (let index = 0; index < this.#pairs.length; index++) yield [...this.#pairs[index]]; }
  *keys() { for (const pair of this) yield pair[0]; }
  *values() { for (const pair of this) yield pair[1]; }
  [Symbol.iterator]() { return this.entries(); }
  toString() { return this.#pairs.map((pair) => pair.map((text) => encode(text, unsafe.form).replaceAll(" ", "+")).join("=")).join("&"); }
  [inspectSymbol](depth, options, inspect) {
    const pairs = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(" => "));
    return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(", ")} ` : ""}}`;
  }
}

const serializeParameters = Function.prototype.call.bind(URLSearchParams.prototype.toString);

class URL {
  #writtenParts;
  #parameters = new URLSearchParams();
  #hasStaleQuery = false; // The parameters have changed, and are written out when a part is next needed.

  get #parts() {
    if (this.#hasStaleQuery) this.#writtenParts.query = serializeParameters(this.#parameters) || null;
    this.#hasStaleQuery = false;
    return this.#writtenParts;
  }
  set #parts(parts) {
    this.#writtenParts = parts;
    this.#hasStaleQuery = false;
  }

  constructor(input, base) {
    this.#parts = parseOrThrow(input, base);
    this.#bind();
  }
  static parse(input, base) {
    try {
      return new URL(input, base);
    } catch {
      return null;
    }
  }
  static canParse(input, base) { return URL.parse(input, base) !== null; }

  #bind() { bindParameters(this.#parameters, this.#parts.query, () => (this.#hasStaleQuery = true)); }

  get href() {
    const { protocol, username, password, hostname, path, query, fragment } = this.#parts;
    const credentials = username || password ? `${username}${password && `:${password}`}@` : "";
    const authority = hostname === null ? "" : `//${credentials}${this.host}`;
    return protocol + authority + path + (query === null ? "" : `?${query}`) + (fragment === null ? "" : `#${fragment}`);
  }
  set href(text) {
    this.#parts = parseOrThrow(text);
    this.#bind();
  }
  get origin() { return defaultPorts[this.protocol] ? `${this.protocol}//${this.host}` : "null"; }
  get protocol() { return this.#parts.protocol; }
  set protocol(text) {
    const protocol = `${text}:`.toLowerCase().match(/^[a-z][a-z\d+.-]*:/)?.[0];
    if (protocol && isSpecial({ protocol }) === isSpecial(this.#parts)) this.href = protocol + this.href.slice(this.protocol.length);
  }
  get username() { return this.#parts.username; }
  set username(text) { if (this.hostname) this.#parts.username = encode(`${text}`, unsafe.user); }
  get password() { return this.#parts.password; }
  set password(text) { if (this.hostname) this.#parts.password = encode(`${text}`, unsafe.user); }
  get host() { return this.hostname + (this.port && `:${this.port}`); }
  set host(text) { if (!hasOpaquePath(this.#parts)) setHost(this.#parts, `${text}`); }
  get hostname() { return this.#parts.hostname ?? ""; }
  set hostname(text) { if (!/:\d*$/.test(text)) this.host = text; }
  get port() { return this.#parts.port; }
  set port(text) { if (this.hostname) this.host = `${this.hostname}:${text}`; }
  get pathname() { return this.#parts.path; }
  set pathname(text) { if (!hasOpaquePath(this.#parts)) this.#parts.path = normalizePath(`${text}`.replace(/^\/?/, "/")); }
  get search() { return this.#parts.query ? `?${this.#parts.query}` : ""; }
  set search(text) {
    const characters = isSpecial(this.#parts) ? unsafe.specialQuery : unsafe.query;
    this.#parts.query = text === "" ? null : encode(`${text}`.replace(/^\?/, ""), characters);
    this.#bind();
  }
  get searchParams() { return this.#parameters; }
  get hash() { return this.#parts.fragment ? `#${this.#parts.fragment}` : ""; }
  set hash(text) { this.#parts.fragment = text === "" ? null : encode(`${text}`.replace(/^#/, ""), unsafe.fragment); }
  toString() { return this.href; }
  toJSON() { return this.href; }
  [inspectSymbol](depth, options, inspect) {
    const names = ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "searchParams", "hash"];
    return `URL ${inspect(Object.fromEntries(names.map((name) => [name, this[name]])), options)}`;
  }
}

for (const Type of [URL, URLSearchParams]) {
  Object.defineProperty(Type.prototype, Symbol.toStringTag, { value: Type.name, configurable: true });
}

function fileURLToPath(location) {
  const url = new URL(location);
  if (url.protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "") throw codedError(TypeError, "ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty');
  if (/%2f/i.test(url.pathname)) throw codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(path) {
  const absolute = require("path").resolve(path);
  return new URL(native.fileUrl(path.endsWith("/") && absolute !== "/" ? `${absolute}/` : absolute));
}

// The older interface, which also takes relative references.
function parseReference(text, parsesQuery) {
  const [, protocol, slashes, auth, hostname, port, pathname, search, hash] =
    /^([a-z][a-z\d+.-]*:)?(?:(?<=:)(\/\/)(?:([^/?#]*)@)?(\[[^\]]*\]|[^/?#:]*)(?::(\d*))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(text.trim());
  const parts = {
    protocol: protocol?.toLowerCase(), slashes: slashes && true, auth,
    host: slashes && hostname.toLowerCase() + (port ? `:${port}` : ""), port, hostname: hostname?.toLowerCase(), hash, search,
    query: parsesQuery ? { __proto__: null, ...Object.fromEntries(new URLSearchParams(search)) } : search?.slice(1),
    pathname: pathname || (slashes && "/"),
  };
  parts.path = (parts.pathname ?? "") + (search ?? "") || null;
  parts.href = format(parts);
  for (const name in parts) parts[name] ??= null;
  return parts;
}

function format(url) {
  if (typeof url === "string") return parseReference(url).href;
  if (url instanceof URL) return url.href;
  const marked = (mark, text) => (!text ? "" : text.startsWith(mark) ? text : mark + text);
  const protocol = url.protocol?.replace(/:?$/, ":") ?? "";
  const host = url.host ?? (url.hostname ?? "") + marked(":", `${url.port ?? ""}`);
  const search = url.search ?? (typeof url.query === "object" ? `${new URLSearchParams(url.query ?? {})}` : "");
  return protocol + (url.slashes || host ? "//" : "") + (url.auth ? `${url.auth}@` : "") + host +
    marked(host && "/", url.pathname) + marked("?", search) + marked("#", url.hash);
}

function resolve(from, to) {
  const standIn = "relative://base";
  const href = new URL(to, new URL(from, `${standIn}/`)).href;
  return href.startsWith(standIn) ? href.slice(standIn.length + (from[0] !== "/" && to[0] !== "/")) : href;
}

module.exports = { URL, URLSearchParams, fileURLToPath, pathToFileURL, parse: parseReference, format, resolve };
