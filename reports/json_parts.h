// reports/json_parts.h: what the reports in JSON have in common.
#pragma once

#include <nlohmann/json.hpp>

#include "reports/profile/account.h"

namespace hunch {

using Json = nlohmann::ordered_json;

enum class JsonLayout : bool { Indented, OneLine };
// With a line's end. Bytes that are no UTF-8 are replaced.
std::string dump(const Json& json, JsonLayout layout = JsonLayout::Indented);
double rounded(double ms);

template <class Range, class Convert>
Json list_of(const Range& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

// Null if it is unknown.
Json place_of(const Location& at);
// With its function's name.
Json site_of(const Location& at);
// The version, and any warnings.
Json start_report(const Recording& recording);
Json json_of_account(const Recording& recording);

}  // namespace hunch
