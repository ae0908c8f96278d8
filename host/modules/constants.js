// host/modules/constants.js: the constants of `fs` and `os` in one object, as old packages read them.

const { errno, priority, signals } = require("os").constants;

module.exports = { ...errno, ...priority, ...signals, ...require("fs").constants };
