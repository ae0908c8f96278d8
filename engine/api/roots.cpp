#include "engine/api/roots.h"

#include "engine/api/core.h"
#include "runtime/heap/marker.h"

namespace hunch::v1::detail {

// To the collector, the roots that have a holder are the entries of a weak map.
struct Roots::HeldValues : CustomCell {
  void trace_ephemerons(Tracer& tracer) {
    for (const auto& root : roots->roots_) {
      if (root->holder) static_cast<Marker&>(tracer).visit_if_alive(root->holder, root->value);
    }
  }
  // The holder's object outlives the collection by a little, and its destructor must not find a dangling value.
  void prune() {
    for (const auto& root : roots->roots_) {
      if (root->holder && !root->value.as_cell()->is_marked()) *root = {};
    }
  }

  Roots* roots = nullptr;
};

Roots::Roots(Core& core, Vm& vm) : RootSet(vm.heap), shared(std::make_shared<Root>(Root{&core, {}})), core_(core) {
  vm.state<HeldValues>().roots = this;
}

std::shared_ptr<Root> Roots::add(RawValue cell) {
  if (roots_.size() >= 2 * live_count_ + 64) drop_unused();
  return roots_.emplace_back(std::make_shared<Root>(Root{shared->core, cell}));
}

void Roots::disown() {
  shared->core = nullptr;
  for (const auto& root : roots_) root->core = nullptr;
}

void Roots::trace(Tracer& tracer) {
  drop_unused();
  for (const auto& root : roots_) root->holder = nullptr;
  if (tracer.is_full()) core_.classes.name_holders();
  for (const auto& root : roots_) {
    if (!root->holder) tracer.visit(root->value);
  }
}

void Roots::drop_unused() {
  std::erase_if(roots_, [](const auto& root) { return root.use_count() == 1; });
  live_count_ = roots_.size();
}

}  // namespace hunch::v1::detail
