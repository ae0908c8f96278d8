#include "runtime/regexp/candidates.h"

#include <algorithm>
#include <bit>

#include "runtime/objects/unit_search.h"

namespace hunch::regexp {

// Bit i of `failed` says that the last i + 1 units cannot be the first units of a match. Past the prefix every unit
// fits, so a complete prefix is still seen a few units later, and one test serves for several.
template <typename Unit>
int32_t find_candidate(const SearchPlan& plan, const Unit* subject, int32_t start, int32_t last) {
  constexpr int32_t units_per_test = 4;
  constexpr int32_t units_between_leaps = 16;
  const auto length = static_cast<int32_t>(plan.prefix_length);
  const int32_t end = last + length;
  uint32_t failed = UINT32_MAX;
  auto advance = [&](int32_t position) {
    failed = failed << 1 | plan.excluded[std::min<uint32_t>(subject[position], Filter::wide)];
  };
  auto complete_prefixes = [&] { return ~failed >> (length - 1) & ((1U << units_per_test) - 1); };

  int32_t position = start;
  while (position < end) {
    if (plan.first_unit >= 0 && failed == UINT32_MAX)
      position = find_unit(subject + position, subject + end, static_cast<Unit>(plan.first_unit)) - subject;
    int32_t pause = plan.first_unit >= 0 ? std::min(end, position + units_between_leaps) : end;
    for (; position + units_per_test <= pause && complete_prefixes() == 0; position += units_per_test) {
      for (int32_t offset = 0; offset < units_per_test; offset++) advance(position + offset);
    }
    for (; position < pause && complete_prefixes() == 0; position++) advance(position);
    if (uint32_t complete = complete_prefixes()) {
      int32_t units_since = std::bit_width(complete) - 1;
      return position - units_since - length;
    }
  }
  return std::max(start, last + 1);
}
template int32_t find_candidate(const SearchPlan&, const uint8_t*, int32_t, int32_t);
template int32_t find_candidate(const SearchPlan&, const char16_t*, int32_t, int32_t);

}  // namespace hunch::regexp
