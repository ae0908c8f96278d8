// reports/diff_report.cpp: an edit moves lines and may rename the file, so a place is known by its function's
// name and its text, and failing that by the function alone.
#include "reports/diff_report.h"

#include <set>

#include "reports/explain_report.h"

namespace hunch {
namespace {

using Marks = std::set<std::string>;
enum class Likeness : uint8_t { SameText, SameFunction };

void add_mark(Marks& marks, const Recording& recording, const std::string& kind, const Location& at,
              Likeness likeness) {
  if (likeness == Likeness::SameText)
    marks.insert(fmt::format("{}\n{}\n{}", kind, at.function, snippet_at(recording, at)));
  if (likeness == Likeness::SameFunction && !at.function.starts_with('<'))
    marks.insert(fmt::format("{}\n{}", kind, at.function));
}

Marks marks_of(const Recording& recording, const Finding& finding, Likeness likeness) {
  Marks marks;
  for (const Location& at : finding.sites) add_mark(marks, recording, name_of(finding.kind), at, likeness);
  return marks;
}

Marks marks_of(const Recording& recording, const DeoptGroup& group, Likeness likeness) {
  Marks marks;
  add_mark(marks, recording, group.reason, group.at, likeness);
  return marks;
}

template <class Item>
Difference<Item> match(const Recording& before, std::vector<Item> old_items, const Recording& after,
                       std::vector<Item> new_items) {
  std::vector<std::optional<size_t>> partners(old_items.size());
  std::vector<bool> is_matched(new_items.size());
  for (Likeness likeness : {Likeness::SameText, Likeness::SameFunction}) {
    std::multimap<std::string, size_t> candidates;
    for (size_t j = 0; j < new_items.size(); j++) {
      for (const std::string& mark : marks_of(after, new_items[j], likeness)) candidates.emplace(mark, j);
    }
    for (size_t i = 0; i < old_items.size(); i++) {
      if (partners[i]) continue;
      std::map<size_t, size_t> shared;
      for (const std::string& mark : marks_of(before, old_items[i], likeness)) {
        for (auto [each, end] = candidates.equal_range(mark); each != end; ++each) {
          if (!is_matched[each->second]) shared[each->second]++;
        }
      }
      if (shared.empty()) continue;
      partners[i] = std::ranges::max_element(shared, {}, [](const auto& each) { return each.second; })->first;
      is_matched[*partners[i]] = true;
    }
  }
  Difference<Item> difference;
  for (size_t i = 0; i < old_items.size(); i++) {
    if (partners[i]) difference.kept.emplace_back(old_items[i], new_items[*partners[i]]);
    if (!partners[i]) difference.removed.push_back(old_items[i]);
  }
  for (size_t j = 0; j < new_items.size(); j++) {
    if (!is_matched[j]) difference.added.push_back(new_items[j]);
  }
  return difference;
}

std::vector<Finding> findings_of(SelectedRun run) {
  std::vector<Finding> findings = diagnose(run.recording);
  // Which calls are just hot enough to be noticed differs from run to run.
  std::erase_if(findings, [&](const Finding& finding) {
    return !concerns(finding, run.selection) || (finding.kind == FindingKind::NotInlined && !finding.matters);
  });
  return findings;
}

std::string summary_of(const Recording& recording, const Finding& finding) {
  return fmt::format("{} at {} in {}: {}", name_of(finding.kind), format_place(finding.sites[0], recording.directory),
                     finding.sites[0].function, describe_cost(recording, finding));
}

std::string summary_of(const Recording& recording, const DeoptGroup& group) {
  return fmt::format("{} at {} in {}: {}", group.reason, format_place(group.at, recording.directory), group.at.function,
                     count_of(group.count, group.is_invalidation() ? "invalidation" : "exit"));
}

template <class Item>
void write_difference(Text& text, const RunComparison& runs, const char* title, const Difference<Item>& difference,
                      Extent extent) {
  constexpr size_t most_items = 15;
  text.line("{} {} removed, {} added, {} in both", paint(Style::Bold, title), difference.removed.size(),
            difference.added.size(), difference.kept.size());
  auto write = [&](const Recording& recording, const std::vector<Item>& items, Style style, const char* word) {
    size_t shown = extent == Extent::Everything ? items.size() : std::min(items.size(), most_items);
    for (const Item& item : std::span(items).first(shown))
      text.line("  {}", paint(style, word + summary_of(recording, item)));
    if (shown < items.size()) text.line("    and {} more, which --all shows", items.size() - shown);
  };
  write(runs.before, difference.removed, Style::Green, "- removed  ");
  write(runs.after, difference.added, Style::Red, "+ added    ");
}

}  // namespace

RunComparison compare_runs(SelectedRun before, SelectedRun after) {
  return {before.recording, after.recording,
          match(before.recording, findings_of(before), after.recording, findings_of(after)),
          match(before.recording, group_deopts(before.recording, before.selection), after.recording,
                group_deopts(after.recording, after.selection))};
}

void write_comparison(Text& text, const RunComparison& runs, Extent extent) {
  double before = runs.before.summary.total_ms;
  double after = runs.after.summary.total_ms;
  if (before > 0 && after > 0)
    text.line("{} {} before, {} after ({:+.0f}%)", paint(Style::Bold, "Time:"), format_ms(before), format_ms(after),
              100 * (after - before) / before);
  write_difference(text, runs, "Findings:", runs.findings, extent);
  for (const auto& [old_finding, new_finding] : runs.findings.kept) {
    if (extent == Extent::Everything || old_finding.matters || new_finding.matters)
      text.line("  = remains  {}, from {}", summary_of(runs.after, new_finding), format_ms(old_finding.estimated_ms()));
  }
  write_difference(text, runs, "Deopts:", runs.deopts, extent);
  bool is_repeatable = runs.before.waits_for_compiler && runs.after.waits_for_compiler;
  if (!is_repeatable && runs.deopts.removed.size() + runs.deopts.added.size() > 0)
    text.line("{}",
              paint(Style::Dim,
                    "Some deopts come and go by chance. Record both runs with --deterministic to rule that out."));
}

}  // namespace hunch
