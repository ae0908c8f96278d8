// tests/shell/outputs_test.cpp: the files that a run writes replace nothing but an earlier output, and only whole.
#include <filesystem>

#include "tests/shell/workspace.h"

namespace hunch {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* log_start = R"({"event":"start")";

struct OutputOption {
  const char* words;  // The file's name comes next.
  const char* opening;
};

class Outputs : public Workspace {
 protected:
  Outputs() {
    write("app.js", "console.log('ran')");
    write("out", "earlier");
  }

  fs::path path_of(const std::string& name) const { return fs::path(folder) / name; }
};

class EachOutput : public Outputs, public testing::WithParamInterface<OutputOption> {
 protected:
  std::string option() const { return GetParam().words + std::string(" "); }
  auto is_the_output() const { return StartsWith(GetParam().opening); }
};
INSTANTIATE_TEST_SUITE_P(Options, EachOutput,
                         testing::Values(OutputOption{"--log", log_start}, OutputOption{"--cpu-prof", R"({"nodes":)"},
                                         OutputOption{"explain -o", "Run: "},
                                         OutputOption{"explain -o /dev/null --html", "<!"}));

TEST_P(EachOutput, NeverReplacesSourceCodeOrAnInput) {
  write("other.mjs", "1");
  write("tool", "#!/usr/bin/env hunch\n");
  fs::create_symlink("other.mjs", path_of("link"));
  fs::create_hard_link(path_of("out"), path_of("twin"));
  for (auto [name, rest] : {std::pair{"app.js", ""},
                            {"app.js", "other.mjs"},
                            {"app.js", "app"},
                            {"tool", "app.js"},
                            {"link", "app.js"},
                            {"out", "./twin"},
                            {"out", "--script out"},
                            {"out", "--module out"},
                            {"out", "app.js out"},
                            {"out", "app.js <out"}}) {
    std::string before = read(name);
    EXPECT_EQ(run(option() + name + " " + rest).status, 2) << name << " " << rest;
    EXPECT_EQ(read(name), before) << name << " " << rest;
  }
}

TEST_P(EachOutput, NeverReplacesAFileThatTheProgramLoads) {
  write("data.json", "[1]");
  for (const char* program : {"-e 'require(\"./data.json\")'", "-e 'import \"./data.json\" with {type: \"json\"}'"}) {
    Outcome outcome = run(option() + "data.json " + program);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("cannot write data.json: the program loads that file"));
    EXPECT_EQ(read("data.json"), "[1]");
  }
}

TEST_P(EachOutput, IsLeftAloneByAProgramThatNeverStarts) {
  write("broken.js", "let x = );");
  write("importer.mjs", "import './broken.js';");
  for (auto [program, status] : {std::pair{"typo.js", 2},
                                 {"--script app.js typo.js", 2},
                                 {"broken.js", 1},
                                 {"importer.mjs", 1},
                                 {"-e 'import {nothing} from \"fs\"'", 1}}) {
    EXPECT_EQ(run(option() + "out " + program).status, status) << program;
    EXPECT_EQ(read("out"), "earlier") << program;
  }
  EXPECT_EQ(run(option() + "new broken.js").status, 1);
  EXPECT_FALSE(fs::exists(path_of("new")));
}

TEST_P(EachOutput, IsWrittenByAProgramThatStartsAndFails) {
  EXPECT_EQ(run(option() + "out -e 'process.chdir(\"/\"); eval(\"(\")'").status, 1);
  EXPECT_THAT(read("out"), is_the_output());
}

TEST_P(EachOutput, GoesThroughLinksAndKeepsPermissions) {
  constexpr fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(path_of("out"), mode);
  fs::create_directory(path_of("links"));
  for (std::string target : {"out", "missing"}) {
    fs::create_symlink("../" + target, path_of("links/" + target));
    output_of(option() + "links/" + target + " app.js");
    EXPECT_TRUE(fs::is_symlink(path_of("links/" + target)));
    EXPECT_THAT(read(target), is_the_output());
  }
  EXPECT_EQ(fs::status(path_of("out")).permissions(), mode);
}

TEST_P(EachOutput, CanBeAPipeOrADescriptor) {
  EXPECT_THAT(shell("hunch " + option() + "/dev/stdout -e 1 | cat").output, is_the_output());
  EXPECT_THAT(shell("mkfifo pipe; cat pipe & hunch " + option() + "pipe -e 1; wait").output, is_the_output());
  output_of(option() + "/dev/fd/3 -e 1 3>>out");
  EXPECT_THAT(read("out"), StartsWith(std::string("earlier") + GetParam().opening));
}

TEST_P(EachOutput, ThatCannotBeWrittenIsRefusedBeforeTheRun) {
  fs::create_symlink("circle", path_of("circle"));
  for (std::string name : {"nowhere/out", ".", "out/", "circle"}) {
    Outcome outcome = run(option() + name + " app.js");
    EXPECT_EQ(outcome.status, 2) << name;
    EXPECT_THAT(outcome.output + outcome.errors, StartsWith("hunch: cannot write " + name + ": "));
  }
}

TEST_F(Outputs, WithoutAProgramOnlyARecordingIsReplaced) {
  for (std::string option : {"--log", "--cpu-prof"}) {
    EXPECT_THAT(run(option + " out").errors, HasSubstr("no program is named"));
    EXPECT_EQ(read("out"), "earlier");
    for (int round = 0; round < 2; round++) EXPECT_EQ(output_of(option + " recording", "print(1)"), "1\n");
  }
}

TEST_F(Outputs, TwoCannotShareAFile) {
  EXPECT_THAT(run("explain -o new --html ./new app.js").errors, HasSubstr("it is named for two outputs"));
  EXPECT_FALSE(fs::exists(path_of("new")));
}

TEST_F(Outputs, ALaterFileThatDoesNotParseKeepsTheEarlierReport) {
  write("broken.js", "let x = );");
  for (std::string program : {"--script app.js --script broken.js", "-e 'require(\"./broken.js\")'"}) {
    EXPECT_THAT(run("explain -o out " + program).errors, HasSubstr("out is left as it was"));
    EXPECT_EQ(read("out"), "earlier");
  }
  EXPECT_EQ(run("explain broken.js").output, "");
}

TEST_F(Outputs, AWriteThatFailsLeavesTheEarlierPageAndNoDraft) {
  write("pages/page", "earlier");
  Outcome outcome = shell("ulimit -f 8; hunch explain --html pages/page app.js");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot write pages/page: File too large"));
  EXPECT_EQ(read("pages/page"), "earlier");
  EXPECT_EQ(std::distance(fs::directory_iterator(path_of("pages")), {}), 1);
}

// The first run holds its log until the second has ended and closed the pipe.
TEST_F(Outputs, ALogHasOneWriter) {
  Outcome outcome = shell(R"(mkfifo hold started
    hunch --log out -e 'print("started"); require("fs").readFileSync(0)' <hold >started &
    { read line <started; hunch --log out app.js; echo $? >status; } >hold
    wait)");
  EXPECT_EQ(read("status"), "2\n");
  EXPECT_EQ(outcome.errors, "hunch: cannot write out: another run is writing it\n");
  EXPECT_EQ(run("explain --from out").errors, "");
}

TEST_F(Outputs, ALogOfTwoRunsIsRefused) {
  output_of("--log out app.js");
  std::string log = read("out");
  std::string cut = log.substr(0, log.size() - 20);
  std::string headless = log.substr(log.find('\n') + 1);
  for (const std::string& both : {log + log, cut + log, log + headless}) {
    write("both", both);
    Outcome outcome = run("explain --from both");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("both holds more than one run: line "));
  }
}

TEST_F(Outputs, ALogCanBeLargerThanAnyString) {
  output_of("--log out app.js");
  write("padding", std::string(1 << 20, ' ') + "\n");
  Outcome outcome =
      shell("{ head -n 1 out; yes padding | head -n 520 | xargs cat; tail -n +2 out; } | hunch explain --from -");
  EXPECT_EQ(outcome.errors, "");
  EXPECT_EQ(outcome.output, output_of("explain --from out"));
}

TEST_F(Outputs, ALogThatIsNoTextIsRefused) {
  EXPECT_THAT(run("explain --from /dev/zero").errors, HasSubstr("binary"));
  EXPECT_THAT(run("explain --from .").errors, HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace hunch
