// Does what `hunch WORD...` would, once for each line of its input, each time in a new engine. An emulator then need
// not translate Hunch and LLVM afresh for every test. The words of a line are separated by tabs. After a run, both
// outputs get a zero byte, and the exit status on a line.
#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <sstream>

#include "host/files.h"
#include "shell/run.h"

namespace hunch {

static int run_line(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; std::getline(stream, word, '\t');) words.push_back(word);
  RunOptions options;
  if (std::optional<int> status = parse_run_command(std::move(words), options)) return *status;
  Runtime runtime(options.engine);
  return run_program(runtime, options).status;
}

}  // namespace hunch

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::string ending = fmt::format("{}{}\n", '\0', hunch::run_line(line));
    for (int output : {STDOUT_FILENO, STDERR_FILENO}) hunch::write_all(output, ending);
  }
}
