#include "optimizer/builder/slot_summary.h"

#include <boost/container_hash/hash.hpp>

#include "frontend/bytecode/bytecodes.h"

namespace hunch::ir {
namespace {

size_t hash_of(std::initializer_list<size_t> parts) { return boost::hash_range(parts.begin(), parts.end()); }

SlotSummary summarize(ArithmeticSlot& slot) {
  return {!slot.left.is_empty(),
          hash_of({slot.left.bits, slot.right.bits, slot.has_left_int32, slot.has_seen_long_bigint})};
}
SlotSummary summarize(BranchSlot& slot) {
  return {slot.outcomes[0] != 0 || slot.outcomes[1] != 0, summarize(slot.operands).evidence};
}
SlotSummary summarize(CaseSlot&) { return {}; }
SlotSummary summarize(LoopSlot&) { return {}; }
SlotSummary summarize(GlobalSlot& slot) { return {slot.cell != nullptr, 0}; }
SlotSummary summarize(CallSlot& slot) { return {slot.count != 0, raw(slot.state)}; }
SlotSummary summarize(LiteralSlot& slot) { return {slot.shape != nullptr, slot.shape ? raw(slot.shape->id()) : 0}; }
SlotSummary summarize(PropertySlot& slot) {
  size_t shapes = 0;  // A sum, as their order changes with their counts.
  for (size_t i = 0; i < slot.count; i++) shapes += raw(slot.entry(i).shape);
  return {slot.state != CacheState::Uninitialized || slot.events != 0, hash_of({raw(slot.state), slot.events, shapes})};
}

}  // namespace

std::optional<SlotSummary> summarize_slot(FeedbackVector& vector, BytecodeOffset offset) {
  return visit_instruction(vector.bytecode + raw(offset), [&](const auto& op) -> std::optional<SlotSummary> {
    if constexpr (requires { op.slot; }) return summarize(vector[op.slot]);
    return {};
  });
}

}  // namespace hunch::ir
