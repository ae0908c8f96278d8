// Values print as they do in Node.
const { inspect, format } = process.getBuiltinModule("util");
class Point { x = 1; get y() { return 2; } }
const cycle = { name: "it's" };
cycle.self = cycle;
for (const [value, text] of [
  [[1, , , "a", -0, 2n, Symbol("s")], "[ 1, <2 empty items>, 'a', -0, 2n, Symbol(s) ]"],
  [{ a: { b: { c: { d: 1 } } }, "x-y": [] }, "{ a: { b: { c: [Object] } }, 'x-y': [] }"],
  [cycle, `<ref *1> { name: "it's", self: [Circular *1] }`],
  [[new Point(), Point, class extends Point {}], "[ Point { x: 1 }, [class Point], [class (anonymous) extends Point] ]"],
  [{ async f() {}, get g() {} }, "{ f: [AsyncFunction: f], g: [Getter] }"],
  [new Map([[{}, new Set([1])]]), "Map(1) { {} => Set(1) { 1 } }"],
  [[/a/g, new Date(0), Object("s")], "[ /a/g, 1970-01-01T00:00:00.000Z, [String: 's'] ]"],
  [[Object.create(null), Promise.resolve(1)], "[ [Object: null prototype] {}, Promise { 1 } ]"],
  [[new Uint8Array(2), Buffer.from("hi")], "[ Uint8Array(2) [ 0, 0 ], <Buffer 68 69> ]"],
  [new Proxy({ a: 1 }, { ownKeys() { throw 1; } }), "Proxy({ a: 1 })"],
  [new Map([[1, 2]]).entries(), "[Map Entries] { [ 1, 2 ] }"],
  [{ [inspect.custom]: () => "custom" }, "custom"],
  [Array.from({ length: 12 }, (_, index) => index * 9), "[\n   0,  9, 18, 27, 36,\n  45, 54, 63, 72, 81,\n  90, 99\n]"],
  [{ first: "a".repeat(40), second: "b".repeat(40) }, `{\n  first: '${"a".repeat(40)}',\n  second: '${"b".repeat(40)}'\n}`],
]) {
  assertEqual(inspect(value), text);
}
assertEqual(format("%s|%d|%i|%j|%O|%%|%s", "a", "0x10", 2.5, { a: 1 }, [1]), 'a|16|2|{"a":1}|[ 1 ]|%|%s');
assertTrue(inspect(Object.assign(new TypeError("bad"), { code: 1 })).startsWith("TypeError: bad\n    at "));
