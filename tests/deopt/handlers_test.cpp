// `catch` and `finally` in optimized code: a handler that has run is compiled, and any other is left to the
// interpreter.
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

struct Case {
  const char* name;
  const char* setup;     // Defines `f`, which throws inside if its argument is odd.
  const char* expected;  // Of `f(2)` and `f(3)`.
};

constexpr const char* thrower = "function check(n) { if (n & 1) throw n; return n; } var log = 0;";

// clang-format off
constexpr Case cases[] = {
    {"OwnThrow", "function f(n) { try { if (n & 1) throw n + 10; return n; } catch (e) { return -e; } }", "2,-13"},
    {"InlinedCallee", "function f(n) { try { return check(n); } catch (e) { return -e; } }", "2,-3"},
    {"Builtin", "function f(n) { try { return JSON.parse(n & 1 ? '{' : '7'); } catch (e) { return e.name; } }", "7,SyntaxError"},
    {"ThroughABuiltin", "function f(n) { try { return Reflect.apply(check, null, [n]); } catch (e) { return -e; } }", "2,-3"},
    {"InlinedHandler", "function g(n) { try { return check(n); } catch { return 0.5; } } function f(n) { return g(n) + n; }", "4,3.5"},
    {"Finally", "function f(n) { let x = 1; try { try { x = check(n); } finally { x *= 10; } } catch (e) { x += e; } return x; }", "20,13"},
    {"Rethrow", "function f(n) { try { try { return check(n); } catch (e) { throw e * 2; } } catch (e) { return e; } }", "2,6"},
    {"UnboxedInALoop", "function f(n) { let x = 0.5; for (let i = 0; i < 4; i++) { try { x += 1; check(n * i); x *= 2; } catch { x -= 0.25; } } return x; }", "38,10.25"},
    {"RemovedObject", "function f(n) { const o = {x: 1}; try { o.x = 2; Reflect.apply(check, null, [n]); o.x = 3; } catch { o.x *= 10; } return o.x; }", "3,20"},
    {"ClosesIterator", "const steps = {[Symbol.iterator]: () => steps, next: () => ({}), return() { log++; return {}; }};"
     "function f(n) { log = 0; try { for (const _ of steps) { check(n); break; } } catch (e) { return log + e; } return log; }", "1,4"},
};
// clang-format on

class Handlers : public testing::TestWithParam<std::tuple<Case, Effort>> {
 protected:
  void compile_after(const char* warm_up) {
    engine_.run(thrower);
    engine_.run(std::get<Case>(GetParam()).setup);
    engine_.run(warm_up);
    engine_.optimize("f", std::get<Effort>(GetParam()));
  }

  ObservedEngine engine_;
};

TEST_P(Handlers, ThatHaveRunAreCompiled) {
  compile_after("f(2), f(3)");
  EXPECT_EQ(engine_.run("[f(2), f(3)]"), std::get<Case>(GetParam()).expected);
  EXPECT_THAT(engine_.exits, testing::IsEmpty());
  EXPECT_EQ(engine_.last_code->missed_handlers, 0U);
}

TEST_P(Handlers, ThatHaveNotRunAreInterpreted) {
  compile_after("f(2)");
  EXPECT_EQ(engine_.run("[f(2), f(3)]"), std::get<Case>(GetParam()).expected);
  EXPECT_GT(engine_.exits.size() + engine_.last_code->missed_handlers, 0U);
}

INSTANTIATE_TEST_SUITE_P(, Handlers,
                         testing::Combine(testing::ValuesIn(cases), testing::Values(Effort::Quick, Effort::Thorough)),
                         [](const auto& info) {
                           return std::string(std::get<0>(info.param).name) + "_" + name_of(std::get<1>(info.param));
                         });

TEST(CompiledHandlers, SeeWhatTheThrowerInvalidated) {
  for (Effort effort : {Effort::Quick, Effort::Thorough}) {
    ObservedEngine engine;
    engine.run(
        "var limit = 1; function f(o) { try { return Number(o); } catch (e) { return e + limit; } }"
        "f({valueOf() { throw 10; }})");
    engine.optimize("f", effort);
    EXPECT_EQ(engine.run("f({valueOf() { limit = 5; throw 10; }})"), "15");
    EXPECT_THAT(engine.invalidations, testing::Contains("global-changed"));
  }
}

}  // namespace
}  // namespace hunch
