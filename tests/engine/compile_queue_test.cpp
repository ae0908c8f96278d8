// tests/engine/compile_queue_test.cpp: a script does not wait for the compiler in vain.
#include <gtest/gtest.h>

#include <latch>
#include <thread>

#include "runtime/threads/workers.h"
#include "tests/deopt/observed_engine.h"

namespace hunch {
namespace {

TEST(CompileQueue, AStopEndsTheWaitForCode) {
  Runtime runtime({.is_deterministic = true});
  auto source = std::make_shared<Source>("test.js",
                                         uR"(
      var f = Function("x", "if (x & 1) x = x * 3 + 1 | 0; else x >>= 1;".repeat(100) + "return x");
      for (let i = 0; i < 30; i++) f(i);
      f)");
  FunctionInfo& function = *run_script(runtime.realm(), source).value().as<Closure>()->info();
  runtime.vm().request_interrupt(Interrupt::Timeout);
  runtime.tiering().optimize_now(*FeedbackVector::of(function));
  EXPECT_EQ(function.entry, interpret);

  __atomic_store_n(&runtime.vm().interrupts, 0, __ATOMIC_SEQ_CST);
  runtime.tiering().optimize_now(*FeedbackVector::of(function));
  EXPECT_NE(function.entry, interpret);
}

TEST(CompileQueue, DiscardedQuickCodeIsReplacedWithoutWaitingForItsThoroughSuccessor) {
  ObservedEngine engine({.is_deterministic = false});
  engine.run("function f(x, n) { let s = 0; while (n--) s = s + x & 255; return s; } f(1, 9); f(1, 9);");
  engine.optimize("f", Effort::Quick);
  std::latch release(1);
  WorkQueue blockers(Lane::ThoroughCode);
  for (size_t i = 0; i < Workers::most_threads_in(Lane::ThoroughCode); i++) blockers.add([&] { release.wait(); });

  engine.run("f(1, 2e7)");
  constexpr int most_tries = 5000;
  for (int tries = 0; tries < most_tries && std::ranges::count(engine.compilations, "f quick") < 2; tries++) {
    engine.run("f(0.5, 200)");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  release.count_down();
  EXPECT_EQ(std::ranges::count(engine.compilations, "f quick"), 2);
  size_t exits_before = engine.exits.size();
  engine.optimize("f");
  EXPECT_EQ(std::ranges::count(engine.compilations, "f thorough"), 1);
  engine.run("f(0.5, 200)");
  EXPECT_EQ(engine.exits.size(), exits_before);
}

}  // namespace
}  // namespace hunch
