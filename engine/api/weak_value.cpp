// engine/api/weak_value.cpp: the public WeakValue. It is a Value of a cell that refers to the target weakly.
#include "engine/api/core.h"
#include "runtime/builtins/weak.h"

namespace hunch::v1 {
namespace {

using detail::Core;
using detail::RawValue;

struct WeakLink : CustomCell {
  explicit WeakLink(Cell* target) : target(target) {}
  void trace(Tracer& tracer) const { tracer.visit_weak(target); }
  void prune() {
    if (target && !target->is_marked()) target = nullptr;
  }
  Cell* target;
};

}  // namespace

WeakValue::WeakValue(const Value& target) : link_(target) {
  RawValue raw_target = Core::peek(target);
  if (!can_be_held_weakly(raw_target)) return;
  link_ = Core::of(target).run_for_value(
      [&](Realm& realm) -> Completion<RawValue> { return realm.heap.make<WeakLink>(raw_target.as_cell()); });
}

Value WeakValue::lock() const {
  auto* link = Core::peek(link_).try_as<WeakLink>();
  if (!link) return link_;
  return Core::of(link_).run_for_value(
      [&](Realm&) -> Completion<RawValue> { return link->target ? RawValue(link->target) : RawValue::undefined(); });
}

}  // namespace hunch::v1
