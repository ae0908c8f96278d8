// reports/gate/baseline.h: the findings of an earlier `explain --json`, by which a later run tells what is new.
// Lines move and costs vary, so a finding is known by its kind and the text of its places, and by any one of those.
#pragma once

#include <set>

#include "reports/findings/finding.h"

namespace hunch {

// One for each of its main places. Never empty.
std::vector<std::string> fingerprints_of(const Recording& recording, const Finding& finding);

class Baseline {
 public:
  // Gives what is wrong with the text, or nothing.
  std::string read(const std::string& json);
  bool has(const Recording& recording, const Finding& finding) const;

 private:
  // For each fingerprint, the share of the run up to which it is not new.
  std::map<std::string, double> limits_;
  // The kinds and functions of the findings that have no fingerprints.
  std::set<std::pair<std::string, std::string>> functions_;
};

}  // namespace hunch
