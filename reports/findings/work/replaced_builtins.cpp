// reports/findings/work/replaced_builtins.cpp: a function of the program's in place of a builtin, which all code that
// used the builtin now has to call, even where the language does so unseen.
#include "reports/findings/evidence.h"

namespace hunch {
namespace {

constexpr double avoidable_share = 0.85;

// The language calls these by itself, and skips whole protocols as long as they are untouched.
bool is_called_unseen(const std::string& builtin) {
  return builtin.ends_with(']') || builtin.ends_with(".next") || builtin.ends_with(".exec") ||
         builtin.ends_with(".then");
}

using Line = std::pair<FunctionId, uint32_t>;
Line line_of(const Location& at) { return {at.function_id, at.line}; }

// The lines that call the replacement, or that go through an array by its iterator's methods.
std::set<Line> find_affected_lines(const Recording& recording, const event::Replace& replace) {
  const Stacks stacks = recording.stacks();
  bool is_of_arrays = replace.builtin == "Array.prototype[Symbol.iterator]" || replace.builtin.ends_with(".next");
  std::set<Line> lines;
  for (uint32_t frame = 0; frame < recording.summary.profile_ms.frames.size(); frame++) {
    const Stacks::Site* site = stacks.site_of(frame);
    const Stacks::Site* caller = stacks.own_site(stacks.caller_of(frame));
    if (site && caller && site->at.function_id == replace.replacement.function_id) lines.insert(line_of(caller->at));
  }
  for (const auto& [key, cache] : recording.caches) {
    auto is_array_iterator = [&](const CacheSite::Entry& entry) {
      return recording.shape(entry.shape).shape.find("{#array, #index") != std::string::npos;
    };
    if (is_of_arrays && std::ranges::any_of(cache.entries, is_array_iterator)) lines.insert(line_of(cache.at));
  }
  return lines;
}

void report(Evidence& evidence, const Timed<event::Replace>& replace) {
  const Recording& recording = evidence.recording;
  const std::set<Line> lines = find_affected_lines(recording, replace);
  const bool is_unseen = is_called_unseen(replace.builtin);
  const Stacks stacks = recording.stacks();
  const Ledger::Samples samples = evidence.ledger.select([&](const Recording::Sample& sample) {
    if (!sample.site || sample.pattern || sample.time_ms < replace.time_ms) return false;
    const Location& at = recording.location_of(*sample.site);
    if (at.function_id != replace.replacement.function_id) return is_unseen && lines.contains(line_of(at));
    // A wrapper's call of the original would have been made anyway.
    return is_unseen || stacks.builtin_of(sample.frame).empty();
  });
  std::map<Line, std::pair<double, Location>> by_line;
  for (const Recording::Sample* sample : samples) {
    const Location& at = recording.location_of(*sample->site);
    by_line.try_emplace(line_of(at), 0, at).first->second.first += sample->ms;
  }
  std::vector<std::pair<double, Location>> places;
  for (const auto& [line, place] : by_line) places.push_back(place);
  rank(places, [](const auto& place) { return place.first; });

  Finding finding{.kind = FindingKind::BuiltinReplaced,
                  .message = is_unseen ? fmt::format("this takes the general, slow path, because `{}` was replaced",
                                                     replace.builtin)
                                       : fmt::format("this runs in place of the builtin `{}`", replace.builtin),
                  .fix = "leave the builtin alone: install a polyfill only where the feature is missing",
                  .causes = {replace.at},
                  .notes = {evidence.quote("cause", replace.at)},
                  .running_ms = evidence.ledger.claim(samples, is_unseen ? avoidable_share : avoidable_share / 2),
                  .weight = samples.size()};
  for (const auto& [ms, at] : places) finding.add_site(at);
  evidence.take_setbacks(
      finding, [&](const Setback& setback) { return !setback.deopt && key_of(setback.at()) == key_of(replace.at); });
  if (finding.sites.empty()) finding.add_site(replace.at);
  auto is_affected = [&](const Ledger::Allocation& allocation) {
    const Stacks::Site* site = stacks.own_site(allocation.frame);
    return site && (site->at.function_id == replace.replacement.function_id || lines.contains(line_of(site->at)));
  };
  if (is_unseen) finding.running_ms += evidence.ledger.claim_collection(is_affected, avoidable_share);
  evidence.findings.push_back(std::move(finding));
}

}  // namespace

void find_replaced_builtins(Evidence& evidence) {
  for (const Timed<event::Replace>& replace : evidence.recording.replacements) report(evidence, replace);
}

}  // namespace hunch
