// reports/findings/finding.cpp: runs the searches, ranks what they find, and decides what matters.
#include "reports/findings/finding.h"

#include "reports/findings/evidence.h"

namespace hunch {

// A cost that is paid once does not grow with the work, so it has to be larger before it is worth a reader's time.
constexpr double least_share_of_the_run = 0.02;
constexpr double least_share_of_temporaries = 0.05;
constexpr double least_running_ms = 3;
constexpr double least_running_ms_when_counted = 1;  // Few samples are believed if the counts bear them out.
constexpr uint64_t least_count = 1000;
constexpr double least_recovery_ms = 10;
constexpr double least_recovery_share = 0.05;

const char* describe(FindingKind kind) {
#define HUNCH_DESCRIPTION(enumerator, name, subject, description) description,
  static constexpr const char* descriptions[] = {HUNCH_FINDING_KINDS(HUNCH_DESCRIPTION)};
#undef HUNCH_DESCRIPTION
  return descriptions[raw(kind)];
}

bool is_about_work(FindingKind kind) {
  enum class Subject : bool { Jit, Work };
#define HUNCH_SUBJECT(enumerator, name, subject, description) Subject::subject,
  static constexpr Subject subjects[] = {HUNCH_FINDING_KINDS(HUNCH_SUBJECT)};
#undef HUNCH_SUBJECT
  return subjects[raw(kind)] == Subject::Work;
}

static void add_once(std::vector<Location>& list, const Location& at) {
  auto is_same = [&](const Location& other) {
    return other.line == at.line && other.column == at.column && other.file == at.file;
  };
  if (at.is_known() && std::ranges::none_of(list, is_same)) list.push_back(at);
}

void Finding::add_site(const Location& at) { add_once(sites, at); }
void Finding::add_cause(const Location& at) { add_once(causes, at); }

static bool matters(const Finding& finding, double total_ms) {
  if (finding.kind == FindingKind::SlowInV8) return true;  // Its cost is not in this run.
  // Every program allocates, and most of what it allocates is needed.
  if (finding.kind == FindingKind::Temporaries)
    return finding.running_ms >= std::max(least_recovery_ms, least_share_of_temporaries * total_ms);
  if (total_ms <= 0) return finding.is_worth_fixing;  // A log without samples cannot tell.
  double least_ms = finding.weight >= least_count ? least_running_ms_when_counted : least_running_ms;
  // An ordinary run does not wait for the compiler, so one recompilation is no reason to change a program.
  double recovery_ms = finding.estimated_ms() - finding.compiling_ms;
  return finding.is_worth_fixing && (finding.running_ms >= std::max(least_ms, least_share_of_the_run * total_ms) ||
                                     recovery_ms >= std::max(least_recovery_ms, least_recovery_share * total_ms));
}

std::vector<Finding> diagnose(const Recording& recording) {
  Evidence evidence(recording);
  for (auto search : {find_repeated_work,    find_work_slow_in_v8,    find_backtracking,      find_rebuilt_patterns,
                      find_exceptions,       find_needless_awaits,    find_replaced_builtins, find_reads_out_of_bounds,
                      find_exotic_objects,   find_dictionary_objects, find_prototype_changes, find_prototype_swaps,
                      find_elements_changes, find_megamorphic_calls,  find_shape_conflicts,   find_field_type_changes,
                      find_untyped_fields,   find_overflows,          find_repeated_deopts,   find_temporaries,
                      find_refusals}) {
    search(evidence);
  }
  std::vector<Finding> findings = std::move(evidence.findings);
  std::erase_if(findings, [](const Finding& finding) { return finding.sites.empty(); });
  for (Finding& finding : findings) finding.matters = matters(finding, recording.summary.total_ms);
  rank(findings, [](const Finding& each) { return std::pair(each.estimated_ms(), each.weight); });
  return findings;
}

bool concerns(const Finding& finding, const Selection& selection) {
  auto is_picked = [&](const Location& at) { return selection.includes(at.function_id); };
  return std::ranges::any_of(finding.sites, is_picked) || std::ranges::any_of(finding.causes, is_picked);
}

}  // namespace hunch
