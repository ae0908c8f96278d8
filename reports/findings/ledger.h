// reports/findings/ledger.h: the time of a run that no finding has claimed yet.
// Invariant: a claim takes a share of what is left of each sample, so all claims together never exceed the run.
#pragma once

#include <functional>

#include "reports/recording.h"

namespace hunch {

class Ledger {
 public:
  using Sample = Recording::Sample;
  using Allocation = event::Profile::Allocation;
  using Samples = std::vector<const Sample*>;

  explicit Ledger(const Recording& recording);

  // Those in which the program was running, and not the collector, the parser or the compiler.
  Samples select(const std::function<bool(const Sample&)>& accepts) const;
  // Those whose innermost site of the program's own is in the function.
  Samples select_in(FunctionId function, const std::function<bool(const Sample&)>& accepts) const;
  Samples at_site(const Location& at) const;
  // On that line of its function, and in a minified line near the place.
  Samples on_line(const Location& at, const std::function<bool(const Sample&)>& accepts) const;

  double left_ms(const Samples& samples) const;
  // Each gives the time that it has taken.
  double claim(const Sample& sample, double share);
  double claim(const Samples& samples, double share);
  double claim_up_to(const Samples& samples, double share, double most_ms);
  // The collector's time is divided among the allocations.
  double claim_collection(const std::function<bool(const Allocation&)>& accepts, double share);
  double claim_collection(const Allocation& allocation, double share);
  bool is_claimed(const Allocation& allocation) const { return is_claimed_[index_of(allocation)]; }
  // All that ran or was allocated while a site that is accepted was on the stack.
  double claim_under(const Stacks::Test& accepts, double share);

 private:
  size_t index_of(const Sample& sample) const { return &sample - profile_.samples.data(); }
  size_t index_of(const Allocation& allocation) const { return &allocation - profile_.allocations.data(); }

  const Recording& recording_;
  const event::Profile& profile_;
  std::vector<double> sample_ms_;
  std::vector<double> collection_ms_;  // By allocation, as is the next.
  std::vector<bool> is_claimed_;
};

// Whether both are on one line of one function, and close enough to be one statement.
bool is_same_statement(const Location& one, const Location& other);

}  // namespace hunch
