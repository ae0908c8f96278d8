// reports/findings/evidence.h: what the searches for findings share.
// Invariant: each cache and each setback explains at most one finding, so that one root cause is reported once.
// Each cost is claimed from the ledger, so that no time is counted twice.
#pragma once

#include <functional>
#include <set>

#include "reports/findings/finding.h"
#include "reports/findings/ledger.h"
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

  // Claims a share of the time since `since_ms` in the operations on that line that `counts` accepts.
  double claim_on_line(const Location& at, double since_ms, double share, bool (*counts)(std::string_view operation));
  // Those in the functions that this site called, inlined or not, without what they called in turn.
  const Ledger::Samples& samples_in_callees(const Location& at) const;
  // The sample must have one.
  const Stacks::Site& site_of(const Recording::Sample& sample) const;
  // Null if there is none, or if no sample has fallen in it.
  const Stacks::Site* loop_around(const Location& at) const;
  Finding::Note quote(const char* title, const Location& at, const std::string& remark = "") const;

  const Recording& recording;
  const ShapeTree tree;
  Ledger ledger;
  std::vector<Setback> setbacks;  // In the order of time.
  std::vector<Finding> findings;

 private:
  void add_setbacks(const Version& version);

  std::set<const Recording::Sample*> charged_;  // Those that a setback has paid for.
  std::vector<const CacheSite*> caches_;
  std::set<const CacheSite*> taken_caches_;
  std::unordered_map<SiteKey, Ledger::Samples> callee_samples_;
};

bool is_arithmetic(std::string_view operation);

// Each adds to `findings`. They run in this order, from the most specific explanation to the least. Work that need not
// be done at all comes before what makes work slower.
void find_repeated_work(Evidence& evidence);
void find_work_slow_in_v8(Evidence& evidence);
void find_backtracking(Evidence& evidence);
void find_rebuilt_patterns(Evidence& evidence);
void find_exceptions(Evidence& evidence);
void find_needless_awaits(Evidence& evidence);
void find_replaced_builtins(Evidence& evidence);
void find_reads_out_of_bounds(Evidence& evidence);
void find_exotic_objects(Evidence& evidence);
void find_dictionary_objects(Evidence& evidence);
void find_prototype_changes(Evidence& evidence);
void find_prototype_swaps(Evidence& evidence);
void find_elements_changes(Evidence& evidence);
void find_megamorphic_calls(Evidence& evidence);
void find_shape_conflicts(Evidence& evidence);
void find_field_type_changes(Evidence& evidence);
void find_untyped_fields(Evidence& evidence);
void find_overflows(Evidence& evidence);
void find_repeated_deopts(Evidence& evidence);
void find_temporaries(Evidence& evidence);
void find_refusals(Evidence& evidence);

}  // namespace hunch
