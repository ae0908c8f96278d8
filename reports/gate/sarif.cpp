// reports/gate/sarif.cpp: a result is at the line to change, and its other places are related locations.
// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
#include "reports/gate/sarif.h"

#include "frontend/support/file_url.h"
#include "reports/explain_report.h"
#include "reports/json_parts.h"

namespace hunch {
namespace {

constexpr const char* root_name = "%SRCROOT%";

Json message_of(const std::string& text) { return {{"text", text}}; }

Json artifact_of(const Recording& recording, const std::string& file) {
  std::string path = relative_path(file, recording.directory);
  if (path.starts_with('/')) return {{"uri", file_url_of(path)}};
  std::string uri = file_url_of("/" + path).substr(std::string_view("file:///").size());
  // A colon before the first slash would make a scheme of what comes before it.
  if (uri.find(':') < uri.find('/')) uri.insert(0, "./");
  return {{"uri", uri}, {"uriBaseId", root_name}};
}

Json location_of(const Recording& recording, const Location& at) {
  Json region{{"startLine", std::max(at.line, 1U)}, {"startColumn", std::max(at.column, 1U)}};
  return {{"physicalLocation", {{"artifactLocation", artifact_of(recording, at.file)}, {"region", std::move(region)}}}};
}

Json result_of(const Recording& recording, const Finding& finding, bool has_baseline) {
  constexpr size_t most_related = 20;
  const Location& main = finding.causes.empty() ? finding.sites[0] : finding.causes[0];
  Json related = Json::array();
  auto relate = [&](const std::vector<Location>& places, const char* role) {
    for (const Location& at : std::span(places).first(std::min(places.size(), most_related))) {
      if (&at == &main) continue;
      Json location = location_of(recording, at);
      location["id"] = related.size();
      location["message"] = message_of(role);
      related.push_back(std::move(location));
    }
  };
  relate(finding.sites, "Time is lost here.");
  relate(finding.causes, "This is a cause too.");
  std::string text = fmt::format("At {}, {}. Cost: {}. Fix: {}.", format_place(finding.sites[0], recording.directory),
                                 finding.message, describe_cost(recording, finding), finding.fix);
  Json result{{"ruleId", name_of(finding.kind)},
              {"ruleIndex", raw(finding.kind)},
              {"level", finding.matters ? "warning" : "note"},
              {"message", message_of(text)},
              {"locations", Json::array({location_of(recording, main)})},
              {"relatedLocations", std::move(related)},
              {"partialFingerprints", {{"hunchFinding/v1", fingerprints_of(recording, finding)[0]}}},
              {"properties", {{"estimatedMs", rounded(finding.estimated_ms())}}}};
  if (has_baseline) result["baselineState"] = "new";
  return result;
}

}  // namespace

std::string findings_as_sarif(const Recording& recording, const Verdict& verdict, const char* hunch_version) {
  Json rules = Json::array();
  for (size_t index = 0; index < std::size(finding_kind_names); index++) {
    auto kind = static_cast<FindingKind>(index);
    rules.push_back({{"id", name_of(kind)}, {"shortDescription", message_of(describe(kind))}});
  }
  Json run{{"tool", {{"driver", {{"name", "Hunch"}, {"version", hunch_version}, {"rules", std::move(rules)}}}}},
           {"columnKind", "utf16CodeUnits"}};
  if (recording.directory.starts_with('/')) {
    std::string root = file_url_of(recording.directory);
    run["originalUriBaseIds"][root_name]["uri"] = root.ends_with('/') ? root : root + "/";
  }
  run["results"] =
      list_of(verdict.shown, [&](const Finding& each) { return result_of(recording, each, verdict.has_baseline); });
  return dump(
      {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
       {"version", "2.1.0"},
       {"runs", Json::array({std::move(run)})}});
}

}  // namespace hunch
