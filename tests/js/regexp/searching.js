// The shortcuts that find where a match may start give what trying every place in turn gives.
let seed = 7;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const text = (length, units) => Array.from({ length }, () => units[below(units.length)]).join("");

function tryEveryPlace(pattern, subject) {
  const sticky = new RegExp(pattern.source, pattern.flags + "y");
  for (let start = 0; start <= subject.length; start++) {
    sticky.lastIndex = start;
    const match = sticky.exec(subject);
    if (match) return [start, ...match];
  }
  return null;
}

const patterns = [
  /abca/, /[ab]bc[^a]/, /aabc|cbaa|b[ac]{3}/, /ABC/i, /\u20aca/, /a\u20ac?b/, /abcabcabca/, /(?<=c)ab/, /\bab/, /a(?!b)c/,
  /ab$/, /(a|bc){1,2}$/, /c$/m, /b?$/, /a$|bbb/, /a(?=b$)/, /a.$/su, /[\u00e9k]a/iu,
];
for (const pattern of patterns) {
  for (let i = 0; i < 30; i++) {
    const subject = text(below(70), i % 2 ? "aabbcc \n" : ["a", "a", "b", "c", "\u20ac", "\u0161", "\u212a", "\u00c9"]);
    const match = pattern.exec(subject);
    assertEqual(match && [match.index, ...match], tryEveryPlace(pattern, subject), `${pattern} on ${JSON.stringify(subject)}`);
  }
}

// Many alternatives are sorted by their first unit, and the earliest that matches still wins.
for (let i = 0; i < 20; i++) {
  const words = Array.from({ length: 30 }, () => text(1 + below(3), "abcdeAB"));
  for (const flags of ["", "i"]) {
    const pattern = new RegExp(`^(?:${words.join("|")})`, flags);
    const fold = (word) => (flags ? word.toLowerCase() : word);
    for (let j = 0; j < 10; j++) {
      const subject = text(3, "abcdefAB");
      assertEqual(pattern.exec(subject)?.[0].length, words.find((word) => fold(subject).startsWith(fold(word)))?.length, `${pattern} on ${subject}`);
    }
  }
}

// The search for plain text looks at many units at once, up to the very end.
for (const filler of ["a", "\u0162"]) {
  for (const wanted of ["b", "ab", "bab", "\u0161b"]) {
    for (let place = 0; place < 70; place++) {
      assertEqual((filler.repeat(place) + wanted).indexOf(wanted), place);
      assertEqual((filler.repeat(place) + wanted.slice(0, -1)).indexOf(wanted), -1);
    }
  }
}
