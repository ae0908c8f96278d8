// reports/excerpt.cpp: lines the caret up with the text, whatever the width of its characters.
#include "reports/excerpt.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "frontend/support/text.h"

namespace hunch {

int column_width(char32_t character) {
  if (U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK)) return 0;
  int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

CutLine cut_line(const Source& source, LineColumn position) {
  constexpr size_t most_shown = 110;
  std::u16string line = source.line_text(position.line);
  size_t caret = std::min<size_t>(std::max(position.column, 1U) - 1, line.size());
  size_t start = caret > most_shown * 2 / 3 && line.size() > most_shown ? caret - most_shown / 2 : 0;
  std::u16string shown(line.substr(start, most_shown));
  std::ranges::replace_if(shown, [](char16_t unit) { return u_charType(unit) == U_CONTROL_CHAR; }, u' ');
  size_t indent = start > 0 ? 3 : 0;
  for (size_t index = 0; index < caret - start;) {
    char32_t character;
    U16_NEXT(shown, index, shown.size(), character);
    indent += column_width(character);
  }
  return {(start > 0 ? "..." : "") + to_utf8(shown) + (start + most_shown < line.size() ? "..." : ""), indent};
}

std::string format_excerpt(const Source& source, LineColumn position) {
  auto [text, indent] = cut_line(source, position);
  std::string number = std::to_string(position.line);
  std::string gutter(number.size(), ' ');
  return fmt::format(" {}--> {}:{}:{}\n {} | {}\n {} | {}^\n", gutter, source.name(), position.line, position.column,
                     number, text, gutter, std::string(indent, ' '));
}

}  // namespace hunch
