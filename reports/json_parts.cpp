// reports/json_parts.cpp: docs/looking-inside.md lists the fields, and scripts depend on them.
#include "reports/json_parts.h"

namespace hunch {

std::string dump(const Json& json, JsonLayout layout) {
  int indent = layout == JsonLayout::Indented ? 2 : -1;
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

double rounded(double ms) { return std::round(ms * 1000) / 1000; }

Json place_of(const Location& at) {
  if (!at.is_known()) return {};
  Json place{{"file", at.file}, {"line", at.line}, {"column", at.column}};
  if (const auto& generated = at.generated)
    place["generated"] = {{"file", generated->file}, {"line", generated->line}, {"column", generated->column}};
  return place;
}

Json site_of(const Location& at) {
  Json site{{"function", at.function}, {"file", at.file}, {"line", at.line}, {"column", at.column}};
  if (at.is_known()) site.update(place_of(at));
  return site;
}

Json start_report(const Recording& recording) {
  Json report{{"version", 1}};
  if (!recording.warnings.empty()) report["warnings"] = recording.warnings;
  return report;
}

Json json_of_account(const Recording& recording) {
  const Account account = account_for(recording);
  auto describe = [](Account::Entry entry) { return Json{{"name", name_of(entry.part)}, {"ms", rounded(entry.ms)}}; };
  return {{"total_ms", account.total_ms},
          {"parts", list_of(account.parts, describe)},
          {"compile_threads_ms", rounded(account.compile_threads_ms)},
          {"recorder_ms", rounded(account.recorder_ms)},
          {"allocated_bytes", account.allocated_bytes}};
}

}  // namespace hunch
