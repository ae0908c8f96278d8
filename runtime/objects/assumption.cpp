#include "runtime/objects/assumption.h"

#include "runtime/tiers.h"
#include "runtime/vm.h"

namespace hunch {

const char* name_of(BreakReason reason) {
#define HUNCH_NAME(enumerator, name, description) name,
  static constexpr const char* names[] = {HUNCH_BREAK_REASONS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[raw(reason)];
}

const char* describe(BreakReason reason) {
#define HUNCH_DESCRIPTION(enumerator, name, description) description,
  static constexpr const char* descriptions[] = {HUNCH_BREAK_REASONS(HUNCH_DESCRIPTION)};
#undef HUNCH_DESCRIPTION
  return descriptions[raw(reason)];
}

void Assumption::add_dependent(Cell* dependent) {
  if (!dependents_.empty() && dependents_.back() == dependent) return;
  dependents_.push_back(dependent);
  write_barrier();
}

void Assumption::invalidate(BreakReason reason) {
  flags_ = 1;
  if (dependents_.empty()) return;
  RootedVector<Cell*> waiting(heap());
  waiting.swap(dependents_);
  while (!waiting.empty()) {
    Cell* dependent = waiting.back();
    waiting.pop_back();
    if (auto* assumption = dependent->try_as<Assumption>()) {
      assumption->flags_ = 1;
      waiting.insert(waiting.end(), assumption->dependents_.begin(), assumption->dependents_.end());
      assumption->dependents_ = {};
    } else {
      vm().tiers->invalidate(dependent, reason);
    }
  }
}

void Assumption::trace(Tracer& tracer) {
  for (Cell* dependent : dependents_) tracer.visit_weak(dependent);
}

void Assumption::prune() {
  std::erase_if(dependents_, [](Cell* dependent) { return !dependent->is_marked(); });
}

}  // namespace hunch
