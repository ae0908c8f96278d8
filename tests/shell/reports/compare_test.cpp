// tests/shell/reports/compare_test.cpp: `hunch compare`. Its arithmetic is tested on given times, and not on a clock.
#include "reports/timing_report.h"
#include "tests/emulation.h"
#include "tests/shell/reports/reports.h"

namespace hunch {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string describe(const std::vector<double>& a_ms, const std::vector<double>& b_ms) {
  Text text(Color::No, "");
  write_timings(text, {.a = {"a.js", a_ms, a_ms}, .b = {"b.js", b_ms, b_ms}});
  return text.take();
}

TEST(Speedup, HasStudentsIntervalAroundTheMeanRatio) {
  // The ratios' logarithms are 1, 2 and 3 times log 2, and t is 4.303 for two degrees of freedom.
  const Speedup speedup = estimate_speedup(std::vector{20.0, 40.0, 80.0}, std::vector{10.0, 10.0, 10.0});
  EXPECT_NEAR(speedup.estimate, 4, 1e-9);
  EXPECT_NEAR(speedup.lowest, 0.715, 0.001);
  EXPECT_NEAR(speedup.highest, 22.38, 0.01);
}

TEST(Speedup, IsClearIfEachPairAgreesHoweverTheMachineDrifts) {
  EXPECT_THAT(describe({110, 220, 440}, {100, 200, 400}), HasSubstr("B is 1.10 times faster"));
  EXPECT_THAT(describe({100, 200, 400}, {110, 220, 440}), HasSubstr("B is 1.10 times slower"));
  EXPECT_THAT(describe({110, 100, 105}, {100, 108, 100}), HasSubstr("No clear difference"));
}

TEST_F(Reports, CompareRunsBothInTurnWithTheirArguments) {
  write("a.js", "require('fs').appendFileSync(process.argv[2], 'A'); console.log(1);");
  write("b c.js", "require('fs').appendFileSync(process.argv[2], 'B'); console.log(2);");
  EXPECT_EQ(query(output_of("compare --json --no-jit --runs 3 a.js 'b c.js' order.txt"),
                  "it.runs, it.b.file, it.b.processor_ms.length, it.same_output, it.interval[0] <= it.interval[1]"),
            "3 b c.js 3 false true\n");
  EXPECT_EQ(read("order.txt"), "ABABBAAB");
}

TEST_F(Reports, CompareStopsAtAProgramThatFails) {
  write("a.js", "");
  write("b.js", "null.x");
  Outcome outcome = run("compare a.js b.js");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, AllOf(HasSubstr("Uncaught TypeError"), HasSubstr("b.js ended with status 1")));
  for (auto [arguments, message] :
       {std::pair{"a.js", "needs two programs"}, {"a.js none.js", "none.js"}, {"--runs 1 a.js a.js", "--runs"}}) {
    outcome = run(std::string("compare ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
}

TEST_F(Reports, CompareSaysThatAnotherEngineIsMissing) {
  if (is_emulated()) GTEST_SKIP() << "under QEMU, posix_spawn cannot tell why a program did not start";
  write("a.js", "");
  Outcome outcome = run("compare --with ./none a.js a.js");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot run ./none"));
}

}  // namespace
}  // namespace hunch
