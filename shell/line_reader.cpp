// shell/line_reader.cpp: libedit empties whatever file it is given and changes its mode, so it only gets drafts.
#include "shell/line_reader.h"

#include <editline/readline.h>
#include <poll.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <cwchar>

#include "host/files.h"
#include "shell/outputs/destination.h"
#include "shell/outputs/replace_file.h"

namespace hunch {

static std::string name_of_history() {
  if (const char* chosen = std::getenv("HUNCH_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home ? std::string(home) + "/.hunch_history" : "";
}

// libedit drops what the locale cannot encode, which without a locale is all but ASCII.
static void choose_character_set() {
  const char* chosen = std::setlocale(LC_CTYPE, "");
  if (!chosen || std::string_view(chosen) == "C") std::setlocale(LC_CTYPE, "C.UTF-8");
}

// libedit gives its hook nothing to find this by.
static const std::function<bool()>* idle_work = nullptr;

static int next_character(FILE*) {
  constexpr int idle_milliseconds = 20;
  constexpr auto malformed = static_cast<size_t>(-1);
  constexpr auto incomplete = static_cast<size_t>(-2);
  for (std::mbstate_t state{}; (*idle_work)();) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, idle_milliseconds) <= 0) continue;
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) break;
    wchar_t character = 0;
    size_t length = std::mbrtowc(&character, &byte, 1, &state);
    if (length == malformed) state = {};
    if (length != malformed && length != incomplete) return character;
  }
  return EOF;
}

LineReader::LineReader() : is_terminal_(isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
  constexpr int remembered_lines = 1000;
  if (!is_terminal_) return;
  choose_character_set();
  rl_getc_function = next_character;
  rl_initialize();
  rl_bind_key('\t', rl_insert);  // Nothing is completed, and pasted code has tabs.
  stifle_history(remembered_lines);
  load_history();
}

void LineReader::load_history() {
  std::string name = name_of_history();
  if (name.empty()) return;
  Destination history = Destination::find(name);
  if (history.kind != Destination::Kind::File) return;
  bool has_contents = !read_start(history.path, 1).empty();
  if (has_contents && read_history(history.path.c_str()) != 0) {
    history.report_failure("it holds something other than a history");
    return;
  }
  history_path_ = history.path;
}

void LineReader::remember(const std::string& line) {
  add_history(line.c_str());
  if (history_path_.empty()) return;
  replace_file_by_draft(history_path_, [](const std::string& draft) { return write_history(draft.c_str()); });
}

std::optional<std::string> LineReader::read(const char* prompt, const std::function<bool()>& while_idle) {
  char* line = nullptr;
  bool has_line = false;
  if (is_terminal_) {
    idle_work = &while_idle;
    line = readline(prompt);
    has_line = line != nullptr;
  } else {
    size_t capacity = 0;
    has_line = getline(&line, &capacity, stdin) >= 0;
  }
  std::string text = has_line ? line : "";
  std::free(line);
  if (!has_line) return std::nullopt;
  while (text.ends_with('\n') || text.ends_with('\r')) text.pop_back();
  if (is_terminal_ && !text.empty()) remember(text);
  return text;
}

}  // namespace hunch
