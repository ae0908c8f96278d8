// host/modules/inspector/promises.js: `inspector`, with promises.

module.exports = require("inspector");
