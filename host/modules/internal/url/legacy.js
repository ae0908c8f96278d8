// host/modules/internal/url/legacy.js: Node's older interface to URLs, which also takes relative references.

const { requireType } = require("internal/checks");
const { codedError, invalidArgument } = require("internal/errors");
const { percentDecode, percentEncode } = require("internal/url/percents");
const querystring = require("querystring");

const fields = ["protocol", "slashes", "auth", "host", "port", "hostname", "hash", "search", "query", "pathname", "path", "href"];
const hasSlashes = (protocol) => /^(?:https?|ftp|gopher|file|wss?):$/.test(protocol);
const escapeUnsafe = (text) => percentEncode(text, /[\t\n\r "'<>\\^`{|}]/g);

function Url() {
  for (const name of fields) this[name] = null;
}

// Returns what follows the authority.
function takeAuthority(url, text) {
  const authority = /^[^/?#]*/.exec(text)[0];
  const at = authority.lastIndexOf("@");
  if (at >= 0) url.auth = percentDecode(authority.slice(0, at));
  const hostAndPort = /^[^\t\n\r "%';<>\\^`{|}]*/.exec(authority.slice(at + 1))[0];
  const [, name, port] = /^(.*?)(?::(\d*))?$/.exec(hostAndPort);
  const isIpv6 = name.startsWith("[") && name.endsWith("]");
  if (!isIpv6 && name.includes(":")) throw Object.assign(codedError(TypeError, "ERR_INVALID_ARG_VALUE", "Invalid port in url"), { input: text });
  const hostname = (/[^\0-\x7f]/.test(name) && native.domainToAscii(name)) || name.toLowerCase();
  Object.assign(url, { host: hostname + (port ? `:${port}` : ""), port: port || null, hostname: isIpv6 ? hostname.slice(1, -1) : hostname });
  return text.slice(at + 1 + hostAndPort.length);
}

function parse(given, parsesQuery, slashesDenoteHost) {
  if (given instanceof Url) return given;
  const url = new Url();
  let rest = requireType("url", "string", given).trim().replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/"));
  url.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length ?? 0);
  const mayHaveHost = url.protocol !== "javascript:" && (url.protocol !== null || slashesDenoteHost || /^\/\/[^@/]+@[^@/]+/.test(rest));
  if (mayHaveHost && rest.startsWith("//")) {
    url.slashes = true;
    rest = takeAuthority(url, rest.slice(2));
  } else if (mayHaveHost && url.protocol !== null && !hasSlashes(url.protocol)) {
    rest = takeAuthority(url, rest);
  }
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(url.protocol === "javascript:" ? rest : escapeUnsafe(rest));
  Object.assign(url, { hash: hash ?? null, search: search ?? null, pathname: pathname || (hasSlashes(url.protocol) && url.hostname ? "/" : null) });
  url.query = parsesQuery ? querystring.parse(search?.slice(1)) : search?.slice(1) ?? null;
  url.path = (url.pathname ?? "") + (search ?? "") || null;
  url.href = formatParts(url);
  return url;
}

const withMark = (mark, text) => (!text ? "" : text.startsWith(mark) ? text : mark + text);

function formatParts(url) {
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ":") : "";
  const hostname = url.hostname?.includes(":") && !url.hostname.startsWith("[") ? `[${url.hostname}]` : url.hostname;
  const host = url.host || (hostname ? hostname + (url.port ? `:${url.port}` : "") : "");
  const auth = url.auth && host ? `${encodeURIComponent(url.auth).replaceAll("%3A", ":")}@` : "";
  const query = typeof url.query === "object" && url.query !== null ? querystring.stringify(url.query) : "";
  const pathname = percentEncode(url.pathname ?? "", /[#?]/g);
  const opensWithSlashes = url.slashes || (hasSlashes(protocol) && (host !== "" || protocol === "file:"));
  return protocol + (opensWithSlashes ? "//" : "") + auth + host + (opensWithSlashes && (url.slashes || host) ? withMark("/", pathname) : pathname) +
    withMark("?", (url.search || query).replaceAll("#", "%23")) + withMark("#", url.hash);
}

function formatWebUrl(url, { auth = true, fragment = true, search = true, unicode = false } = {}) {
  const copy = new url.constructor(url.href);
  if (!auth) Object.assign(copy, { username: "", password: "" });
  if (!fragment) copy.hash = "";
  if (!search) copy.search = "";
  if (!unicode || copy.hostname === "") return copy.href;
  const hostStart = copy.href.indexOf(copy.host + copy.pathname, copy.protocol.length);
  return copy.href.slice(0, hostStart) + (native.domainToUnicode(copy.hostname) ?? copy.hostname) + copy.href.slice(hostStart + copy.hostname.length);
}

function format(url, options) {
  if (typeof url === "string") return parse(url).href;
  if (typeof url !== "object" || url === null) throw invalidArgument("urlObject", "one of type object or string", url);
  return url[Symbol.toStringTag] === "URL" ? formatWebUrl(url, options) : formatParts(url);
}

// A relative path keeps the `..` that it cannot cancel.
function withoutDots(pathname) {
  const isAbsolute = pathname.startsWith("/");
  const segments = pathname.split("/").slice(isAbsolute ? 1 : 0);
  const kept = [];
  for (const segment of segments) {
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (segment !== "." && !(segment === ".." && isAbsolute)) kept.push(segment);
  }
  if (segments.at(-1) === "." || segments.at(-1) === "..") kept.push("");
  return (isAbsolute ? "/" : "") + kept.join("/");
}

// https://www.rfc-editor.org/rfc/rfc3986#section-5.2.2
function resolve(from, to) {
  const base = parse(from, false, true);
  const relative = parse(to, false, true);
  if (relative.protocol !== null && relative.protocol !== base.protocol) return relative.href;
  if (relative.slashes) return parse(formatParts({ ...relative, protocol: base.protocol, pathname: withoutDots(relative.pathname ?? "") }), false, true).href;
  if (relative.pathname === null) return formatParts({ ...base, search: relative.search ?? base.search, hash: relative.hash });
  const directory = relative.pathname.startsWith("/") ? "" : (base.pathname ?? (base.host ? "/" : "")).replace(/[^/]*$/, "");
  return formatParts({ ...base, pathname: withoutDots(directory + relative.pathname), search: relative.search, hash: relative.hash });
}

const resolveObject = (from, to) => parse(resolve(from, to), false, true);

Object.assign(Url.prototype, {
  parse(...values) { return Object.assign(this, parse(...values)); },
  format() { return formatParts(this); },
  resolve(to) { return resolve(this, to); },
  resolveObject(to) { return resolveObject(this, to); },
});

module.exports = { Url, format, parse, resolve, resolveObject };
