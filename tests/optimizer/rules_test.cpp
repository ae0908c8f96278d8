// Programs that go wrong if a rule of docs/optimizer.md is broken. Each gives its answer at both efforts, without any
// one of the passes, and however much the builder forgets.
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

struct Program {
  const char* name;
  const char* setup;  // Defines `f`, and warms it up.
  const char* run;    // Once `f` is optimized.
  const char* result;
};

// clang-format off
constexpr Program programs[] = {
    // A check is a root.
    {"QuotientOnlyAsIndex", "const table = new Uint8Array(16); function f(a, b) { return typeof table[(a & 7) / b]; } f(4, 2);",
     "f(3, 2)", "undefined"},
    {"RemainderOnlyAsIndex", "const table = new Uint8Array(16); function f(a, b) { return typeof table[(a & 7) % (b & 7)]; } f(4, 3);",
     "f(3, 0)", "undefined"},
    {"TruncatedAndCompared", "function f(a, b) { const sum = a + b; return [sum | 0, sum * 0 === 0, sum > a].join(); } f(1, 2);",
     "f(2147483647, 1)", "-2147483648,true,true"},
    {"RoundedIntoBytesAndTested", "const bytes = new Uint8Array(1); function f(x) { const n = Math.floor(x); bytes[0] = n; return n === n; } f(1.5);",
     "f(NaN)", "false"},
    {"SumBeyondExactDoubles", "function f(a) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; } f(new Int32Array(50));",
     "var half = 4200000, wide = new Int32Array(2 * half).fill(2147483647, 0, half).fill(-2147483647, half);"
     "var sum = f(wide); sum !== 0 && sum === wide.reduce((a, b) => a + b)", "true"},

    // Forgetting is safe, and there is one analysis of escapes.
    {"EscapesLaterInTheLoop",
     "var kept, hooks = [Object.isFrozen, Object.isSealed, Object.keys]; ({p: 1, q: 2}).r = 3;"
     "function f(hook) { const o = {p: 1, q: 2}; let seen; for (let i = 0; i < 2; i++) { hook(0); seen = o.q; kept = o; } return seen; }"
     "hooks.forEach(f); kept.q = 5; kept = null;",
     "f(() => { if (kept) { delete kept.q; kept.other = 'x'; } })", "undefined"},
    {"PrivateAcrossACall",
     "function f(hook, c) { const o = {p: 1}; if (c) o.p = 2; hook(0); o.q = o.p; return o; } for (const hook of [Object.isFrozen, Object.keys]) { f(hook, true); f(hook, false); }",
     "f(Object.keys, true).q + ',' + f(Object.keys, false).q", "2,1"},
    {"PrivateAndChangedInALoop",
     "function f(hook, n) { const o = {k: 0}; for (;;) { if (o.k >= n) { hook(0); return [o.k, o]; } o.k++; } } f(Object.keys, 2); f(Object.isFrozen, 2);",
     "f(Object.keys, 3)[0]", "3"},
    {"ArgumentChangesReceiver",
     "class Cat { say() { return 'meow'; } } class Dog { say() { return 'woof'; } }"
     "function f(pet) { return pet.say(pet.fed = true); } for (let i = 0; i < 9; i++) { f(new Cat); f(new Dog); }",
     "f(new Cat) + f(new Dog)", "meowwoof"},
    {"RedefinedAndBack",
     "function f(change) { const o = {n: 1}; change(o); return o.n; } f(Object.isFrozen); f(Object.keys);",
     "f((o) => { Object.defineProperty(o, 'n', {value: 7, writable: false}); Object.defineProperty(o, 'n', {writable: true}); })", "7"},
    {"OtherPrototypeAndBack",
     "function f(change) { const o = {}; o.n = 1; change(o); return o.n; } f(Object.isFrozen); f(Object.keys);",
     "f((o) => { Object.setPrototypeOf(o, {}); o.n = 7; Object.setPrototypeOf(o, Object.prototype); })", "7"},
    {"CharacterOfAConstant", "const first = (s) => s[0]; function f() { return [first('') >= 'a', first('b') >= 'a', 'c'[0] >= 'c'].join(); } f();",
     "f()", "false,true,true"},

    // A check gives a value.
    {"NullChildBehindASavedTest",
     "class Full { constructor() { this.item = {size: 3}; } } class Empty { constructor() { this.item = null; } }"
     "function f(box) { const isFull = box.item !== null; let n = 0; for (let i = 0; i < 9; i++) if (isFull) n += box.item.size; return n; }"
     "for (let i = 0; i < 9; i++) { f(new Full); f(new Full); f(new Empty); }",
     "f(new Empty) + f(new Full)", "27"},
    {"UnboxingBehindATypeTest",
     "function f(v, n) { let s = ''; for (let i = 0; i < n; i++) s = typeof v === 'string' ? v.length + s : s + '-'; return s; } f('ab', 9); f(null, 9);",
     "f(0.5, 2) + f(undefined, 1) + f('abc', 2)", "---33"},
    {"ScopeOfAGuardedClosure",
     "const wide = (a) => { const b = {k: a}, c = {k: a + 1}, d = {k: a + 2}; return () => b.k + c.k + d.k; };"
     "function f(g, n) { let s = 0; for (let i = 0; i < n; i++) s += g(); return s; } f(wide(1), 9); f(wide(2), 9);",
     "f(() => 1, 2) + f(null, 0)", "2"},
    {"ResumedIntoALoop",
     "function* f(list) { const limit = list.length, read = () => limit; for (let i = 0; i < limit; i++) if (list[i]) { yield i; return i; } return read(); }"
     "for (let i = 0; i < 9; i++) { [...f([0, 0, 0, 0, 0, 0, 0, 0, 1])]; [...f([0, 0, 0])]; }",
     "var it = f([0, 0, 1]); it.next().value + it.next().value", "4"},

    // Fields stay fields, and a barrier is a node.
    {"MergedDoubleAndInteger",
     "var kept; function f(c, x, rare) { const o = c ? {half: x / 2} : {count: 1}; if (rare) kept = [o]; return 0; } f(true, 1); f(false, 1);"
     "function half(o) { return o.half + 1; } half({half: 0.5}); $hunch.optimize(half);",
     "f(true, 6, true); half(kept[0])", "4"},
    {"MergedDoubles",
     "var kept; function f(c, x, rare) { const o = c ? {left: x / 2} : {right: x / 4}; if (rare) kept = [o]; return 0; } f(true, 1); f(false, 1);"
     "function left(o) { return o.left + 1; } left({left: 0.5}); $hunch.optimize(left);",
     "f(true, 6, true); left(kept[0])", "4"},
    {"LengthOfAMergedObject",
     "const size = (o) => o.length; size([1]); size({length: 1}); size({length: 1, extra: 1});"
     "function f(n) { let o = {length: 0}; for (let i = 0; i < n; i++) o = i & 1 ? {length: size(o) + 1} : {length: size(o) + 2, extra: 1}; return size(o); } f(4);",
     "f(5)", "8"},
    {"HolesOfARemovedArray",
     "var kept; function f(c, rare) { const a = [0.5, 1.5]; if (c) a.push(2.5); if (rare) kept = [a]; return 0; } f(true); f(false);",
     "f(false, true); kept[0].length = 3; 2 in kept[0]", "false"},
    {"SuspendedWithANewObject",
     "function* f(tag) { for (;;) { const fresh = [tag]; yield tag; if (fresh[0] !== tag) return 'lost'; } }"
     "var all = Array.from({length: 50}, () => f('x')); for (const each of all) { each.next(); each.next(); }",
     "$hunch.gc(); for (const each of all) each.next(); for (var i = 0, junk; i < 200000; i++) junk = [i]; all.every((each) => each.next().value === 'x')", "true"},

    // A type is not an encoding.
    {"WholeDoubleIsItsInteger",
     "var o = {v: 1}; o.v = 0.5; function f(o, a, c) { o.v = a / 2; return (c ? o.v : null) === 3; } f(o, 1, true); f(o, 1, false);",
     "f(o, 6, true)", "true"},
    {"WholeDoubleInAnArray",
     "function f(a, c) { return (c ? a[0] : undefined) === 3; } f([0.5], true); f([0.5], false);",
     "f([3, 0.5], true)", "true"},
    {"NaNFromABuffer",
     "var box = {v: 0.5}; function f(a, list) { list[0] = Math.sqrt(a[0]); box.v = -a[0]; return [a[0] * 1, null]; } f(Float64Array.of(2), [0.5]);",
     "var list = [0.5], raw = new Float64Array(new Uint8Array(8).fill(255).buffer); [f(raw, list)[0], list[0], box.v].join()", "NaN,NaN,NaN"},
};
// clang-format on

class Rules : public testing::TestWithParam<Program> {
 protected:
  void expect_result(Effort effort, const std::function<void(OptimizerOptions&)>& configure) {
    ObservedEngine engine({.is_deterministic = true, .exposes_internals = true, .verifies = true});
    ASSERT_THAT(engine.run(GetParam().setup), testing::Not(testing::StartsWith("threw")));
    configure(engine.optimizer_options());
    engine.optimize("f", effort);
    EXPECT_THAT(engine.compilations.back(), testing::StartsWith("f "));
    EXPECT_EQ(engine.run(GetParam().run), GetParam().result);
  }
};

TEST_P(Rules, HoldAtBothEfforts) {
  for (Effort effort : {Effort::Quick, Effort::Thorough}) expect_result(effort, [](OptimizerOptions&) {});
}

// An assertion can hide a fault, by keeping LLVM from folding what it tests.
TEST_P(Rules, HoldWithoutAssertions) {
  expect_result(Effort::Thorough, [](OptimizerOptions& options) { options.checks_claims = false; });
}

TEST_P(Rules, HoldHoweverMuchIsForgotten) {
  for (size_t most_facts : {0, 1, 3}) {
    SCOPED_TRACE(most_facts);
    expect_result(Effort::Thorough, [=](OptimizerOptions& options) { options.most_facts = most_facts; });
  }
}

TEST_P(Rules, HoldWithoutAnyOnePass) {
  for (const std::string& pass : optional_pass_names()) {
    SCOPED_TRACE(pass);
    expect_result(Effort::Thorough, [&](OptimizerOptions& options) { options.skipped_passes = {pass}; });
  }
}

INSTANTIATE_TEST_SUITE_P(, Rules, testing::ValuesIn(programs), [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace hunch
