#include "frontend/source.h"

#include <algorithm>

#include "frontend/syntax/characters.h"

namespace hunch {

Source::Source(std::string name, std::u16string text, Origin origin) : name_(std::move(name)), origin_(origin) {
  char16_t all_bits = 0;
  for (char16_t unit : text) all_bits |= unit;
  if (all_bits <= 0xFF) {
    text_.emplace<0>(text.begin(), text.end());
  } else {
    text_ = std::move(text);
  }
}

size_t Source::length() const {
  return std::visit([](const auto& all) { return all.size(); }, text_);
}

std::u16string Source::text(size_t start, size_t count) const {
  start = std::min(start, length());
  std::u16string part(std::min(count, length() - start), u'\0');
  std::visit([&](const auto& all) { std::copy_n(all.data() + start, part.size(), part.data()); }, text_);
  return part;
}

const std::vector<uint32_t>& Source::line_starts() const {
  if (!line_starts_.empty()) return line_starts_;
  line_starts_.push_back(0);
  auto find_lines = [this](const auto& all) {
    for (uint32_t index = 0; index < all.size(); ++index) {
      if (all[index] > '\r' && all[index] < 0x80) [[likely]]
        continue;
      const bool precedes_line_feed = all[index] == '\r' && index + 1 < all.size() && all[index + 1] == '\n';
      if (is_line_terminator(all[index]) && !precedes_line_feed) line_starts_.push_back(index + 1);
    }
  };
  std::visit(find_lines, text_);
  return line_starts_;
}

LineColumn Source::locate(SourceOffset offset) const {
  const auto index = static_cast<uint32_t>(offset);
  const std::vector<uint32_t>& starts = line_starts();
  const auto after = std::ranges::upper_bound(starts, index);
  return {static_cast<uint32_t>(after - starts.begin()), index - after[-1] + 1};
}

std::u16string Source::line_text(uint32_t line) const {
  const std::vector<uint32_t>& starts = line_starts();
  if (line == 0 || line > starts.size()) return {};
  std::u16string whole = text(starts[line - 1], (line < starts.size() ? starts[line] : length()) - starts[line - 1]);
  while (!whole.empty() && is_line_terminator(whole.back())) whole.pop_back();
  return whole;
}

}  // namespace hunch
