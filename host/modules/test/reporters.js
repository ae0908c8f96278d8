// host/modules/test/reporters.js: the reporters of `node:test`. Each turns events into text.

module.exports = { ...require("internal/test/for_people"), ...require("internal/test/for_tools") };
