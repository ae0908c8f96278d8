// host/modules/sys.js: the old name of `util`.

module.exports = require("util");
