// tests/shell/fs_test.cpp: what `fs` does beside other processes. tests/js/host/files.js has the rest.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using Fs = Workspace;

TEST_F(Fs, SeveralProcessesCanMakeTheSameDirectories) {
  write("a.js", "for (let i = 0; i < 500; i++) require('fs').mkdirSync(`made/${i}/a/b/c`, {recursive: true})");
  Outcome outcome = shell("hunch a.js & hunch a.js & hunch a.js; wait; ls made/499/a/b");
  EXPECT_EQ(outcome.errors, "");
  EXPECT_EQ(outcome.output, "c\n");
}

}  // namespace
}  // namespace hunch
