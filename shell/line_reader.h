// shell/line_reader.h: reads the REPL's lines. At a terminal, libedit edits them and keeps the history.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace hunch {

class LineReader {
 public:
  LineReader();

  bool is_terminal() const { return is_terminal_; }
  // Empty at the end of the input, or after Ctrl-C.
  // At a terminal, `while_idle` is called between keys. If it returns false, the line is given up.
  std::optional<std::string> read(const char* prompt, const std::function<bool()>& while_idle);

 private:
  void load_history();
  void remember(const std::string& line);

  const bool is_terminal_;
  std::string history_path_;  // Empty if the history is not saved.
};

}  // namespace hunch
