#include "frontend/source.h"

#include <algorithm>

#include "frontend/syntax/characters.h"

namespace hunch {

const std::vector<uint32_t>& Source::line_starts() const {
  if (!line_starts_.empty()) return line_starts_;
  line_starts_.push_back(0);
  for (uint32_t index = 0; index < text_.size(); ++index) {
    if (text_[index] > '\r' && text_[index] < 0x80) [[likely]]
      continue;
    const bool precedes_line_feed = text_[index] == '\r' && text_[index + 1] == '\n';
    if (is_line_terminator(text_[index]) && !precedes_line_feed) line_starts_.push_back(index + 1);
  }
  return line_starts_;
}

LineColumn Source::locate(SourceOffset offset) const {
  const auto index = static_cast<uint32_t>(offset);
  const std::vector<uint32_t>& starts = line_starts();
  const auto after = std::ranges::upper_bound(starts, index);
  return {static_cast<uint32_t>(after - starts.begin()), index - after[-1] + 1};
}

std::u16string_view Source::line_text(uint32_t line) const {
  const std::vector<uint32_t>& starts = line_starts();
  if (line == 0 || line > starts.size()) return {};
  const std::u16string_view rest = text().substr(starts[line - 1]);
  return rest.substr(0, std::ranges::find_if(rest, is_line_terminator) - rest.begin());
}

}  // namespace hunch
