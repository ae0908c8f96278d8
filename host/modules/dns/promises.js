// host/modules/dns/promises.js: `dns`, with promises.

module.exports = require("dns").promises;
