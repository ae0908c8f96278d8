// tests/shell/workspace.cpp: runs the program under caps on memory and time.
#include "tests/shell/workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "frontend/support/check.h"
#include "shell/files.h"

namespace hunch {

Workspace::Workspace() : folder(real_path(testing::TempDir()) + "/hunch é XXXXXX") {
  HUNCH_CHECK(mkdtemp(folder.data()));
}

Workspace::~Workspace() { std::filesystem::remove_all(folder); }

void Workspace::write(const std::string& path, const std::string& contents) const {
  std::filesystem::create_directories(directory_of(folder + "/" + path));
  std::ofstream(folder + "/" + path) << contents;
}

Outcome Workspace::run(const std::string& arguments, const std::string& input) const {
  write(".input", input);
  // A sanitizer maps terabytes for its own use.
  std::string memory_cap =
      __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ? "" : "ulimit -d 2000000 && ";
  std::string command =
      memory_cap + "cd '" + folder +
      "' && unset FORCE_COLOR && <.input >.output 2>.errors timeout -s KILL 120 '" HUNCH_PROGRAM "' " + arguments;
  int status = std::system(command.c_str());
  return {WEXITSTATUS(status), TextFile::read(folder + "/.output").text, TextFile::read(folder + "/.errors").text};
}

std::string Workspace::output_of(const std::string& arguments, const std::string& input) const {
  Outcome outcome = run(arguments, input);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  return outcome.output;
}

}  // namespace hunch
