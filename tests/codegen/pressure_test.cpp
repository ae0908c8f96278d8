// Functions with more values, arguments or code than fit easily, at each effort.
#include <fmt/core.h>

#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

// The pattern once for each number below `count`, with that number as {0} and the next one, in a ring, as {1}.
std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; i++) text += fmt::format(fmt::runtime(pattern), i, (i + 1) % count);
  return text;
}

class Pressure : public testing::TestWithParam<Effort> {
 protected:
  // The setup defines `f`, and `call` must then run in its optimized code from start to end.
  void expect_no_exit(const std::string& setup, const std::string& call) {
    setup_ = setup;
    engine_.detail = Detail::None;
    engine_.run(setup);
    engine_.run(call);
    engine_.exits.clear();  // A long loop may have been optimized already.
    engine_.optimize("f", GetParam());
    expect_same(call);
    EXPECT_THAT(engine_.exits, testing::IsEmpty());
    EXPECT_EQ(engine_.run("$hunch.isOptimized(f)"), "true");
  }

  void expect_same(const std::string& call) {
    ObservedEngine interpreter({.has_jit = false});
    interpreter.run(setup_);
    std::string expected = interpreter.run(call);
    EXPECT_THAT(expected, testing::Not(testing::StartsWith("threw")));
    EXPECT_EQ(engine_.run(call), expected);
  }

  ObservedEngine engine_;
  std::string setup_;
};

TEST_P(Pressure, MoreIntegersAndFloatsThanRegistersGoRoundALoop) {
  expect_no_exit("function f(n) {" + repeated(40, "let i{0} = n + {0}, x{0} = n / 7 + {0};") +
                     "for (let round = 0; round < n; round++) {" +
                     repeated(40, "i{0} = (i{0} ^ i{1} << (round & 7)) % 1009 & 1023; x{0} = x{1} * 0.5 + i{0};") +
                     "} return [" + repeated(40, "i{0}, x{0},") + "]; }",
                 "f(9)");
}

TEST_P(Pressure, ValuesChangePlacesInARing) {
  expect_no_exit("function f(n) {" + repeated(24, "let i{0} = {0}, x{0} = {0}.5;") +
                     "for (; n > 0; n--) { const first = i0, first_float = x0;" +
                     repeated(24, "i{0} = i{1}; x{0} = x{1};") + "i23 = first; x23 = first_float; } return [" +
                     repeated(24, "i{0}, x{0},") + "]; }",
                 "f(5)");
}

TEST_P(Pressure, ValuesOutliveCallsAndCollections) {
  expect_no_exit("function f(n) {" + repeated(30, "const o{0} = [n + {0}], x{0} = n / 3 + {0}; Object.keys(o{0});") +
                     "collect(); return [" + repeated(30, "o{0}, x{0},") + "]; }" +
                     "function collect() { for (let i = 0; i < 40; i++) new Array(30000).fill(''); }",
                 "f(4)");
}

TEST_P(Pressure, ManyArgumentsArriveInOrder) {
  std::string parameters = repeated(40, "a{0},");
  // A callee that uses `with` is called, and not inlined away.
  expect_no_exit("function g(" + parameters + ") { with ({}) return [arguments.length," + parameters + "]; }" +
                     "function f(" + parameters + ") { return [g(" + repeated(40, "a{1},") + "), g(a0), g(" +
                     repeated(4, "a{1},") + "), g(" + repeated(5, "a{1},") + "), new g(" + parameters + "1, 2)]; }",
                 "f(" + repeated(40, "{0},") + ")");
  for (int count : {0, 3, 4, 5, 39, 60}) expect_same("f(" + repeated(count, "'{0}',") + ")");
}

TEST_P(Pressure, AnExitRestoresHundredsOfValues) {
  expect_no_exit("function f(n, last) {" + repeated(150, "const i{0} = n + {0}, x{0} = n / 3 + {0}, o{0} = {{i{0}}};") +
                     "const sum = last + 1; return [sum," + repeated(150, "i{0}, x{0}, o{0}.i{0},") + "]; }",
                 "f(1, 2)");
  expect_same("f(5, 'text')");
  EXPECT_THAT(engine_.exits, testing::ElementsAre("not-int32"));
}

TEST_P(Pressure, AVeryLargeFunctionJumpsFar) {
  expect_no_exit("function f(n) { let sum = 0; for (let i = 0; i < n; i++) {" +
                     repeated(500, "if (i & 1) sum = sum * 3 + {0} & 65535; else sum ^= i + {1};") + "} return sum; }",
                 "f(4)");
  expect_same("f(2.5)");
}

// AArch64 has jumps that reach 32 KB, which only LLVM uses, and jumps that reach 1 MB.
TEST_P(Pressure, GuardsAndLoopsReachBeyondTheShortJumps) {
  bool is_quick = GetParam() == Effort::Quick;
  expect_no_exit("var box = {}; function f(n, step) { let sum = 0; for (let i = 0; i < n; i++) { sum += step;" +
                     repeated(is_quick ? 4000 : 200, "if (i & 1) box.last = [sum, {0}];") +
                     "} return [sum, box.last]; }",
                 "f(40, 1)");
  EXPECT_GT(engine_.last_code->machine_code->size, is_quick ? 1 << 20 : 32 << 10);
  expect_same("f(4, 0.5)");
  EXPECT_THAT(engine_.exits, testing::SizeIs(1));
}

// An offset in an AArch64 instruction reaches 32 KB.
TEST_P(Pressure, AScopeAndAFrameAreLargerThanAnOffsetReaches) {
  constexpr int words = 4200;
  expect_no_exit("const f = (function () { let " + repeated(words, "v{0} = {0},") + "last = 0;" +
                     "function keep() { return [" + repeated(words, "v{0},") + "]; }" +
                     "function g() { with ({}) return arguments[0] + arguments[arguments.length - 1]; }" +
                     "return function (n, m) { const half = n / 2; last = v4199 = n; const sum = g(" +
                     repeated(words, "n,") + "1); return [sum, half, last, v4199, m + 1]; }; })();",
                 "f(3, 4)");
  expect_same("f(5, 'text')");
  EXPECT_THAT(engine_.exits, testing::ElementsAre("not-int32"));
}

INSTANTIATE_TEST_SUITE_P(, Pressure, testing::Values(Effort::Quick, Effort::Thorough),
                         [](const auto& info) { return name_of(info.param); });

}  // namespace
}  // namespace hunch
