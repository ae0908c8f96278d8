// host/modules/http.js: HTTP's tables. The rest loads, for the packages that import it, but cannot be used.

const EventEmitter = require("events");
const { codedError } = require("internal/errors");
const { inherit } = require("internal/properties");
const { standIns } = require("internal/unsupported");

// Each list counts on from its first code.
const statusTexts = {
  100: ["Continue", "Switching Protocols", "Processing", "Early Hints"],
  200: ["OK", "Created", "Accepted", "Non-Authoritative Information", "No Content", "Reset Content", "Partial Content", "Multi-Status", "Already Reported"],
  226: ["IM Used"],
  300: ["Multiple Choices", "Moved Permanently", "Found", "See Other", "Not Modified", "Use Proxy"],
  307: ["Temporary Redirect", "Permanent Redirect"],
  400: [
    "Bad Request", "Unauthorized", "Payment Required", "Forbidden", "Not Found", "Method Not Allowed", "Not Acceptable",
    "Proxy Authentication Required", "Request Timeout", "Conflict", "Gone", "Length Required", "Precondition Failed", "Payload Too Large",
    "URI Too Long", "Unsupported Media Type", "Range Not Satisfiable", "Expectation Failed", "I'm a Teapot",
  ],
  421: ["Misdirected Request", "Unprocessable Entity", "Locked", "Failed Dependency", "Too Early", "Upgrade Required"],
  428: ["Precondition Required", "Too Many Requests"],
  431: ["Request Header Fields Too Large"],
  451: ["Unavailable For Legal Reasons"],
  500: [
    "Internal Server Error", "Not Implemented", "Bad Gateway", "Service Unavailable", "Gateway Timeout", "HTTP Version Not Supported",
    "Variant Also Negotiates", "Insufficient Storage", "Loop Detected", "Bandwidth Limit Exceeded", "Not Extended", "Network Authentication Required",
  ],
};

const METHODS = [
  "ACL", "BIND", "CHECKOUT", "CONNECT", "COPY", "DELETE", "GET", "HEAD", "LINK", "LOCK", "M-SEARCH", "MERGE", "MKACTIVITY", "MKCALENDAR",
  "MKCOL", "MOVE", "NOTIFY", "OPTIONS", "PATCH", "POST", "PROPFIND", "PROPPATCH", "PURGE", "PUT", "QUERY", "REBIND", "REPORT", "SEARCH",
  "SOURCE", "SUBSCRIBE", "TRACE", "UNBIND", "UNLINK", "UNLOCK", "UNSUBSCRIBE",
];

// Packages make one as they load. It only holds options, as no request can be made.
function Agent(options) {
  EventEmitter.call(this);
  this.options = { ...options };
}
inherit(Agent, EventEmitter, { destroy() {} });

function validateHeaderName(name) {
  if (typeof name === "string" && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) return;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", `Header name must be a valid HTTP token ["${name}"]`);
}

function validateHeaderValue(name, value) {
  if (value === undefined) throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  if (/[^\t -~\x80-\xff]/.test(value)) throw codedError(TypeError, "ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}

module.exports = {
  Agent, METHODS, validateHeaderName, validateHeaderValue,
  STATUS_CODES: Object.fromEntries(Object.entries(statusTexts).flatMap(([first, texts]) => texts.map((text, index) => [Number(first) + index, text]))),
  globalAgent: new Agent(),
  maxHeaderSize: 16384,
  ...standIns("http", "network access", ["createServer", "get", "request", "ClientRequest", "IncomingMessage", "OutgoingMessage", "Server", "ServerResponse"]),
};
