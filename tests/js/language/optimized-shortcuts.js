// Each function gives the same results in the interpreter and once it is optimized for these very arguments.
function assertSameInBothTiers(subject, inputs, expected) {
  assertEqual(inputs.map(subject), expected, subject.name);
  $hunch.optimize(subject);
  assertEqual(inputs.map((input) => subject(input)), expected, "optimized " + subject.name);
}

function classify(value) {
  switch (typeof value) {
    case "undefined": return 0;
    case "object": return 1;
    case "boolean": return 2;
    case "number": return 3;
    case "string": return 4;
    case "symbol": return 5;
    case "bigint": return 6;
    case "nothing": return -1;
    case "function": return 7;
  }
}
assertSameInBothTiers(classify, [undefined, null, [], false, 0.5, 1, "", Symbol(), 1n, classify, new Proxy(Object, {})],
    [0, 1, 1, 2, 3, 3, 4, 5, 6, 7, 7]);

function lowBits(value) { return value ^ 1; }
assertSameInBothTiers(lowBits, [6, -1, undefined, null, true, false, 2.5, 2 ** 32 + 4, -(2 ** 70), NaN],
    [7, -2, 1, 1, 0, 1, 3, 5, 1, 1]);

function withHoles(value) {
  const made = new Array(3);
  made[1] = value;
  return [made.length, 0 in made, made[1], made[2]];
}
assertSameInBothTiers(withHoles, [1, 0.5, "a"],
    [[3, false, 1, undefined], [3, false, 0.5, undefined], [3, false, "a", undefined]]);

// A number that is copied from a field keeps its value, whatever the encoding at either end.
class Whole { constructor(value) { this.value = value; } }
class Real { constructor(value) { this.value = value; } }
function copy([whole, real]) {
  const reals = [real.value, 0.5];
  reals[1] = whole.value;
  return [new Whole(whole.value).value, new Real(whole.value).value, real.value, real.value === 2, ...reals];
}
assertSameInBothTiers(copy, [[new Whole(-7), new Real(0.5)], [new Whole(1), new Real(2)], [new Whole(0), new Real(-0)]],
    [[-7, -7, 0.5, false, 0.5, -7], [1, 1, 2, true, 2, 1], [0, 0, -0, false, -0, 0]]);

// A spread copies own enumerable fields in order, over those before it, and past the room in the object itself.
class Hiding { #secret = 1; shown = 2; }
const wide = { a: 1, b: 0.5, c: "c", d: null, e: 5, f: 6, g: 7, h: 8, i: 9, j: 10, k: 11, l: 12 };
const veiled = Object.defineProperty({ shown: 3 }, "hidden", { value: 4 });
function entriesOfSpread(source) { return Object.entries({ b: "first", ...source, z: "last" }).join(" "); }
const spreads = [
  [null, "b,first z,last"],
  ["xy", "0,x 1,y b,first z,last"],
  [{ get b() { return "got"; } }, "b,got z,last"],
  [new Hiding(), "b,first shown,2 z,last"],
  [veiled, "b,first shown,3 z,last"],
  [Object.freeze({ z: 1, y: 2 }), "b,first z,last y,2"],
  [wide, "b,0.5 a,1 c,c d, e,5 f,6 g,7 h,8 i,9 j,10 k,11 l,12 z,last"],
];
for (const [source, entries] of spreads) {
  assertSameInBothTiers(entriesOfSpread, [source, source], [entries, entries]);
  for (const [other, itsEntries] of spreads) assertEqual(entriesOfSpread(other), itsEntries);
}
