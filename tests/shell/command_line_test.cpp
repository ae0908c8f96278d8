// tests/shell/command_line_test.cpp: the ways to run code, the messages for what goes wrong, and the exit statuses.
#include "tests/shell/workspace.h"

namespace hunch {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using CommandLine = Workspace;

TEST_F(CommandLine, EvaluatesCodeAndStandardInput) {
  EXPECT_EQ(output_of("-e 'print(1, [2])'"), "1 2\n");
  EXPECT_EQ(output_of("-p '({a: [require(\"path\").sep]})'"), "{ a: [ '/' ] }\n");
  EXPECT_EQ(output_of("- x", "console.log(process.argv[2])"), "x\n");
  EXPECT_EQ(output_of("", "import {EOL} from 'os'; console.log(await EOL.length)"), "1\n");
}

TEST_F(CommandLine, WordsAfterTheFileBelongToTheProgram) {
  write("a.js", "console.log(process.argv.slice(2).join())");
  EXPECT_EQ(output_of("run --no-jit a.js --help -e x"), "--help,-e,x\n");
}

TEST_F(CommandLine, ArgumentsReachTheProgramUnchanged) {
  write("[a,b]", "process.getBuiltinModule('fs').writeFileSync('seen', process.argv.slice(2).join('|'))");
  for (std::string start : {"", "run -- ", "deopts ", "--module ", "--script '[a,b]' -e '' "}) {
    write("seen", "");
    output_of(start + R"('[a,b]' '[1,2,3]' '[]' '' -- '[[a], b]' %% ++ '{}' ' "é" ' -x --log=a)");
    EXPECT_EQ(read("seen"), R"([1,2,3]|[]||--|[[a], b]|%%|++|{}| "é" |-x|--log=a)") << start;
  }
  EXPECT_EQ(output_of("-p 'process.argv.slice(1).join()' -- -x -1"), "-x,-1\n");
  EXPECT_EQ(output_of("-e ''", "print('input is not the program')"), "");
}

TEST_F(CommandLine, ScriptsShareOneScopeAndRunFirst) {
  write("a.js", "let shared = 1;");
  write("b.js", "shared++;");
  write("c.txt", "export {}; print(shared);");
  EXPECT_EQ(output_of("--script a.js --script b.js --module c.txt"), "2\n");
}

TEST_F(CommandLine, AnUncaughtErrorShowsItsPlaceAndStack) {
  write("a.js", "\xEF\xBB\xBF#!/usr/bin/env hunch\r\nfunction f(o) {\r\n\treturn o.x;\r\n}\r\nf(null);\r\n");
  Outcome outcome = run("--script a.js");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, StartsWith("Uncaught TypeError: "));
  EXPECT_THAT(outcome.errors, HasSubstr("--> a.js:3:11\n 3 |  return o.x;\n   |           ^\n    at f (a.js:3:11)\n"));
}

TEST_F(CommandLine, ASyntaxErrorShowsItsPlace) {
  write("a.js", "1;\nlet x = );");
  Outcome outcome = run("a.js");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, StartsWith("Uncaught SyntaxError: "));
  EXPECT_THAT(outcome.errors, HasSubstr("a.js:2:9\n 2 | let x = );\n   |         ^\n"));
}

TEST_F(CommandLine, OtherThrownValuesAreShownToo) {
  EXPECT_THAT(run("-e 'throw new (class Oops { a = 1 })'").errors, StartsWith("Uncaught Oops { a: 1 }"));
  EXPECT_THAT(run("-e 'throw \"text\"'").errors, StartsWith("Uncaught 'text'"));
  EXPECT_THAT(run("-e 'throw Error(\"a\", {cause: RangeError(\"b\")})'").errors, HasSubstr("Caused by RangeError: b"));
}

TEST_F(CommandLine, AnUnhandledRejectionEndsTheRun) {
  Outcome outcome = run("-e 'setTimeout(print, 1, 1); Promise.reject(new RangeError(\"no\"))'");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.output, "");
  EXPECT_THAT(outcome.errors, StartsWith("Uncaught RangeError: no"));
  EXPECT_EQ(output_of("-e 'process.on(\"unhandledRejection\", (why) => print(why)); Promise.reject(7)'"), "7\n");
}

TEST_F(CommandLine, WrongUsageAndUnreadableFilesGiveStatusTwo) {
  write("wide.js", std::string("\xFF\xFE"
                               "1\0",
                               4));
  for (auto [arguments, cause] : {std::pair{"--nope", "--nope"},
                                  {"--nope wide.js", "--nope"},
                                  {"--timeout soon -e 1", "soon"},
                                  {"none.js", "No such file"},
                                  {"--script .", "directory"},
                                  {"wide.js", "UTF-16"},
                                  {"-p 1 >/dev/full", "No space"}}) {
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  }
}

TEST_F(CommandLine, NoScriptCanCatchALimit) {
  for (std::string work : {"for (;;);", "/(a+)+b/.test(\"a\".repeat(99))", "setTimeout(print, 1e9)"}) {
    Outcome outcome = run("--timeout 100ms -e 'try { " + work + " } catch { print(1) }'");
    EXPECT_EQ(outcome.status, 3) << work;
    EXPECT_EQ(outcome.output, "");
  }
  EXPECT_EQ(run("--max-heap 32M -e 'for (;;) try { globalThis.list = [globalThis.list] } catch {}'").status, 3);
}

TEST_F(CommandLine, AProgramChoosesItsStatus) {
  EXPECT_EQ(run("-e 'process.exitCode = 5'").status, 5);
  Outcome outcome = run("-e 'process.on(\"exit\", print); try { process.exit(6) } finally { print(0) }'");
  EXPECT_EQ(outcome.status, 6);
  EXPECT_EQ(outcome.output, "6\n");
}

TEST_F(CommandLine, BeforeExitComesAgainAfterMoreWork) {
  EXPECT_EQ(output_of("-e 'let n = 0; process.on(\"beforeExit\", () => n++ ? print(n) : setTimeout(print, 1, 0))'"),
            "0\n2\n");
}

TEST_F(CommandLine, TicksJobsAndTimersRunInNodesOrder) {
  write("a.js", R"(
    setTimeout(() => { print("late"); }, 30);
    setTimeout(() => { print("first"); queueMicrotask(() => print("between")); });
    setTimeout(() => print("second"));
    clearTimeout(setTimeout(() => print("never")));
    setTimeout(() => print("never"), 1e6).unref();
    Promise.resolve().then(() => print("job"));
    process.nextTick(print, "tick");)");
  EXPECT_EQ(output_of("a.js"), "tick\njob\nfirst\nbetween\nsecond\nlate\n");
}

TEST_F(CommandLine, TheReplKeepsStateAndGoesOnAfterErrors) {
  Outcome outcome = run("-i", "function twice(x) {\n  return 2 * x\n}\ntwice(2)\nnope\n{a: _}\nconst b = await 5\nb\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "undefined\n4\n{ a: 4 }\nundefined\n5\n");
  EXPECT_THAT(outcome.errors, StartsWith("Uncaught ReferenceError: nope"));
}

TEST_F(CommandLine, TheConsoleGroupsAndDrawsTables) {
  EXPECT_EQ(output_of("-e 'console.group(\"%d%%\", 5); console.table([{a: 1}])'"),
            "5%\n  ┌─────────┬───┐\n  │ (index) │ a │\n  ├─────────┼───┤\n  │ 0       │ 1 │\n  └─────────┴───┘\n");
}

}  // namespace
}  // namespace hunch
