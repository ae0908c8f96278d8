// reports/ir_glossary.h: the words of a graph, explained for someone who writes JavaScript.
#pragma once

#include "reports/text.h"

namespace hunch {

// What a line of a graph does if it calls into the runtime for a general case. Empty for any other line.
std::string describe_slow_path(std::string_view line);
void write_glossary(Text& text);

}  // namespace hunch
