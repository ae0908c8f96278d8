// reports/text.h: writes reports for a terminal or a file.
// Invariant: no control character in a name, a path or source text gets out, and so one line stays one line.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "reports/recording.h"

namespace hunch {

enum class Color : bool { No, Yes };
enum class Style : char { Bold = '1', Dim = '2', Red = 'r', Green = 'g', Yellow = 'y', Blue = 'b', Cyan = 'c' };

// Marks the text for Text::line. The marks are bytes that UTF-8 never has.
std::string paint(Style style, std::string_view text);

std::string format_count(uint64_t count);  // 3,000,000
// Such as `1 object` or `2 objects`.
std::string count_of(uint64_t count, std::string_view one, std::string_view many = {});
std::string format_ms(double ms);
std::string format_bytes(double bytes);
// Such as `12%` or `0.3%`.
std::string format_share(double part, double whole);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string shorten(std::string_view name, size_t longest);
std::string relative_path(const std::string& file, const std::string& directory);
// `file:line:column`.
std::string format_place(const Location& at, const std::string& directory);
// The same, and then where a source map has moved it from.
std::string format_both_places(const Location& at, const std::string& directory);
// The statement around a position, or the expression or the rest of the line that begins there.
// Empty if the source was not recorded.
enum class Snippet : uint8_t { Statement, Expression, Line };
std::string snippet_at(const Recording& recording, const Location& at, Snippet extent = Snippet::Statement);

class Text {
 public:
  Text(Color color, std::string directory) : color_(color), directory_(std::move(directory)) {}

  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    add_line(fmt::format(format, std::forward<Values>(values)...));
  }
  void blank_line() { text_ += '\n'; }
  // Separated by commas, on as many lines as it takes.
  void list(std::string_view indent, const std::vector<std::string>& items);
  std::string both_places(const Location& at) const { return format_both_places(at, directory_); }
  std::string place(const Location& at) const { return format_place(at, directory_); }
  // Up to three lines: the place and its function, the source line, and a caret with `label`.
  void excerpt(const Recording& recording, const Location& at, std::string_view label);

  std::string take() { return std::exchange(text_, {}); }

 private:
  void add_line(std::string_view line);

  Color color_;
  std::string directory_;
  std::string text_;
};

}  // namespace hunch
