// host/modules/internal/commonjs_exports.js: guesses the names that a CommonJS file exports, without running it.
// An ES module binds its imports before anything runs. A name too many is harmless: its value is undefined.

const assignment = /\bexports\s*(?:\.\s*([\w$\x80-\uffff]+)|\[\s*["']([^"'\\\n]+)["']\s*\])\s*=(?!=)/g;
// Importing reads each name, so a getter counts only if it does no more than return a variable or a property.
const definition = /defineProperty\(\s*(?:module\.)?exports\s*,\s*["']([^"'\\\n]+)["']\s*,\s*\(?\{(?:\s*(?:enumerable|configurable|writable)\s*:\s*[\w!]+\s*,)*\s*(?:value\b|get\s*(?::\s*function\s*[\w$]*\s*)?\(\s*\)\s*\{\s*return\s+[\w$.[\]"']+\s*;?\s*\}|get\s*:\s*\(\s*\)\s*=>\s*[\w$.]+\s*[,}])/g;
const objectLiteral = /\bmodule\s*\.\s*exports\s*=\s*\{/g;
const reexport = /(?:\bmodule\s*\.\s*exports\s*=|\.\.\.|__export(?:Star)?\s*\()\s*require\(\s*["']([^"'\n]+)["']\s*\)/g;
// Babel writes `export *` as a loop over the keys of a variable.
const copiedVariable = /\bObject\.keys\(([\w$]+)\)\.forEach/g;
const requiredVariable = /\bvar\s+([\w$]+)\s*=\s*require\(\s*["']([^"'\n]+)["']\s*\)/g;
const token = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`|[\w$\x80-\uffff]+|\.\.\.|\S/g;

// `start` is just after the literal's opening brace.
function addKeys(names, source, start) {
  let key = null;
  let isGetter = false;
  let expectsKey = true;
  token.lastIndex = start;
  for (let depth = 1, match; depth > 0 && (match = token.exec(source)); ) {
    const [text] = match;
    if (text.startsWith("//") || text.startsWith("/*")) continue;
    if (expectsKey && /^[\w$"'\x80-\uffff]/.test(text)) {
      isGetter ||= key === "get";
      key = text.replace(/^["']|["']$/g, ""); // A later word replaces `async` or `get`.
    } else if (text !== "*") {
      if (key !== null && !isGetter) names.add(key);
      key = null;
      isGetter = false;
      depth += "{[(".includes(text) - "}])".includes(text);
      expectsKey = depth === 1 && text === ",";
    }
  }
}

function reexportsOf(source) {
  const specifiers = Array.from(source.matchAll(reexport), (match) => match[1]);
  const copied = new Set(Array.from(source.matchAll(copiedVariable), (match) => match[1]));
  for (const [, variable, specifier] of copied.size > 0 ? source.matchAll(requiredVariable) : []) {
    if (copied.has(variable)) specifiers.push(specifier);
  }
  return specifiers;
}

function exportNamesOf(filename) {
  const names = new Set(["default", "module.exports"]);
  const files = new Set([filename]);
  for (const file of files) {
    const source = require("fs").readFileSync(file, "utf8");
    for (const match of source.matchAll(assignment)) names.add(match[1] ?? match[2]);
    for (const match of source.matchAll(definition)) names.add(match[1]);
    for (const match of source.matchAll(objectLiteral)) addKeys(names, source, match.index + match[0].length);
    for (const specifier of reexportsOf(source)) {
      try {
        const resolved = native.resolveRequire(specifier, file.slice(0, file.lastIndexOf("/")) || "/");
        if (resolved[0] === "/") files.add(resolved);
      } catch {
        // It may be in a comment, or optional. If it matters, running the file will say so.
      }
    }
  }
  return [...names];
}

module.exports = { exportNamesOf };
