// reports/findings/work/patterns.cpp: regular expressions that backtrack, or that are made over and over.
#include "frontend/support/text.h"
#include "reports/findings/work/work_group.h"

namespace hunch {
namespace {

using Pattern = event::Profile::Pattern;

constexpr double avoidable_share = 0.9;
constexpr size_t longest_quote = 90;

// A sound pattern takes a few steps for each character.
bool backtracks(const Pattern& pattern) {
  constexpr uint64_t most_steps_for_each_character = 12;
  constexpr uint64_t steps_to_start = 200;
  return pattern.counted_steps >
         most_steps_for_each_character * pattern.counted_characters + steps_to_start * pattern.counted_matches;
}

// Where the pattern is written, if that is in the file of its use. The last before that use, or else the first.
Location find_literal(const Recording& recording, const Pattern& pattern, const Location& use) {
  const Source* source = recording.source(use.file);
  if (!source) return {};
  const std::u16string text = source->text();
  const std::u16string literal = to_utf16(pattern.text.substr(0, pattern.text.rfind('/') + 1));
  Location found;
  for (size_t offset = text.find(literal); offset != std::u16string::npos; offset = text.find(literal, offset + 1)) {
    LineColumn position = source->locate(static_cast<SourceOffset>(offset));
    if (found.is_known() && position.line > use.line) break;
    found = {use.function, use.file, position.line, position.column, use.function_id, use.offset};
  }
  return found;
}

void report_backtracking(Evidence& evidence, const Pattern& pattern, const Ledger::Samples& samples) {
  const Recording& recording = evidence.recording;
  std::map<uint32_t, double> ms_by_site;
  for (const Recording::Sample* sample : samples) ms_by_site[*sample->site] += sample->ms;
  std::vector<std::pair<uint32_t, double>> sites(ms_by_site.begin(), ms_by_site.end());
  rank(sites, [](const auto& each) { return each.second; });

  auto mean = [&](uint64_t total) {
    return format_estimate(static_cast<double>(total) / static_cast<double>(pattern.counted_matches));
  };
  Finding finding{
      .kind = FindingKind::RegexpBacktracking,
      .message = fmt::format("this pattern backtracks: {} {} steps to match {} characters",
                             pattern.has_reached_limit ? "over" : "about", mean(pattern.counted_steps),
                             mean(pattern.counted_characters)),
      .fix =
          "let each character match in only one way: no repeat inside a repeat, no overlapping neighbours or "
          "alternatives, and an anchor before a leading repeat",
      .running_ms = evidence.ledger.claim(samples, avoidable_share),
      .weight = pattern.counted_steps};
  for (auto [site, ms] : sites) finding.add_site(recording.location_of(site));
  Location literal = find_literal(recording, pattern, finding.sites[0]);
  finding.add_cause(literal);
  finding.add_cause(finding.sites[0]);
  finding.notes.push_back(
      {"pattern", literal,
       fmt::format("{} ({})", shorten(pattern.text, longest_quote), count_of(pattern.matches, "match", "matches"))});
  evidence.findings.push_back(std::move(finding));
}

}  // namespace

void find_backtracking(Evidence& evidence) {
  const std::vector<Pattern>& patterns = evidence.recording.summary.profile_ms.patterns;
  std::map<uint32_t, Ledger::Samples> by_pattern;
  for (const Recording::Sample& sample : evidence.recording.summary.profile_ms.samples) {
    if (sample.pattern && sample.site) by_pattern[*sample.pattern].push_back(&sample);
  }
  for (const auto& [index, samples] : by_pattern) {
    const Pattern& pattern = patterns[index];
    if (pattern.counted_matches > 0 && backtracks(pattern)) report_backtracking(evidence, pattern, samples);
  }
}

void find_rebuilt_patterns(Evidence& evidence) {
  constexpr double fewest_calls = 1000;
  for (const WorkGroup& group : group_work(evidence.recording, {Work::MakePattern}, Grouping::BySite)) {
    if (group.calls < fewest_calls) continue;
    const Location& at = group.site->at;
    // The rest of the statement puts the pattern's text together, unless it matches.
    const Stacks stacks = evidence.recording.stacks();
    auto prepares = [&](const Recording::Sample& sample) {
      const Stacks::Site* site = stacks.own_site(sample.frame);
      return site && (site == group.site || site->at.offset < at.offset) && !sample.pattern;
    };
    auto is_here = [&](const Ledger::Allocation& allocation) {
      return stacks.own_site(allocation.frame) == group.site;
    };
    Finding finding{
        .kind = FindingKind::RegexpRebuilt,
        .message = fmt::format("this makes a regular expression about {} times", format_estimate(group.calls)),
        .fix = "make it once outside the loop, or keep one for each text in a Map",
        .sites = {at},
        .causes = {at},
        .weight = static_cast<uint64_t>(group.calls)};
    finding.running_ms = evidence.ledger.claim(evidence.ledger.on_line(at, prepares), avoidable_share) +
                         evidence.ledger.claim_collection(is_here, avoidable_share);
    blame_repetition(evidence, finding, group.frame);
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
