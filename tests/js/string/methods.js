// Searching, padding and Unicode, on both narrow and wide strings.
for (const lead of ["x", "Ā"]) {
  const long = "0123456789abcdefghij";
  const text = `${lead}ab${long}ab`;
  assertEqual([text.indexOf("ab"), text.indexOf("ab", 2), text.lastIndexOf("ab"), text.indexOf(long)], [1, 13, 23, 3]);
  assertEqual([text.indexOf("", 99), text.indexOf("š"), text.indexOf(long + "š")], [25, -1, -1]);
  assertEqual("7".padStart(4, lead + "-"), `${lead}-${lead}7`);
  assertEqual(`${lead}.${lead}`.replaceAll(lead, "$&$&"), `${lead}${lead}.${lead}${lead}`);
  assertEqual(`\ufeff ${lead}\u2028`.trim(), lead);
  assertEqual(`a${lead}b${lead}`.split(lead), ["a", "b", ""]);
}
// The bytes of the part occur in the text, but only between code units.
assertEqual("\u0100".repeat(40).indexOf("\u0001".repeat(20)), -1);

assertEqual(["straße".toUpperCase(), "ΑΣ".toLowerCase(), "ÿ".toUpperCase()], ["STRASSE", "ας", "Ÿ"]);
assertEqual("e\u0301".normalize(), "é");
assertEqual([..."a😀\ud800"], ["a", "😀", "\ud800"]);
assertEqual("a\ud800".toWellFormed(), "a\ufffd");
assertEqual(["b", "A", "é", "a", "f"].sort((left, right) => left.localeCompare(right)), ["a", "A", "b", "é", "f"]);
assertEqual("a10".localeCompare("a9", undefined, { numeric: true }), 1);
assertEqual(Object.getOwnPropertyNames(new String("ab")), ["0", "1", "length"]);
assertThrows(RangeError, () => "ab".repeat(2 ** 29));

assertEqual(encodeURIComponent("é /😀"), "%C3%A9%20%2F%F0%9F%98%80");
assertEqual(decodeURI("%C3%A9%2f"), "é%2f");
assertThrows(URIError, () => decodeURIComponent("%C0%80"));
assertEqual(unescape(escape("é Ā%")), "é Ā%");

// Long strings are converted in pieces, and no seam may show.
for (const part of ["aΣ.", "aΣ a", "Σ.'b ", "𐐀é", "e\u0316\u0301 ", "\u1100\u1161\u11a8", "ßﷺ"]) {
  const piece = part + " ", count = 9000, long = piece.repeat(count);
  for (const convert of [(s) => s.toLowerCase(), (s) => s.toUpperCase(), (s) => s.normalize(), (s) => s.normalize("NFKD")]) {
    assertTrue(convert(long) === convert(piece).repeat(count), part + convert);
  }
}

// ASCII is ordered without ICU. A soft hyphen, which collation ignores, sends the same words through it.
const words = ["", " ", "a", "A", "ab", "aB", "Ab", "a b", "a-b", "a_b", "b", "B1", "b10", "b2", "Z", "~", "a\t", "a\x01"];
for (const left of words) {
  for (const right of words) assertEqual(left.localeCompare(right), ("\u00ad" + left).localeCompare(right), `${left} and ${right}`);
}
