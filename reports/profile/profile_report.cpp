// reports/profile/profile_report.cpp: the account, and then the largest rows, each with its main callers.
#include "reports/profile/profile_report.h"

#include "reports/json_parts.h"

namespace hunch {
namespace {

using Sort = ProfileRow::Sort;

constexpr size_t most_rows = 25;
constexpr size_t longest_name = 90;
constexpr size_t most_callers = 3;
constexpr double least_share_with_callers = 0.02;

class TableWriter {
 public:
  TableWriter(Text& text, const Recording& recording, const Breakdown& breakdown)
      : text_(text),
        recording_(recording),
        whole_(breakdown.whole),
        is_of_bytes_(breakdown.view == ProfileView::Allocation) {}

  void write_heading(ProfileView view) {
    std::string heading = is_of_bytes_
                              ? fmt::format("{:>15} {:>9}  site and shape", "bytes", "survives")
                              : fmt::format("{:>15} {:>9}  {}", "self", "total", profile_view_names[raw(view)]);
    text_.line("{}", paint(Style::Dim, heading));
  }

  void write_row(const ProfileRow& row, Extent extent) {
    std::string second = is_of_bytes_ ? format_share(row.survived, row.judged) : format_ms(row.total);
    text_.line("{} {:>9}  {}", amount_and_share(row.own), second, describe(row));
    if (row.own < least_share_with_callers * whole_ && extent != Extent::Everything) return;
    if (row.pattern) remark(describe_matches(*row.pattern));
    std::vector<std::string> callers;
    for (const ProfileRow::Caller& caller : std::span(row.callers).first(std::min(row.callers.size(), most_callers))) {
      callers.push_back(fmt::format("{} at {} ({})", caller.at.function, text_.place(caller.at),
                                    format_share(caller.amount, row.total)));
    }
    if (!callers.empty() && row.sort != Sort::Engine) remark("from " + join(callers, ", "));
  }

  void write_rest(std::span<const ProfileRow> rows) {
    double own = 0;
    for (const ProfileRow& row : rows) own += row.own;
    text_.line("{} {:>9}  in {}, which --all shows", amount_and_share(own), "", count_of(rows.size(), "more row"));
  }

 private:
  std::string amount_and_share(double amount) const {
    return fmt::format("{:>9} {:>5}", is_of_bytes_ ? format_bytes(amount) : format_ms(amount),
                       format_share(amount, whole_));
  }

  void remark(const std::string& words) { text_.line("{:29}{}", "", paint(Style::Dim, words)); }

  static std::string describe_matches(const event::Profile::Pattern& pattern) {
    std::string words = count_of(pattern.matches, "match", "matches");
    if (pattern.counted_matches == 0 || pattern.counted_steps < pattern.counted_matches) return words;
    return fmt::format("{}; a sampled one took {}{}", words, pattern.has_reached_limit ? "over " : "",
                       count_of(pattern.counted_steps / pattern.counted_matches, "step"));
  }

  std::string describe(const ProfileRow& row) const {
    std::string name = paint(Style::Bold, row.sort == Sort::Function ? row.name : label_of(row));
    if (row.sort == Sort::Function) return fmt::format("{}  {}", name, text_.place(row.at));
    if (row.sort == Sort::Line) {
      return fmt::format("{}:{} in {}  {}", relative_path(row.at.file, recording_.directory), row.at.line, row.name,
                         paint(Style::Cyan, snippet_at(recording_, row.at)));
    }
    if (row.sort != Sort::Allocation) return name;
    std::string function = row.at.is_known() ? " in " + row.at.function : "";
    return fmt::format("{}{}  {}{}", text_.place(row.at), function, name,
                       row.builtin.empty() ? "" : " by " + row.builtin);
  }

  Text& text_;
  const Recording& recording_;
  const double whole_;
  const bool is_of_bytes_;
};

Json json_of(const ProfileRow& row) {
  const bool is_of_bytes = row.sort == Sort::Allocation;
  auto amount_of = [&](double amount) { return is_of_bytes ? Json(std::llround(amount)) : Json(rounded(amount)); };
  Json json{{"kind", name_of(row.sort)}, {is_of_bytes ? "shape" : "name", row.name}};
  if (row.at.is_known()) json.update(site_of(row.at));
  if (is_of_bytes) {
    json["builtin"] = row.builtin.empty() ? Json() : Json(row.builtin);
    json["bytes"] = amount_of(row.own);
    json["survival"] = row.judged > 0 ? Json(rounded(row.survived / row.judged)) : Json();
  } else {
    json["self_ms"] = amount_of(row.own);
    json["total_ms"] = amount_of(row.total);
  }
  if (const event::Profile::Pattern* pattern = row.pattern) {
    json["matches"] = pattern->matches;
    json["characters"] = pattern->characters;
    json["steps"] = pattern->counted_matches > 0 ? Json(pattern->counted_steps / pattern->counted_matches) : Json();
  }
  json["callers"] = list_of(row.callers, [&](const ProfileRow::Caller& caller) {
    Json entry = site_of(caller.at);
    entry[is_of_bytes ? "bytes" : "ms"] = amount_of(caller.amount);
    return entry;
  });
  return json;
}

}  // namespace

std::string label_of(const ProfileRow& row) {
  if (row.sort == Sort::Engine) return "(" + row.name + ")";
  if (row.sort != Sort::Function) return shorten(row.name, longest_name);
  std::string file = relative_path(row.at.file.substr(row.at.file.rfind('/') + 1), "");
  if (row.name == "<top level>") return "the top level of " + file;
  return row.name == "<anonymous>" ? fmt::format("{}:{}:{}", file, row.at.line, row.at.column) : row.name;
}

void write_profile(Text& text, const Recording& recording, const Breakdown& breakdown, Extent extent) {
  write_account(text, account_for(recording));
  if (breakdown.rows.empty()) {
    bool is_of_bytes = breakdown.view == ProfileView::Allocation;
    return text.line("No {} were recorded.", is_of_bytes ? "allocations" : "samples of time");
  }
  text.blank_line();
  TableWriter table(text, recording, breakdown);
  table.write_heading(breakdown.view);
  std::span<const ProfileRow> rows = breakdown.rows;
  size_t shown = extent == Extent::Everything ? rows.size() : std::min(rows.size(), most_rows);
  for (const ProfileRow& row : rows.first(shown)) table.write_row(row, extent);
  if (shown < rows.size()) table.write_rest(rows.subspan(shown));
}

std::string profile_as_json(const Recording& recording, const Breakdown& breakdown) {
  Json report = start_report(recording);
  report["by"] = profile_view_names[raw(breakdown.view)];
  report.update(json_of_account(recording));
  report["rows"] = list_of(breakdown.rows, json_of);
  return dump(report);
}

}  // namespace hunch
