// One site, many names: its answers come from the stub cache, and have to follow every change.
class Base {
  inherited() {}
}
const read = (object, key) => object[key];
const has = (object, key) => key in object;
const object = Object.assign(new Base(), { a: 1, b: 2 });
const keys = ["a", "b", "missing", "inherited"];
function expect(values, presence) {
  for (let round = 0; round < 300; round++) {
    assertEqual(keys.map((key) => read(object, key)), values);
    assertEqual(keys.map((key) => has(object, key)), presence);
  }
}

expect([1, 2, undefined, Base.prototype.inherited], [true, true, false, true]);
Base.prototype.missing = undefined;
Base.prototype.inherited = 4;
expect([1, 2, undefined, 4], [true, true, true, true]);
delete Base.prototype.missing;
delete Base.prototype.inherited;
expect([1, 2, undefined, undefined], [true, true, false, false]);
Object.defineProperty(Object.prototype, "missing", { get: () => 3, configurable: true });
expect([1, 2, 3, undefined], [true, true, true, false]);
delete object.a;
expect([undefined, 2, 3, undefined], [false, true, true, false]);

for (const key of [0, 1.5, true, null, undefined, Symbol.iterator, { toString: () => "k" }, ["k", "ey"].join("")]) {
  assertEqual(read({ [key]: 7 }, key), 7);
}
assertEqual(read("text", "length"), 4);
assertThrows(TypeError, () => read(null, "a"));
