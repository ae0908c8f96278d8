// host/modules/assert/strict.js: `assert`, where every comparison is strict.

module.exports = require("assert").strict;
