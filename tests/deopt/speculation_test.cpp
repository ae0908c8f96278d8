// Each bet that the optimizer places: once where it holds, and once where it is lost.
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

struct Speculation {
  const char* name;
  const char* setup;  // Defines `f`.
  const char* holds;
  const char* fails;
  const char* result;  // Of `fails`.
  const char* reason;  // Of the exit or the invalidation.
};

// clang-format off
constexpr Speculation speculations[] = {
    {"ColdPath", "function f(x) { if (x) return x.y; return 1; }", "f(null)", "f({y: 7})", "7", "never-executed"},
    {"Shape", "function f(o) { return o.x; }", "f({x: 1})", "f({y: 1, x: 2})", "2", "unexpected-shape"},
    {"ShapeAfterSpread", "function f(o) { return {...o, x: 1}.y; }", "f({x: 0, y: 2})", "f({y: 3})", "3", "unexpected-shape"},
    {"ShapeOfSpread", "function f(o) { return Object.keys({a: 0, ...o}).join(); }", "f({b: 1, a: 2})", "f({c: 1})", "a,c", "unexpected-shape"},
    {"ShapeOfPrimitive", "function f(o) { return o.x; }", "f({x: 1})", "f(3)", "undefined", "unexpected-shape"},
    {"PolymorphicShapes", "function f(o) { return o.x; }", "f({x: 1}) + f({y: 1, x: 2})", "f({z: 1, x: 3})", "3", "unexpected-shape"},
    {"Strings", "function f(a, b) { return a + b; }", "f('a', 'b')", "f('a', 1)", "a1", "unexpected-type"},
    {"StringOrder", "function f(a, b) { return a < b; }", "f('a', 'b')", "f('10', 9)", "false", "unexpected-type"},
    {"Identity", "function f(a, b) { return a === b; }", "f(f, f)", "f(0.5, 0.5)", "true", "unexpected-type"},
    {"Receiver", "function f() { return typeof this; }", "f.call({})", "f.call(1)", "object", "unexpected-type"},
    {"Int32", "function f(x) { return x + 1; }", "f(1)", "f(0.5)", "1.5", "not-int32"},
    {"Truthiness", "function f(x) { return x ? 1 : 2; }", "f(1) + f(0)", "f('')", "2", "not-int32"},
    {"Switch", "function f(x) { switch (x) { case 0: case 1: case 2: case 3: return 1; } return 2; }", "f(1) + f(9)", "f('1')", "2", "not-int32"},
    {"Number", "function f(x) { return x * 2; }", "f(0.25)", "f('4')", "8", "not-number"},
    {"Sum", "function f(x) { return x + 1; }", "f(1)", "f(2147483647)", "2147483648", "int32-overflow"},
    {"MinusZero", "function f(a, b) { return a * b; }", "f(2, 3)", "f(0, -1)", "-0", "int32-overflow"},
    {"Quotient", "function f(a, b) { return a / b; }", "f(6, 3)", "f(7, 2)", "3.5", "int32-overflow"},
    {"Remainder", "function f(a, b) { return a % b; }", "f(7, 3)", "f(-6, 3)", "-0", "int32-overflow"},
    {"UnsignedShift", "function f(x) { return x >>> 0; }", "f(1)", "f(-1)", "4294967295", "int32-overflow"},
    {"Rounding", "function f(x) { return Math.floor(x); }", "f(1.5)", "f(3e9 + 0.5)", "3000000000", "int32-overflow"},
    {"OnlyComparedWithItself", "function f(x) { const n = Math.floor(x); return n === n; }", "f(1.5)", "f(NaN)", "false", "int32-overflow"},
    {"RoundedAndTruncatedIntoFloats", "const a = new Float64Array(1); function f(x) { a[0] = Math.ceil(x) | 0; return 1 / a[0]; }", "f(1.5)", "f(-0.5)", "Infinity", "int32-overflow"},
    {"RoundedPlusZeroIntoFloats", "const a = new Float32Array(1); function f(x) { a[0] = Math.ceil(x) + 0; return 1 / a[0]; }", "f(1.5)", "f(-0.5)", "Infinity", "int32-overflow"},
    {"RoundedAndTruncatedIntoClamped", "const a = new Uint8ClampedArray(1); function f(x) { a[0] = Math.round(x) >> 0; return a[0]; }", "f(1.5)", "f(2 ** 32 + 7)", "7", "int32-overflow"},
    {"OnlyTestedForNaN", "function f(a, b) { return isNaN(a % b); }", "f(7, 3)", "f(7, 0)", "true", "int32-overflow"},
    {"OnlyMultipliedByZero", "function f(a, b) { return (a % b * 0 + 5) | 0; }", "f(7, 3)", "f(7, 0)", "0", "int32-overflow"},
    {"OnlyUsedAsAnIndex", "function f(a, b) { return (a & 255) % (b & 3) in [1, 2, 3]; }", "f(7, 3)", "f(7, 0)", "false", "int32-overflow"},
    {"Target", "function g() { return 1; } function f(h) { return h(); }", "f(g)", "f(() => 2)", "2", "unexpected-target"},
    {"Body", "const make = (n) => () => n; function f(h) { return h(); }", "f(make(1)) + f(make(2))", "f(() => 5)", "5", "unexpected-target"},
    {"GeneratorFunction", "function* g() { yield 1; } function* h() { yield 2; } h.prototype = g.prototype; function f(it) { return it.next().value; }", "f(g())", "f(h())", "2", "unexpected-target"},
    {"GeneratorBody", "const make = (n) => { function* g() { yield n; } g.prototype = shared; return g(); }, shared = function* () {}.prototype; function* h() { yield 5; } h.prototype = shared; function f(it) { return it.next().value; }", "f(make(1)) + f(make(2))", "f(h())", "5", "unexpected-target"},
    {"WaitingGenerator", "function* g() { yield 1; } const spent = g(); spent.return(); function f(it) { return it.next().done; }", "f(g())", "f(spent)", "true", "unexpected-target"},
    {"NextOfGenerator", "function* g() { yield 1; } function f(it, next) { it.next = next; return it.next(); } const {next} = g(); Object.assign(g(), {next}).next = () => 0;", "f(g(), next).value", "f(g(), () => 7)", "7", "unexpected-target"},
    {"PrototypeOfGenerators", "function* g() {} g.prototype.tag = 1; function f() { return g().tag; }", "f()", "g.prototype = {tag: 2}; f()", "2", "constant-changed"},
    {"AppliedArray", "function g() { return arguments.length; } function f(n) { const list = [1, 2]; list.length = n; return g.apply(null, list); }", "f(2)", "f(1)", "1", "out-of-bounds"},
    {"Constructor", "class A {} class B {} function f(v, C) { return v instanceof C; }", "f(new A, A)", "f(new A, B)", "false", "unexpected-target"},
    {"Key", "function f(o, k) { return o[k]; }", "f({a: 1, b: 2}, 'a')", "f({a: 1, b: 2}, 'b')", "2", "unexpected-key"},
    {"Bounds", "function f(a, i) { return a[i]; }", "f([1, 2], 1)", "f([1, 2], 2)", "undefined", "out-of-bounds"},
    {"TypedBounds", "function f(a, i) { a[i] = 7; return a[0]; }", "f(new Int8Array(2), 0)", "f(new Int8Array(2), -1)", "0", "out-of-bounds"},
    {"CodeUnit", "function f(s, i) { return s.charCodeAt(i); }", "f('ab', 1)", "f('ab', 2)", "NaN", "out-of-bounds"},
    {"Pop", "function f(a) { return a.pop(); }", "f([1])", "f([])", "undefined", "out-of-bounds"},
    {"Hole", "function f(a, i) { return a[i]; }", "f([1, , 3], 0)", "f([1, , 3], 1)", "undefined", "hole"},
    {"FieldValue", "var o = {x: 1}; function f(o, v) { return o.x = v; }", "f(o, 2)", "f(o, 'two')", "two", "unexpected-field-value"},
    {"Element", "function f(a, v) { a[0] = v; return a[0]; }", "f([1], 2)", "f([1], 0.5)", "0.5", "unexpected-element"},
    {"Uninitialized", "function f(g) { return g(); } function h(early) { const get = () => x; if (early) return f(get); let x = 1; return f(get); }",
     "h(false) + h(false)", "try { h(true); } catch (error) { error.name }", "ReferenceError", "uninitialized"},
    {"StringLength", "function f(s) { return (s + s).length; }", "f('a')",
     "var s = 'a'; for (var i = 0; i < 28; i++) s += s; try { f(s); } catch (error) { error.name }", "RangeError", "string-too-long"},
    {"InlinedFrames", "const h = (x) => x * 2, g = (x) => h(x) + 1; function f(x) { return g(x) + 10; }", "f(1)", "f(0.25)", "11.5", "not-int32"},
    {"RemovedObject", "function f(x) { const a = {x: 1}, b = {a}; const y = x + 1; a.x = y; return b.a === a && b.a.x; }", "f(1)", "f(0.5)", "1.5", "not-int32"},
    {"HoistedShape", "function f(o, n) { let s = 0; for (let i = 0; i < n; i++) s += o.x; return s; }", "f({x: 1}, 9)", "f(null, 0)", "0", "unexpected-shape"},
    {"HoistedBounds", "function f(a, n) { let s = 0; for (let i = 0; i < n; i++) s = (s + a[i]) | 0; return s; }",
     "f(new Int32Array(20).fill(1), 20)", "f(new Int32Array(20).fill(1), 21)", "0", "out-of-bounds"},
    {"HoistedShiftedBounds", "function f(a, n) { let s = 0; for (let i = 0; i < n; i++) s = (s + a[i >> 2]) | 0; return s; }",
     "f(new Int32Array(5).fill(1), 20)", "f(new Int32Array(5).fill(1), 21)", "0", "out-of-bounds"},
    {"HoistedOverflow", "function f(k) { let s = 0; for (let i = 0; i < 20; i++) s = Math.max(s, i * k); return s; }", "f(3)", "f(2e8)", "3800000000", "int32-overflow"},
    {"DeferredSum", "function f(a) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; }",
     "f(new Int32Array(20).fill(1))", "f(new Int32Array(20).fill(2e9))", "40000000000", "int32-overflow"},
    {"DeferredProducts", "function f(a, b) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i] * b[i]; return s; }",
     "f(new Int32Array(20).fill(3), new Int32Array(20).fill(-2))", "f(Int32Array.of(2147483647, 1, -2147483647), Int32Array.of(2147483647, 1, 2147483647))", "0", "int32-overflow"},
    {"SpreadLength", "const g = (...rest) => rest.length; function f(h) { const a = [1, 2]; h(a); return g(...a); }",
     "f(Object.isFrozen) + f(Array.isArray)", "f((a) => a.push(3))", "3", "out-of-bounds"},
    {"ViewBounds", "function f(v, i) { return v.getInt16(i); }", "f(new DataView(Uint8Array.of(1, 2, 3).buffer), 1)",
     "try { f(new DataView(new ArrayBuffer(3)), 2); } catch (error) { error.name }", "RangeError", "out-of-bounds"},
    {"ViewOfDetachedBuffer", "function f(v) { v.setFloat32(1, 1.5); return v.getUint8(1); }", "f(new DataView(new ArrayBuffer(8)))",
     "var v = new DataView(new ArrayBuffer(8)); v.buffer.transfer(); try { f(v); } catch (error) { error.name }", "TypeError", "out-of-bounds"},
    {"Slice", "function f(s, i) { return s.slice(i, -1); }", "f('abcd', 1) + f('abcd', -3) + f('abcd', 9)", "f('abcd', 1.5)", "bc", "not-int32"},
    {"Search", "function f(s, t) { return s.endsWith(t); }", "f('abc', 'bc') + f('c', 'bc')", "f('a1', 1)", "true", "unexpected-type"},
    {"ShortBigInt", "function f(a, b) { return (a * b + a) % 1000n; }", "f(3n, 4n) + f(2n ** 70n, -5n)", "f(2n ** 3000n, 4n)", "880", "unexpected-type"},
    {"WrappedBigInt", "function f(a, i) { return BigInt.asIntN(8, (a ^ BigInt(i & 7)) * 3n); }", "f(-(2n ** 70n), 4)", "f(2n ** 3000n + 64n, 1)", "-61", "unexpected-type"},
    {"MaskedBigInt", "function f(a, b) { return (a - b) & 0xffffffffffffffffn; }", "f(1n, 2n)", "f(2n ** 3000n, 1n)", "18446744073709551615", "unexpected-type"},
    {"BigInt", "function f(a, b) { return (a * b + a) % 7n ^ b; }", "f(3n, 4n) + f(2n ** 70n, -5n)", "f({valueOf: () => 3n}, 4n)", "5", "unexpected-type"},
    {"Sign", "function f(x) { return Math.sign(x); }", "f(-2.5) + f(0)", "f(-0)", "-0", "int32-overflow"},
    {"Species", "function f(a) { return a.filter((x) => x > 1).length; }", "f([1, 2]) + f([3])",
     "Array.prototype.constructor = {[Symbol.species]: function () { return [0, 0, 0]; }}; f([1, 2])", "3", "prototype-changed"},
    {"LoopEntry", "function f(x) { for (let i = 0; i < 3; i++) x = x + 1; return x; }", "f(1)", "f('a')", "a111", "not-int32"},
    {"Prototype", "class A {} class B extends A {} A.prototype.m = () => 1; var b = new B; function f(o) { return o.m(); }",
     "f(b)", "B.prototype.m = () => 2; f(b)", "2", "prototype-changed"},
    {"FieldType", "function P(x) { this.x = x; } function f(p) { return p.x + 1; }", "f(new P(1))", "f(new P('a'))", "a1", "field-type-changed"},
    {"ConstantField", "const o = {x: 1}; function f() { return o.x; }", "f()", "o.x = 2; f()", "2", "constant-changed"},
    {"Global", "var k = 1; function f() { return k; }", "f()", "k = 2; f()", "2", "global-changed"},
    {"StableShape", "const o = {only: 1}; function f() { return o.only; }", "f()", "o.more = 2; f()", "1", "shape-left"},
    {"OnlyClosure", "const make = (n) => () => n; var f = make(1);", "f()", "make(2)()", "2", "second-closure"},
    {"Buffer", "const a = new Int8Array(4); function f() { return a.length; }", "f()", "a.buffer.transfer(); f()", "0", "buffer-detached"},
    {"OnTheStack", "var k = 1; function f(o) { const a = k; Number(o); return a + k; }",
     "f({})", "f({valueOf: () => k = 5})", "6", "global-changed"},
};
// clang-format on

class Speculations : public testing::TestWithParam<std::tuple<Speculation, Effort>> {};

TEST_P(Speculations, HoldAndThenFail) {
  auto [speculation, effort] = GetParam();
  ObservedEngine engine;
  engine.run(speculation.setup);
  std::string interpreted = engine.run(speculation.holds);
  EXPECT_THAT(interpreted, testing::Not(testing::StartsWith("threw")));
  engine.optimize("f", effort);
  EXPECT_EQ(engine.run(speculation.holds), interpreted);
  EXPECT_THAT(engine.exits, testing::IsEmpty());
  EXPECT_EQ(engine.run("$hunch.isOptimized(f)"), "true");

  EXPECT_EQ(engine.run(speculation.fails), speculation.result);
  engine.exits.insert(engine.exits.end(), engine.invalidations.begin(), engine.invalidations.end());
  EXPECT_THAT(engine.exits, testing::Contains(speculation.reason));
}

TEST_P(Speculations, AreNotLostForEver) {
  auto [speculation, effort] = GetParam();
  ObservedEngine engine;
  engine.run(speculation.setup);
  for (int round = 0; round < 6; round++) {
    engine.run(speculation.holds);
    engine.optimize("f", effort);
    engine.exits.clear();
    engine.run(speculation.fails);
  }
  EXPECT_THAT(engine.exits, testing::IsEmpty());
}

// Only thorough code places this bet.
TEST(CountedLoops, AVeryLongOneLooksForInterrupts) {
  ObservedEngine engine;
  engine.run(
      "function f(a) { for (let i = 0; i < a.length; i++) { if (a[i] === 1) return i; a[i] = (a[i] + 0.5) / 3 / 3 / 3 "
      "/ 3; } }"
      "const short = () => f(new Int8Array(30).fill(1, 20)), long = () => f(new Int8Array(5e6).fill(1, 2, 3)); "
      "short();");
  engine.optimize("f");
  EXPECT_THAT(ObservedEngine::text_of(engine.last_report.graph), testing::Not(testing::HasSubstr("PollInterrupt")));
  EXPECT_EQ(engine.run("[short(), long()]"), "20,2");
  EXPECT_THAT(engine.exits, testing::ElementsAre("long-loop"));
  engine.optimize("f");
  EXPECT_THAT(ObservedEngine::text_of(engine.last_report.graph), testing::HasSubstr("PollInterrupt"));
}

INSTANTIATE_TEST_SUITE_P(, Speculations,
                         testing::Combine(testing::ValuesIn(speculations),
                                          testing::Values(Effort::Quick, Effort::Thorough)),
                         [](const auto& info) {
                           return std::string(std::get<0>(info.param).name) + "_" + name_of(std::get<1>(info.param));
                         });

}  // namespace
}  // namespace hunch
