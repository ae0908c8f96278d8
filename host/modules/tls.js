// host/modules/tls.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("tls", "network access", ["connect", "createServer", "createSecureContext", "checkServerIdentity", "getCiphers", "Server", "TLSSocket"]);
module.exports.rootCertificates = [];
