// reports/findings/jit/lost_bets.cpp: faults that show as exits, and that no change to an object explains.
#include "reports/findings/evidence.h"
#include "reports/phrases.h"

namespace hunch {
namespace {

constexpr double double_arithmetic_share = 0.7;
constexpr size_t setbacks_of_a_habit = 3;
constexpr uint64_t exits_of_a_habit = 10'000;
constexpr size_t most_examples = 4;

// Adding and multiplying are as quick on doubles. These have to divide slowly, or convert back.
bool is_slow_on_doubles(std::string_view operation) {
  return operation == "Remainder" || operation.starts_with("Bit") || operation.starts_with("Shift");
}

Finding describe_overflow(const Location& at, std::string_view operation) {
  Finding finding{.kind = FindingKind::IntOverflow, .sites = {at}, .causes = {at}};
  if (operation == "Divide") {
    finding.message = "this division gave only integers, and then a fraction";
    finding.fix = "if an integer is meant, round it: (a / b) | 0";
  } else if (operation.starts_with("Multiply")) {
    finding.message = "this product left the 32-bit integers, so it and what uses it work on doubles";
    finding.fix =
        "if the low 32 bits will do, use Math.imul(a, b), and | 0 after a sum; or else make the operands smaller";
  } else {
    finding.message = "this result left the 32-bit integers, so it and what uses it work on doubles";
    finding.fix = "keep it in range with | 0 or a remainder at every step, or use doubles from the start";
  }
  return finding;
}

// A field or an array that took the overflowed result has no fault of its own.
void absorb_widened_stores(Evidence& evidence, Finding& overflow) {
  std::erase_if(evidence.findings, [&](const Finding& store) {
    if (!store.widens_integers || !is_same_line(store.causes[0], overflow.causes[0])) return false;
    for (const Location& at : store.sites) overflow.add_site(at);
    overflow.running_ms += store.running_ms;
    overflow.recovery_ms += store.recovery_ms;
    overflow.compiling_ms += store.compiling_ms;
    overflow.weight += store.weight;
    return true;
  });
}

// One surprise may fail in each of several callers that inlined it, and one version may fail at several guards.
size_t count_occasions(const std::vector<const Setback*>& setbacks) {
  std::set<CodeId> versions;
  std::set<SiteKey> places;
  std::map<std::pair<FunctionId, bool>, std::set<CodeId>> by_function;
  size_t most_of_one_function = 0;
  for (const Setback* setback : setbacks) {
    versions.insert(setback->version->code);
    places.insert(key_of(setback->at()));
    std::set<CodeId>& own = by_function[{setback->version->at.function_id, setback->version->osr}];
    own.insert(setback->version->code);
    most_of_one_function = std::max(most_of_one_function, own.size());
  }
  return std::min(versions.size(), std::max(places.size(), most_of_one_function));
}

const char* fix_for(const std::string& reason) {
  if (reason == "never-executed") return "let every path run early, or move each path into a function of its own";
  if (reason == "out-of-bounds" || reason == "hole")
    return "test the index against the length, and read no missing element";
  if (reason == "unexpected-target") return "call the same function here every time, or give each its own call";
  if (reason.ends_with("-changed")) return "set these values once, before hot code runs, or pass them as arguments";
  return "pass it one type and shape of value at each place, or write one function for each";
}

void report_if_repeated(Evidence& evidence, FunctionId function, const std::vector<const Setback*>& setbacks) {
  uint64_t exits = 0;
  for (const Setback* setback : setbacks) exits += setback->deopt ? setback->deopt->count : 0;
  size_t occasions = count_occasions(setbacks);
  if (occasions < 2 && exits < exits_of_a_habit) return;

  Finding finding{.kind = FindingKind::RepeatedDeopt, .sites = {evidence.recording.function(function).at}};
  evidence.take_setbacks(finding, [&](const Setback& setback) { return std::ranges::count(setbacks, &setback) != 0; });
  std::map<std::string, double> ms_by_reason;
  for (const Setback* setback : setbacks) {
    ms_by_reason[setback->reason()] += setback->ms;
    size_t known = finding.causes.size();
    finding.add_cause(setback->at());
    if (finding.causes.size() == known || finding.notes.size() == most_examples) continue;
    finding.notes.push_back({"cause", setback->at(),
                             setback->deopt ? describe_mismatch(*setback->deopt)
                                            : describe_break(evidence.recording, *setback->version->invalidation)});
  }
  finding.message = occasions < 2
                        ? fmt::format("this function left its optimized code {}", count_of(exits, "time"))
                        : fmt::format("this function lost its optimized code {}", count_of(occasions, "time"));
  finding.fix =
      fix_for(std::ranges::max_element(ms_by_reason, {}, [](const auto& each) { return each.second; })->first);
  finding.is_worth_fixing = occasions >= setbacks_of_a_habit || exits >= exits_of_a_habit;
  evidence.findings.push_back(std::move(finding));
}

}  // namespace

void find_overflows(Evidence& evidence) {
  std::set<std::pair<FunctionId, uint32_t>> lines;
  auto report = [&](const Location& at, std::string_view operation, double since_ms) {
    if (!lines.emplace(at.function_id, at.line).second) return;
    Finding finding = describe_overflow(at, operation);
    // The double goes on to fail the guards of the code around it, and of its callers.
    std::set<FunctionId> functions{at.function_id};
    evidence.take_setbacks(finding, [&](const Setback& setback) {
      if (!setback.deopt || setback.time_ms < since_ms) return false;
      bool is_here = setback.reason() == "int32-overflow" && is_same_line(setback.at(), at);
      for (const Location& caller : is_here ? std::span(setback.deopt->callers) : std::span<const Location>())
        functions.insert(caller.function_id);
      return is_here ||
             (since_ms > 0 && setback.reason() == "not-int32" && functions.contains(setback.at().function_id));
    });
    finding.running_ms = evidence.claim_on_line(at, since_ms, double_arithmetic_share, is_slow_on_doubles);
    if (operation != "Divide") absorb_widened_stores(evidence, finding);
    // Even if no sample caught it, optimized code computes this with doubles.
    const FunctionRecord& function = evidence.recording.function(at.function_id);
    if (finding.weight > 0 || finding.running_ms > 0 || function.was_inlined || !function.versions.empty())
      evidence.findings.push_back(std::move(finding));
  };
  for (const Setback& setback : evidence.setbacks) {
    if (!setback.is_taken && setback.deopt && setback.reason() == "int32-overflow")
      report(setback.at(), setback.deopt->operation, setback.time_ms);
  }
  // These overflowed before they were compiled.
  for (const event::Profile::Site& site : evidence.recording.summary.overflows) report(site.at, site.operation, 0);
}

void find_repeated_deopts(Evidence& evidence) {
  // First by the function that has the guard, and then what is left by the function that was compiled.
  for (bool is_by_guard : {true, false}) {
    std::map<FunctionId, std::vector<const Setback*>> groups;
    for (const Setback& setback : evidence.setbacks) {
      if (setback.is_taken) continue;
      const auto& invalidation = setback.version->invalidation;
      const Location& own = setback.deopt                 ? setback.at()
                            : invalidation->sites.empty() ? setback.version->at
                                                          : invalidation->sites[0];
      groups[(is_by_guard ? own : setback.version->at).function_id].push_back(&setback);
    }
    for (const auto& [function, setbacks] : groups) {
      if (!evidence.recording.function(function).builtin) report_if_repeated(evidence, function, setbacks);
    }
  }
}

}  // namespace hunch
