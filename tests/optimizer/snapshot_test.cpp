// What each optimization does to a small function, beside a twin where it must not apply.
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

// `source` defines `f`, and calls it.
std::string optimized(const std::string& source) {
  ObservedEngine engine;
  EXPECT_THAT(engine.run(source), testing::Not(testing::StartsWith("threw")));
  engine.optimize("f");
  return "\n" + ObservedEngine::text_of(engine.last_report.graph);
}

TEST(Arithmetic, OneValueIsGuardedOnce) {
  std::string graph = optimized("function f(x) { return x + x; } f(1);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v2:Int32 = CheckedAdd v1, v1  ; guard 1: int32-overflow
  Return box(v2)
)");
}

TEST(Arithmetic, DoublesStayUnboxed) {
  std::string graph = optimized("function f(x) { return x * x + 0.5; } f(1.5);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Float64 = GuardNumber v0  ; guard 0: not-number
  v2:Float64 = FloatMultiply v1, v1
  v3:Float64 = FloatAdd v2, 0.5
  Return box(v3)
)");
}

TEST(Arithmetic, ConstantsAreFolded) {
  std::string graph = optimized("const k = 6; function f() { return k * 7 > 40 ? k << 1 : f; } f();");
  EXPECT_EQ(graph, R"(
  Return 12
)");
}

TEST(Truncation, ATruncatedSumIsNotChecked) {
  std::string graph = optimized("function f(a, b) { return (a + b * 3) | 0; } f(1, 2);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v1  ; guard 0: not-int32
  v3:Int32 = GuardInt32 v0  ; guard 1: not-int32
  v4:Int32 = IntMultiply v2, 3
  v5:Int32 = IntAdd v3, v4
  Return box(v5)
)");
}

TEST(Truncation, AProductThatMayRoundIsChecked) {
  std::string graph = optimized("function f(a, b) { return (a * b) | 0; } f(1, 2);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v3:Int32 = GuardInt32 v1  ; guard 1: not-int32
  v4:Int32 = CheckedMultiply v2, v3  ; guard 2: int32-overflow
  Return box(v4)
)");
}

TEST(Ranges, SmallOperandsCannotOverflow) {
  std::string graph = optimized("function f(a) { return (a & 255) * 4 + 1; } f(1);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v2:Int32 = BitAnd v1, 255
  v3:Int32 = IntMultiply v2, 4
  v4:Int32 = IntAdd v3, 1
  Return box(v4)
)");
}

TEST(Ranges, ALargeOperandCan) {
  std::string graph = optimized("function f(a) { return (a >>> 1) + 1; } f(1);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v2:Int32 = ShiftRightUnsigned v1, 1
  v3:Int32 = CheckedAdd v2, 1  ; guard 1: int32-overflow
  Return box(v3)
)");
}

TEST(Properties, OneGuardServesEveryField) {
  std::string graph = optimized("function f(p) { return p.x + p.y + p.x; } f({x: 1, y: 2});");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = GuardShape v0 [Object{x, y}]  ; guard 0: unexpected-shape
  v2:Int32 = LoadField v1 [.x]
  v3:Int32 = LoadField v1 [.y]
  v4:Int32 = CheckedAdd v2, v3  ; guard 1: int32-overflow
  v5:Int32 = CheckedAdd v4, v2  ; guard 2: int32-overflow
  Return box(v5)
)");
}

TEST(Properties, AStoreToTheSameNameForcesAReload) {
  std::string graph = optimized("function f(p, q) { const a = p.x; q.x = 1; return a ^ p.x; } f({x: 1}, {x: 2});");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Object{x}]  ; guard 0: unexpected-shape
  v3:Int32 = LoadField v2 [.x]
  v4:Tagged = GuardShape v1 [Object{x}]  ; guard 1: unexpected-shape
  StoreField v4, 1 [.x]
  v5:Int32 = LoadField v2 [.x]
  v6:Int32 = BitXor v3, v5
  Return box(v6)
)");
}

TEST(Properties, AStoreToAnotherNameDoesNot) {
  std::string graph = optimized("function f(p, q) { const a = p.x; q.y = 1; return a ^ p.x; } f({x: 1}, {y: 2});");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Object{x}]  ; guard 0: unexpected-shape
  v3:Int32 = LoadField v2 [.x]
  v4:Tagged = GuardShape v1 [Object{y}]  ; guard 1: unexpected-shape
  StoreField v4, 1 [.y]
  v5:Int32 = BitXor v3, v3
  Return box(v5)
)");
}

TEST(Properties, TheCommonestShapeIsTestedFirst) {
  std::string graph = optimized("function f(o) { return o.x; } f({x: 1}); f({y: 1, x: 2}); f({y: 1, x: 2});");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Bool = HasShape v0 [Object{y, x}]
  Branch v1, b1, b2
b1:
  v2:Tagged = Refine v0 [Object{y, x}]
  v3:Int32 = LoadField v2 [.x]
  Goto b3
b2:
  v4:Tagged = GuardShape v0 [Object{x}]  ; guard 0: unexpected-shape
  v5:Int32 = LoadField v4 [.x]
  Goto b3
b3: from b1, b2
  v6:Int32 = Phi v3, v5
  Return box(v6)
)");
}

TEST(Properties, ComputedNamesProbeTheStubCacheUnlessTheObjectIsAHashTable) {
  const std::string site = "function f(o, k) { return o[k]; } const o = {a: 1, b: 2, c: 3};";
  const std::string calls = "for (const k of ['b', 'c', 'b']) f(o, k);";
  EXPECT_THAT(optimized(site + calls), testing::HasSubstr("ProbeStubCache v0, v1"));
  EXPECT_THAT(optimized(site + "delete o.a;" + calls), testing::Not(testing::HasSubstr("ProbeStubCache")));
}

TEST(Properties, AMegamorphicSiteHasNoGuard) {
  std::string graph = optimized("function f(o) { return o.x; } for (const key of 'abcde') f({[key]: 1, x: 2});");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = ProbeStubCache v0, "x", <address>
  v2:Bool = HasType v1 [hole]
  Branch v2, b1, b2
b1:
  v3:Tagged = Call <address>, <address>, v0 [helpers::load_megamorphic]
  Goto b3
b2:
  v4:Tagged = Refine v1 [not hole]
  Goto b3
b3: from b2, b1
  v5:Tagged = Phi v4, v3
  Return v5
)");
}

TEST(Inlining, MethodsAndAccessorsAreInlined) {
  std::string graph = optimized(
      "class P { constructor() { this.x = 1; } get twice() { return this.x << 1; } next() { return this.twice | 1; } }"
      "function f(p) { return p.next(); } f(new P);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = GuardShape v0 [P{x}]  ; guard 0: unexpected-shape
  v2:Int32 = LoadField v1 [.x]
  v3:Int32 = ShiftLeft v2, 1
  v4:Int32 = BitOr v3, 1
  Return box(v4)
)");
}

TEST(Inlining, AGeneratorThatIsUsedUpWhereItIsMadeNeedsNoObject) {
  std::string graph = optimized(
      "function* upTo(end) { for (let i = 0; i < end; i++) yield i; }"
      "function f(n) { let sum = 0; for (const i of upTo(n)) sum += i; return sum; } f(9);");
  EXPECT_THAT(graph, testing::Not(testing::AnyOf(testing::HasSubstr("Allocate"), testing::HasSubstr("Call"))));
}

TEST(Inlining, AtASiteWithSeveralGeneratorsOneIsCalled) {
  std::string graph = optimized(
      "function* one() { yield 1; } function* two() { yield 2; }"
      "function f(each) { return each.next().value; } f(one()); f(two());");
  EXPECT_THAT(graph, testing::HasSubstr("CallEntry"));
}

TEST(Inlining, AnotherIteratorIsStillInlinedWhereAGeneratorHasBeen) {
  std::string graph = optimized(
      "function* one() { yield 1; } class Two { next() { return {value: 2}; } }"
      "function first(each) { return each.next().value; } function f() { return first(new Two()); }"
      "first(one()); f();");
  EXPECT_THAT(graph, testing::Not(testing::HasSubstr("Call")));
}

TEST(Inlining, TheFrequentTargetsOfACallAreInlinedAndARareOneIsNot) {
  ObservedEngine engine;
  engine.run(
      "const scale = (by) => (x) => x * by, negate = (x) => 0 - x, rare = (x) => x ^ 5;"
      "function f(step, x) { return step(x); }"
      "f(rare, 1); for (let i = 1; i < 8; i++) f(scale(i), i), f(negate, i);");
  engine.optimize("f");
  std::string graph = ObservedEngine::text_of(engine.last_report.graph);
  EXPECT_THAT(graph, testing::AllOf(testing::HasSubstr("Multiply"), testing::HasSubstr("Subtract")));
  EXPECT_THAT(graph, testing::Not(testing::HasSubstr("BitXor")));
  EXPECT_EQ(engine.run("[f(scale(3), 2), f(negate, 2), f(rare, 2), f(Math.abs, -2)]"), "6,-2,7,2");
  EXPECT_THAT(engine.exits, testing::IsEmpty());
  EXPECT_EQ(engine.run("f(1, 1)"), "threw TypeError: step is not a function");
}

TEST(Inlining, QuickCodeGoesOnSamplingTheTargetsOfACall) {
  ObservedEngine engine;
  engine.run("const early = (x) => x + 1, late = (x) => x ^ 5; function f(step, x) { return step(x); }");
  engine.run("f(early, 1); f(Math.abs, 1);");
  engine.optimize("f", Effort::Quick);
  engine.run("f(late, 1); f(late, 2); f(late, 3);");
  engine.optimize("f");
  EXPECT_THAT(ObservedEngine::text_of(engine.last_report.graph), testing::HasSubstr("BitXor"));
}

TEST(Inlining, AFunctionThatRunsLongLoopsIsCalledUnlessItIsGivenACallback) {
  std::string loop = "const one = () => 1; function g(n, h) { let s = 0; while (n--) s += h ? h() : 1; return s; }";
  EXPECT_THAT(optimized(loop + "function f() { return g(3); } f();"), testing::Not(testing::HasSubstr("CallEntry")));
  EXPECT_THAT(optimized(loop + "function f() { return g(3); } g(1e5); f();"), testing::HasSubstr("CallEntry"));
  EXPECT_THAT(optimized(loop + "function f() { return g(3, one); } g(1e5, one); f();"),
              testing::Not(testing::HasSubstr("CallEntry")));
}

TEST(Inlining, AFunctionThatRunsLongLoopsIsInlinedIfTheyUseAConstantArgument) {
  std::string loop =
      "function g(first, n, step) { let s = 0; for (let i = first; i < n; i += step) s ^= i; return s; } g(0, 1e5, 1);";
  EXPECT_THAT(optimized(loop + "function f(n) { return g(0, n, 4); } f(9);"),
              testing::Not(testing::HasSubstr("CallEntry")));
  EXPECT_THAT(optimized(loop + "function f(n) { return g(0, n, n); } f(9);"), testing::HasSubstr("CallEntry"));
}

TEST(Inlining, AnArgumentsObjectIsAllocatedInlineUnlessItAliasesAParameter) {
  std::string caller = "function f(x) { return g(x); } f(1);";
  EXPECT_THAT(optimized("function g() { return arguments; }" + caller), testing::Not(testing::HasSubstr("Call")));
  EXPECT_THAT(optimized("function g(a) { return arguments; }" + caller), testing::HasSubstr("create_mapped_arguments"));
}

TEST(Properties, FeedbackOverrulesTheShapeThatAnObjectHadBeforeACall) {
  EXPECT_THAT(optimized("function f(o) { return {...o, x: 1}; } f({x: 0, y: 0}); f({x: 0, y: 0});"),
              testing::AllOf(testing::HasSubstr("[Object{x, y}]"), testing::Not(testing::HasSubstr("store_named"))));
}

TEST(Types, TheNameOfATypeIsNotComputedOnlyToBeCompared) {
  EXPECT_THAT(optimized("function f(x) { const t = typeof x; return t === 'string' | t == 'number'; } f(1); f('');"),
              testing::Not(testing::HasSubstr("type_name_of")));
  EXPECT_THAT(optimized("function f(x, t) { return typeof x === t; } f(1, '');"), testing::HasSubstr("type_name_of"));
}

TEST(EscapeAnalysis, AnArrayOfAShortConstantLengthIsAllocatedInline) {
  EXPECT_THAT(optimized("function f() { return new Array(4); } f();"), testing::Not(testing::HasSubstr("Call")));
  EXPECT_THAT(optimized("function f() { return new Array(400); } f();"), testing::HasSubstr("create_array_of_length"));
}

TEST(Arithmetic, UnsignedNumbersAreComparedAsIntegers) {
  EXPECT_THAT(optimized("function f(a, b) { return a >>> 0 < b >>> 0; } f(-1, -2);"),
              testing::AllOf(testing::HasSubstr("UnsignedLess"), testing::Not(testing::HasSubstr("Float64"))));
  EXPECT_THAT(optimized("function f(a) { return a >>> 0 < 0.5; } f(-1);"), testing::HasSubstr("Float64"));
}

TEST(CountedLoops, HolesAreLookedForBeforehandUnlessEachIterationWaitsForTheLast) {
  auto loop = [](const std::string& step) {
    return "function f(a) { let s = 0; for (let i = 0; i < a.length; i++) s = " + step +
           "; return s; } f(new Array(50).fill(1));";
  };
  EXPECT_THAT(optimized(loop("s ^ a[i]")), testing::HasSubstr("has_no_holes"));
  EXPECT_THAT(optimized(loop("(s >> 1) ^ a[i]")), testing::Not(testing::HasSubstr("has_no_holes")));
}

TEST(Hoisting, AnInvariantLoadLeavesTheLoop) {
  std::string graph =
      optimized("function f(p, n) { let s = 0; while (s < n) s = (s + p.x) * 2 | 0; return s; } f({x: 1}, 99);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v1  ; guard 0: not-int32, hoisted
  v3:Tagged = GuardShape v0 [Object{x}]  ; guard 1: unexpected-shape, hoisted
  v4:Int32 = LoadField v3 [.x]
  Goto b1
b1: loop from b0, b2
  v5:Int32 = Phi 0, v8
  PollInterrupt
  v6:Bool = Less v5, v2
  Branch v6, b2, b3
b2:
  v7:Int32 = IntAdd v5, v4
  v8:Int32 = IntMultiply v7, 2
  Goto b1
b3:
  Return box(v5)
)");
}

TEST(Hoisting, ALoadOfWhatTheLoopWritesStays) {
  std::string graph = optimized("function f(p, q) { while (p.x < 9) q.x = p.x + 1 | 0; } var o = {x: 1}; f(o, o);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Object{x}]  ; guard 0: unexpected-shape, hoisted
  v3:Tagged = GuardShape v1 [Object{x}]  ; guard 1: unexpected-shape, hoisted
  Goto b1
b1: loop from b0, b2
  PollInterrupt
  v4:Int32 = LoadField v2 [.x]
  v5:Bool = Less v4, 9
  Branch v5, b2, b3
b2:
  v6:Int32 = IntAdd v4, 1
  StoreField v3, v6 [.x]
  Goto b1
b3:
  Return undefined
)");
}

TEST(CountedLoops, NoCheckIsLeftInTheLoop) {
  std::string graph = optimized("function f(a) { for (let i = 0; i < 50; i++) a[i] = i; } f(new Int32Array(50));");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = GuardShape v0 [Int32Array]  ; guard 0: unexpected-shape, hoisted
  v2:Int32 = LoadField v1 [length]
  v3:Word = LoadBytes v1 [bytes]
  v4:Word = Int32ToWord v2
  v5:Bool = UnsignedLess 0, v4
  v6:Bool = UnsignedLess 49, v4
  v7:Bool = BitAnd v5, v6
  Guard v7  ; guard 1: out-of-bounds, hoisted
  Goto b1
b1: counted loop from b0, b2
  v8:Int32 = Phi 0, v11
  v9:Bool = Less v8, 50
  Branch v9, b2, b3
b2:
  v10:Int32 = InBounds v8, v2
  StoreTyped v3, v8, v10 [Int32]
  v11:Int32 = IntAdd v8, 1
  Goto b1
b3:
  Return undefined
)");
}

TEST(CountedLoops, AnIndexThatIsNotLinearIsChecked) {
  std::string graph = optimized("function f(a) { for (let i = 0; i < 50; i++) a[i & 7] = i; } f(new Int32Array(50));");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = GuardShape v0 [Int32Array]  ; guard 0: unexpected-shape, hoisted
  v2:Int32 = LoadField v1 [length]
  v3:Word = LoadBytes v1 [bytes]
  Goto b1
b1: loop from b0, b2
  v4:Int32 = Phi 0, v8
  PollInterrupt
  v5:Bool = Less v4, 50
  Branch v5, b2, b3
b2:
  v6:Int32 = BitAnd v4, 7
  v7:Int32 = GuardBounds v6, v2  ; guard 1: out-of-bounds
  StoreTyped v3, v4, v7 [Int32]
  v8:Int32 = IntAdd v4, 1
  Goto b1
b3:
  Return undefined
)");
}

TEST(EscapeAnalysis, ATemporaryIsNotAllocated) {
  std::string graph = optimized("function f(a, b) { const [x, y] = [b, a]; return {x, y}.x ^ y; } f(1, 2);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v1  ; guard 0: unexpected-element
  v3:Int32 = GuardInt32 v0  ; guard 1: unexpected-element
  v4:Int32 = BitXor v2, v3
  Return box(v4)
)");
}

TEST(EscapeAnalysis, NorIsOneThatIsCarriedRoundALoop) {
  std::string graph =
      optimized("function f(n) { let p = {x: 0.5}; while (p.x < n) p = {x: p.x * 2}; return p.x; } f(9.5);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Float64 = GuardNumber v0  ; guard 0: not-number, hoisted
  Goto b1
b1: loop from b0, b2
  v2:Float64 = Phi 0.5, v4
  PollInterrupt
  v3:Bool = Less v2, v1
  Branch v3, b2, b3
b2:
  v4:Float64 = FloatMultiply v2, 2.0
  Goto b1
b3:
  Return box(v2)
)");
}

TEST(EscapeAnalysis, AResultIsAllocatedWithItsLastShapeAndNoBarrier) {
  std::string graph = optimized("function P(o) { this.a = o; this.b = o; } function f(o) { return new P(o); } f('a');");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Allocate [P{a, b}]
  AddField v1, v0 [.a]
  AddField v1, v0 [.b]
  Return v1
)");
}

TEST(JumpThreading, AValueKeepsItsTypeWhereEveryPathDecidesTheTest) {
  std::string graph = optimized(
      "const half = (x) => (x & 1 ? null : x >> 1); function f(x) { return (half(x) ?? 7) + 1; } f(1); f(2);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v2:Int32 = BitAnd v1, 1
  v3:Bool = Equal v2, 0
  Branch v3, b1, b2
b1:
  v4:Int32 = ShiftRight v1, 1
  Goto b3
b2:
  Goto b3
b3: from b1, b2
  v5:Int32 = Phi v4, 7
  v6:Int32 = IntAdd v5, 1
  Return box(v6)
)");
}

TEST(JumpThreading, AMergeStaysIfOnePathDoesNot) {
  std::string graph = optimized(
      "const pick = (x, y) => (x & 1 ? null : y); function f(x, y) { return pick(x, y) ?? 7; } f(1, 2); f(2, 2);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v3:Int32 = BitAnd v2, 1
  v4:Bool = Equal v3, 0
  Branch v4, b2, b1
b1:
  Goto b3
b2:
  Goto b3
b3: from b1, b2
  v5:Tagged = Phi null, v1
  v6:Bool = HasType v5 [undefined|null]
  Branch v6, b4, b5
b4:
  Goto b6
b5:
  v7:Tagged = Refine v5 [not undefined|null]
  Goto b6
b6: from b5, b4
  v8:Tagged = Phi v7, 7
  Return v8
)");
}

TEST(Spread, ARestParameterIsPassedOnWithoutAnArray) {
  std::string graph = optimized(
      "const add = (a, b) => a + b, relay = (...rest) => add(...rest); function f(x) { return relay(x, 1); } f(1);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v2:Int32 = CheckedAdd v1, 1  ; guard 1: int32-overflow
  Return box(v2)
)");
}

TEST(Spread, SoIsOneThatIsApplied) {
  std::string graph = optimized(
      "const add = (a, b) => a + b, relay = (...rest) => add.apply(null, rest);"
      "function f(x) { return relay(x, 1); } f(1);");
  EXPECT_THAT(graph, testing::Not(testing::AnyOf(testing::HasSubstr("Allocate"), testing::HasSubstr("Call"))));
}

TEST(Spread, AnObjectOfOneShapeIsCopiedByLoadsAndStores) {
  std::string graph = optimized("function f(o) { return {...o, z: 1}.y; } f({x: 1, y: 2});");
  EXPECT_THAT(graph, testing::Not(testing::AnyOf(testing::HasSubstr("Allocate"), testing::HasSubstr("Call"))));
}

TEST(Spread, OneWithAGetterIsCopiedByACall) {
  EXPECT_THAT(optimized("function f(o) { return {...o}; } f({get x() { return 1; }});"),
              testing::HasSubstr("spread_object"));
}

TEST(Spread, AnArrayFromElsewhereIsSpreadByACall) {
  EXPECT_THAT(optimized("const add = (a, b) => a + b; function f(list) { return add(...list); } f([1, 2]);"),
              testing::HasSubstr("AppendSpread"));
}

TEST(Checks, OneStaysAlthoughOnlyItsRangeIsUsed) {
  std::string graph = optimized("const t = new Int8Array(8); function f(a, b) { t[(a & 3) / b]; } f(2, 1);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v0  ; guard 0: not-int32
  v3:Int32 = BitAnd v2, 3
  v4:Int32 = GuardInt32 v1  ; guard 1: not-int32
  v5:Int32 = CheckedDivide v3, v4  ; guard 2: int32-overflow
  Return undefined
)");
}

TEST(Refinements, ALoadStaysInTheArmThatMakesItSafe) {
  std::string graph = optimized(
      "function f(s, n) { let k = 0; while (k < n) k += typeof s === 'string' ? s.length : 1; } f('a', 9); f(0, 9);");
  EXPECT_EQ(graph, R"(
b0:
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Int32 = GuardInt32 v1  ; guard 0: not-int32, hoisted
  v3:Bool = HasType v0 [string]
  Goto b1
b1: loop from b0, b5
  v4:Int32 = Phi 0, v9
  PollInterrupt
  v5:Bool = Less v4, v2
  Branch v5, b2, b6
b2:
  Branch v3, b3, b4
b3:
  v6:Tagged = Refine v0 [string]
  v7:Int32 = LoadField v6 [length]
  Goto b5
b4:
  Goto b5
b5: from b3, b4
  v8:Int32 = Phi v7, 1
  v9:Int32 = CheckedAdd v4, v8  ; guard 1: int32-overflow
  Goto b1
b6:
  Return undefined
)");
}

const std::string unknown_calls = "for (const g of [Object.isFrozen, Object.isSealed]) f(g); f(Object.keys).x = 2;";

TEST(EscapeAnalysis, ACallCannotChangeAnObjectThatHasNotEscapedYet) {
  std::string graph = optimized("function f(g) { const o = {x: 1}; g(0); o.y = o.x; return o; }" + unknown_calls);
  EXPECT_THAT(graph, testing::Not(testing::HasSubstr("GuardShape")));
  EXPECT_THAT(graph, testing::ContainsRegex("AddField v[0-9]+, 1 .\\.y"));
}

TEST(EscapeAnalysis, ButItCanChangeOneThatHas) {
  std::string graph = optimized("function f(g) { const o = {x: 1}; g(o); o.y = o.x; return o; }" + unknown_calls);
  EXPECT_THAT(graph, testing::HasSubstr("GuardShape"));
  EXPECT_THAT(graph, testing::ContainsRegex("LoadField v[0-9]+ .\\.x"));
}

TEST(NaNs, OnlyOneFromABufferIsPurified) {
  std::string graph =
      optimized("function f(a, p) { p.x = a[0] * 2; return p.y * 2; } f(Float64Array.of(0.1), {x: 0.5, y: 0.1});");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Float64Array]  ; guard 0: unexpected-shape
  v3:Int32 = LoadField v2 [length]
  v4:Int32 = GuardBounds 0, v3  ; guard 1: out-of-bounds
  v5:Word = LoadBytes v2 [bytes]
  v6:Float64 = LoadTyped v5, v4 [Float64]
  v7:Float64 = FloatMultiply v6, 2.0
  v8:Tagged = GuardShape v1 [Object{x, y}]  ; guard 2: unexpected-shape
  v9:Float64 = PurifyNaN v7
  StoreField v8, v9 [.x]
  v10:Float64 = LoadField v8 [.y]
  v11:Float64 = FloatMultiply v10, 2.0
  Return box(v11)
)");
}

TEST(Barriers, SeveralStoresInARowShareOne) {
  std::string graph = optimized("function f(p, o) { p.x = p.y = p.z = o; } f({x: null, y: null, z: null}, f);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Object{x, y, z}]  ; guard 0: unexpected-shape
  StoreField v2, v1 [.z]
  StoreField v2, v1 [.y]
  StoreField v2, v1 [.x]
  BarrierForAll v2
  Return undefined
)");
}

TEST(Barriers, AStoreOfACellIntoAnOldObjectNeedsOne) {
  std::string graph = optimized("function f(p, o) { p.x = o; } f({x: null}, f);");
  EXPECT_EQ(graph, R"(
  v0:Tagged = Argument [0]
  v1:Tagged = Argument [1]
  v2:Tagged = GuardShape v0 [Object{x}]  ; guard 0: unexpected-shape
  StoreField v2, v1 [.x]
  Barrier v2, v1 [.x]
  Return undefined
)");
}

}  // namespace
}  // namespace hunch
