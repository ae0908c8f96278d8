// The properties that the language asks objects for are cached by shape. Each change must show at once.
class Base {}
class Point extends Base {
  x = 1;
}

function assertSerialized(point, expected) {
  for (let round = 0; round < 3; round++) assertEqual(JSON.stringify(point), expected);
}

const point = new Point();
assertSerialized(point, '{"x":1}');
Base.prototype.toJSON = () => "added";
assertSerialized(point, '"added"');
Base.prototype.toJSON = () => "replaced";
assertSerialized(point, '"replaced"');
Point.prototype.toJSON = () => "shadowed";
assertSerialized(point, '"shadowed"');
delete Point.prototype.toJSON;
assertSerialized(point, '"replaced"');

Object.defineProperty(Base.prototype, "toJSON", {
  get() {
    return () => `got from ${this.x}`;
  },
});
assertSerialized(point, '"got from 1"');
delete Base.prototype.toJSON;
assertSerialized(point, '{"x":1}');

let traps = 0;
Object.setPrototypeOf(Base.prototype, new Proxy({}, { get: () => () => ++traps }));
assertEqual([JSON.stringify(point), JSON.stringify(point)], ["1", "2"]);
Object.setPrototypeOf(Base.prototype, { toJSON: () => "moved" });
assertSerialized(point, '"moved"');

const owner = Object.defineProperty(new Point(), "toJSON", { value: () => "own" });
assertSerialized(owner, '"own"');
assertSerialized(point, '"moved"');

const table = new Point();
table.y = 2;
delete table.x;
assertSerialized(table, '"moved"');
table.toJSON = () => "in a dictionary";
assertSerialized(table, '"in a dictionary"');

// More names and shapes than the cache has places.
const numbered = Array.from({ length: 500 }, (_, index) => Object.create({ valueOf: () => index, toString: () => `#${index}` }));
for (let round = 0; round < 2; round++) {
  numbered.forEach((each, index) => assertEqual([+each, `${each}`], [index, `#${index}`]));
}

// `then` and `split` notice a change of species, however often they have run without one.
for (const [Class, use] of [[Promise, () => Promise.resolve().then()], [RegExp, () => "a,b".split(/,/)]]) {
  let made = 0;
  class Counted extends Class {
    constructor(...parts) { super(...parts); made++; }
  }
  const original = Object.getOwnPropertyDescriptor(Class, Symbol.species);
  use();
  Object.defineProperty(Class, Symbol.species, { get: () => Counted });
  use();
  assertEqual(made, 1, Class.name);
  Object.defineProperty(Class, Symbol.species, original);
  use();
  assertEqual(made, 1, Class.name);
}

// A constructor's own and inherited species are cached too, and each kind of change is noticed.
{
  class Bytes extends Uint8Array {}
  const bytes = new Bytes(4);
  const classOfPart = () => bytes.subarray(1).constructor;
  assertEqual([classOfPart(), classOfPart()], [Bytes, Bytes]);
  Object.defineProperty(Bytes, Symbol.species, { value: Int8Array, writable: true, configurable: true });
  assertEqual(classOfPart(), Int8Array);
  Bytes[Symbol.species] = Uint8ClampedArray;
  assertEqual(classOfPart(), Uint8ClampedArray);
  delete Bytes[Symbol.species];
  assertEqual(classOfPart(), Bytes);
  Object.setPrototypeOf(Bytes, { get [Symbol.species]() { return this === Bytes ? Int8Array : null; } });
  assertEqual(classOfPart(), Int8Array);
}

// `concat` notices that arrays are no longer spread.
assertEqual([1].concat([2]), [1, 2]);
Object.prototype[Symbol.isConcatSpreadable] = false;
assertEqual([1].concat([2]), [[1], [2]]);
delete Object.prototype[Symbol.isConcatSpreadable];
assertEqual([1].concat([2]), [1, 2]);

// A typed array finds its species, and a subclass its prototype, as they are at that moment.
{
  class Special extends Uint8Array {}
  const bytes = new Uint8Array(4);
  assertEqual(bytes.subarray(1).constructor, Uint8Array);
  bytes.constructor = Special;
  assertEqual(bytes.subarray(1).constructor, Special);
  function Target() {}
  assertEqual(Object.getPrototypeOf(Reflect.construct(Uint8Array, [], Target)), Target.prototype);
  for (const prototype of [{}, {}]) {
    Target.prototype = prototype;
    assertEqual(Object.getPrototypeOf(Reflect.construct(Uint8Array, [], Target)), prototype);
  }
}
