// A match is found at each position of subjects of each length, around the sizes at which vectors take over.
// Under --stress-jit the patterns are machine code after their first few matches.
const cases = [
  // The pattern, a match, and text that nearly matches.
  [/x/g, "x", "y"],
  [/needle/g, "needle", "needl nxxxxe "],
  [/needle/gi, "NeEdLe", "NEEDL\u0005 \u000eeedle"],
  [/[<>&"]/g, "&", "a=;?"],
  [/\d\d:/g, "42:", "4:2 /9:"],
  [/agggtaaa|tttaccct/gi, "tttACCct", "agggtaac"],
  [/[`@]{2}/g, "@`", "@ `a"],
  [/\u00e9\u00c9/g, "\u00e9\u00c9", "\u00e9\u00e9 \u00c9"],
  [/\u20ac\d/g, "\u20ac5", "\u20ad5\u20ac "],
  [/a\u20ac/gi, "A\u20ac", "\u0141\u20ac a\u00ac"],
  [/[acegik]{3}/g, "kea", "acbde "],
];

for (const [pattern, match, decoy] of cases) {
  for (const opening of ["", "\u2603"]) {
    for (let before = 0; before < 40; before++) {
      const head = opening + decoy.repeat(before).slice(0, before) + "-";
      for (const after of [0, 1, 7, 15, 16, 17]) {
        const subject = head + match + "-".repeat(after);
        const note = `${pattern} on ${subject}`;
        for (const start of [0, before >> 1, head.length]) {
          pattern.lastIndex = start;
          assertEqual(pattern.exec(subject)?.index, head.length, note);
        }
        pattern.lastIndex = head.length + 1;
        assertEqual(pattern.exec(subject), null, note);
        // The rest of the match lies right after the end of this slice.
        assertEqual(pattern.exec(subject.slice(0, head.length + match.length - 1)), null, note);
      }
    }
  }
}

// A failed match leaves the last one as it was, also where it needs more registers.
for (let round = 0; round < 30; round++) {
  /(b)(c)?/.exec("abd");
  new RegExp("(z)".repeat(round + 1)).exec("z".repeat(round) + "-".repeat(40));
  assertEqual([RegExp.$1, RegExp.$2, RegExp.rightContext], ["b", "", "d"]);
}
