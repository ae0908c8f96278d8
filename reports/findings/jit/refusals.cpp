// reports/findings/jit/refusals.cpp: hot code that the optimizer would not compile, or would not inline.
#include "reports/findings/evidence.h"

namespace hunch {
namespace {

constexpr double least_share_of_a_hot_call = 0.01;

// Null where there is nothing that the program could sensibly do.
const char* fix_for_inlining(const std::string& refusal) {
  auto says = [&](const char* words) { return refusal.find(words) != std::string::npos; };
  if (says("too large")) return "keep the common case in a small function, and move the rest into one that it calls";
  if (says("number of arguments")) return "pass the arguments by name instead of forwarding them";
  return nullptr;
}

// Another engine may well inline such a call.
bool is_own_limit(const std::string& refusal) {
  return refusal.find("nested") != std::string::npos || refusal.find("budget") != std::string::npos;
}

void find_interpreted_functions(Evidence& evidence) {
  for (const auto& [id, function] : evidence.recording.functions) {
    if (!function.refusal || function.builtin) continue;
    auto is_interpreted = [&](const Recording::Sample& sample) {
      return sample.state == event::Profile::State::Interpreter &&
             evidence.recording.stacks().builtin_of(sample.frame).empty();
    };
    Finding finding{
        .kind = FindingKind::NotOptimized,
        .message = "this function is hot, but stays in the interpreter: " + function.refusal->reason,
        .fix = "move its hot loops into small functions of their own",
        .sites = {function.at},
        .running_ms = evidence.ledger.claim(evidence.ledger.select_in(id, is_interpreted), interpreter_share),
        .weight = function.calls.value_or(1)};
    finding.add_cause(function.at);
    evidence.findings.push_back(std::move(finding));
  }
}

// Such a function is compiled, but its variables live in the heap, and calls into the runtime look names up.
void find_dynamic_scopes(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  for (const auto& [id, function] : recording.functions) {
    if (function.versions.empty() || function.refusal) continue;
    const Location& cause = recording.versions.at(function.versions[0]).dynamic_scope;
    if (!cause.is_known()) continue;
    bool is_eval = snippet_at(recording, cause, Snippet::Expression).starts_with("eval");
    Finding finding{.kind = FindingKind::NotOptimized,
                    .message = fmt::format("{} keeps this hot function's names from being optimized",
                                           is_eval ? "a direct `eval`" : "`with`"),
                    .fix = is_eval
                               ? "move `eval` into a function that is not hot, or call it indirectly: (0, eval)(text)"
                               : "write `object.name` in place of `with`",
                    .sites = {function.at},
                    .causes = {cause},
                    .notes = {evidence.quote("cause", cause)},
                    .weight = function.calls.value_or(1)};
    for (const Recording::Sample* sample : recording.samples_in(id)) {
      const event::Profile::Site& site = recording.summary.profile_ms.sites[*sample->site];
      if (site.operation != "CallRuntime" && !site.operation.ends_with("Scoped")) continue;
      finding.running_ms += evidence.ledger.claim(*sample, 1);
      finding.add_site(site.at);
    }
    evidence.findings.push_back(std::move(finding));
  }
}

void find_calls_not_inlined(Evidence& evidence) {
  const Recording& recording = evidence.recording;
  // The last version has the last word: a recursive call is inlined once, and then refused. But that a call is rare,
  // where its function was inlined on a cold path, says nothing about the time that it takes elsewhere.
  std::map<std::pair<SiteKey, FunctionId>, const event::Compile::Call*> decisions;
  for (const auto& [id, version] : recording.versions) {
    for (const event::Compile::Call& call : version.calls) {
      if (call.refusal != "the call is rare" || call.at.function_id == version.at.function_id)
        decisions[{key_of(call.at), call.callee_id}] = &call;
    }
  }
  std::vector<const event::Compile::Call*> calls;
  for (const auto& [key, call] : decisions) {
    double ms = recording.ms_at(call->at) + evidence.ledger.left_ms(evidence.samples_in_callees(call->at));
    bool is_hot = ms > 0 && ms >= least_share_of_a_hot_call * recording.summary.total_ms;
    if (call->refusal && is_hot && !recording.function(call->callee_id).builtin) calls.push_back(call);
  }
  rank(calls, [&](const auto* call) { return recording.ms_at(call->at); });

  std::map<FunctionId, Finding> by_callee;
  for (const event::Compile::Call* call : calls) {
    auto [entry, is_new] = by_callee.try_emplace(call->callee_id, Finding{.kind = FindingKind::NotInlined});
    Finding& finding = entry->second;
    finding.add_site(call->at);
    finding.weight++;
    // The interpreter would make the call in any case.
    for (const Recording::Sample* sample : recording.samples_in(call->at.function_id)) {
      bool is_here = recording.location_of(*sample->site).offset == call->at.offset;
      if (is_here && sample->state == event::Profile::State::Optimized)
        finding.running_ms += evidence.ledger.claim(*sample, 1);
    }
    if (!is_new) continue;
    const Location& callee = recording.function(call->callee_id).at;
    const char* fix = fix_for_inlining(*call->refusal);
    finding.message = fmt::format("`{}` is not inlined: {}", call->callee, *call->refusal);
    finding.fix =
        fix ? fix
            : "none is needed unless the call itself is the bottleneck; then turn it into a loop, or inline it by hand";
    if (is_own_limit(*call->refusal))
      finding.fix = "none: this is a limit of Hunch's optimizer, and no fault of the code";
    finding.is_worth_fixing = fix != nullptr;
    finding.add_cause(callee);
    finding.notes.push_back(
        {"callee", callee, fmt::format("{}, {} of bytecode", call->callee, count_of(call->callee_size, "byte"))});
  }
  for (auto& [callee, finding] : by_callee) evidence.findings.push_back(std::move(finding));
}

}  // namespace

void find_refusals(Evidence& evidence) {
  find_interpreted_functions(evidence);
  find_dynamic_scopes(evidence);
  find_calls_not_inlined(evidence);
}

}  // namespace hunch
