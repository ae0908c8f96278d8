// tests/shell/reports/reports_test.cpp: the commands and options that look inside a run, as a user's scripts call them.
#include <filesystem>

#include "host/files.h"
#include "optimizer/graph/ops.h"
#include "tests/shell/reports/reports.h"

namespace hunch {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Reports, AFindingReadsLikeACompilerError) {
  Outcome outcome = run("explain --deterministic slow.js");
  EXPECT_EQ(outcome.errors, "abab\n");
  EXPECT_THAT(outcome.output, AllOf(StartsWith("Run: "), HasSubstr("\n#1 dictionary-object: about "),
                                    ContainsRegex("1 finding in a run of [0-9.]+ ms, covering [0-9.]+% of it")));
  EXPECT_THAT(outcome.output, HasSubstr(R"( of the run)
  --> slow.js:6:40 in widthOf
 6 | function widthOf(shape) { return shape.width; }
   |                                        ^ a hash lookup for every `width`, as the object has lost its shape
  created  slow.js:2:18  Object{scratch, width}
  cause    slow.js:3:17  delete result.scratch (1 object)
  fix      leave `scratch` out, or set it to undefined instead of deleting it
)"));
}

TEST_F(Reports, EachCommandWritesJsonFromALog) {
  record();
  EXPECT_EQ(
      query(output_of("explain --json --from run.jsonl"),
            "it.version, it.findings.map((f) => [f.kind, f.estimated_ms > 0, f.sites[0].line, f.causes[0].line])"),
      "1 dictionary-object,true,6,3\n");
  EXPECT_EQ(query(output_of("deopts --json --fn twice --from run.jsonl"),
                  "it.deopts.map((d) => [d.reason, d.line, d.expected, d.seen, d.frames.join('<')])"),
            "not-int32,7,int32,string \"ab\",add<twice\n");
  EXPECT_EQ(query(output_of("ics --json --fn slow.js:6 --from run.jsonl"),
                  "it.sites.map((s) => [s.property, s.state, s.shapes[0].shape, s.shapes[0].created.line])"),
            "width,monomorphic,Object{dictionary},3\n");
}

TEST_F(Reports, ALogGivesTheReportOfItsRunWithoutTheProgram) {
  std::string live = output_of("explain --all --log run.jsonl slow.js");
  std::filesystem::remove(folder + "/slow.js");
  EXPECT_EQ(output_of("explain --all -o report.txt --from run.jsonl"), "");
  EXPECT_EQ(read("report.txt"), live);
}

TEST_F(Reports, DeoptsAndIcsAreWrittenForPeople) {
  record();
  EXPECT_THAT(output_of("deopts --fn twice --from run.jsonl"),
              AllOf(StartsWith("1 exit and 0 invalidations at 1 site cost about "),
                    ContainsRegex("\nnot-int32: 1 exit[^\n]*\n  --> slow.js:7:31 in add\n"),
                    HasSubstr("^ expected int32, seen string \"ab\""), HasSubstr("add < twice at slow.js:8:32")));
  EXPECT_THAT(output_of("ics --fn widthOf --from run.jsonl"),
              AllOf(HasSubstr("^ load .width: 1 shape"), HasSubstr("Object{dictionary}  changed at slow.js:3:17"),
                    Not(HasSubstr("\033"))));
}

TEST_F(Reports, DenyFailsOnlyForTheKindsThatItNames) {
  record();
  Outcome denied = run("explain --deny shape-order,dictionary-object --from run.jsonl");
  EXPECT_EQ(denied.status, 4);
  EXPECT_EQ(denied.errors, "hunch: denied: dictionary-object at slow.js:6:40\n");
  EXPECT_EQ(run("explain --deny shape-order --from run.jsonl").status, 0);
  EXPECT_EQ(run("explain --deny dictionary --from run.jsonl").status, 2);
}

TEST_F(Reports, DiffFollowsCodeThatMoved) {
  std::string fixed = slow_program;
  write("fixed.js", "\n\n" + fixed.replace(fixed.find("delete"), 6, ""));
  record("a.jsonl");
  record("b.jsonl", "fixed.js");
  EXPECT_THAT(output_of("diff a.jsonl b.jsonl"), AllOf(HasSubstr("- removed  dictionary-object at slow.js:6:40"),
                                                       HasSubstr("Deopts: 0 removed, 0 added, 1 in both")));
  EXPECT_EQ(
      query(output_of("diff --json b.jsonl a.jsonl"), "it.findings.added.map((f) => f.kind), it.deopts.kept.length"),
      "dictionary-object 1\n");
}

TEST_F(Reports, ALogThatIsCutShortOrDamagedGivesAReportAndAWarning) {
  record();
  std::string log = read("run.jsonl");
  write("cut.jsonl", log.substr(0, log.size() - 100));
  Outcome cut = run("explain --from cut.jsonl");
  EXPECT_EQ(cut.status, 0);
  EXPECT_THAT(cut.errors, StartsWith("hunch: warning: cut.jsonl was cut short"));
  EXPECT_THAT(cut.output, StartsWith("Run: no samples were taken\n\n#1 dictionary-object: cost unknown"));

  write("damaged.jsonl", log.insert(log.find('\n') + 1, "{oops\n"));
  Outcome damaged = run("explain --from damaged.jsonl");
  EXPECT_THAT(damaged.errors, HasSubstr("skipped 1 damaged line, from line 2: it is not JSON"));
  EXPECT_THAT(damaged.output, HasSubstr("#1 dictionary-object: about"));
}

TEST_F(Reports, AProgramThatFailsOrIsStoppedStillGetsItsReport) {
  Outcome stopped = run("explain --timeout 300ms -e 'const o = {a: 1, b: 2}; delete o.a; for (;;) o.b++'");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.errors, HasSubstr("the program was cut short"));
  EXPECT_THAT(stopped.output, HasSubstr("#1 dictionary-object"));
  Outcome failed = run("explain -e 'null.x'");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.output, HasSubstr("No findings"));
}

TEST_F(Reports, WrongUsageNamesItsCause) {
  write("future.jsonl", R"({"event": "start", "version": 2})");
  for (auto [arguments, message] : {
           std::pair{"explain", "needs a FILE, or --from LOG"},
           {"explain --from slow.js", "slow.js is no log of Hunch's"},
           {"ics --from future.jsonl", "is a log of version 2"},
           {"deopts --from missing.jsonl", "cannot read missing.jsonl"},
           {"explain --from future.jsonl slow.js", "not both"},
           {"explain --html slow.js slow.js", "would be overwritten"},
           {"--log missing/run.jsonl slow.js", "cannot write missing/run.jsonl"},
           {"ir --fn twise slow.js", "--fn twise matches no function. The nearest are:\n  twice  slow.js:8:1\n"},
       }) {
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
  EXPECT_THAT(run("explain slow.js --json").errors, HasSubstr("--json comes after the program's name"));
}

// The fixture is never made again: it stands for the logs that users have kept.
TEST_F(Reports, AStoredLogOfVersionOneStillOpens) {
  const std::string from = " --from '" HUNCH_FIXTURES "/version-1.jsonl'";
  Outcome outcome = run("explain --all --html page.html" + from);
  EXPECT_EQ(outcome.errors, "");
  EXPECT_THAT(outcome.output, AllOf(HasSubstr("#1 megamorphic-property: about "), HasSubstr(" prototype-changed: "),
                                    HasSubstr("cause    stored.js:4:16  delete options.draft")));
  EXPECT_THAT(output_of("deopts" + from), HasSubstr("expected int32, seen string \"one\""));
  EXPECT_THAT(output_of("ics" + from), HasSubstr("load .id: 6 shapes"));
  EXPECT_THAT(read("page.html"), HasSubstr("stored.js"));
  EXPECT_THAT(output_of("ir" + from), AllOf(HasSubstr("--log-listings"), HasSubstr("; version 1 of ")));
  EXPECT_THAT(output_of("profile --by line" + from), HasSubstr("stored.js:"));
  EXPECT_THAT(output_of("profile --by allocation" + from), HasSubstr("No allocations were recorded."));
}

TEST_F(Reports, IrShowsEachFormBetweenItsSourceLines) {
  for (auto [options, expected] : {
           std::pair{"--emit bytecode", "CallMethod|Call .* ; add"},
           {"", "GuardInt32 .*; guard [0-9]+: not-int32 .*; failed 1 time"},
           {"--passes", "; pass build: .*; pass [a-z_]+: .*; the result"},
           {"--emit asm", "(push rbp|stp x29, x30).*ret"},
       }) {
    EXPECT_THAT(
        output_of(std::string("ir --deterministic --fn twice ") + options + " slow.js"),
        AllOf(StartsWith("; twice  slow.js:8:1\n; version 1 of "), HasSubstr(" | function "), ContainsRegex(expected)));
  }
  EXPECT_THAT(output_of("ir --fn box slow.js"), HasSubstr("never optimized: it was not hot for long enough (1 call)"));
  EXPECT_THAT(output_of("ir --no-jit --fn add slow.js"), HasSubstr("never optimized: the optimizing tier was off"));
}

TEST_F(Reports, IrReadsALogAndCanShowTheLastVersionAlone) {
  write("hot.js",
        "function hot(a) { return a + a; }\nfor (const a of [1, {}]) for (let i = 0; i < 1e5; i++) Reflect.apply(hot, "
        "null, [a]);");
  output_of("--deterministic --log-listings --log run.jsonl hot.js");
  EXPECT_THAT(output_of("ir --fn hot --from run.jsonl"), AllOf(HasSubstr("; version 1 of "), HasSubstr("GuardInt32")));
  EXPECT_THAT(output_of("ir --last --fn hot --from run.jsonl"),
              AllOf(Not(HasSubstr("; version 1 of ")), HasSubstr("; slow path: an operator on values of mixed types")));
}

TEST_F(Reports, TheGlossaryHasEveryOperation) {
  const std::string glossary = output_of("ir --glossary");
#define HUNCH_EXPECT_ENTRY(name, ...) EXPECT_THAT(glossary, ContainsRegex(" " #name "[ \n]"));
  HUNCH_IR_OPS(HUNCH_EXPECT_ENTRY)
#undef HUNCH_EXPECT_ENTRY
}

TEST_F(Reports, ATraceCanFollowOneFunctionAndSaysWhenAndWhy) {
  std::string trace = run("--deterministic --trace-opt --trace-ic --fn twice slow.js").errors;
  EXPECT_THAT(trace, AllOf(ContainsRegex(R"(twice: compiled .*; because it became hot \[at [0-9.]+ ms\])"),
                           Not(HasSubstr("widthOf"))));
  EXPECT_THAT(run("--trace-opt --fn thrice slow.js").errors, HasSubstr("--fn matches no function"));
  EXPECT_EQ(run("--fn twice slow.js").status, 2);
}

TEST_F(Reports, DelegatingToAGeneratorLosesNoBet) {
  write("both.js",
        "function* a() { yield 1 } function* b() { yield* a() }\nfor (let i = 0; i < 1e5; i++) for (const x of b());");
  EXPECT_THAT(output_of("deopts --deterministic both.js"), StartsWith("No exits"));
}

TEST_F(Reports, AComputedKeyIsNotReportedUnderOneOfItsNames) {
  write("keys.js", R"(const get = (row, key) => row[key];
    for (const key of ["first", "second"]) for (const extra of "abcdefg") get(JSON.parse(`{"${extra}": 0, "first": 1, "second": 2}`), key);)");
  EXPECT_THAT(output_of("explain --all keys.js"), AllOf(HasSubstr("this computed key"), Not(HasSubstr("`first`"))));
  EXPECT_EQ(query(output_of("ics --json --fn get keys.js"), "it.sites[0].property"), "null\n");
}

TEST_F(Reports, LlvmAcceptsTheIrOfAFunctionWithSeveralVersions) {
  write("hot.js",
        "function hot(a) { return a + a; }\nfor (const a of [1, 'a']) for (let i = 0; i < 1e5; i++) Reflect.apply(hot, "
        "null, [a]);");
  output_of("ir --deterministic --fn hot --emit llvm -o hot.ll hot.js");
  EXPECT_THAT(read("hot.ll"),
              AllOf(HasSubstr("; version 2 of "), HasSubstr("\ndefine preserve_nonecc i64 @optimized(")));
  EXPECT_EQ(std::system(("opt-22 -passes=verify -disable-output '" + folder + "/hot.ll'").c_str()), 0);
}

TEST_F(Reports, AGuardHasOneIdInTheTraceTheLogAndTheGraph) {
  Outcome outcome = run("ir --deterministic --fn twice --trace-deopt --log run.jsonl slow.js");
  std::string guard =
      output_of("-", R"(const lines = require("fs").readFileSync("run.jsonl", "utf8").trim().split("\n");
    process.stdout.write("guard " + lines.map((line) => JSON.parse(line)).find((each) => each.event === "deopt").guard);)");
  EXPECT_THAT(outcome.errors, HasSubstr("[deopt] slow.js:7:31 add: not-int32 (" + guard + " of code "));
  EXPECT_THAT(outcome.output, HasSubstr("; " + guard + ": not-int32  ; failed 1 time"));
}

TEST_F(Reports, EachTraceAndTheStatisticsGoToStandardError) {
  for (auto [option, expected] : {
           std::pair{"--trace-opt", R"(\[opt\] slow.js:8:1 twice: compiled as code [0-9]+ in .*, inlining add)"},
           {"--trace-deopt", R"(^\[deopt\] .*: expected int32, seen string "ab"; frames add < twice)"},
           {"--trace-ic", R"(\[ic\] slow.js:6:40 widthOf: load .width uninitialized -> monomorphic, with Object)"},
           {"--stats", "^Time: .*interpreter.*optimized code.*collector.*compiler.* 1 exit, .*Sites: [0-9]+ mono"},
       }) {
    Outcome outcome = run(std::string("--deterministic ") + option + " slow.js");
    EXPECT_EQ(outcome.output, "abab\n");
    EXPECT_THAT(outcome.errors, ContainsRegex(expected));
  }
}

TEST_F(Reports, ACpuProfileIsATreeThatHasInlinedFrames) {
  output_of("--deterministic --cpu-prof run.cpuprofile slow.js");
  EXPECT_EQ(query(read("run.cpuprofile"), R"(it.nodes[0].callFrame.functionName,
    it.samples.length === it.timeDeltas.length && it.endTime > it.startTime,
    it.samples.every((id) => it.nodes[id - 1].id === id),
    it.nodes.flatMap((node) => node.children).length === it.nodes.length - 1,
    it.nodes.filter((node) => node.hitCount > 0 && node.callFrame.functionName === "widthOf").map(({ id, callFrame }) =>
      [it.nodes.find((node) => node.children.includes(id)).callFrame.functionName, callFrame.lineNumber,
       /^file:.*%20.*slow.js$/.test(callFrame.url)]))"),
            "(root) true true true <top level>,5,true\n");
}

TEST_F(Reports, APerfMapNamesOptimizedCode) {
  write("pid.js", "require('./slow.js'); console.error(process.pid);");
  std::string path = "/tmp/perf-" + std::to_string(std::stoi(run("--deterministic --perf-map pid.js").errors)) + ".map";
  EXPECT_THAT(TextFile::read(path).text, ContainsRegex("\n[0-9a-f]+ [0-9a-f]+ JS:twice [^\n]*slow.js:8:1 .quick.\n"));
  std::filesystem::remove(path);
}

TEST_F(Reports, AProgramsTextCannotControlTheTerminalOrThePage) {
  write("odd.js",
        "const o = {a: 1, '\\x1b[2J</script>': 2};\ndelete o.a;\nfor (let i = 0; i < 9; i++) o['\\x1b[2J</script>'];");
  EXPECT_THAT(output_of("explain --all --html page.html odd.js"),
              AllOf(HasSubstr("Object{a, \\x1b[2J</script>}"), Not(HasSubstr("\033"))));
  EXPECT_THAT(read("page.html"), AllOf(HasSubstr("[2J\\u003c/script>"), Not(HasSubstr("[2J<"))));
}

TEST_F(Reports, AMinifiedLineIsCutAroundTheCaret) {
  std::string padding(3000, ';');
  write("min.js", padding + "const o={a:1,b:2};delete o.a;for(let i=0;i<9;i++)o.b" + padding);
  std::string report = output_of("explain --all min.js");
  size_t line = report.find(" 1 | ...");
  size_t caret_line = report.find('\n', line) + 1;
  EXPECT_LT(caret_line - line, 140);
  EXPECT_EQ(report.substr(line + report.find('^') - caret_line - 2, 4), "o.b;");
}

// Each line of slow.js is ten lines further down in slow.ts.
class SourceMaps : public Reports, public testing::WithParamInterface<bool> {
 protected:
  SourceMaps() {
    write("src/slow.ts", std::string(10, '\n') + "// The original of:\n" + slow_program);
    std::string map = R"({"version":3,"sources":["src/slow.ts"],"mappings":"AAWA)";
    for (int line = 0; line < 12; line++) map += ";AACA";
    write("slow.js.map", map + "\"}");
    std::string inline_url =
        "data:application/json;base64," + output_of("-p 'require(\"fs\").readFileSync(\"slow.js.map\", \"base64\")'");
    write("slow.js", slow_program + std::string("if (process.argv[2]) widthOf(null);\n//# sourceMappingURL=") +
                         (GetParam() ? inline_url : "slow.js.map"));
    if (GetParam()) std::filesystem::remove(folder + "/slow.js.map");
  }
};
INSTANTIATE_TEST_SUITE_P(FileAndInline, SourceMaps, testing::Bool());

TEST_P(SourceMaps, ApplyToFindingsDeoptsAndStacks) {
  record();
  EXPECT_THAT(output_of("explain --from run.jsonl"),
              AllOf(HasSubstr("--> src/slow.ts:17:1 in widthOf (generated slow.js:6:40)\n 17 | function widthOf"),
                    HasSubstr("src/slow.ts:14:1")));
  EXPECT_EQ(query(output_of("explain --json --from run.jsonl"), "it.findings[0].causes[0].generated.line"), "3\n");
  EXPECT_THAT(output_of("deopts --fn slow.ts:18 --from run.jsonl"), HasSubstr("--> src/slow.ts:18:1 in add"));
  EXPECT_THAT(run("slow.js throw").errors, ContainsRegex("at widthOf [^\n]*src/slow.ts:17:1"));
  EXPECT_THAT(run("--no-source-maps slow.js throw").errors, ContainsRegex("at widthOf [^\n]*slow.js:6:40"));
}

TEST_F(Reports, ABrokenSourceMapIsIgnoredWithAWarning) {
  write("a.js", "null.x;\n//# sourceMappingURL=a.js.map");
  write("a.js.map", R"({"version": 3, "sources": ["a.ts"], "mappings": "A!"})");
  EXPECT_THAT(run("a.js").errors,
              AllOf(HasSubstr("ignoring the source map of"), HasSubstr("malformed"), HasSubstr("a.js:1:6")));
  for (std::string line : {"4e66", "-1", "4294967296"}) {
    write("a.js.map",
          R"({"version": 3, "sections": [{"map": {"sources": [], "mappings": ""}, "offset": {"column": 0, "line": )" +
              line + "}}]}");
    EXPECT_THAT(run("a.js").errors, HasSubstr("malformed \"offset\"")) << line;
  }
}

}  // namespace
}  // namespace hunch
