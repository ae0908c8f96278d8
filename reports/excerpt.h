// reports/excerpt.h: one line of source with a caret under a place in it.
#pragma once

#include <string>

#include "frontend/source.h"

namespace hunch {

// A long line is cut around the place, and control characters are not passed on to the terminal.
struct CutLine {
  std::string text;
  size_t indent;  // The columns before the place.
};
CutLine cut_line(const Source& source, LineColumn position);

// Three lines: `--> file:line:column`, the numbered source line, and the caret.
std::string format_excerpt(const Source& source, LineColumn position);

// How many columns of a terminal the character takes.
int column_width(char32_t character);

}  // namespace hunch
