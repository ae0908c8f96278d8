#include "runtime/regexp/alternatives.h"

#include <algorithm>

namespace hunch::regexp {

size_t count_leading_literals(Alternatives alternatives, size_t depth) {
  auto end = std::ranges::find_if(alternatives, [depth](const Alternative& each) { return each.text.size() == depth; });
  return std::max<size_t>(end - alternatives.begin(), 1);
}

size_t count_shared_units(Alternatives alternatives, size_t depth) {
  std::u16string_view shared = std::u16string_view(alternatives.front().text).substr(depth);
  for (const Alternative& each : alternatives) {
    auto differs = std::ranges::mismatch(shared, std::u16string_view(each.text).substr(depth)).in1;
    shared = {shared.begin(), differs};
  }
  return shared.size();
}

void sort_by_next_unit(Alternatives alternatives, size_t depth) {
  std::ranges::sort(alternatives, {},
                    [depth](const Alternative& each) { return std::pair(each.text[depth], each.priority); });
}

size_t find_middle(Alternatives alternatives, size_t depth) {
  auto next_unit = [depth](const Alternative& each) { return each.text[depth]; };
  auto same = std::ranges::equal_range(alternatives, next_unit(alternatives[alternatives.size() / 2]), {}, next_unit);
  return (same.begin() == alternatives.begin() ? same.end() : same.begin()) - alternatives.begin();
}

}  // namespace hunch::regexp
