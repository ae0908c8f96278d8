// tests/shell/workspace.cpp: runs the program under caps on memory and time.
#include "tests/shell/workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "frontend/support/check.h"
#include "host/files.h"

namespace hunch {

Workspace::Workspace() : folder(real_path(testing::TempDir()) + "/hunch é XXXXXX") {
  HUNCH_CHECK(mkdtemp(folder.data()));
}

Workspace::~Workspace() { std::filesystem::remove_all(folder); }

void Workspace::write(const std::string& path, const std::string& contents) const {
  std::filesystem::create_directories(directory_of(folder + "/" + path));
  std::ofstream(folder + "/" + path) << contents;
}

std::string Workspace::read(const std::string& path) const { return TextFile::read(folder + "/" + path).text; }

Outcome Workspace::run(const std::string& arguments, const std::string& input) const {
  return shell("hunch " + arguments, input);
}

Outcome Workspace::shell(const std::string& script, const std::string& input) const {
  write(".input", input);
  // A sanitizer maps terabytes for its own use.
  std::string memory_cap =
      __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ? "" : "ulimit -d 2000000 && ";
  std::string command = "hunch() { timeout -s KILL 120 '" HUNCH_PROGRAM "' \"$@\"; }\n" + memory_cap + "cd '" + folder +
                        "' && unset FORCE_COLOR && exec <.input >.output 2>.errors || exit\n" + script;
  int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read(".output"), read(".errors")};
}

std::string Workspace::output_of(const std::string& arguments, const std::string& input) const {
  Outcome outcome = run(arguments, input);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return outcome.output;
}

}  // namespace hunch
