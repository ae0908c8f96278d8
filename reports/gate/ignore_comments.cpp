// reports/gate/ignore_comments.cpp: reads the recorded text, so the comments also hold for a report from a log.
#include "reports/gate/ignore_comments.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "frontend/support/text.h"
#include "reports/text.h"

namespace hunch {
namespace {

constexpr std::string_view directive = "hunch-ignore";
constexpr std::string_view whole_file = "-file";
constexpr const char* blanks = " \t";

std::string_view without_last_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string> split_kinds(std::string_view rest) {
  rest = rest.substr(0, std::min(rest.find("--"), rest.find("*/")));
  std::vector<std::string> kinds;
  boost::split(kinds, rest, boost::is_any_of(" \t,:"));
  std::erase(kinds, "");
  return kinds;
}

}  // namespace

IgnoreComments::IgnoreComments(const Recording& recording) {
  for (const auto& [file, text] : recording.texts) {
    if (text.find(directive) == std::string::npos) continue;
    const Source& source = *recording.source(file);
    uint32_t lines = source.locate(static_cast<SourceOffset>(source.length())).line;
    for (uint32_t number = 1; number <= lines; number++)
      read_line(file, number, to_utf8(source.line_text(number)), recording.directory);
  }
}

void IgnoreComments::read_line(const std::string& file, uint32_t number, std::string_view line,
                               const std::string& directory) {
  size_t start = line.find(directive);
  if (start == std::string_view::npos) return;
  std::string_view before = without_last_blanks(line.substr(0, start));
  if (!before.ends_with("//") && !before.ends_with("/*")) return;
  before.remove_suffix(2);
  std::string_view rest = line.substr(start + directive.size());

  Comment comment;
  if (rest.starts_with(whole_file)) {
    rest.remove_prefix(whole_file.size());
  } else {
    size_t end = rest.find("*/");
    bool has_code_after = end != std::string_view::npos && !without_last_blanks(rest.substr(end + 2)).empty();
    comment.line = without_last_blanks(before).empty() && !has_code_after ? number + 1 : number;
  }
  comment.kinds = split_kinds(rest);
  for (const std::string& kind : comment.kinds) {
    if (std::ranges::count(finding_kind_names, kind) != 0) continue;
    mistakes_.push_back(fmt::format("{}:{}: `{}` in this {} comment is no kind of finding; a reason goes after --",
                                    relative_path(file, directory), number, kind, directive));
    break;
  }
  comments_.emplace(file, std::move(comment));
}

bool IgnoreComments::ignores(const Location& at, FindingKind kind) const {
  auto [first, last] = comments_.equal_range(at.file);
  return std::any_of(first, last, [&](const auto& entry) {
    const Comment& comment = entry.second;
    bool is_of_kind = comment.kinds.empty() || std::ranges::count(comment.kinds, name_of(kind)) != 0;
    return is_of_kind && comment.line.value_or(at.line) == at.line;
  });
}

bool IgnoreComments::ignores(const Finding& finding) const {
  auto is_ignored = [&](const Location& at) { return ignores(at, finding.kind); };
  return is_ignored(finding.sites[0]) || std::ranges::any_of(finding.causes, is_ignored);
}

}  // namespace hunch
