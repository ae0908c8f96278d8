#include "codegen/quick/slots.h"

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

Slots::Slots(const Code& code, const Liveness& liveness, const Allocator& allocator)
    : by_value(code.instructions.size()) {
  std::vector<Tenancy> tenancies;
  for (uint32_t position = 0; position < code.instructions.size(); position++) {
    if (allocator.has_slot(Id{position})) tenancies.push_back(tenancy_of(Id{position}, code, liveness));
  }
  std::ranges::sort(tenancies, {}, &Tenancy::start);
  using Occupied = std::pair<Id, uint32_t>;  // Until when, and which slot.
  std::priority_queue<Occupied, std::vector<Occupied>, std::greater<>> occupied;
  for (const Tenancy& tenancy : tenancies) {
    uint32_t slot = count;
    if (!occupied.empty() && occupied.top().first < tenancy.start) {
      slot = occupied.top().second;
      occupied.pop();
    } else {
      count++;
    }
    by_value[raw(tenancy.value)] = slot;
    occupied.emplace(tenancy.end, slot);
  }
}

}  // namespace hunch::lowered
