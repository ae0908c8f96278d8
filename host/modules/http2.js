// host/modules/http2.js: it loads, for the packages that import it, but cannot be used.

module.exports = require("internal/unsupported").standIns("http2", "network access", ["connect", "createServer", "createSecureServer", "Http2ServerRequest", "Http2ServerResponse"]);
module.exports.constants = { HTTP2_HEADER_AUTHORITY: ":authority", HTTP2_HEADER_METHOD: ":method", HTTP2_HEADER_PATH: ":path", HTTP2_HEADER_SCHEME: ":scheme", HTTP2_HEADER_STATUS: ":status" };
