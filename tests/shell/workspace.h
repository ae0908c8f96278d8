// tests/shell/workspace.h: a temporary folder in which a test writes files and runs the real program.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace hunch {

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  void write(const std::string& path, const std::string& contents) const;
  std::string read(const std::string& path) const;
  // `arguments` is read by the shell.
  Outcome run(const std::string& arguments, const std::string& input = "") const;
  // Runs a script of the shell, in which `hunch` is the program.
  Outcome shell(const std::string& script, const std::string& input = "") const;
  // What the program prints. It must succeed.
  std::string output_of(const std::string& arguments, const std::string& input = "") const;

  std::string folder;  // Its name has a space and an accent.
};

}  // namespace hunch
