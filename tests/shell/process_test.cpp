// tests/shell/process_test.cpp: Hunch among other processes: closed streams, lost readers, terminals and Ctrl-C.
#include <pty.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "host/files.h"
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

// The program, with a terminal of its own.
class Terminal {
 public:
  Terminal(const std::string& folder, const std::string& arguments, const std::string& launcher = "") {
    std::string command =
        "cd '" + folder + "' && HUNCH_HISTORY=history TERM=dumb exec " + launcher + " '" HUNCH_PROGRAM "' " + arguments;
    child_ = forkpty(&descriptor_, nullptr, nullptr, nullptr);
    if (child_ != 0) return;
    alarm(120);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(1);
  }
  ~Terminal() { close(descriptor_); }

  void type(std::string_view keys) const { write_all(descriptor_, keys); }
  // Returns whether it came before the program ended.
  bool wait_for(std::string_view text) const {
    std::string shown;
    for (char unit; !shown.ends_with(text); shown += unit) {
      if (read(descriptor_, &unit, 1) != 1) return false;
    }
    return true;
  }
  // As `waitpid` gives it.
  int ending() const {
    wait_for("the end of all output");
    int status = 0;
    waitpid(child_, &status, 0);
    return status;
  }

 private:
  int descriptor_ = -1;
  pid_t child_;
};

class Process : public Workspace {
 protected:
  // Its standard output is a pipe whose reader has gone. `note` writes to standard error.
  Outcome run_without_reader(const std::string& code) const {
    write("a.js", "const note = console.error; process.on('exit', (status) => note('exit', status));\n" + code);
    return shell("rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; hunch a.js >&4");
  }

  void type_into_the_repl(const std::string& line) const {
    Terminal terminal(folder, "");
    ASSERT_TRUE(terminal.wait_for("> "));
    terminal.type(line + "\n");
    ASSERT_TRUE(terminal.wait_for("> "));
    terminal.type(".exit\n");
    EXPECT_EQ(terminal.ending(), 0);
  }
};

TEST_F(Process, NoFileTakesThePlaceOfAClosedStream) {
  write("a.js", R"(const fs = require("fs");
    const file = fs.openSync("data", "w");
    console.log("out"), console.error("error");
    fs.writeSync(file, `${file > 2} ${fs.readFileSync(0).length}`);)");
  for (std::string closed : {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"}) {
    EXPECT_EQ(run("--log log a.js " + closed).status, 0) << closed;
    EXPECT_EQ(read("data"), "true 0") << closed;
    EXPECT_EQ(run("explain --from log").errors, "") << closed;
  }
}

TEST_F(Process, TheConsoleGoesOnWithoutAReader) {
  Outcome outcome = run_without_reader("console.log(1), console.log(2), note('after')");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "after\nexit 0\n");
}

TEST_F(Process, AnUnheardFailureOfAWriteIsUncaught) {
  for (const char* code :
       {"process.stdout.write('a'), note('after')", "setInterval(console.log, 1, 'a'), note('after')"}) {
    Outcome outcome = run_without_reader(code);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, StartsWith("after\nUncaught Error: write EPIPE\n"));
    EXPECT_THAT(outcome.errors, testing::EndsWith("exit 1\n"));
  }
}

TEST_F(Process, CallbacksAndListenersHearOfALostReader) {
  Outcome outcome = run_without_reader(R"(process.stdout.on("error", (error) => note("event", error.code));
    note(process.stdout.write("a", (error) => note("callback", error.syscall)));
    console.log("b");)");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "false\ncallback write\nevent EPIPE\nexit 0\n");
}

TEST_F(Process, ALoopThatPrintsForEverEndsWithoutAReader) {
  Outcome outcome = run_without_reader("for (;;) console.log('y')");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.errors, "exit 1\n");
}

TEST_F(Process, OutputThatIsLostIsNoSuccess) {
  for (std::string code : {"console.log(1)", "console.log(1), process.exit(0)", "process.on(\"exit\", print)"}) {
    Outcome outcome = run("-e 'process.on(\"exit\", () => console.error(\"exit\")); " + code + "' >/dev/full");
    EXPECT_EQ(outcome.status, 2) << code;
    EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("No space left"), HasSubstr("exit\n")));
  }
}

TEST_F(Process, ControlCEndsTheRunBySignalAfterItsOutputsAreWritten) {
  for (std::string options : {"--cpu-prof out", "explain -o out"}) {
    fs::remove(folder + "/out");
    Terminal terminal(folder, options + " -e 'print(\"running\"); for (;;);'");
    ASSERT_TRUE(terminal.wait_for("running"));
    terminal.type("\x03");
    int ending = terminal.ending();
    EXPECT_TRUE(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGINT) << ending;
    EXPECT_NE(read("out"), "");
  }
  EXPECT_TRUE(WIFEXITED(Terminal(folder, "-e 'process.exit(130)'").ending()));
}

TEST_F(Process, TheReplForgetsAControlCThatItSurvived) {
  Terminal terminal(folder, "");
  ASSERT_TRUE(terminal.wait_for("> "));
  terminal.type("print(6 * 7); for (;;);\n");
  ASSERT_TRUE(terminal.wait_for("42"));
  terminal.type("\x03");
  ASSERT_TRUE(terminal.wait_for("> "));
  terminal.type(".exit\n");
  EXPECT_EQ(terminal.ending(), 0);
}

TEST_F(Process, TheReplTakesTabsAndAccentsWithoutALocale) {
  Terminal terminal(folder, "", "env -u LANG -u LC_ALL -u LC_CTYPE");
  ASSERT_TRUE(terminal.wait_for("> "));
  terminal.type("escape('\t\u00e9')\n");
  EXPECT_TRUE(terminal.wait_for("%09%E9"));
  terminal.type(".exit\n");
  EXPECT_EQ(terminal.ending(), 0);
}

TEST_F(Process, TheReplRunsCallbacksWhileItWaitsForAKey) {
  Terminal terminal(folder, "");
  ASSERT_TRUE(terminal.wait_for("> "));
  terminal.type("require('child_process').exec('expr 40 + 2', (error, output) => print(output)), 0\n");
  EXPECT_TRUE(terminal.wait_for("42"));
  terminal.type(".exit\n");
  EXPECT_EQ(terminal.ending(), 0);
}

TEST_F(Process, ControlCEndsAWaitForInput) {
  Terminal terminal(folder, "-e 'process.stdin.resume(); setImmediate(print, \"waiting\")'");
  ASSERT_TRUE(terminal.wait_for("waiting"));
  terminal.type("\x03");
  int ending = terminal.ending();
  EXPECT_TRUE(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGINT) << ending;
}

TEST_F(Process, AHistoryStartsPrivateAndKeepsTheModeThatItIsGiven) {
  constexpr fs::perms private_mode = fs::perms::owner_read | fs::perms::owner_write;
  type_into_the_repl("'first'");
  EXPECT_EQ(fs::status(folder + "/history").permissions(), private_mode);
  fs::permissions(folder + "/history", private_mode | fs::perms::group_read);
  type_into_the_repl("'second'");
  EXPECT_EQ(fs::status(folder + "/history").permissions(), private_mode | fs::perms::group_read);
  EXPECT_THAT(read("history"), testing::ContainsRegex("first.*second"));
}

TEST_F(Process, WhatIsNoHistoryIsLeftAlone) {
  std::string history = folder + "/history";
  ASSERT_EQ(mkfifo(history.c_str(), 0), 0);
  fs::permissions(history, fs::perms::all);
  type_into_the_repl("1");
  EXPECT_TRUE(fs::is_fifo(history));
  EXPECT_EQ(fs::status(history).permissions(), fs::perms::all);

  fs::remove(history);
  write("history", "my notes\n");
  type_into_the_repl("1");
  EXPECT_EQ(read("history"), "my notes\n");
}

}  // namespace
}  // namespace hunch
