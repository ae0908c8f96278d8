// reports/log_reader.cpp: damage costs only its own lines, but a second run would make every id mean two things.
#include "reports/log_reader.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "engine/events/log.h"

namespace hunch {
namespace {

class LineSource {
 public:
  explicit LineSource(const std::string& path) : file_(path == "-" ? stdin : std::fopen(path.c_str(), "re")) {
    if (!file_) error_ = errno;
  }
  LineSource(const LineSource&) = delete;
  ~LineSource() {
    std::free(buffer_);
    if (file_ && file_ != stdin) std::fclose(file_);
  }

  // Such a file need not have a line's end anywhere.
  bool starts_as_binary() {
    if (!file_) return false;
    int first = std::getc(file_);
    if (std::ferror(file_)) error_ = errno;
    std::ungetc(first, file_);
    return first == 0 || first == 0xFE || first == 0xFF;
  }

  // With its end, if it has one. Empty after the last line, and after an error.
  std::string_view next() {
    if (error_ != 0) return {};
    ssize_t length = getline(&buffer_, &capacity_, file_);
    if (length >= 0) return {buffer_, static_cast<size_t>(length)};
    if (!std::feof(file_)) error_ = errno;
    return {};
  }

  int error() const { return error_; }

 private:
  std::FILE* file_;
  char* buffer_ = nullptr;
  size_t capacity_ = 0;
  int error_ = 0;
};

class LogReader {
 public:
  LogReader(const std::string& path, Recording& recording) : path_(path), recording_(recording) {}

  std::string read() {
    LineSource lines(path_);
    if (lines.starts_as_binary()) return path_ + " is no log of Hunch's: it is UTF-16 or binary";
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
      line_number_++;
      if (std::string problem = take(line); !problem.empty()) return problem;
    }
    if (lines.error() != 0) return fmt::format("cannot read {}: {}", path_, std::strerror(lines.error()));
    if (!has_started_) return path_ + " is empty";
    add_warnings();
    recording_.finish();
    return {};
  }

 private:
  std::string take(std::string_view line) {
    if (line.find_first_not_of(" \t\r\n") == std::string_view::npos) return {};
    ParsedEvent parsed = parse_event(line);
    if (!has_started_) {
      if (std::string problem = check_start(parsed); !problem.empty()) return problem;
      has_started_ = true;
    } else if (is_of_another_run(line, parsed)) {
      return fmt::format("{} holds more than one run: line {} belongs to a second. Give each run a log of its own.",
                         path_, line_number_);
    }
    if (parsed.event) recording_.receive(*parsed.event);
    bool is_cut = !line.ends_with('\n') && !recording_.summary.is_final;
    if (parsed.problem.empty() || is_cut) return {};
    if (damaged_lines_ == 0) first_damage_ = fmt::format("line {}: {}", line_number_, parsed.problem);
    damaged_lines_++;
    return {};
  }

  std::string check_start(const ParsedEvent& first) const {
    const auto* start = first.event ? std::get_if<event::Start>(&first.event->body) : nullptr;
    if (!start) return fmt::format("{} is no log of Hunch's: it does not begin with a \"start\" event", path_);
    if (start->version == event::Start::current_version) return {};
    return fmt::format("{} is a log of version {}, and this Hunch reads version {}", path_, start->version,
                       event::Start::current_version);
  }

  bool is_of_another_run(std::string_view line, const ParsedEvent& parsed) const {
    // After a log that was cut short, the next begins in the middle of a line.
    if (!parsed.event) return !parsed.problem.empty() && line.find(log_opening) != std::string_view::npos;
    if (std::holds_alternative<event::Start>(parsed.event->body)) return true;
    // A short run that was written over the beginning of a long one leaves one start, and two summaries.
    return recording_.summary.is_final && std::holds_alternative<event::Summary>(parsed.event->body);
  }

  void add_warnings() {
    std::vector<std::string>& warnings = recording_.warnings;
    const event::Summary& summary = recording_.summary;
    if (damaged_lines_ != 0) {
      warnings.push_back(fmt::format("{}: skipped {} damaged line{}, from {}", path_, damaged_lines_,
                                     damaged_lines_ == 1 ? "" : "s", first_damage_));
    }
    if (!summary.is_final) {
      const char* times = summary.total_ms > 0 ? "times cover only part of that" : "there are no times";
      warnings.push_back(fmt::format("{} was cut short at {:.0f} ms, so counts are incomplete, and {}", path_,
                                     recording_.end_ms, times));
    } else if (summary.stopped) {
      warnings.push_back(
          fmt::format("the run in {} was cut short at {:.0f} ms, by Ctrl-C or a limit", path_, recording_.end_ms));
    }
  }

  const std::string& path_;
  Recording& recording_;
  bool has_started_ = false;
  size_t line_number_ = 0;
  size_t damaged_lines_ = 0;
  std::string first_damage_;
};

}  // namespace

std::string read_log(const std::string& path, Recording& recording) { return LogReader(path, recording).read(); }

}  // namespace hunch
