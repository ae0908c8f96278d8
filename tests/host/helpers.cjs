// What the tests of this folder share. They use only Node's API, so that any of them can also be tried on Node.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

// A folder that is removed after the test. Its name has a space and an accent.
function folderWith(test, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hunch é-"));
  test.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

const runProgram = (words, options) => spawnSync(process.execPath, words, { encoding: "utf8", ...options });

module.exports = { folderWith, runProgram };
