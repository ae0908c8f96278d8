// host/loading/json_text.cpp: two scans of JSON that need no parse.
#include "host/loading/json_text.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <charconv>

namespace hunch {
namespace {

constexpr std::string_view replacement = "\\ufffd";

// Of the `\u` escape at `position`, or 0 if there is none.
unsigned escaped_unit(std::string_view json, size_t position) {
  std::string_view escape = json.substr(std::min(position, json.size()), replacement.size());
  unsigned unit = 0;
  if (escape.starts_with("\\u")) std::from_chars(escape.data() + 2, escape.data() + escape.size(), unit, 16);
  return unit;
}

}  // namespace

std::string without_lone_surrogates(std::string json) {
  for (size_t position = json.find('\\'); position != json.npos; position = json.find('\\', position + 2)) {
    unsigned unit = escaped_unit(json, position);
    if (U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(json, position + replacement.size()))) {
      position += replacement.size();
    } else if (U16_IS_SURROGATE(unit)) {
      json.replace(position, replacement.size(), replacement);
    }
  }
  return json;
}

size_t nesting_depth_of(std::string_view json) {
  size_t depth = 0;
  size_t deepest = 0;
  bool is_in_string = false;
  for (size_t position = 0; position < json.size(); position++) {
    char unit = json[position];
    if (unit == '\\') position++;
    if (unit == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    if (unit == '[' || unit == '{') depth++;
    if ((unit == ']' || unit == '}') && depth > 0) depth--;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

}  // namespace hunch
