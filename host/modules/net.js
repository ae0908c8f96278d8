// host/modules/net.js: the tests of an address's text. The rest loads, for the packages that import it, but cannot be used.

const { standIns } = require("internal/unsupported");
const { isDottedQuad, parseIpv6 } = require("internal/url/hosts");

const isIPv4 = (text) => isDottedQuad(`${text}`);
const isIPv6 = (text) => parseIpv6(`${text}`.replace(/%[\w.:-]+$/, "")) !== null;
const isIP = (text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

module.exports = {
  isIP, isIPv4, isIPv6,
  ...standIns("net", "network access", [
    "connect", "createConnection", "createServer", "getDefaultAutoSelectFamily", "setDefaultAutoSelectFamily",
    "setDefaultAutoSelectFamilyAttemptTimeout", "BlockList", "Server", "Socket", "SocketAddress", "Stream",
  ]),
};
