// tests/shell/scarcity_test.cpp: the program runs with less, or says why it cannot, where the system gives it little.
#include "tests/emulation.h"
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;

class Scarcity : public Workspace {
 protected:
  void SetUp() override {
    if (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
      GTEST_SKIP() << "a sanitizer needs more memory and stack than this";
  }
};

TEST_F(Scarcity, OneGigabyteOfAddressSpaceIsEnoughForBothEfforts) {
  if (is_emulated()) GTEST_SKIP() << "the limit binds the emulator too";
  write("a.js", R"(const f = (x) => x + 1;
      print(f(1), f(1), $hunch.optimize(f, "quick"), $hunch.optimize(f, "thorough"));
      print(Array.from({length: 4e6}, (_, x) => ({x})).length);)");
  Outcome outcome = shell("ulimit -v 1000000 && hunch --expose-internals a.js");
  EXPECT_EQ(outcome.output, "2 2 true true\n4000000\n") << outcome.errors;
}

TEST_F(Scarcity, TheDefaultHeapLimitComesBeforeTheSystemsLimit) {
  if (is_emulated()) GTEST_SKIP() << "the limit binds the emulator too";
  for (std::string limit : {"-v 700000", "-d 300000"}) {
    Outcome outcome = shell("ulimit " + limit + " && hunch -e 'for (;;) globalThis.list = {next: globalThis.list}'");
    EXPECT_EQ(outcome.status, 3) << limit;
    EXPECT_THAT(outcome.errors, HasSubstr("stopped at the heap limit")) << limit;
  }
}

TEST_F(Scarcity, MemoryThatIsRefusedBelowTheHeapLimitIsNoInternalError) {
  if (is_emulated()) GTEST_SKIP() << "the limit binds the emulator too";
  Outcome outcome =
      shell("ulimit -d 200000 && hunch --max-heap 4G -e 'for (;;) globalThis.list = {next: globalThis.list}'");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.errors, HasSubstr("the system refused"));
}

TEST_F(Scarcity, LargeBigIntsWorkAtTheEndOfASmallStack) {
  write("a.js", R"(const work = (exponent) => {
        const power = 7n ** exponent;
        return BigInt(String(-power * power / (power + 1n))) % power === 1n - power;
      };
      const atTheEnd = (exponent) => { try { return [exponent].map(atTheEnd)[0]; } catch { return work(exponent); } };
      print([2000n, 30000n, 300000n].map(atTheEnd));)");
  Outcome outcome = shell("ulimit -s 128 && hunch a.js");
  EXPECT_EQ(outcome.output, "true,true,true\n") << outcome.errors;
}

TEST_F(Scarcity, ASmallStackDoesNotApplyToTheCompiler) {
  write(
      "a.js",
      R"(const f = Function("a", "let x = a;" + "if (x & 1) x = x * 3 + 1 | 0; else x >>= 1;".repeat(300) + "return x");
      for (let i = 0; i < 30; i++) f(i);
      print($hunch.optimize(f), f(0));)");
  Outcome outcome = shell("ulimit -s 128 && hunch --expose-internals a.js");
  EXPECT_EQ(outcome.output, "true 0\n") << outcome.errors;
}

}  // namespace
}  // namespace hunch
