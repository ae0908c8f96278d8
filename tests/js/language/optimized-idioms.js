// Idioms that the optimizer rewrites. Each function must give the same before and after it is optimized.
function checkBothTiers(f, cases) {
  for (let round = 0; round < 4; round++) {
    for (const [inputs, expected] of cases) assertEqual(f(...inputs()), expected, f.name);
    $hunch.optimize(f);
  }
}

function ownValues(object) {
  const values = [];
  for (const key in object) if (object.hasOwnProperty(key)) values.push(object[key]);
  return values;
}
const wide = () => { const object = {}; for (const name of "abcdefgh") object[name] = name; return object; };
checkBothTiers(ownValues, [
  [() => [{ a: 1, b: 0.5 }], [1, 0.5]],
  [() => [wide()], [..."abcdefgh"]],
  [() => [{ a: 1, get b() { return 2; }, c: 3 }], [1, 2, 3]],
  [() => [{ [Symbol()]: 0, a: 1 }], [1]],
  [() => [Object.defineProperty({ a: 1, b: 2, c: 3 }, "b", { enumerable: false })], [1, 3]],
  [() => [{ __proto__: { inherited: 0 }, a: 1 }], [1]],
  [() => [{ get a() { delete this.b; return 1; }, b: 2, c: 3 }], [1, 3]],
  [() => [[5, 6]], [5, 6]],
]);

function doubleInPlace(object) {
  let total = 0;
  for (const key in object) total += object[key] + ((object.b *= 2), object[key]);
  return total;
}
checkBothTiers(doubleInPlace, [[() => [{ a: 1, b: 2 }], 14]]);

const listOf = (...rest) => rest;
class Base { constructor(...rest) { this.rest = rest; } }
class Derived extends Base { constructor(...rest) { super(0, ...rest); } }
function spreads(a, b) {
  const pair = [a, b];
  const copy = [...pair, 1];
  pair[0] = "later";
  return [copy, listOf(...pair, ...listOf()), new Derived(a, ...pair).rest];
}
checkBothTiers(spreads, [
  [() => [1, 2], [[1, 2, 1], ["later", 2], [0, 1, "later", 2]]],
  [() => [0.5, -0], [[0.5, -0, 1], ["later", -0], [0, 0.5, "later", -0]]],
]);

function throughView(view, at) {
  view.setFloat64(at, -1.5);
  view.setInt16(at + 6, -2, true);
  return [view.getUint8(at), view.getUint32(at), view.getUint16(at + 6), view.getInt16(at + 6, at > 1), view.getFloat32(at)];
}
checkBothTiers(throughView, [
  [() => [new DataView(new ArrayBuffer(12), 3), 1], [0xbf, 0xbff80000, 0xfeff, -257, -1.9375]],
  [() => [new DataView(new ArrayBuffer(12)), 4], [0xbf, 0xbff80000, 0xfeff, -2, -1.9375]],
  [() => [new DataView(new ArrayBuffer(8, { maxByteLength: 9 })), 0], [0xbf, 0xbff80000, 0xfeff, -257, -1.9375]],
]);

function cuts(text, a, b) {
  return [text.slice(a, b), text.substring(a, b), text.indexOf("c", a), text.startsWith("c", a), text.endsWith("c", b), text.includes("", b)];
}
checkBothTiers(cuts, [
  [() => ["abcd", 2, 3], ["c", "c", 2, true, true, true]],
  [() => ["abcd", 3, 1], ["", "bc", -1, false, false, true]],
  [() => ["abc☃", -2, 9], ["c☃", "abc☃", 2, false, false, true]],
  [() => ["", -2147483648, 2147483647], ["", "", -1, false, false, true]],
]);

// A row that is also the table: a store of a number must be seen by the next load of a row.
function scaleRows(table, row) {
  let seen = 0;
  for (let i = 0; i < 8; i++) { row[0] = i; if (table[0] === i) seen++; }
  return seen;
}
checkBothTiers(scaleRows, [
  [() => [[[1]], [1]], 0],
  [() => { const both = [[1]]; return [both, both]; }, 8],
]);

const kinds = Array.from({ length: 8 }, (_, k) => class { own = k; method() { return k; } });
const zoo = () => kinds.map((Kind) => new Kind());
function visitAll(animals) {
  let total = 0;
  for (const animal of animals) total += animal.own * 10 + animal.method();
  return total;
}
checkBothTiers(visitAll, [[() => [zoo()], 308], [() => [[{ own: 1, method: () => 2 }, { get own() { return 3; }, method: () => 0 }]], 42]]);
kinds[1].prototype.method = () => 101;
Object.defineProperty(kinds[2].prototype, "method", { get: () => () => 1002 });
assertEqual(visitAll(zoo()), 1408);
delete kinds[3].prototype.method;
assertThrows(TypeError, () => visitAll(zoo()));
assertThrows(TypeError, () => visitAll([null]));

function freshPattern(text) {
  const pattern = /b/g;
  return [pattern.lastIndex, pattern.test(text), pattern.lastIndex];
}
checkBothTiers(freshPattern, [[() => ["abc"], [0, true, 2]]]);

function freezePair(a, b) {
  const pair = Object.freeze({ a, b });
  pair.a = 0;
  return [pair.a + pair.b, Object.isFrozen(pair)];
}
checkBothTiers(freezePair, [[() => [1, 2], [3, true]], [() => [0.5, 2], [2.5, true]], [() => ["a", null], ["anull", true]]]);

const same = (a, b) => a === b;
checkBothTiers(same, [
  [() => ["ab", "xab".slice(1)], true], [() => ["ab", "xabc".slice(1)], false], [() => [1, "1"], false], [() => ["a", {}], false],
  [() => [2n ** 70n, 4n ** 35n], true], [() => [2n ** 70n, 2n], false], [() => [1n, "a"], false], [() => [Symbol(), Symbol()], false],
]);

function tail(iterable) {
  const [, ...rest] = iterable;
  return rest;
}
checkBothTiers(tail, [[() => [[1, 2, 3]], [2, 3]], [() => ["abc"], ["b", "c"]], [() => [new Set([1, null])], [null]], [() => [[]], []]]);

function drain(map) {
  let total = 0;
  for (const [key, value] of map) { total += key * value + map.size; map.delete(key + 1); }
  return total;
}
checkBothTiers(drain, [[() => [new Map([[1, 10], [2, 20], [3, 30]])], 105]]);

function letters(text) {
  const found = [];
  for (const letter of text) found.push(letter);
  return found;
}
checkBothTiers(letters, [[() => ["ab"], ["a", "b"]], [() => ["a\u{1F600}\ud800"], ["a", "\u{1F600}", "\ud800"]]]);

// A later array from the same `new Array` starts with the kind that an earlier one came to have.
function filledIn(length, ...values) {
  const list = length < 0 ? new Array() : new Array(length);
  for (const value of values) list.push(value);
  return [list.length, 0 in list, list.indexOf(1), ...values.map((_, i) => list.at(~i))];
}
checkBothTiers(filledIn, [
  [() => [-1, 0.5], [1, true, -1, 0.5]], [() => [-1, 1, -0], [2, true, 0, -0, 1]], [() => [2, 1.5, 1], [4, false, 3, 1, 1.5]],
  [() => [0, "a", 1], [2, true, 1, 1, "a"]], [() => [3], [3, false, -1]], [() => [-1], [0, false, -1]],
]);
