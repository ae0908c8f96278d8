// reports/findings/finding.cpp: runs the searches, ranks what they find, and decides what matters.
#include "reports/findings/finding.h"

#include "reports/findings/evidence.h"

namespace hunch {

// A cost that is paid once does not grow with the work, so it has to be larger before it is worth a reader's time.
constexpr double least_share_of_the_run = 0.02;
constexpr double least_running_ms = 3;
constexpr double least_running_ms_when_counted = 1;  // Few samples are believed if the counts bear them out.
constexpr uint64_t least_count = 1000;
constexpr double least_recovery_ms = 10;
constexpr double least_recovery_share = 0.05;

static void add_once(std::vector<Location>& list, const Location& at) {
  auto is_same = [&](const Location& other) {
    return other.line == at.line && other.column == at.column && other.file == at.file;
  };
  if (at.is_known() && std::ranges::none_of(list, is_same)) list.push_back(at);
}

void Finding::add_site(const Location& at) { add_once(sites, at); }
void Finding::add_cause(const Location& at) { add_once(causes, at); }

static bool matters(const Finding& finding, double total_ms) {
  if (total_ms <= 0) return finding.is_worth_fixing;  // A log without samples cannot tell.
  double least_ms = finding.weight >= least_count ? least_running_ms_when_counted : least_running_ms;
  // An ordinary run does not wait for the compiler, so one recompilation is no reason to change a program.
  double recovery_ms = finding.estimated_ms() - finding.compiling_ms;
  return finding.is_worth_fixing && (finding.running_ms >= std::max(least_ms, least_share_of_the_run * total_ms) ||
                                     recovery_ms >= std::max(least_recovery_ms, least_recovery_share * total_ms));
}

std::vector<Finding> diagnose(const Recording& recording) {
  Evidence evidence(recording);
  for (auto search :
       {find_dictionary_objects, find_prototype_changes, find_elements_changes, find_megamorphic_calls,
        find_shape_conflicts, find_field_type_changes, find_overflows, find_repeated_deopts, find_refusals}) {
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
