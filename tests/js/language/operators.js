// A logical expression that starts with comparisons is compiled to jumps, and must keep its value and its order.
function either(a, b, c) {
  a = a === 1 || !b || c;
  return a;
}
const both = (a, b, c) => (a < b || b < 0) && a !== c && c;
for (let i = 0; i < 100; i++) {
  assertEqual([either(1, 1, "c"), either(0, 0, "c"), either(0, 1, "c"), either(0, 1, 0)], [true, true, "c", 0]);
  assertEqual([both(1, 2, "c"), both(2, 1, "c"), both(1, 2, 1), both(1, -1, null)], ["c", false, false, null]);
}
assertEqual([!0 || 1, !1 || 2, !0 && 3, !1 && 4], [true, 2, 3, false]);

// An append may not skip a setter that a prototype gains later.
function append(array, value) {
  array[array.length] = value;
  array.push(value);
  return array.length;
}
for (let i = 0; i < 100; i++) assertEqual(append([], i), 2);
let stored = 0;
Object.defineProperty(Object.prototype, 0, { set() { stored++; }, configurable: true });
const length = append([], 1);
delete Object.prototype[0];
assertEqual([length, stored], [1, 2]);

// Only a getter sees whether `toString` wrapped a primitive.
const tagOf = (value) => Object.prototype.toString.call(value);
assertEqual([1, "a", true, 1n, Symbol()].map(tagOf).join(""), "[object Number][object String][object Boolean][object BigInt][object Symbol]");
Object.defineProperty(Number.prototype, Symbol.toStringTag, { get() { "use strict"; return typeof this; } });
assertEqual(tagOf(1), "[object object]");
