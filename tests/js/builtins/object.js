// Copying and listing properties. Each case runs several times, because the first fills a cache that the others use.

for (let round = 0; round < 3; round++) {
  const source = {a: round, b: round === 2 ? "wider" : 2};
  assertEqual(Object.entries({b: 0, z: 1, ...source}), [["b", source.b], ["z", 1], ["a", round]]);
  assertEqual(Object.values(Object.assign({}, source, {a: 9})), [9, source.b]);
  const keys = Object.keys(source);
  assertEqual(keys, ["a", "b"]);
  keys[0] = "changed";
}

// Object.assign notices a setter that appears on a prototype; spreading ignores it.
const base = {};
const assignToHeir = () => Object.assign(Object.create(base), {x: 1});
assertEqual([assignToHeir().x, assignToHeir().x], [1, 1]);
let received;
Object.defineProperty(base, "x", {set(value) { received = value; }});
assertEqual(Object.keys(assignToHeir()), []);
assertEqual(received, 1);
assertEqual({__proto__: base, ...{x: 1}}.x, 1);
assertThrows(TypeError, () => Object.assign(Object.freeze({x: 0}), {x: 1}));

// A getter may remove what has not been copied yet.
assertEqual(Object.entries({get a() { delete this.b; return 1; }, b: 2, 3: 0}), [["3", 0], ["a", 1]]);

// A very long chain of prototypes needs no recursion.
let last = {root: true};
for (let i = 0; i < 30000; i++) last = Object.create(last);
assertEqual([last.root, "missing" in last, last instanceof Object], [true, false, true]);

let proxy = {};
for (let i = 0; i < 100000; i++) proxy = new Proxy(proxy, {});
assertThrows(RangeError, () => Reflect.ownKeys(proxy));
const circular = new Proxy({}, {});
Object.setPrototypeOf(circular, circular);
assertThrows(RangeError, () => circular.missing);
assertThrows(RangeError, () => "missing" in circular);

assertEqual(function () {}.caller, undefined);
assertThrows(TypeError, () => (() => {}).caller);

assertThrows(TypeError, () => Object.setPrototypeOf(Object.prototype, Object.create(null)));
assertEqual(assertThrows(TypeError, () => Object.setPrototypeOf(base, Object.create(base))).message, "Cyclic __proto__ value");
