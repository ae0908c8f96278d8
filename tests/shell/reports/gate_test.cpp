// tests/shell/reports/gate_test.cpp: what a check in CI is made of: a baseline, comments that ignore, and SARIF.
#include "tests/shell/reports/reports.h"

namespace hunch {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* second_fault = R"(
const seen = [];
for (let i = 0; i < 4000; i++) if (!seen.includes("key" + i)) seen.push("key" + i);
)";

class Gate : public Reports {
 protected:
  // With that text after the line that has the fault's cause.
  void write_with_comment(const std::string& comment) const {
    std::string text = slow_program;
    constexpr std::string_view cause = "delete result.scratch;";
    write("slow.js", text.insert(text.find(cause) + cause.size(), comment));
  }
  Outcome check() const { return run("explain --deterministic --all --deny dictionary-object slow.js"); }
};

TEST_F(Gate, ABaselineHidesWhatItHasWhereverThatMoves) {
  output_of("explain --deterministic --json -o base.json slow.js");
  write("moved.js", std::string("\r\n\r\n") + slow_program);
  EXPECT_THAT(output_of("explain --deterministic --baseline base.json moved.js"),
              AllOf(HasSubstr("No new findings"), HasSubstr("The baseline has 1 more.")));

  write("worse.js", std::string(slow_program) + second_fault);
  Outcome worse = run("explain --deterministic --baseline base.json worse.js");
  EXPECT_EQ(worse.status, 4);
  EXPECT_THAT(worse.output, AllOf(HasSubstr("#1 repeated-scan"), Not(HasSubstr("dictionary-object"))));
  EXPECT_EQ(run("explain --deterministic --baseline base.json --deny shape-order worse.js").status, 0);
}

TEST_F(Gate, AReportAgainstABaselineCanBeTheNextBaseline) {
  record();
  output_of("explain --json -o first.json --from run.jsonl");
  output_of("explain --json -o second.json --baseline first.json --from run.jsonl");
  EXPECT_EQ(run("explain --baseline second.json --from run.jsonl").status, 0);
}

TEST_F(Gate, AFindingThatWasCheapIsNewOnlyOnceItHasGrown) {
  record();
  std::string report = output_of("explain --json --from run.jsonl");
  auto status_if_it_had_cost = [&](const std::string& share) {
    write("base.json", query(report,
                             "JSON.stringify({ ...it, findings: [], minor: it.findings.map((finding) => "
                             "({ ...finding, estimated_ms: finding.estimated_ms * " +
                                 share + " })) })"));
    return run("explain --baseline base.json --from run.jsonl").status;
  };
  EXPECT_EQ(status_if_it_had_cost("0.5"), 0);
  EXPECT_EQ(status_if_it_had_cost("0"), query(report, "it.covered_ms > 0.05 * it.total_ms") == "true\n" ? 4 : 0);
}

TEST_F(Gate, ABaselineWithoutFingerprintsGoesByKindAndFunction) {
  write("base.json",
        "\xEF\xBB\xBF"
        R"({"version": 1, "findings": [{"kind": "dictionary-object", "function": "widthOf"}]})");
  EXPECT_EQ(run("explain --deterministic --baseline base.json slow.js").status, 0);
}

TEST_F(Gate, ABadBaselineIsRefusedBeforeAnythingRuns) {
  for (auto [text, message] : {std::pair{"{\"findings\": [", "parse error at line 1"},
                               {"[]", "it has no list of \"findings\""},
                               {R"({"version": 2, "findings": []})", "\"version\" is not 1"},
                               {R"({"version": 1, "findings": [{"fingerprints": [1]}]})", "type must be string"}}) {
    write("base.json", text);
    Outcome outcome = run("explain --baseline base.json slow.js");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors,
                AllOf(HasSubstr("base.json is no baseline"), HasSubstr(message), Not(HasSubstr("abab"))));
  }
  EXPECT_THAT(run("explain --baseline none.json slow.js").errors, HasSubstr("cannot read none.json"));
  EXPECT_THAT(run("explain --baseline base.json --json -o base.json slow.js").errors,
              HasSubstr("would be overwritten"));
}

TEST_F(Gate, ACommentIgnoresAFindingAtItsCauseOrItsSite) {
  for (auto [comment, status] : {std::pair{" // hunch-ignore", 0},
                                 {" // hunch-ignore shape-order, dictionary-object -- it is a secret\r", 0},
                                 {" /* hunch-ignore dictionary-object */", 0},
                                 {"\n// hunch-ignore-file dictionary-object", 0},
                                 {" // hunch-ignore shape-order", 4},
                                 {"\n// hunch-ignore", 4},
                                 {" 'hunch-ignore';", 4}}) {
    write_with_comment(comment);
    EXPECT_EQ(check().status, status) << comment;
  }
  std::string text = slow_program;
  write("slow.js", text.insert(text.find("function widthOf"), "  // hunch-ignore dictionary-object\n"));
  EXPECT_THAT(check().output, HasSubstr("Comments ignore 1."));
}

TEST_F(Gate, AMistypedKindInACommentIgnoresNothingAndIsPointedOut) {
  write_with_comment(" // hunch-ignore dictionary");
  Outcome outcome = check();
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.errors, HasSubstr("slow.js:3: `dictionary` in this hunch-ignore comment is no kind of finding"));
}

TEST_F(Gate, SarifPutsAResultAtTheLineToChange) {
  write("é b/slow.js", slow_program);
  output_of("explain --deterministic --sarif out.sarif 'é b/slow.js'");
  EXPECT_EQ(query(read("out.sarif"), R"(it.version, it.runs.flatMap(({ tool, results }) => results.map((result) => [
                result.ruleId, tool.driver.rules[result.ruleIndex].id,
                result.locations[0].physicalLocation.artifactLocation.uri,
                result.locations[0].physicalLocation.region.startLine,
                result.relatedLocations[0].physicalLocation.region.startLine])))"),
            "2.1.0 dictionary-object,dictionary-object,%C3%A9%20b/slow.js,3,6\n");
}

}  // namespace
}  // namespace hunch
