// reports/explain_report.cpp: a heading, three lines of source, up to five notes, the other sites, and the fix.
#include "reports/explain_report.h"

#include "reports/profile/account.h"
#include "reports/profile/profile_report.h"

namespace hunch {

std::string describe_cost(const Recording& recording, const Finding& finding) {
  double total = recording.summary.total_ms;
  if (finding.kind == FindingKind::SlowInV8) return "cheap in this run, but slow in V8";
  if (total <= 0) return "cost unknown";
  if (finding.estimated_ms() < 0.05) return "too little time to measure";
  double percent = std::min(100.0, 100 * finding.estimated_ms() / total);
  return fmt::format("about {} ({} of the run)", format_ms(finding.estimated_ms()),
                     percent < 1 ? "under 1%" : fmt::format("{:.0f}%", percent));
}

// Those that no note has shown.
static std::string describe_other_sites(const Text& text, const Finding& finding) {
  constexpr size_t most_sites = 2;
  std::vector<std::string> places;
  for (const Location& at : std::span(finding.sites).subspan(1)) {
    auto shows_it = [&](const Finding::Note& note) { return key_of(note.at) == key_of(at); };
    if (std::ranges::none_of(finding.notes, shows_it)) places.push_back(text.place(at));
  }
  size_t more = places.size() - std::min(places.size(), most_sites);
  places.resize(places.size() - more);
  return join(places, ", ") + (more == 0 ? "" : " and " + count_of(more, "more site"));
}

static void write_finding(Text& text, const Recording& recording, const Finding& finding, size_t number) {
  constexpr size_t most_notes = 5;
  text.line("{} {}: {}", paint(Style::Bold, fmt::format("#{}", number)), paint(Style::Red, name_of(finding.kind)),
            paint(Style::Bold, describe_cost(recording, finding)));
  text.excerpt(recording, finding.sites[0], finding.message);
  auto title = [](const std::string& word, Style style = Style::Cyan) {
    return paint(style, fmt::format("{:<8}", word));
  };
  std::span<const Finding::Note> notes = std::span(finding.notes).first(std::min(finding.notes.size(), most_notes));
  size_t width = 0;
  for (const Finding::Note& note : notes) width = std::max(width, text.both_places(note.at).size());
  for (const Finding::Note& note : notes)
    text.line("  {} {}{}", title(note.title),
              note.at.is_known() ? fmt::format("{:{}}  ", text.both_places(note.at), width) : "", note.text);
  if (std::string others = describe_other_sites(text, finding); !others.empty())
    text.line("  {} {}", title("also at"), others);
  text.line("  {} {}", title("fix", Style::Green), finding.fix);
  text.blank_line();
}

// Time that no finding explains is spent somewhere too.
static void write_hottest(Text& text, const Recording& recording) {
  constexpr size_t most_named = 5;
  constexpr size_t longest_name = 40;
  constexpr double least_share = 0.01;
  const Breakdown breakdown = break_down(recording, ProfileView::Function, Selection());
  std::vector<std::string> parts;
  for (const ProfileRow& row : breakdown.rows) {
    if (parts.size() == most_named || row.own < least_share * breakdown.whole) break;
    if (row.sort == ProfileRow::Sort::Engine) continue;
    parts.push_back(fmt::format("{} {}", shorten(label_of(row), longest_name), format_share(row.own, breakdown.whole)));
  }
  if (parts.empty()) return;
  parts[0].insert(0, "hottest: ");
  text.list("  ", parts);
}

static void write_closing(Text& text, const Recording& recording, const Verdict& verdict) {
  double total = recording.summary.total_ms;
  const char* noun = verdict.has_baseline ? "new finding" : "finding";
  std::string count = verdict.shown.empty() ? fmt::format("No {}s", noun) : count_of(verdict.shown.size(), noun);
  std::string coverage;
  if (!verdict.shown.empty() && total > 0)
    coverage = fmt::format(", covering {} of it", format_share(verdict.covered_ms(), total));
  text.line("{} in a run of {}{}.", count, format_ms(total > 0 ? total : recording.end_ms), coverage);

  std::vector<std::string> remarks;
  if (!verdict.known.empty()) remarks.push_back(fmt::format("The baseline has {} more.", verdict.known.size()));
  if (!verdict.ignored.empty()) remarks.push_back(fmt::format("Comments ignore {}.", verdict.ignored.size()));
  if (!verdict.minor.empty())
    remarks.push_back(fmt::format("--all adds {} too cheap to matter.", format_count(verdict.minor.size())));
  if (verdict.covered_ms() < total / 2) remarks.emplace_back("`hunch profile` shows where the rest of the time goes.");
  if (!remarks.empty()) text.line("{}", paint(Style::Dim, join(remarks, " ")));
}

void write_findings(Text& text, const Recording& recording, const Verdict& verdict) {
  write_account(text, account_for(recording));
  if (recording.summary.total_ms > 0) write_hottest(text, recording);
  text.blank_line();
  for (size_t i = 0; i < verdict.shown.size(); i++) write_finding(text, recording, verdict.shown[i], i + 1);
  write_closing(text, recording, verdict);
}

}  // namespace hunch
