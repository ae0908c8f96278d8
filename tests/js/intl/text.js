// Order, case and segments of text.
const sorted = (words, locale, options) => words.split(" ").sort(new Intl.Collator(locale, options).compare).join(" ");
assertEqual([sorted("z ä a", "de"), sorted("z ä a", "sv"), sorted("ch d h", "cs")], ["a ä z", "a z ä", "d h ch"]);
assertEqual([sorted("a10 a9", "en-u-kn"), sorted("a A", "en", { caseFirst: "upper" })], ["a9 a10", "A a"]);
assertEqual(["I".toLocaleLowerCase("tr"), "i".toLocaleUpperCase("az"), "i".toLocaleUpperCase("en")], ["ı", "İ", "I"]);

// A soft hyphen has no weight, but takes a string off the path for ASCII. A long start takes it off that for short ones.
const words = ["", "a", "A", "ab", "aB", "Ab", "a b", "a-b", "a_", "a1", "a10", "a9", "b", "~"];
const long = "é".repeat(300);
for (const options of [{}, { sensitivity: "base" }, { sensitivity: "case" }, { numeric: true }, { ignorePunctuation: true }, { caseFirst: "lower" }]) {
  const { compare } = new Intl.Collator("en", options);
  for (const left of words) {
    for (const right of words) {
      const order = compare("\u00ad" + left, right);
      assertEqual([compare(left, right), compare(long + left, long + right)], [order, order], `${left} and ${right}`);
    }
  }
}

const segmentsOf = (text, granularity) => new Intl.Segmenter("en", { granularity }).segment(text);
const textsOf = (text, granularity) => Array.from(segmentsOf(text, granularity), (data) => data.segment);
assertEqual(textsOf("e\u0301👨‍👩‍👧🇩🇪🇫🇷", "grapheme"), ["e\u0301", "👨‍👩‍👧", "🇩🇪", "🇫🇷"]);
assertEqual(textsOf("Go. Don't stop!", "sentence"), ["Go. ", "Don't stop!"]);
assertEqual(Array.from(segmentsOf("can't, 3.5", "word"), (data) => data.isWordLike), [true, false, false, true]);

// A long text is read in pieces, and one word can be longer than a piece.
const pieces = [];
for (let i = 0; i < 400; i++) pieces.push("x".repeat(i === 200 ? 70000 : 90 + i % 7) + "'s", " ");
const text = pieces.join("");
assertEqual(textsOf(text, "word"), pieces);
const segments = segmentsOf(text, "word");
assertEqual([text.length - 2, 0, 50000, text.length].map((index) => segments.containing(index)?.segment), [pieces[798], pieces[0], pieces[400], undefined]);
