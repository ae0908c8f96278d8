// The methods give the same answers on their fast paths as when a subclass forces the specification's steps.
class Slow extends RegExp {}
for (const Type of [RegExp, Slow]) {
  const make = (source, flags) => new Type(source, flags);
  assertEqual("a1b22".match(make("\\d+", "g")), ["1", "22"]);
  assertEqual("abc".match(make("x", "g")), null);
  assertEqual("😀".match(make("", "gu")).length, 2);
  assertEqual("aab".replace(make("a", "gy"), "-"), "--b");
  assertEqual("abc".replace(make("(b)(x)?"), "[$1|$2|$&|$`|$'|$$|$3|$10|$0]"), "a[b||b|a|c|$|$3|b0|$0]c");
  assertEqual("2024-05".replace(make("(?<y>\\d+)-(?<m>\\d+)"), "$<m>/$<y>$<none>$<"), "05/2024$<");
  assertEqual("a1b2".replace(make("(\\d)", "g"), (all, digit, at) => `${"x".replace(/x/, digit)}@${at}`), "a1@1b2@3");
  assertEqual("a, b;c".split(make("([,;])\\s*")), ["a", ",", "b", ";", "c"]);
  assertEqual("abc".split(make(""), 2), ["a", "b"]);
  assertEqual("ab".split(make("a*?")), ["a", "b"]);
  assertEqual("ab".split(make("$")), ["ab"]);
  assertEqual("".split(make("")), []);
  assertEqual("xxa".search(make("a")), 2);
  assertEqual([..."a1b2".matchAll(make("[a-z](\\d)", "g"))].map((match) => match[1] + match.index), ["10", "22"]);

  const sticky = make("a", "y");
  assertEqual([sticky.test("aab"), sticky.test("aab"), sticky.lastIndex, sticky.test("aab"), sticky.lastIndex], [true, true, 2, false, 0]);
  assertEqual(make("(?<x>b)|(?<x>c)", "d").exec("ac").indices.groups.x, [1, 2]);
  assertThrows(TypeError, () => Object.freeze(make("a", "g")).exec("a"));
}

/(b)(c)/.test("abcd");
assertEqual([RegExp.$1, RegExp.$3, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, RegExp["$'"]], ["b", "", "bc", "c", "a", "d"]);
assertEqual(String(new RegExp("/[/]\n", "yg")), "/\\/[/]\\n/gy");
assertEqual(RegExp.escape("a.b -"), "\\x61\\.b\\x20\\x2d");
assertThrows(SyntaxError, () => new RegExp("(".repeat(100000)));

// A long subject is searched in pieces.
for (const before of [2 ** 22 - 1, 2 ** 22, 2 ** 22 + 1, 2 ** 22 + 2]) {
  const padding = "-".repeat(before);
  assertEqual((padding + "ab-").search(/(a)b/), before);
  assertEqual((padding + "😀\ude00").search(/\ude00/u), before + 2);
}
