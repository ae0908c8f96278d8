// reports/findings/evidence.h: what the searches for findings share.
// Invariant: each cache and each setback explains at most one finding, so that one root cause is reported once.
#pragma once

#include <functional>
#include <set>

#include "reports/findings/finding.h"
#include "reports/shape_tree.h"
#include "reports/text.h"

namespace hunch {

// How much of the interpreter's time optimized code would save.
inline constexpr double interpreter_share = 0.8;

// A failed guard or an invalidation, with its share of what it cost to recover.
struct Setback {
  const std::string& reason() const { return deopt ? deopt->reason : version->invalidation->reason; }
  // The guard's operation, or the write that broke the assumption.
  const Location& at() const { return deopt ? deopt->at : version->invalidation->cause; }
  // Whether a value of another type or shape explains it.
  bool is_type_surprise() const;

  const Version* version;
  const FailedGuard* deopt;  // Null for an invalidation.
  double time_ms;
  double ms = 0;
  double compiling_ms = 0;  // A part of `ms`.
  bool is_taken = false;
};

class Evidence {
 public:
  explicit Evidence(const Recording& recording);

  // Adds to the finding the cost and the sites of the setbacks that are not yet taken, and that `belongs` accepts.
  std::vector<const Setback*> take_setbacks(Finding& finding, const std::function<bool(const Setback&)>& belongs);
  // Those at the finding's own sites and causes.
  void take_setbacks_at_its_places(Finding& finding);
  // Makes the cache one of the finding's sites. Without the fault, it would take `1 - share` of its time.
  void take_cache(Finding& finding, const CacheSite& site, double share);
  bool is_taken(const CacheSite& site) const { return taken_caches_.contains(&site); }
  // Those that are not yet taken, the hottest first.
  std::vector<const CacheSite*> open_caches() const;

  // The time since `since_ms` in the operations on that line that `counts` accepts.
  double ms_on_line(const Location& at, double since_ms, bool (*counts)(std::string_view operation)) const;
  // The time in the functions that this site called, inlined or not, without what they called in turn.
  double ms_in_callees(const Location& at) const;
  Finding::Note quote(const char* title, const Location& at, const std::string& remark = "") const;

  const Recording& recording;
  const ShapeTree tree;
  std::vector<Setback> setbacks;  // In the order of time.
  std::vector<Finding> findings;

 private:
  void add_setbacks(const Version& version);

  // The samples that a setback has paid for, and that no other cost may count again; and their time by site.
  std::set<const Recording::Sample*> charged_;
  std::unordered_map<SiteKey, double> charged_ms_;
  std::vector<const CacheSite*> caches_;
  std::set<const CacheSite*> taken_caches_;
  std::unordered_map<SiteKey, double> callee_ms_;
};

// Each adds to `findings`. They run in this order, from the most specific explanation to the least.
void find_dictionary_objects(Evidence& evidence);
void find_prototype_changes(Evidence& evidence);
void find_elements_changes(Evidence& evidence);
void find_megamorphic_calls(Evidence& evidence);
void find_shape_conflicts(Evidence& evidence);
void find_field_type_changes(Evidence& evidence);
void find_overflows(Evidence& evidence);
void find_repeated_deopts(Evidence& evidence);
void find_refusals(Evidence& evidence);

}  // namespace hunch
