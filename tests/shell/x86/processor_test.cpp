// The program and the library on emulated processors, below x86-64-v2 and at it.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

class OldProcessor : public Workspace {
 protected:
  void SetUp() override {
    if (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer)) GTEST_SKIP() << "QEMU cannot run these";
    if (shell("command -v qemu-x86_64").status != 0) GTEST_SKIP() << "qemu-user is not installed";
  }

  Outcome run_on(const std::string& processor, const std::string& command) const {
    return shell("qemu-x86_64 -cpu " + processor + " " + command);
  }
};

TEST_F(OldProcessor, TheProgramSaysWhatIsLacking) {
  Outcome outcome = run_on("core2duo", "'" HUNCH_PROGRAM "' -p 1");
  EXPECT_EQ(outcome.status, 126);
  EXPECT_THAT(outcome.errors,
              testing::EndsWith("hunch: needs an x86-64-v2 processor, and this one lacks SSE4.1, SSE4.2, POPCNT\n"));
}

TEST_F(OldProcessor, TheLibrarySaysSoAsItIsLoaded) {
  Outcome outcome = run_on("Penryn", "-E LD_PRELOAD='" HUNCH_LIBRARY "' /bin/true");
  EXPECT_EQ(outcome.status, 126);
  EXPECT_THAT(outcome.errors, testing::EndsWith("this one lacks SSE4.2, POPCNT\n"));
}

TEST_F(OldProcessor, TheOldestThatIsEnoughRunsOptimizedCode) {
  write("sum.js", "let sum = 0; for (let i = 0; i < 1000; i++) sum += Math.floor(i / 3); console.log(sum);");
  for (std::string effort : {"quick", "thorough"})
    EXPECT_EQ(run_on("Nehalem", "'" HUNCH_PROGRAM "' --stress-jit --effort " + effort + " sum.js").output, "166167\n");
}

}  // namespace
}  // namespace hunch
