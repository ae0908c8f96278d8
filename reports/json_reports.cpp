// reports/json_reports.cpp: docs/looking-inside.md lists the fields, and scripts depend on them.
#include "reports/json_reports.h"

#include <nlohmann/json.hpp>

#include "frontend/support/file_url.h"
#include "reports/phrases.h"
#include "reports/shape_tree.h"

namespace hunch {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}
double rounded(double ms) { return std::round(ms * 1000) / 1000; }
Json optional_text(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

template <class Range, class Convert>
Json list_of(const Range& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json place_of(const Location& at) {
  if (!at.is_known()) return {};
  return {{"file", at.file}, {"line", at.line}, {"column", at.column}};
}

Json site_of(const Location& at) {
  return {{"function", at.function}, {"file", at.file}, {"line", at.line}, {"column", at.column}};
}

Json report_of(const Recording& recording, const char* name, Json items) {
  Json report{{"version", 1}};
  if (!recording.warnings.empty()) report["warnings"] = recording.warnings;
  report[name] = std::move(items);
  return report;
}

Json json_of(const Recording&, const Finding& finding) {
  return {{"kind", name_of(finding.kind)},
          {"message", finding.message},
          {"fix", finding.fix},
          {"estimated_ms", rounded(finding.estimated_ms())},
          {"function", finding.sites[0].function},
          {"sites", list_of(finding.sites, place_of)},
          {"causes", list_of(finding.causes, place_of)},
          {"notes", list_of(finding.notes, [](const Finding::Note& note) {
             return Json{{"title", note.title}, {"at", place_of(note.at)}, {"text", note.text}};
           })}};
}

Json json_of(const Recording& recording, const DeoptGroup& group) {
  Json json = site_of(group.at);
  const FailedGuard* first = group.members[0].deopt;
  json["event"] = first ? "deopt" : "invalidate";
  json["reason"] = group.reason;
  json["count"] = group.count;
  json["expected"] = first ? optional_text(first->expected) : Json();
  json["seen"] = first ? optional_text(first->seen) : Json();
  json["frames"] = first ? first->frames : std::vector<std::string>();
  json["versions"] = list_of(group.members, [&](DeoptGroup::Member member) {
    Json version{{"function", member.version->at.function},
                 {"version", member.version->number},
                 {"code", raw(member.version->code)}};
    if (const FailedGuard* deopt = member.deopt) {
      version.update({{"guard", deopt->guard},
                      {"count", deopt->count},
                      {"expected", optional_text(deopt->expected)},
                      {"seen", optional_text(deopt->seen)},
                      {"callers", list_of(deopt->callers, site_of)}});
    } else {
      version["sites"] = list_of(member.version->invalidation->sites, site_of);
    }
    version["next"] = describe_fate(recording, *member.version);
    return version;
  });
  return json;
}

template <class Item>
Json json_of(const RunComparison& runs, const Difference<Item>& difference) {
  return {{"removed", list_of(difference.removed, [&](const Item& item) { return json_of(runs.before, item); })},
          {"added", list_of(difference.added, [&](const Item& item) { return json_of(runs.after, item); })},
          {"kept", list_of(difference.kept, [&](const auto& pair) {
             return Json{{"before", json_of(runs.before, pair.first)}, {"after", json_of(runs.after, pair.second)}};
           })}};
}

class CpuProfile {
 public:
  explicit CpuProfile(const Recording& recording) : recording_(recording) {
    add_node({}, "(root)", {});
    for (const event::Profile::Frame& frame : recording.summary.profile_ms.frames) {
      const FunctionRecord& function = recording.function(frame.function_id);
      add_node(frame.caller ? *frame.caller + 1 : 0, function.at.function, function.builtin ? Location() : function.at);
    }
  }

  // Chrome takes a sample to last until the next. Ours are in processor time, so waiting is left out.
  Json to_json() {
    Json samples = Json::array();
    Json deltas = Json::array();
    int64_t previous = 0;
    int64_t total = 0;
    for (const Recording::Sample& sample : recording_.summary.profile_ms.samples) {
      size_t node = node_of(sample);
      nodes_[node].hits++;
      const Location* at = sample.site ? &recording_.location_of(*sample.site) : nullptr;
      if (at && at->function_id == nodes_[node].at.function_id) nodes_[node].hits_by_line[at->line]++;
      samples.push_back(node + 1);
      deltas.push_back(std::exchange(previous, std::llround(sample.ms * 1000)));
      total += previous;
    }
    Json profile{{"nodes", nullptr},
                 {"startTime", 0},
                 {"endTime", total},
                 {"samples", std::move(samples)},
                 {"timeDeltas", std::move(deltas)}};
    profile["nodes"] = list_of(nodes_, [this](const Node& node) { return describe(node); });
    return profile;
  }

 private:
  struct Node {
    std::string name;
    Location at;
    std::vector<size_t> children;
    uint64_t hits = 0;
    std::map<uint32_t, uint64_t> hits_by_line;
  };

  size_t add_node(std::optional<size_t> parent, const std::string& name, const Location& at) {
    nodes_.push_back({.name = name, .at = at});
    if (parent) nodes_[*parent].children.push_back(nodes_.size());
    return nodes_.size() - 1;
  }

  size_t node_of(const Recording::Sample& sample) {
    constexpr const char* names[] = {nullptr,      nullptr,    "(parser)", "(compiler)", "(garbage collector)",
                                     "(recorder)", "(program)"};
    size_t caller = sample.frame ? *sample.frame + 1 : 0;
    const char* name = names[raw(sample.state)];
    if (!name) return caller;
    if (sample.state != event::Profile::State::Parser) caller = 0;
    auto [entry, is_new] = engine_nodes_.try_emplace({caller, sample.state});
    if (is_new) entry->second = add_node(caller, name, {});
    return entry->second;
  }

  Json describe(const Node& node) {
    size_t script = node.at.is_known() ? scripts_.try_emplace(node.at.file, scripts_.size() + 1).first->second : 0;
    return {{"id", &node - nodes_.data() + 1},
            {"callFrame",
             {{"functionName", node.name},
              {"scriptId", std::to_string(script)},
              {"url", node.at.file.starts_with('/') ? file_url_of(node.at.file) : node.at.file},
              {"lineNumber", int64_t{node.at.line} - 1},
              {"columnNumber", int64_t{node.at.column} - 1}}},
            {"hitCount", node.hits},
            {"children", node.children},
            {"positionTicks", list_of(node.hits_by_line, [](const auto& each) {
               return Json{{"line", each.first}, {"ticks", each.second}};
             })}};
  }

  const Recording& recording_;
  std::vector<Node> nodes_;  // The root, then one for each frame, then the engine's own.
  std::map<std::pair<size_t, event::Profile::State>, size_t> engine_nodes_;
  std::map<std::string, size_t> scripts_;
};

}  // namespace

std::string findings_as_json(const Recording& recording, const std::vector<Finding>& findings) {
  return dump(report_of(recording, "findings",
                        list_of(findings, [&](const Finding& each) { return json_of(recording, each); })));
}

std::string deopts_as_json(const Recording& recording, const std::vector<DeoptGroup>& groups) {
  return dump(report_of(recording, "deopts",
                        list_of(groups, [&](const DeoptGroup& each) { return json_of(recording, each); })));
}

std::string ics_as_json(const Recording& recording, const std::vector<const CacheSite*>& sites) {
  ShapeTree tree(recording);
  auto describe_entry = [&](const CacheSite::Entry& entry) {
    const ChangeRecord* change = recording.change(entry.change);
    return Json{{"shape", recording.shape(entry.shape).shape},
                {"hits", entry.hits},
                {"created", place_of(change ? change->at : tree.origin_of(entry.shape))}};
  };
  return dump(report_of(recording, "sites", list_of(sites, [&](const CacheSite* site) {
                          Json json = site_of(site->at);
                          json.update({{"operation", site->operation},
                                       {"property", site->has_several_keys ? Json() : optional_text(site->property)},
                                       {"state", site->state},
                                       {"hits", site->hits()},
                                       {"sampled_ms", rounded(recording.ms_at(site->at))},
                                       {"shapes", list_of(entries_by_hits(*site), describe_entry)}});
                          return json;
                        })));
}

std::string comparison_as_json(const RunComparison& runs) {
  return dump({{"version", 1},
               {"before_ms", runs.before.summary.total_ms},
               {"after_ms", runs.after.summary.total_ms},
               {"findings", json_of(runs, runs.findings)},
               {"deopts", json_of(runs, runs.deopts)}});
}

std::string cpu_profile_as_json(const Recording& recording) { return dump(CpuProfile(recording).to_json(), -1); }

}  // namespace hunch
