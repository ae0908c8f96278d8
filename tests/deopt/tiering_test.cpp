// The life of optimized code: from the first compilation, through exits, to being freed.
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

using testing::Contains;
using testing::ElementsAre;

TEST(Tiering, HotCodeIsCompiledQuicklyAndThenThoroughly) {
  ObservedEngine engine;
  // `apply` with an old array keeps `f` from being inlined.
  EXPECT_EQ(engine.run("function f(x) { return x + 1; } var s = [0]; while (s[0] < 100000) s[0] = f.apply(null, s); s"),
            "100000");
  std::erase_if(engine.compilations, [](const std::string& each) { return !each.starts_with("f "); });
  EXPECT_THAT(engine.compilations, ElementsAre("f quick", "f thorough"));
}

TEST(Tiering, ALongLoopIsEnteredWhileItRuns) {
  ObservedEngine engine;
  EXPECT_EQ(engine.run("function f() { let s = 0; for (let i = 0; i < 1e6; i++) s += i; return String(s); } f()"),
            "499999500000");
  EXPECT_THAT(engine.compilations, Contains("f quick osr"));
  EXPECT_THAT(engine.compilations, Contains("f thorough osr"));
  EXPECT_EQ(engine.exits.back(), "loop-finished");
}

TEST(Tiering, TheBackgroundThreadsDeliverCode) {
  ObservedEngine engine({.exposes_internals = true});
  EXPECT_EQ(
      engine.run(
          "function f(x) { return x + 1; } const old = [1]; while (!$hunch.isOptimized(f)) f.apply(null, old); f(2)"),
      "3");
}

TEST(Tiering, NothingIsCompiledWithoutTheJit) {
  ObservedEngine engine({.has_jit = false, .is_deterministic = true});
  EXPECT_EQ(engine.run("for (var i = 0; i < 1e6; i++); i"), "1000000");
  EXPECT_THAT(engine.compilations, ElementsAre());
}

TEST(Tiering, ARareExitKeepsTheCodeAndAFrequentOneDoesNot) {
  ObservedEngine engine;
  engine.run("function f(x) { return x + 1; } f(1);");
  engine.optimize("f");
  EXPECT_EQ(engine.run("for (var i = 0; i < 100; i++) f(i); f(0.5); $hunch.isOptimized(f)"), "true");
  EXPECT_EQ(engine.run("for (var i = 0; i < 20; i++) f(0.5); $hunch.isOptimized(f)"), "false");
}

TEST(Tiering, AFunctionWithManyColdPathsSettles) {
  std::string cases;
  for (int i = 0; i < 40; i++) cases += fmt::format("if (x === {0}) return o.p{0};", i);
  ObservedEngine engine;
  engine.run("function f(x, o) {" + cases + "} f(0, {});");
  for (int i = 1; i < 40; i++) {
    engine.optimize("f", Effort::Quick);
    EXPECT_EQ(engine.run(fmt::format("f({0}, {{p{0}: 'found'}})", i)), "found");
  }
  EXPECT_LE(engine.exits.size(), 3);
}

struct Witness : MachineCode {
  explicit Witness(int& freed) : freed(freed) {}
  ~Witness() override { freed++; }
  int& freed;
};

TEST(Tiering, DiscardedCodeIsFreed) {
  int freed = 0;
  ObservedEngine engine;
  for (int i = 0; i < 20; i++) {
    engine.run("var f = new Function('x', 'return x + 1'); f(1);");
    engine.optimize("f", Effort::Quick);
    engine.run("f(0.5)");
    engine.last_code->machine_code = std::make_unique<Witness>(freed);
  }
  engine.run("$hunch.gc()");
  EXPECT_GE(freed, 15);  // The stack scan may find a stale pointer to a few.
}

// The sampler interrupts by the clock, which must not decide what a run reports.
TEST(Tiering, AnInterruptDoesNotMoveACallToTheInterpreter) {
  for (Effort effort : {Effort::Quick, Effort::Thorough}) {
    ObservedEngine engine;
    engine.run("function f(x) { return JSON.stringify(x + 1); } f(1); f(2)");
    engine.optimize("f", effort);
    Closure* function = engine.last_code->vector.function.only_closure();
    Value fraction = Value::float64(0.5);
    engine.vm().request_interrupt(Interrupt::Service);
    Value result = function->enter({}, {}, {&fraction, 1});
    EXPECT_EQ(result.as_string()->to_utf8(), "1.5");
    EXPECT_THAT(engine.exits, testing::ElementsAre("not-int32"));
    EXPECT_FALSE(engine.vm().has_interrupt());
  }
}

TEST(Tiering, AStackIsTheSameInBothTiers) {
  ObservedEngine engine;
  std::string interpreted =
      engine.run("const h = () => new Error().stack, g = () => [1].map(h)[0]; function f() { return g(); }\nf()");
  engine.optimize("f");
  EXPECT_EQ(engine.run("\nf()"), interpreted);
  EXPECT_THAT(engine.exits, ElementsAre());
}

TEST(Tiering, ASumThatOverflowsInAVectorizedLoopIsRunAgain) {
  ObservedEngine engine;
  engine.run(
      "function f(a) { let s = 0; for (let i = 0; i < a.length; i++) s += a[i]; return s; } var a = new "
      "Int32Array(99).fill(1); f(a);");
  engine.optimize("f");
  EXPECT_THAT(ObservedEngine::text_of(engine.last_report.llvm), testing::HasSubstr("llvm.vector.reduce.add"));
  EXPECT_EQ(engine.run("f(a)"), "99");
  EXPECT_THAT(engine.exits, ElementsAre());
  EXPECT_EQ(engine.run("f(a.fill(1e9))"), "99000000000");
  EXPECT_THAT(engine.exits, ElementsAre("int32-overflow"));
}

TEST(Tiering, BytesThatAreWorkedOutInSixteenBitsAreTheSame) {
  for (std::string shift : {">> 1", ">> 8", ">>> 8", ">> 9"}) {
    ObservedEngine engine;
    engine.run("function f(a, k) { for (let i = 0; i < a.length; i++) a[i] = (a[i] * k - i * 300) " + shift +
               "; return a; } const bytes = () => Int8Array.from({length: 300}, (_, i) => i * 7 | 1);");
    std::string expected = engine.run("f(bytes(), 1001)");
    engine.optimize("f");
    EXPECT_EQ(engine.run("f(bytes(), 1001)"), expected) << shift;
    EXPECT_THAT(engine.exits, testing::IsEmpty());
  }
}

TEST(Tiering, AHoleIsFoundBeforeAVectorizedLoopWritesAnything) {
  ObservedEngine engine;
  engine.run(
      "function f(a) { for (let i = 0; i < a.length; i++) a[i] *= 2; return a[0] + ' ' + a[98]; } f(new "
      "Array(99).fill(0.25));");
  engine.optimize("f");
  EXPECT_THAT(ObservedEngine::text_of(engine.last_report.llvm), testing::HasSubstr(" x double>"));
  EXPECT_EQ(engine.run("f(new Array(99).fill(0.25))"), "0.5 0.5");
  EXPECT_THAT(engine.exits, ElementsAre());
  EXPECT_EQ(engine.run("f(new Array(99).fill(0.25, 0, 98))"), "0.5 NaN");
  EXPECT_THAT(engine.exits, ElementsAre("hole"));
}

}  // namespace
}  // namespace hunch
