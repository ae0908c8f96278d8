// reports/text.cpp: numbers, places and source lines as people read them.
#include "reports/text.h"

#include "frontend/support/text.h"
#include "reports/excerpt.h"

namespace hunch {

constexpr char style_start = '\xFF';
constexpr char style_end = '\xFE';

std::string paint(Style style, std::string_view text) {
  return std::string{style_start, static_cast<char>(style)}.append(text) + style_end;
}

std::string format_count(uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string count_of(uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", format_count(count), one)
                      : fmt::format("{} {}", format_count(count), many);
}

std::string format_ms(double ms) {
  if (ms >= 10'000) return fmt::format("{:.1f} s", ms / 1000);
  return fmt::format("{:.{}f} ms", ms, ms < 9.95 ? 1 : 0);
}

std::string format_bytes(double bytes) {
  constexpr const char* units[] = {"B", "kB", "MB", "GB", "TB"};
  size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < std::size(units); unit++) bytes /= 1000;
  return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 9.95 ? 1 : 0, units[unit]);
}

std::string format_share(double part, double whole) {
  if (whole <= 0) return "-";
  double percent = 100 * part / whole;
  return fmt::format("{:.{}f}%", percent, percent > 0 && percent < 0.95 ? 1 : 0);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string shorten(std::string_view name, size_t longest) {
  std::u16string units = to_utf16(name);
  return units.size() <= longest ? std::string(name) : to_utf8(units.substr(0, longest - 3)) + "...";
}

std::string relative_path(const std::string& file, const std::string& directory) {
  bool is_inside = !directory.empty() && file.starts_with(directory + "/");
  return to_utf8(to_utf16(is_inside ? file.substr(directory.size() + 1) : file));  // A path may be any bytes.
}

std::string format_place(const Location& at, const std::string& directory) {
  return at.is_known() ? fmt::format("{}:{}:{}", relative_path(at.file, directory), at.line, at.column) : "the engine";
}

std::string format_both_places(const Location& at, const std::string& directory) {
  if (!at.generated) return format_place(at, directory);
  return fmt::format("{} (generated {}:{}:{})", format_place(at, directory),
                     relative_path(at.generated->file, directory), at.generated->line, at.generated->column);
}

// After the last semicolon, or after the head of the `for` that has it.
static size_t find_start(std::u16string_view line, size_t caret) {
  size_t start = line.find_last_of(u';', caret - 1) + 1;
  int depth = 0;
  for (size_t index = start; index < caret; index++) {
    if (line[index] == '(') depth++;
    if (line[index] == ')' && depth-- == 0) return index + 1;
  }
  return start;
}

// Where what began before `index` ends, as far as brackets can tell.
static size_t find_end(std::u16string_view line, size_t index, Snippet extent) {
  for (int depth = 0; index < line.size() && !line.substr(index).starts_with(u" //"); index++) {
    char16_t each = line[index];
    depth += each == '(' || each == '[' || each == '{' ? 1 : each == ')' || each == ']' || each == '}' ? -1 : 0;
    if (extent != Snippet::Line && depth <= 0 && each == ';') break;
    if (extent == Snippet::Expression && (depth < 0 || (depth == 0 && each == ','))) break;
  }
  return index;
}

std::string snippet_at(const Recording& recording, const Location& at, Snippet extent) {
  constexpr size_t longest = 72;
  const Source* source = recording.source(at.file);
  if (!source || at.column == 0) return {};
  const std::u16string whole_line = source->line_text(at.line);
  std::u16string_view line = whole_line;
  size_t caret = std::min<size_t>(at.column - 1, line.size());
  size_t start = extent != Snippet::Statement || caret == 0 ? caret : find_start(line, caret);
  size_t end = find_end(line.substr(0, caret + 2 * longest), caret, extent);
  start = std::min(line.find_first_not_of(u" \t", start), end);
  bool is_cut_before = end - start > longest && caret > start + longest / 2;
  if (is_cut_before) start = std::min(caret - longest / 2, end - longest);
  bool is_cut_after = end - start > longest;
  return (is_cut_before ? "..." : "") + to_utf8(line.substr(start, std::min(end - start, longest))) +
         (is_cut_after ? "..." : "");
}

static const char* escape_sequence_of(Style style) {
  switch (style) {
    case Style::Bold: return "\033[1m";
    case Style::Dim: return "\033[2m";
    case Style::Red: return "\033[1;31m";
    case Style::Green: return "\033[32m";
    case Style::Yellow: return "\033[33m";
    case Style::Blue: return "\033[1;34m";
    case Style::Cyan: return "\033[36m";
  }
  return "";
}

void Text::add_line(std::string_view line) {
  for (size_t i = 0; i < line.size(); i++) {
    auto byte = static_cast<uint8_t>(line[i]);
    auto next = static_cast<uint8_t>(i + 1 < line.size() ? line[i + 1] : 0);
    if (line[i] == style_start) {
      i++;
      if (color_ == Color::Yes) text_ += escape_sequence_of(static_cast<Style>(next));
    } else if (line[i] == style_end) {
      if (color_ == Color::Yes) text_ += "\033[0m";
    } else if (byte == '\t') {
      text_ += ' ';
    } else if (byte < ' ' || byte == 0x7F) {
      text_ += fmt::format("\\x{:02x}", byte);
    } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F control a terminal too.
      text_ += fmt::format("\\x{:02x}", next);
      i++;
    } else {
      text_ += line[i];
    }
  }
  text_ += '\n';
}

void Text::list(std::string_view indent, const std::vector<std::string>& items) {
  constexpr size_t widest = 110;
  std::string row;
  for (const std::string& item : items) {
    if (!row.empty() && indent.size() + row.size() + item.size() > widest) {
      line("{}{},", indent, row);
      row.clear();
    }
    row += (row.empty() ? "" : ", ") + item;
  }
  if (!row.empty()) line("{}{}", indent, row);
}

void Text::excerpt(const Recording& recording, const Location& at, std::string_view label) {
  std::string number = std::to_string(at.line);
  std::string gutter(number.size(), ' ');
  std::string generated = both_places(at).substr(place(at).size());
  line(" {}{} {} in {}{}", gutter, paint(Style::Blue, "-->"), place(at), at.function, generated);
  const Source* source = recording.source(at.file);
  if (!source) return line(" {} {} {}", gutter, paint(Style::Blue, "="), label);
  auto [shown, indent] = cut_line(*source, {at.line, at.column});
  line(" {} {}", paint(Style::Blue, number + " |"), shown);
  // The label goes before the caret if it would otherwise wrap.
  constexpr size_t widest = 114;
  size_t width = label.size() + 1;
  bool is_plain = std::ranges::all_of(label, [](char each) { return each >= ' ' && each <= '~'; });
  bool is_before = is_plain && indent + width > widest && width <= indent;
  line(" {} {} {:{}}{}", gutter, paint(Style::Blue, "|"), "", is_before ? indent - width : indent,
       paint(Style::Red, is_before ? fmt::format("{} ^", label) : fmt::format("^ {}", label)));
}

}  // namespace hunch
