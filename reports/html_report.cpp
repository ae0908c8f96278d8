// reports/html_report.cpp: puts a recording into the page as JSON, from which page/*.js builds all that is seen.
// Invariant: the user's text is only ever inside that JSON, where no `<` is written as itself.
#include "reports/html_report.h"

#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "reports/explain_report.h"
#include "reports/ir_glossary.h"
#include "reports/phrases.h"
#include "reports/profile/breakdown.h"
#include "reports/profile/call_tree.h"
#include "reports/shape_tree.h"

namespace hunch {
namespace {

using Json = nlohmann::json;

// A large program has far more code than a browser opens quickly, so the coldest functions go without listings.
constexpr size_t most_listed_bytes = 6 << 20;
constexpr size_t most_findings = 200;
constexpr size_t most_sites_of_a_finding = 40;
constexpr size_t most_callers = 5;
constexpr size_t timeline_steps = 640;

double rounded(double ms) { return std::round(ms * 100) / 100; }

class PageData {
 public:
  explicit PageData(const Recording& recording) : recording_(recording), tree_(recording) {}

  Json collect(const Verdict& verdict) {
    std::vector<Finding> findings = verdict.shown;
    findings.insert(findings.end(), verdict.minor.begin(), verdict.minor.end());
    const Account account = account_for(recording_);
    const event::Summary& summary = recording_.summary;
    Json data{{"warnings", recording_.warnings},
              {"end", recording_.end_ms},
              {"steps", timeline_steps},
              {"error", summary.error.value_or("")},
              {"shownCount", verdict.shown.size()},
              {"knownCount", verdict.known.size()},
              {"ignoredCount", verdict.ignored.size()},
              {"covered", verdict.covered_ms()},
              {"allocated", account.allocated_bytes},
              {"findingCount", findings.size()},
              {"total", summary.total_ms},
              {"compilerTime", summary.compiler_ms},
              {"compilations", recording_.versions.size()},
              {"exits", summary.exits}};
    data["parts"] = Json::array();
    for (auto [part, ms] : account.parts) data["parts"].push_back(Json::array({name_of(part), rounded(ms)}));
    data["flames"] = describe_flames();
    data["allocations"] = describe_allocations();
    data["findings"] = describe(findings, verdict.shown.size());
    data["functions"] = describe_functions(findings);
    data["sites"] = describe_sites();
    data["heat"] = describe_heat();
    data["shapes"] = describe_shapes();
    data["files"] = std::move(files_);
    return data;
  }

 private:
  Json place(const Location& at) {
    if (!at.is_known()) return {};
    auto [entry, is_new] = file_indices_.try_emplace(at.file, files_.size());
    if (is_new) {
      auto text = recording_.texts.find(at.file);
      files_.push_back({{"name", relative_path(at.file, recording_.directory)},
                        {"text", text == recording_.texts.end() ? "" : text->second}});
    }
    Json json{entry->second, at.line, at.column, raw(at.function_id), at.offset};
    if (const auto& generated = at.generated) {
      std::string_view name = std::string_view(generated->file).substr(generated->file.rfind('/') + 1);
      json.push_back(fmt::format("{}:{}:{}", name, generated->line, generated->column));
    }
    return json;
  }

  Json places(const std::vector<Location>& list, size_t most = SIZE_MAX) {
    Json json = Json::array();
    for (size_t i = 0; i < list.size() && i < most; i++) json.push_back(place(list[i]));
    return json;
  }

  // Each is its parent, its function or else its name, its part of the run, and its own time.
  Json describe_flames() const {
    Json list = Json::array();
    for (const CallTree::Node& node : CallTree(recording_).nodes) {
      Json subject = node.function == FunctionId::None ? Json(node.name) : Json(raw(node.function));
      list.push_back(Json::array({node.parent, std::move(subject), name_of(node.part), rounded(node.own_ms)}));
    }
    return list;
  }

  Json describe_allocations() {
    Json list = Json::array();
    for (const ProfileRow& row : break_down(recording_, ProfileView::Allocation, Selection()).rows) {
      Json callers = Json::array();
      for (const ProfileRow::Caller& caller : std::span(row.callers).first(std::min(row.callers.size(), most_callers)))
        callers.push_back({{"at", place(caller.at)}, {"bytes", caller.amount}});
      list.push_back({{"at", place(row.at)},
                      {"shape", row.name},
                      {"builtin", row.builtin},
                      {"bytes", row.own},
                      {"judged", row.judged},
                      {"survived", row.survived},
                      {"callers", std::move(callers)}});
    }
    return list;
  }

  Json describe(const std::vector<Finding>& findings, size_t shown) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
      if (list.size() >= std::max(most_findings, shown)) break;
      Json notes = Json::array();
      for (const Finding::Note& note : finding.notes)
        notes.push_back({{"title", note.title}, {"at", place(note.at)}, {"text", note.text}});
      list.push_back({{"kind", name_of(finding.kind)},
                      {"message", finding.message},
                      {"fix", finding.fix},
                      {"ms", rounded(finding.estimated_ms())},
                      {"cost", describe_cost(recording_, finding)},
                      {"sites", places(finding.sites, most_sites_of_a_finding)},
                      {"siteCount", finding.sites.size()},
                      {"causes", places(finding.causes, most_sites_of_a_finding)},
                      {"causeCount", finding.causes.size()},
                      {"notes", std::move(notes)},
                      {"shapes", finding.shapes}});
    }
    return list;
  }

  Json describe(const event::Listing& listing) {
    Json lines = Json::array();
    for (const event::Listing::Line& line : listing.lines) {
      lines.push_back(
          Json::array({line.text, line.site ? Json(*line.site) : Json(), line.guard ? Json(*line.guard) : Json()}));
      std::string remark = listing.form == "graph" ? describe_slow_path(line.text) : line.feedback;
      if (!remark.empty()) lines.back().push_back(remark);
      listed_bytes_ += line.text.size() + line.feedback.size();
    }
    return {{"sites", places(listing.sites)}, {"lines", std::move(lines)}};
  }

  Json describe(const Version& version, bool has_listings) {
    Json deopts = Json::array();
    for (const FailedGuard& deopt : version.deopts) {
      deopts.push_back({{"guard", deopt.guard},
                        {"at", place(deopt.at)},
                        {"time", deopt.time_ms},
                        {"count", deopt.count},
                        {"reason", deopt.reason},
                        {"text", describe_mismatch(deopt)}});
    }
    Json json{{"number", version.number},
              {"effort", version.effort},
              {"kind", describe_kind(version)},
              {"time", version.time_ms},
              {"until", version.unlink         ? version.unlink->time_ms
                        : version.invalidation ? version.invalidation->time_ms
                                               : recording_.end_ms},
              {"compileTime", version.compile_ms},
              {"inlined", version.inlined},
              {"fate", describe_fate(recording_, version)},
              {"deopts", std::move(deopts)},
              {"listings", Json::object()}};
    if (const auto& event = version.invalidation)
      json["invalidation"] = {
          {"reason", event->reason}, {"at", place(event->cause)}, {"text", describe_break(recording_, *event)}};
    for (const event::Listing& listing : version.listings) {
      if (has_listings && listing.form != "pass") json["listings"][listing.form] = describe(listing);
    }
    return json;
  }

  // For each step of the run in which the function was sampled: the step, and its time in each tier.
  Json describe_activity(FunctionId function) const {
    std::map<size_t, std::pair<double, double>> steps;
    for (const Recording::Sample* sample : recording_.samples_in(function)) {
      double share = recording_.end_ms > 0 ? std::clamp(sample->time_ms / recording_.end_ms, 0.0, 1.0) : 0;
      auto& [interpreted, optimized] = steps[std::min<size_t>(share * timeline_steps, timeline_steps - 1)];
      (sample->state == event::Profile::State::Optimized ? optimized : interpreted) += sample->ms;
    }
    Json json = Json::array();
    for (const auto& [step, times] : steps) json.push_back({step, rounded(times.first), rounded(times.second)});
    return json;
  }

  // The hottest first. A function counts as hot as what was inlined into it.
  Json describe_functions(const std::vector<Finding>& findings) {
    std::set<FunctionId> blamed;
    for (const Finding& finding : findings) {
      if (finding.matters) blamed.insert(finding.sites[0].function_id);
    }
    std::vector<const FunctionRecord*> functions;
    for (const auto& [id, function] : recording_.functions) {
      if (function.at.is_known() && !function.builtin) functions.push_back(&function);
    }
    rank(functions, [&](const FunctionRecord* function) {
      return std::tuple(blamed.contains(function->at.function_id), function->ms(), function->versions.size());
    });
    Json list = Json::array();
    for (const FunctionRecord* function : functions) {
      bool has_listings = listed_bytes_ < most_listed_bytes;
      Json json{{"name", function->at.function},
                {"at", place(function->at)},
                {"endLine", function->end_line},
                {"since", function->time_ms},
                {"interpreter", rounded(function->interpreter_ms)},
                {"optimized", rounded(function->optimized_ms)},
                {"activity", describe_activity(function->at.function_id)},
                {"versions", Json::array()}};
      for (CodeId id : function->versions)
        json["versions"].push_back(describe(recording_.versions.at(id), has_listings));
      if (function->versions.empty()) json["whyNot"] = describe_why_not_optimized(recording_, *function);
      if (function->bytecode && has_listings) json["bytecode"] = describe(*function->bytecode);
      list.push_back(std::move(json));
    }
    return list;
  }

  Json describe_sites() {
    Json list = Json::array();
    for (const auto& [key, site] : recording_.caches) {
      Json entries = Json::array();
      for (const CacheSite::Entry& entry : entries_by_hits(site)) entries.push_back({raw(entry.shape), entry.hits});
      auto is_dictionary = [&](const CacheSite::Entry& entry) { return recording_.shape(entry.shape).dictionary; };
      bool looks_up = !site.is_megamorphic() && site.property && std::ranges::any_of(site.entries, is_dictionary);
      list.push_back({place(site.at), looks_up ? "dictionary" : site.state, describe_access(site), std::move(entries)});
    }
    return list;
  }

  Json describe_heat() {
    Json list = Json::array();
    for (const event::Profile::Site& site : recording_.summary.profile_ms.sites) {
      if (double ms = recording_.ms_at(site.at); ms > 0) list.push_back({place(site.at), rounded(ms)});
    }
    return list;
  }

  Json describe_shapes() {
    std::set<ShapeNumber> met;  // The others are only steps on the way, and are not worth a search for their makers.
    for (const auto& [key, site] : recording_.caches) {
      for (const CacheSite::Entry& entry : site.entries) met.insert(entry.shape);
    }
    Json list = Json::array();
    for (const auto& [id, shape] : recording_.shapes) {
      list.push_back({raw(id), raw(shape.parent), shape.shape, shape.property.empty() ? shape.elements : shape.property,
                      met.contains(id) ? place(tree_.origin_of(id)) : place(shape.at)});
    }
    return list;
  }

  const Recording& recording_;
  const ShapeTree tree_;
  std::map<std::string, size_t> file_indices_;
  Json files_ = Json::array();
  size_t listed_bytes_ = 0;
};

}  // namespace

std::string render_page(const Recording& recording, const Verdict& verdict) {
  std::string json = PageData(recording).collect(verdict).dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string data;
  for (auto piece : std::views::split(json, '<'))
    data.append(data.empty() ? "" : "\\u003c").append(piece.begin(), piece.end());
  std::string script;
  for (const char* name : {"model.js", "state.js", "picker.js", "findings.js", "source.js", "timeline.js", "shapes.js",
                           "code.js", "flames.js", "allocations.js", "main.js"})
    script += page_file(name);
  return fmt::format(fmt::runtime(page_file("page.html")), fmt::arg("style", page_file("page.css")),
                     fmt::arg("data", data), fmt::arg("script", script));
}

}  // namespace hunch
