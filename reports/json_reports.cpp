// reports/json_reports.cpp: docs/looking-inside.md lists the fields, and scripts depend on them.
#include "reports/json_reports.h"

#include "reports/json_parts.h"
#include "reports/phrases.h"
#include "reports/shape_tree.h"

namespace hunch {
namespace {

Json optional_text(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

Json report_of(const Recording& recording, const char* name, Json items) {
  Json report = start_report(recording);
  report[name] = std::move(items);
  return report;
}

Json json_of(const Recording& recording, const Finding& finding) {
  return {{"kind", name_of(finding.kind)},
          {"message", finding.message},
          {"fix", finding.fix},
          {"estimated_ms", rounded(finding.estimated_ms())},
          {"function", finding.sites[0].function},
          {"sites", list_of(finding.sites, place_of)},
          {"causes", list_of(finding.causes, place_of)},
          {"notes", list_of(finding.notes,
                            [](const Finding::Note& note) {
                              return Json{{"title", note.title}, {"at", place_of(note.at)}, {"text", note.text}};
                            })},
          {"fingerprints", fingerprints_of(recording, finding)}};
}

Json json_of(const Recording& recording, const DeoptGroup& group) {
  Json json = site_of(group.at);
  const FailedGuard* first = group.members[0].deopt;
  json["event"] = first ? "deopt" : "invalidate";
  json["reason"] = group.reason;
  json["count"] = group.count;
  json["estimated_ms"] = rounded(group.ms);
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

}  // namespace

std::string findings_as_json(const Recording& recording, const Verdict& verdict) {
  auto describe = [&](const Finding& finding) { return json_of(recording, finding); };
  auto outline = [&](const Finding& finding) {
    return Json{{"kind", name_of(finding.kind)},
                {"estimated_ms", rounded(finding.estimated_ms())},
                {"fingerprints", fingerprints_of(recording, finding)}};
  };
  Json report = report_of(recording, "findings", list_of(verdict.shown, describe));
  report.update(json_of_account(recording));
  report["covered_ms"] = rounded(verdict.covered_ms());
  report["known"] = list_of(verdict.known, outline);
  report["minor"] = list_of(verdict.minor, outline);
  report["ignored"] = list_of(verdict.ignored, outline);
  return dump(report);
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
                                       {"property", optional_text(site->sole_property())},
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

}  // namespace hunch
