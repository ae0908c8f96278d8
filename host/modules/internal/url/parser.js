// host/modules/internal/url/parser.js: the web's URL parser. https://url.spec.whatwg.org/#concept-basic-url-parser
// It takes a part at a time where the standard takes a character. A record's `path` is a list, or text if it is opaque.

const { parseHost } = require("internal/url/hosts");
const { encodeSets, percentEncode } = require("internal/url/percents");

const defaultPorts = { __proto__: null, ftp: 21, file: null, http: 80, https: 443, ws: 80, wss: 443 };

const isSpecial = (url) => url.scheme in defaultPorts;
const hasOpaquePath = (url) => typeof url.path === "string";
const isSlash = (url, character) => character === "/" || (character === "\\" && isSpecial(url));
const isDriveLetter = (segment) => /^[a-z][:|]$/i.test(segment);
const startsWithDriveLetter = (text) => /^[a-z][:|]($|[/\\])/i.test(text);
const withoutTabsAndNewlines = (text) => text.replace(/[\t\n\r]/g, "");

// [before, after], where `after` is null if there is no separator.
function splitAt(text, position) {
  return position < 0 ? [text, null] : [text.slice(0, position), text.slice(position + 1)];
}

function shortenPath(url) {
  const isDrive = url.scheme === "file" && url.path.length === 1 && isDriveLetter(url.path[0]);
  if (!isDrive) url.path.pop();
}

// `text` has no slash before its first segment.
function appendSegments(url, text) {
  const segments = text.split(isSpecial(url) ? /[/\\]/ : "/");
  for (const [index, segment] of segments.entries()) {
    const dots = /^(?:\.|%2e){1,2}$/i.test(segment) ? segment.replace(/%2e/gi, ".") : null;
    if (dots === "..") shortenPath(url);
    if (dots !== null) {
      if (index === segments.length - 1) url.path.push("");
    } else if (url.scheme === "file" && url.path.length === 0 && isDriveLetter(segment)) {
      url.path.push(`${segment[0]}:`);
    } else {
      url.path.push(percentEncode(segment, encodeSets.path));
    }
  }
}

function setPath(url, text) {
  url.path = [];
  if (text !== "" || isSpecial(url)) appendSegments(url, isSlash(url, text[0]) ? text.slice(1) : text);
}

// Each of these three returns whether the text was valid.
function setPort(url, digits) {
  if (!/^\d*$/.test(digits) || Number(digits) > 65535) return false;
  url.port = digits === "" || Number(digits) === defaultPorts[url.scheme] ? null : Number(digits);
  return true;
}

function setHost(url, text) {
  const host = text === "" ? (isSpecial(url) && url.scheme !== "file" ? null : "") : parseHost(text, isSpecial(url));
  if (host !== null) url.host = url.scheme === "file" && host === "localhost" ? "" : host;
  return host !== null;
}

// The colon before a port is outside any brackets.
const splitHostAndPort = (text) => splitAt(text, text.indexOf(":", text.startsWith("[") ? Math.max(text.indexOf("]"), 0) : 0));

function parseAuthorityAndPath(url, text) {
  const end = text.search(isSpecial(url) ? /[/\\]|$/ : /\/|$/);
  const at = text.lastIndexOf("@", end);
  const [host, port] = splitHostAndPort(text.slice(at + 1, end));
  if (at >= 0) {
    const credentials = text.slice(0, at);
    const [username, password] = splitAt(credentials, credentials.indexOf(":"));
    url.username = percentEncode(username, encodeSets.user);
    url.password = percentEncode(password ?? "", encodeSets.user);
  }
  if (host === "" && (at >= 0 || port !== null)) return false;
  setPath(url, text.slice(end));
  return setHost(url, host) && setPort(url, port ?? "");
}

function parseRelativePath(url, text, base) {
  url.path = [...base.path];
  if (text === "") {
    url.query = base.query;
    return;
  }
  if (url.scheme === "file" && startsWithDriveLetter(text)) url.path = [];
  shortenPath(url);
  appendSegments(url, text);
}

function parseFile(url, text, base) {
  url.host = "";
  if (/^[/\\]{2}/.test(text)) {
    const end = 2 + text.slice(2).search(/[/\\]|$/);
    const isPathAlready = isDriveLetter(text.slice(2, end));
    setPath(url, text.slice(isPathAlready ? 2 : end));
    return isPathAlready || setHost(url, text.slice(2, end));
  }
  if (base?.scheme !== "file") {
    setPath(url, text);
    return true;
  }
  url.host = base.host;
  if (!isSlash(url, text[0])) {
    parseRelativePath(url, text, base);
    return true;
  }
  if (!startsWithDriveLetter(text.slice(1)) && isDriveLetter(base.path[0])) url.path = [base.path[0]];
  appendSegments(url, text.slice(1));
  return true;
}

function parseRelative(url, text, base) {
  if (isSlash(url, text[0]) && isSlash(url, text[1])) return parseAuthorityAndPath(url, isSpecial(url) ? text.replace(/^[/\\]+/, "") : text.slice(2));
  Object.assign(url, { username: base.username, password: base.password, host: base.host, port: base.port });
  if (isSlash(url, text[0])) setPath(url, text);
  else parseRelativePath(url, text, base);
  return true;
}

// `text` is what comes after the scheme and before the query.
function parseHierarchy(url, text, base, hasOwnScheme) {
  if (url.scheme === "file") return parseFile(url, text, base);
  if (!hasOwnScheme || (isSpecial(url) && base?.scheme === url.scheme)) return parseRelative(url, text, base);
  if (isSpecial(url)) return parseAuthorityAndPath(url, text.replace(/^[/\\]+/, ""));
  if (text.startsWith("//")) return parseAuthorityAndPath(url, text.slice(2));
  if (text.startsWith("/")) setPath(url, text);
  else url.path = percentEncode(text, encodeSets.control).replace(/ $/, "%20");
  return true;
}

const encodeQuery = (url, text) => percentEncode(text, isSpecial(url) ? encodeSets.specialQuery : encodeSets.query);

function trimControls(text) {
  let end = text.length;
  while (end > 0 && text[end - 1] <= " ") end--;
  return text.slice(0, end).replace(/^[\0- ]+/, "");
}

// Gives a record, or null. `base` is a record, or undefined.
function parseUrl(input, base) {
  const text = withoutTabsAndNewlines(trimControls(input));
  const [beforeFragment, fragment] = splitAt(text, text.indexOf("#"));
  const [beforeQuery, query] = splitAt(beforeFragment, beforeFragment.indexOf("?"));
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(beforeQuery)?.[0];
  const url = { scheme: scheme?.toLowerCase() ?? base?.scheme, username: "", password: "", host: null, port: null, path: [], query: null };
  url.fragment = fragment === null ? null : percentEncode(fragment, encodeSets.fragment);
  if (scheme === undefined && !base) return null;
  if (scheme === undefined && hasOpaquePath(base)) return text.startsWith("#") ? { ...base, fragment: url.fragment } : null;
  if (!parseHierarchy(url, beforeQuery.slice(scheme === undefined ? 0 : scheme.length + 1), base, scheme !== undefined)) return null;
  if (query !== null) url.query = encodeQuery(url, query);
  return url;
}

const pathnameOf = (url) => (hasOpaquePath(url) ? url.path : url.path.map((segment) => `/${segment}`).join(""));
const hostOf = (url) => (url.host ?? "") + (url.port === null ? "" : `:${url.port}`);

function serializeUrl(url) {
  const pathname = pathnameOf(url);
  const credentials = url.username || url.password ? `${url.username}${url.password && `:${url.password}`}@` : "";
  const guard = pathname.startsWith("//") ? "/." : ""; // Such a path would be read as a host.
  const authority = url.host === null ? guard : `//${credentials}${hostOf(url)}`;
  return `${url.scheme}:${authority}${pathname}${url.query === null ? "" : `?${url.query}`}${url.fragment === null ? "" : `#${url.fragment}`}`;
}

module.exports = {
  encodeQuery, hasOpaquePath, hostOf, isSpecial, parseUrl, pathnameOf, serializeUrl, setHost, setPath, setPort,
  splitHostAndPort, withoutTabsAndNewlines,
};
