// The options that change what the optimizer does.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using testing::Not;

class TestingOptions : public Workspace {
 protected:
  TestingOptions() {
    write("pair.js",
          "function f(a) { return {a}.a; } f(0); f(0); f(0);"
          "let sum = 0; for (let i = 0; i < 50; i++) sum += f(i); console.log(sum, process.argv[2]);");
  }
  std::string graph_with(const std::string& options) const {
    return run("ir --stress-jit --fn f " + options + " pair.js").output;
  }
};

TEST_F(TestingOptions, NoPassLeavesOutEachPassThatItNames) {
  EXPECT_THAT(graph_with(""), Not(HasSubstr("Allocate")));
  EXPECT_THAT(graph_with("--no-pass remove_allocations --no-pass remove_dead_nodes --no-pass remove_truncated_checks"),
              HasSubstr("Allocate"));
  EXPECT_EQ(output_of("--stress-jit --no-pass simplify pair.js word"), "1225 word\n");
}

TEST_F(TestingOptions, NoPassRefusesOneThatIsNotOptional) {
  Outcome outcome = run("--no-pass add_barriers pair.js");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("remove_allocations"));
}

TEST_F(TestingOptions, VerifyAddsAssertions) {
  EXPECT_THAT(graph_with(""), Not(HasSubstr("Assert")));
  EXPECT_THAT(graph_with("--verify"), HasSubstr("Assert"));
}

TEST_F(TestingOptions, VerifyAcceptsAnOldArrayThatIsShifted) {
  write("queue.js", R"(let last, sum = 0;
      for (let round = 0; round < 30; round++) {
        const queue = [1, 2, 3, 4, 5, 6, 7, 8].concat(Array(40).fill(1));
        for (let i = 0; i < 8; i++) {
          for (let j = 0; j < 3; j++) last = {j};
          sum += queue.shift();
        }
      }
      print(sum))");
  EXPECT_EQ(output_of("--no-jit --stress-gc 3 --verify queue.js"), "1080\n");
}

TEST_F(TestingOptions, EffortPicksOne) {
  EXPECT_THAT(graph_with("--effort quick"), testing::AllOf(HasSubstr("): quick"), Not(HasSubstr("): thorough"))));
  EXPECT_THAT(graph_with("--effort thorough"), testing::AllOf(HasSubstr("): thorough"), Not(HasSubstr("): quick"))));
}

}  // namespace
}  // namespace hunch
