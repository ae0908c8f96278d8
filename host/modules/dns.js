// host/modules/dns.js: it loads, for the packages that import it, but cannot be used.

const { standIns } = require("internal/unsupported");

const names = [
  "getDefaultResultOrder", "getServers", "lookup", "lookupService", "resolve", "resolve4", "resolve6", "resolveAny", "resolveCname", "resolveMx", "resolveNs",
  "resolveCaa", "resolveNaptr", "resolvePtr", "resolveSoa", "resolveSrv", "resolveTxt", "reverse", "setDefaultResultOrder", "setServers", "Resolver",
];

module.exports = { ...standIns("dns", "network access", names), promises: standIns("dns/promises", "network access", names), ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
