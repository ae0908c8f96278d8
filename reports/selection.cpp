// reports/selection.cpp: matches names and lines, and finds the near misses of a mistyped one.
#include "reports/selection.h"

#include <charconv>
#include <filesystem>
#include <numeric>

#include "reports/text.h"

namespace hunch {
namespace {

struct FileLine {
  std::string file;
  uint32_t line = 0;

  bool names(const std::string& path) const {
    auto normal = [](const std::string& text) { return std::filesystem::path(text).lexically_normal().string(); };
    std::string wanted = normal(file);
    while (wanted.starts_with("../")) wanted.erase(0, 3);
    std::string actual = normal(path);
    return actual == wanted || actual.ends_with("/" + wanted) || wanted.ends_with("/" + actual);
  }
};

// Also takes FILE:LINE:COLUMN, as the reports print places.
std::optional<FileLine> parse_file_line(std::string_view pattern) {
  std::optional<FileLine> parsed;
  for (int numbers = 0; numbers < 2; numbers++) {
    size_t colon = pattern.rfind(':');
    uint32_t number = 0;
    if (colon == std::string_view::npos) break;
    auto [end, error] = std::from_chars(pattern.begin() + colon + 1, pattern.end(), number);
    if (error != std::errc() || end != pattern.end()) break;
    pattern = pattern.substr(0, colon);
    parsed = {std::string(pattern), number};
  }
  return parsed;
}

// `add` also picks `Point.prototype.add`, and `Point.add` too.
bool has_name(const event::Function& function, const std::string& name) {
  std::string own = function.at.function;
  if (own == name) return true;
  constexpr std::string_view prototype = ".prototype";
  if (size_t found = own.find(prototype); found != std::string::npos) own.erase(found, prototype.size());
  return own == name || own.ends_with("." + name) || own == "get " + name || own == "set " + name;
}

bool matches(const event::Function& function, const std::string& pattern) {
  if (has_name(function, pattern)) return true;
  std::optional<FileLine> place = parse_file_line(pattern);
  return place && function.at.line <= place->line && place->line <= function.end_line && place->names(function.at.file);
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (char from : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); j++) {
      size_t replaced =
          diagonal + (std::tolower(static_cast<uint8_t>(from)) != std::tolower(static_cast<uint8_t>(b[j - 1])));
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string describe_miss(const Recording& recording, const std::string& pattern) {
  constexpr size_t most_shown = 5;
  constexpr size_t another_file = 1 << 30;
  std::optional<FileLine> place = parse_file_line(pattern);
  std::vector<std::pair<size_t, FunctionId>> candidates;
  for (const auto& [id, function] : recording.functions) {
    if (function.builtin || function.at.function.starts_with('<')) continue;
    size_t distance =
        function.at.function.find(pattern) != std::string::npos ? 1 : edit_distance(pattern, function.at.function);
    if (place)
      distance = place->names(function.at.file) ? std::abs(int64_t{function.at.line} - place->line) : another_file;
    candidates.emplace_back(distance, id);
  }
  std::ranges::sort(candidates);
  candidates.resize(std::min(candidates.size(), most_shown));
  Text text(Color::No, recording.directory);
  text.line("--fn {} matches no function{}", pattern, candidates.empty() ? "" : ". The nearest are:");
  for (auto [distance, id] : candidates)
    text.line("  {}  {}", recording.function(id).at.function, text.place(recording.function(id).at));
  std::string message = text.take();
  message.pop_back();
  return message;
}

}  // namespace

bool Selection::may_include(const event::Function& function) const {
  if (is_everything()) return !function.builtin;
  return std::ranges::any_of(patterns_, [&](const std::string& pattern) { return matches(function, pattern); });
}

std::string Selection::resolve(const Recording& recording) {
  for (const std::string& pattern : patterns_) {
    std::vector<const FunctionRecord*> found;
    for (const auto& [id, function] : recording.functions) {
      if (matches(function, pattern)) found.push_back(&function);
    }
    if (found.empty()) return describe_miss(recording, pattern);
    // A user's own function hides a builtin of the same name, and a function hides those around it.
    auto precedence = [is_place = parse_file_line(pattern).has_value()](const FunctionRecord* function) {
      return std::tuple(!function->builtin, is_place ? function->at.line : 0,
                        is_place && function->at.function != "<top level>");
    };
    auto best = precedence(std::ranges::max(found, {}, precedence));
    for (const FunctionRecord* function : found) {
      FunctionId id = function->at.function_id;
      if (precedence(function) == best && std::ranges::count(picked_, id) == 0) picked_.push_back(id);
    }
  }
  return {};
}

}  // namespace hunch
