// tests/engine/compile_queue_test.cpp: a script that is told to stop does not wait for the compiler.
#include <gtest/gtest.h>

#include "engine/runtime.h"
#include "engine/tiering.h"
#include "runtime/evaluate.h"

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

}  // namespace
}  // namespace hunch
