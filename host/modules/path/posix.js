// host/modules/path/posix.js: another name for `path`.

module.exports = require("path");
