#include "runtime/objects/big_stack.h"

#include <ucontext.h>

#include <memory>

namespace hunch::big {

constexpr size_t stack_bytes = 1 << 20;

static void run_work(const std::function<void()>* work) { (*work)(); }

void run_on_spare_stack(const std::function<void()>& work) {
  auto stack = std::make_unique_for_overwrite<char[]>(stack_bytes);
  ucontext_t caller;
  ucontext_t spare;
  getcontext(&spare);
  spare.uc_stack = {.ss_sp = stack.get(), .ss_size = stack_bytes};
  spare.uc_link = &caller;
  makecontext(&spare, reinterpret_cast<void (*)()>(run_work), 1, &work);
  swapcontext(&caller, &spare);
}

}  // namespace hunch::big
