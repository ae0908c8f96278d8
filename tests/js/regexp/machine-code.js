// Random patterns give the same matches before and after they become hot. Under --stress-jit a pattern's first few
// matches are interpreted, and the later ones run machine code.
let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (choices) => choices[below(choices.length)];

const characters = ["a", "a", "b", "c", "A", " ", "\n", "1", "\u00e9", "\u20ac", "\u{1F600}", "\ud83d"];
const atoms = ["a", "b", "ab", "abc", ".", "[^a]", "[a-c1]", "\\w", "\\S", "\\s", "\u20ac", "\u{1F600}", "\\p{L}", "[^]"];
const quantifiers = ["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{0,2}?", "{2,}"];

function term(depth) {
  switch (below(depth > 0 ? 10 : 5)) {
    case 0: return pick(["^", "$", "\\b", "\\B", "\\1"]);
    case 5: return `(${pick(["?=", "?!", "?<=", "?<!"])}${choice(depth - 1)})`;
    case 6: case 7: case 8: return `(${pick(["", "?:"])}${choice(depth - 1)})${pick(quantifiers)}`;
    default: return pick(atoms) + pick(quantifiers);
  }
}
const several = (most, make) => Array.from({ length: 1 + below(most) }, make);
const choice = (depth) => several(2, () => several(3, () => term(depth)).join("")).join("|");
const describe = (regexp, subject) => ((regexp.lastIndex = 0), JSON.stringify(regexp.exec(subject)?.indices));

let copies = 0;
for (let i = 0; i < (globalThis.patternCount ?? 40); i++) {
  const source = `(${choice(1)})${term(2)}`;
  const flags = "d" + pick(["", "", "i", "m", "u", "u", "iu", "s", "y"]);
  const hot = new RegExp(source, flags);
  for (let j = 0; j < 25; j++) {
    const subject = several(10, () => pick(j % 2 ? characters : characters.slice(0, 9))).join("");
    // A new source makes a new pattern, and this ending changes nothing else.
    const fresh = new RegExp(`${source}(?:${copies++}){0}`, flags);
    assertEqual(describe(hot, subject), describe(fresh, subject), `${hot} on ${JSON.stringify(subject)}`);
  }
}

// The stack of choices grows as it does in the interpreter.
for (let i = 0; i < 3; i++) assertEqual(/^(?:(a)|ab)*c/.exec("a".repeat(10 ** (i + 3)) + "bc")[0].length, 10 ** (i + 3) + 2);
