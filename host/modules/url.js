// host/modules/url.js: URLs. Their code is in internal/url/ and internal/web/.

const { defineLazily } = require("internal/properties");
const { fileURLToPath, pathToFileURL } = require("internal/url/files");
const { parseHost } = require("internal/url/hosts");
const { URL } = require("internal/web/url");

const domainToASCII = (domain) => parseHost(`${domain}`, true) ?? "";
const domainToUnicode = (domain) => native.domainToUnicode(domainToASCII(domain)) ?? "";

function urlToHttpOptions(url) {
  const { protocol, hash, search, pathname, href } = url;
  const options = { __proto__: null, protocol, hostname: url.hostname.replace(/^\[|\]$/g, ""), hash, search, pathname, path: pathname + search, href };
  if (url.port !== "") options.port = Number(url.port);
  if (url.username || url.password) options.auth = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  return options;
}

module.exports = { URL, domainToASCII, domainToUnicode, fileURLToPath, pathToFileURL, urlToHttpOptions };
defineLazily(module.exports, { URLSearchParams: () => require("internal/web/search_parameters").URLSearchParams });
for (const name of ["Url", "format", "parse", "resolve", "resolveObject"]) defineLazily(module.exports, { [name]: () => require("internal/url/legacy")[name] });
