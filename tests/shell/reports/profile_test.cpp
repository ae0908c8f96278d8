// tests/shell/reports/profile_test.cpp: `hunch profile` accounts for all of a run, and no finding counts time twice.
#include "tests/shell/reports/reports.h"

namespace hunch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// Each part takes so long that samples are sure to fall in it.
constexpr const char* busy_program = R"(function spin(count) {
  let value = 1;
  for (let i = 0; i < count; i++) value = (value * 31 + i) % 1000003;
  return value;
}
function outer() { return spin(5e6); }
class Point { constructor(x) { this.x = x; } }
const kept = [];
function keep() { for (let i = 0; i < 3e5; i++) kept.push(new Point(i)); }
function parse(text) { for (let i = 0; i < 150; i++) JSON.parse(text); }
function match() { for (let i = 0; i < 20; i++) /^(a+)+b/.test("a".repeat(18) + "cb"); }
outer(), keep(), match(), parse(JSON.stringify(Array(1e4).fill(1.5)));
)";

class Profiles : public Reports {
 protected:
  Profiles() {
    write("busy.js", busy_program);
    record("run.jsonl", "busy.js");
  }

  std::string ask(const std::string& options, const std::string& expression) const {
    return query(output_of("profile --json --from run.jsonl " + options), expression);
  }
};

TEST_F(Profiles, ThePartsAndTheRowsOfEachViewAddUpToTheRun) {
  for (const char* view : {"function", "line", "builtin"}) {
    EXPECT_EQ(ask(std::string("--by ") + view, R"([it.parts.map((part) => part.ms), it.rows.map((row) => row.self_ms)]
                .map((times) => Math.abs(times.reduce((a, b) => a + b) - it.total_ms) < 0.1))"),
              "true,true\n")
        << view;
  }
  EXPECT_THAT(ask("", "it.parts.map((part) => part.name)"),
              AllOf(HasSubstr("optimized code"), HasSubstr("builtins"), HasSubstr("regular expressions"),
                    HasSubstr("compiler")));
  EXPECT_THAT(output_of("profile --from run.jsonl"), AllOf(StartsWith("Run: "), HasSubstr("spin  busy.js:1:1")));
}

TEST_F(Profiles, ARowKnowsItsCallersAndWhatItCalled) {
  auto callers_of = [&](const std::string& name) {
    return ask("",
               "it.rows.find((row) => row.name === '" + name + "').callers.map((at) => at.function + ':' + at.line)");
  };
  EXPECT_EQ(callers_of("spin"), "outer:6\n");
  EXPECT_EQ(callers_of("JSON.parse"), "parse:10\n");
  EXPECT_EQ(callers_of("/^(a+)+b/"), "match:11\n");
  EXPECT_EQ(ask("--by builtin",
                "it.rows.filter((row) => row.kind === 'regexp' && row.steps > 1e4).map((row) => row.matches)"),
            "20\n");
  EXPECT_EQ(ask("--by line --fn outer", "it.rows.find((row) => row.kind === 'line').line"), "3\n");
}

TEST_F(Profiles, BytesAreCountedBySiteAndShape) {
  // A point takes 32 or 48 bytes.
  EXPECT_EQ(ask("--by allocation", R"(it.rows.filter((row) => row.shape === "Point{x}" && row.bytes > 1e6)
              .map((row) => [row.function, row.line, row.bytes > 3e5 * 16 && row.bytes < 3e5 * 96, row.survival > 0.9]))"),
            "keep,9,true,true\n");
}

TEST_F(Reports, AllocationsThatTakeTurnsAreEachCounted) {
  write("turns.js", R"(const ring = [];
    for (let i = 0; i < 1e6; i++) {
      ring[i & 63] = { left: i };
      ring[64 + (i & 63)] = { right: i };
    })");
  EXPECT_EQ(query(output_of("profile --json --deterministic --by allocation turns.js"),
                  "it.rows.slice(0, 2).map((row) => Math.abs(row.bytes / it.allocated_bytes - 0.5) < 0.1)"),
            "true,true\n");
}

TEST_F(Reports, FindingsThatOverlapShareTheirTime) {
  write("both.js", R"(const rows = [];
    for (let id = 0; id < 4000; id++) {
      if (!rows.some((row) => row.id === id)) rows.push({ ["tag" + (id % 9)]: 0, id });
    })");
  EXPECT_EQ(query(output_of("explain --all --json both.js"),
                  "it.findings[0].kind, it.findings.some((f) => f.kind === 'megamorphic-property'), it.covered_ms <= "
                  "it.total_ms"),
            "repeated-scan true true\n");
}

TEST_F(Reports, ADamagedProfileGivesEveryReport) {
  write("odd.jsonl",
        R"({"event":"start","version":1}
{"event":"summary","total_ms":9,"profile_ms":{"sites":[{"function_id":7,"loop":0}],"names":["x"],)"
        R"("frames":[[0,7,0,null],[5,1,9,9]],"samples":[[1,4,"optimized",0,3,1,2],[2,5,"other",0,0,0,null]],)"
        R"("work":[["copy",8,0,1,true],["make-error",0,1,5000,false]],"allocations":[[9,0,5,null],[0,4,5,true]]}}
)");
  for (const char* command :
       {"explain --all --html page.html", "profile", "profile --by line", "profile --by allocation"})
    EXPECT_THAT(output_of(std::string(command) + " --from odd.jsonl"), StartsWith("Run: 9.0 ms")) << command;
}

}  // namespace
}  // namespace hunch
