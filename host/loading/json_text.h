// host/loading/json_text.h: prepares a file's JSON for nlohmann/json, which is stricter than JSON.parse.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

// Each escape of half a character becomes that of U+FFFD.
std::string without_lone_surrogates(std::string json);
size_t nesting_depth_of(std::string_view json);

}  // namespace hunch
