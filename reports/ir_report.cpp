// reports/ir_report.cpp: versions, their listings, and the difference that each pass made.
#include "reports/ir_report.h"

#include <deque>

#include "reports/excerpt.h"
#include "reports/ir_glossary.h"
#include "reports/phrases.h"

namespace hunch {
namespace {

using Line = event::Listing::Line;

// The pairs of indices of the lines that two listings share. Nearly every line of a graph is unique, so matching equal
// lines in order, and keeping the longest run that ascends, finds them.
std::vector<std::pair<size_t, size_t>> common_lines(const std::vector<Line>& before, const std::vector<Line>& after) {
  std::unordered_map<std::string_view, std::deque<size_t>> places;
  for (size_t i = 0; i < before.size(); i++) places[before[i].text].push_back(i);
  struct Match {
    size_t before, after;
    std::optional<size_t> previous;
  };
  std::vector<Match> matches;
  std::vector<size_t> run_ends;  // For each length, the match that ends a run of that length earliest.
  for (size_t i = 0; i < after.size(); i++) {
    std::deque<size_t>& candidates = places[after[i].text];
    if (candidates.empty()) continue;
    auto end =
        std::ranges::lower_bound(run_ends, candidates.front(), {}, [&](size_t match) { return matches[match].before; });
    matches.push_back({candidates.front(), i, end == run_ends.begin() ? std::nullopt : std::optional(end[-1])});
    candidates.pop_front();
    (end == run_ends.end() ? run_ends.emplace_back() : *end) = matches.size() - 1;
  }
  std::vector<std::pair<size_t, size_t>> common;
  for (auto match = run_ends.empty() ? std::nullopt : std::optional(run_ends.back()); match;
       match = matches[*match].previous)
    common.emplace_back(matches[*match].before, matches[*match].after);
  std::ranges::reverse(common);
  return common;
}

class IrWriter {
 public:
  IrWriter(Text& text, const Recording& recording, const IrChoice& choice)
      : text_(text), recording_(recording), form_(choice.form), wants_last_only_(choice.wants_last_only) {}

  void write(const FunctionRecord& function, bool is_alone) {
    text_.line("{}", paint(Style::Bold, fmt::format("; {}  {}", function.at.function, text_.both_places(function.at))));
    std::span<const CodeId> versions = function.versions;
    if (wants_last_only_ && !versions.empty()) versions = versions.last(1);
    if (function.versions.empty() || function.refusal) {
      comment(Style::Yellow,
              fmt::format("{}: {}", function.versions.empty() ? "never optimized" : "not optimized again",
                          describe_why_not_optimized(recording_, function)));
    }
    if (form_ == "bytecode") {
      for (CodeId id : versions) write_history(recording_.versions.at(id), function.versions.size());
      if (function.bytecode) write_listing(*function.bytecode, nullptr);
      return text_.blank_line();
    }
    for (CodeId id : versions) {
      const Version& version = recording_.versions.at(id);
      write_history(version, function.versions.size());
      if (form_ == "llvm" && is_alone && id != function.versions.back()) continue;  // A file holds one module.
      write_refused_calls(version);
      write_passes(version);
      for (const event::Listing& listing : version.listings) {
        if (listing.form == form_) write_listing(listing, &version);
      }
      text_.blank_line();
    }
    if (function.versions.empty()) text_.blank_line();
  }

 private:
  void comment(Style style, const std::string& words) { text_.line("{}", paint(style, "; " + words)); }

  void write_history(const Version& version, size_t count) {
    comment(Style::Green, fmt::format("version {} of {} (code {}): {}, compiled at {} in {}", version.number, count,
                                      raw(version.code), describe_kind(version), format_ms(version.time_ms),
                                      format_ms(version.compile_ms)));
    if (!version.inlined.empty()) comment(Style::Dim, "  inlines " + join(version.inlined, ", "));
    if (version.dynamic_scope.is_known())
      comment(Style::Yellow, fmt::format("  names are not optimized, because of the `with` or direct `eval` at {}",
                                         text_.place(version.dynamic_scope)));
    for (const FailedGuard& deopt : version.deopts) {
      comment(Style::Red, fmt::format("  guard {} failed {} at {}: {}: {}", deopt.guard, count_of(deopt.count, "time"),
                                      text_.place(deopt.at), deopt.reason, describe_mismatch(deopt)));
    }
    comment(Style::Dim, "  " + describe_fate(recording_, version));
  }

  void write_refused_calls(const Version& version) {
    for (const event::Compile::Call& call : version.calls) {
      if (call.refusal)
        comment(Style::Dim,
                fmt::format("  calls {} at {} without inlining: {}", call.callee, text_.place(call.at), *call.refusal));
    }
  }

  // A long line is cut around the place, and so is shown again when the place moves on.
  void write_source(const Location& at, FunctionId owner) {
    const Source* source = recording_.source(at.file);
    std::string shown = source ? cut_line(*source, {at.line, at.column}).text : "";
    std::string heading = fmt::format("{:>4} | {}", at.line, shown);
    if (at.function_id != owner)
      heading += fmt::format("   [{}, inlined from {}]", at.function, relative_path(at.file, recording_.directory));
    if (std::exchange(last_source_line_, heading) != heading) comment(Style::Cyan, heading);
  }

  void write_listing(const event::Listing& listing, const Version* version) {
    constexpr size_t feedback_column = 44;
    last_source_line_.clear();
    for (const Line& line : listing.lines) {
      if (line.site) write_source(listing.sites[*line.site], listing.function_id);
      if (!line.feedback.empty()) {
        text_.line("{:{}} {}", line.text, feedback_column, paint(Style::Dim, "; " + line.feedback));
        continue;
      }
      const FailedGuard* failure = nullptr;
      for (const FailedGuard& deopt : version ? std::span(version->deopts) : std::span<const FailedGuard>()) {
        if (deopt.guard == line.guard) failure = &deopt;
      }
      if (std::string slow = listing.form == "graph" ? describe_slow_path(line.text) : ""; !slow.empty()) {
        text_.line("{}  {}", line.text, paint(Style::Yellow, "; " + slow));
        continue;
      }
      bool is_unnamed = line.guard && line.text.find("; guard") == std::string::npos;
      text_.line("{}{}{}", line.text, is_unnamed ? paint(Style::Dim, fmt::format("  ; guard {}", *line.guard)) : "",
                 failure ? paint(Style::Red, "  ; failed " + count_of(failure->count, "time")) : "");
    }
  }

  void write_passes(const Version& version) {
    const event::Listing* previous = nullptr;
    const char* prefix = form_ == "graph" ? "" : "; ";
    for (const event::Listing& listing : version.listings) {
      if (listing.form != "pass") continue;
      if (previous) {
        write_difference(*previous, listing, prefix);
      } else {
        comment(Style::Blue, fmt::format("pass {}: {}", listing.pass, count_of(listing.lines.size(), "line")));
        for (const Line& line : listing.lines) text_.line("{}{}", prefix, line.text);
      }
      previous = &listing;
    }
    if (previous) comment(Style::Blue, "the result");
  }

  void write_difference(const event::Listing& before, const event::Listing& after, const char* prefix) {
    auto common = common_lines(before.lines, after.lines);
    size_t removed = before.lines.size() - common.size();
    size_t added = after.lines.size() - common.size();
    if (removed + added == 0) return comment(Style::Dim, fmt::format("pass {}: no change", after.pass));
    comment(Style::Blue, fmt::format("pass {}: {} removed, {} added", after.pass, count_of(removed, "line"), added));
    last_source_line_.clear();
    auto write = [&](const event::Listing& listing, size_t index, Style style, char sign) {
      const Line& line = listing.lines[index];
      if (line.site) write_source(listing.sites[*line.site], listing.function_id);
      text_.line("{}{}", prefix, paint(style, fmt::format("{} {}", sign, line.text)));
    };
    common.emplace_back(before.lines.size(), after.lines.size());
    size_t i = 0;
    size_t j = 0;
    for (auto [next_before, next_after] : common) {
      for (; i < next_before; i++) write(before, i, Style::Red, '-');
      for (; j < next_after; j++) write(after, j, Style::Green, '+');
      i++;
      j++;
    }
  }

  Text& text_;
  const Recording& recording_;
  const std::string& form_;
  const bool wants_last_only_;
  std::string last_source_line_;
};

}  // namespace

void write_ir(Text& text, const Recording& recording, const Selection& selection, const IrChoice& choice) {
  auto is_listed = [](const auto& entry) { return entry.second.bytecode.has_value(); };
  auto has_listings = [](const auto& entry) { return !entry.second.listings.empty(); };
  bool is_bare =
      std::ranges::none_of(recording.functions, is_listed) && std::ranges::none_of(recording.versions, has_listings);
  if (is_bare && !recording.functions.empty())
    text.line("{}", paint(Style::Yellow,
                          "; This log has each function's history, but no code. Record it with --log-listings."));
  std::vector<const FunctionRecord*> functions;
  for (const auto& [id, function] : recording.functions) {
    bool is_offered = function.bytecode || (!function.builtin && (is_bare || !function.versions.empty()));
    if (selection.is_everything() ? is_offered : selection.includes(id)) functions.push_back(&function);
  }
  std::ranges::sort(functions, {}, [](const FunctionRecord* each) {
    return std::tie(each->at.file, each->at.line, each->at.column, each->at.function_id);
  });
  IrWriter writer(text, recording, choice);
  for (const FunctionRecord* function : functions) writer.write(*function, selection.count() == 1);
}

}  // namespace hunch
