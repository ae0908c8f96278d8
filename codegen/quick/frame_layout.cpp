#include "codegen/quick/frame_layout.h"

#include <llvm/Support/MathExtras.h>

#include <queue>

namespace hunch::lowered {
namespace {

struct Tenancy {
  Id start;
  Id end;
  Id value;
};

// A phi's slot may be written by any jump to its label.
Tenancy tenancy_of(Id value, const Code& code, const Liveness& liveness) {
  if (code[value].op != Op::Phi) return {value, liveness[value].end, value};
  const LabelInfo& label = code[code[value].label];
  return {label.first_jump, label.is_loop() ? std::max(label.loop_end, liveness[value].end) : liveness[value].end,
          value};
}

}  // namespace

FrameLayout::FrameLayout(const Code& code) : code_(code), slots_(code.instructions.size(), no_slot) {
  for (uint32_t words : code.buffer_words) buffers_.push_back(add_words(words));
}

// Gives the offset of the lowest.
int32_t FrameLayout::add_words(uint32_t count) {
  words_ += count;
  return -static_cast<int32_t>(words_ * sizeof(uint64_t));
}

void FrameLayout::place_slots(const Liveness& liveness, const Allocator& allocator) {
  std::vector<Tenancy> tenancies;
  for (uint32_t position = 0; position < code_.instructions.size(); position++) {
    if (allocator.has_slot(Id{position})) tenancies.push_back(tenancy_of(Id{position}, code_, liveness));
  }
  std::ranges::sort(tenancies, {}, &Tenancy::start);
  using Occupied = std::pair<Id, int32_t>;  // Until when, and how far below the frame pointer.
  std::priority_queue<Occupied, std::vector<Occupied>, std::greater<>> occupied;
  for (const Tenancy& tenancy : tenancies) {
    bool can_share = !occupied.empty() && occupied.top().first < tenancy.start;
    int32_t slot = can_share ? -occupied.top().second : add_words(1);
    if (can_share) occupied.pop();
    slots_[raw(tenancy.value)] = slot;
    occupied.emplace(tenancy.end, -slot);
  }
}

int32_t FrameLayout::size() const {
  constexpr uint32_t stack_alignment = 16;
  return static_cast<int32_t>(llvm::alignTo((words_ + saved_words_) * sizeof(uint64_t), stack_alignment));
}

}  // namespace hunch::lowered
