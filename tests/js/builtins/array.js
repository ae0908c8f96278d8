// The fast paths of array methods agree with the specification's steps, which a proxy forces.

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const samples = [0, 1, -7, 2.5, -0, NaN, "a", "1", undefined, null, {}, 1n];
const pick = (variety) => samples[random(variety)];
const snapshot = (value) => (Array.isArray(value) ? [value.length, Object.entries(value)] : value);

function randomArray() {
  const variety = [3, 6, samples.length][random(3)], hasHoles = random(3) === 0, array = [];
  for (let i = 0, length = random(24); i < length; i++) {
    if (hasHoles && random(4) === 0) array.length++;
    else array.push(pick(variety));
  }
  return array;
}

const index = () => random(40) - 15;
const item = () => pick(samples.length);
const calls = {
  at: () => [index()],
  concat: () => [randomArray(), item()],
  copyWithin: () => [index(), index(), index()],
  fill: () => [item(), index(), index()],
  flat: () => [],
  includes: () => [item(), index()],
  indexOf: () => [item(), index()],
  join: () => ["-"],
  lastIndexOf: () => [item(), index()],
  map: () => [(value) => value],
  pop: () => [],
  push: () => [item(), item()],
  reverse: () => [],
  shift: () => [],
  slice: () => [index(), index()],
  sort: () => [],
  splice: () => [index(), index(), item(), item()].slice(0, random(5)),
  toReversed: () => [],
  toSorted: () => [],
  toSpliced: () => [index(), index(), item()],
  unshift: () => [item(), item()],
};
for (let round = 0; round < 25; round++) {
  for (const [name, makeArguments] of Object.entries(calls)) {
    const fast = randomArray(), slow = new Proxy(fast.slice(), {}), list = makeArguments();
    assertEqual(snapshot(fast[name](...list)), snapshot(slow[name](...list)), name + " result");
    assertEqual(snapshot(fast), snapshot(slow), name + " receiver");
  }
}

// An argument that changes the array is noticed.
const shrinking = (array, result) => ({valueOf: () => ((array.length = 1), result)});
let array = [1, 2, 3, 4];
assertEqual(snapshot(array.slice(shrinking(array, 0))), [4, [["0", 1]]]);
array = [1, 2, 3, 4];
assertEqual(array.includes(undefined, shrinking(array, 0)), true);
array = [1, {toString: () => ((array.length = 0), "x")}, 3];
assertEqual(array.join(), "1,x,");

// Holes read through to the prototypes.
Array.prototype[1] = "inherited";
assertEqual([0, , 2].slice(), [0, "inherited", 2]);
assertEqual([0, , 2].indexOf("inherited"), 1);
Array.prototype.length = 0;

// Sorting is stable at every length, and leaves the array alone if the comparator throws.
for (const length of [0, 1, 2, 16, 17, 100, 500]) {
  const records = Array.from({length}, (_, order) => ({key: random(10), order})).sort((a, b) => a.key - b.key);
  assertEqual(new Set(records).size, length);
  assertTrue(records.every((b, i, all, a = all[i - 1]) => !a || a.key < b.key || (a.key === b.key && a.order < b.order)));
}
array = [3, 2, 1];
assertThrows(RangeError, () => array.sort(() => new Array(-1)));
assertEqual(array, [3, 2, 1]);
assertEqual([10, undefined, 9, 1].sort(), [1, 10, 9, undefined]);

class Stack extends Array {}
assertTrue(Stack.of(1, 2).map((x) => x).slice().concat() instanceof Stack);

array = [1];
array.push(array);
assertEqual(array.join("+"), "1+");
assertThrows(RangeError, () => array.flat(Infinity));
assertThrows(RangeError, () => new Array(2 ** 32 - 1).join("ab"));

// Short lists are read in place, unless an element is missing or is not plain data.
{
  const slice = Array.prototype.slice;
  const argumentsOf = function () { return arguments; };
  assertEqual(slice.call(argumentsOf(1, 0.5, "a"), 1), [0.5, "a"]);
  assertEqual(slice.call(argumentsOf(1, 2), 2, 1), []);
  assertEqual(slice.call(Object.assign(argumentsOf(1, 2, 3), { length: 2 })), [1, 2]);
  const inheriting = Object.setPrototypeOf(argumentsOf(1, 2), { 0: "inherited" });
  delete inheriting[0];
  assertEqual(slice.call(inheriting), ["inherited", 2]);
  assertEqual(slice.call(Object.defineProperty(argumentsOf(1), 0, { get: () => "got" })), ["got"]);
  assertEqual([...new Map([[1, 0.5], [2], Object.setPrototypeOf([3], { 1: "up" })])], [[1, 0.5], [2, undefined], [3, "up"]]);
  assertEqual(Reflect.apply(Array.of, null, Object.freeze([1, , 0.5])), [1, undefined, 0.5]);
  assertTrue(1 in Array.from([1, , 2]));
}

// A site that has cut arrays short still sees the other cases.
{
  const setLength = (array, length) => { "use strict"; array.length = length; return array; };
  for (let round = 0; round < 50; round++) assertEqual(setLength([1, 2, 3], 1), [1]);
  assertEqual(setLength(setLength([1, 2, 3], 1), 2), [1, undefined]);
  assertThrows(RangeError, () => setLength([1], -1));
  assertThrows(TypeError, () => setLength(Object.seal([1]), 0));
  assertThrows(TypeError, () => setLength(Object.defineProperty([1], "length", { writable: false }), 0));
}
