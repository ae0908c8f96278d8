// A string that is appended to and read in turn grows in place. Earlier strings, and other continuations, stay as they are.
let text = "x".repeat(300);
const kept = [];
for (let i = 0; i < 400; i++) {
  const piece = i === 200 ? "\u20ac" : String(i % 10);
  const other = text + "!";
  if (i % 7 === 0) assertEqual(other.at(-1), "!");
  text += piece;
  assertEqual(text.at(-1), piece);
  assertEqual(other.at(-1), "!");
  kept.push([text, piece]);
}
kept.forEach(([earlier, piece], i) => assertEqual([earlier.length, earlier.at(-1), text.startsWith(earlier)], [301 + i, piece, true]));
assertEqual((text + text).slice(700), text);

// Spreading a string needs no iterator, unless a script has replaced it.
assertEqual([..."a\u{1F600}\ud800b"], ["a", "\u{1F600}", "\ud800", "b"]);
const iterators = Object.getPrototypeOf(""[Symbol.iterator]());
const { next } = iterators;
iterators.next = () => ({ done: true });
assertEqual([..."ab"], []);
iterators.next = next;
String.prototype[Symbol.iterator] = function* () { yield 1; };
assertEqual([..."ab"], [1]);
