// host/modules/internal/test/options.js: the options of `node:test` on the command line.

const process = require("process");

const valuesOf = (name) => process.execArgv.filter((word) => word.startsWith(`${name}=`)).map((word) => word.slice(name.length + 1));

// `/a/i` is a regular expression with flags. Any other text is one without.
function toPattern(text) {
  const literal = /^\/(.*)\/([a-z]*)$/s.exec(text);
  return literal ? new RegExp(literal[1], literal[2]) : new RegExp(text);
}

module.exports = {
  namePatterns: valuesOf("--test-name-pattern").map(toPattern),
  skipPatterns: valuesOf("--test-skip-pattern").map(toPattern),
  reporters: valuesOf("--test-reporter"),
  destinations: valuesOf("--test-reporter-destination"),
  runsOnlyMarked: process.execArgv.includes("--test-only"),
  updatesSnapshots: process.execArgv.includes("--test-update-snapshots"),
};
