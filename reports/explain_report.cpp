// reports/explain_report.cpp: a heading, three lines of source, up to five notes, the other sites, and the fix.
#include "reports/explain_report.h"

namespace hunch {

std::string describe_cost(const Recording& recording, const Finding& finding) {
  double total = recording.summary.total_ms;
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
  for (const Finding::Note& note : notes) width = std::max(width, text.place(note.at).size());
  for (const Finding::Note& note : notes)
    text.line("  {} {}{}", title(note.title),
              note.at.is_known() ? fmt::format("{:{}}  ", text.place(note.at), width) : "", note.text);
  if (std::string others = describe_other_sites(text, finding); !others.empty())
    text.line("  {} {}", title("also at"), others);
  text.line("  {} {}", title("fix", Style::Green), finding.fix);
  text.blank_line();
}

// Time that no finding explains is spent somewhere too.
static void write_hottest_functions(Text& text, const Recording& recording) {
  constexpr size_t most_named = 4;
  constexpr double least_share = 0.01;
  std::vector<const FunctionRecord*> functions;
  for (const auto& [id, function] : recording.functions) {
    if (function.ms() > least_share * recording.summary.total_ms) functions.push_back(&function);
  }
  rank(functions, &FunctionRecord::ms);
  std::vector<std::string> parts;
  for (const FunctionRecord* function : std::span(functions).first(std::min(functions.size(), most_named))) {
    const Location& at = function->at;
    std::string name = at.function == "<top level>" ? "the top level of " + relative_path(at.file, recording.directory)
                       : at.function == "<anonymous>" ? text.place(at)
                                                      : at.function;
    parts.push_back(fmt::format("{} {:.0f}%", name, 100 * function->ms() / recording.summary.total_ms));
  }
  if (!parts.empty()) text.line("{}", paint(Style::Dim, fmt::format("Hottest functions: {}.", join(parts, ", "))));
}

void write_findings(Text& text, const Recording& recording, const std::vector<Finding>& findings, size_t hidden) {
  for (size_t i = 0; i < findings.size(); i++) write_finding(text, recording, findings[i], i + 1);
  double total = recording.summary.total_ms;
  text.line(
      "{} in a run of {}.{}", findings.empty() ? "No findings" : count_of(findings.size(), "finding"),
      format_ms(total > 0 ? total : recording.end_ms),
      hidden == 0 ? "" : paint(Style::Dim, fmt::format(" --all adds {} too cheap to matter.", format_count(hidden))));
  if (total > 0) write_hottest_functions(text, recording);
}

}  // namespace hunch
