// host/modules/internal/glob_pattern.js: the shell's patterns for paths, with `**`, braces and `@(a|b)`.

const anyDepth = Symbol("**");
const groupEndings = { "@": ")", "?": ")?", "*": ")*", "+": ")+" };

// `a{b,c}` is `ab` and `ac`, and `{1..3}` counts.
function expandBraces(pattern) {
  const innermost = /\{([^{}]*,[^{}]*|-?\d+\.\.-?\d+)\}/.exec(pattern);
  if (!innermost) return [pattern];
  let choices = innermost[1].split(",");
  if (choices.length === 1) {
    const [first, last] = innermost[1].split("..").map(Number).sort((left, right) => left - right);
    choices = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }
  const before = pattern.slice(0, innermost.index);
  const after = pattern.slice(innermost.index + innermost[0].length);
  return [...new Set(choices.flatMap((choice) => expandBraces(before + choice + after)))];
}

function toSource(segment) {
  const token = /([@?*+!])\(([^()]*)\)|\[([!^]?)(\]?[^\]]*)\]|\*+|[^]/gu;
  return segment.replace(token, (whole, groupKind, choices, negation, members, position) => {
    const alternatives = choices?.split("|").map(toSource).join("|");
    if (groupKind === "!") return `(?!(?:${alternatives})${toSource(segment.slice(position + whole.length))}$)[^]*`;
    if (groupKind) return `(?:${alternatives}${groupEndings[groupKind]}`;
    if (members) return `[${negation ? "^" : ""}${members.replace(/[\\\]]/g, "\\$&")}]`;
    return whole[0] === "*" ? "[^]*" : whole === "?" ? "[^]" : RegExp.escape(whole);
  });
}

// A plain name, `anyDepth`, or a regular expression. A wildcard does not match a leading dot.
function compileSegment(segment) {
  if (segment === "**") return anyDepth;
  if (!/[*?[(]/.test(segment)) return segment;
  return new RegExp(`^${segment.startsWith(".") ? "" : "(?!\\.)"}${toSource(segment)}$`, "u");
}

// One list of segments for each choice of braces.
function compileGlob(pattern) {
  return expandBraces(pattern).map((choice) => choice.split(/\/+/).map(compileSegment));
}

const matchesSegment = (segment, name) => (typeof segment === "string" ? segment === name : segment.test(name));

function matchesSegments(segments, names) {
  let reached = new Set([0]); // How many names the segments so far may have used.
  for (const segment of segments) {
    const next = new Set();
    for (const count of reached) {
      if (segment === anyDepth) next.add(count);
      else if (count < names.length && matchesSegment(segment, names[count])) next.add(count + 1);
    }
    for (const count of segment === anyDepth ? next : []) {
      if (count < names.length && !names[count].startsWith(".")) next.add(count + 1);
    }
    reached = next;
  }
  return reached.has(names.length);
}

const matchesGlob = (path, pattern) => compileGlob(pattern).some((segments) => matchesSegments(segments, path.split(/\/+/)));

module.exports = { anyDepth, compileGlob, matchesGlob };
