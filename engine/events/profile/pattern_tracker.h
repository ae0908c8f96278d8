// engine/events/profile/pattern_tracker.h: counts the matches of each regular expression, and the steps of slow ones.
// Machine code counts no steps, so a match that a sample fell in is repeated in the matcher's interpreter, which does.
#pragma once

#include "engine/events/profile/profiler.h"
#include "runtime/work.h"

namespace hunch {

class PatternTracker : private RootSet {
 public:
  PatternTracker(Vm& vm, const Sampler& sampler)
      : RootSet(vm.heap), vm_(vm), activity_(vm.state<CurrentActivity>()), sampler_(sampler) {}

  // As WorkObserver has them.
  void begin_match(const WorkObserver::Match& match);
  void end_match(const WorkObserver::Match& match, uint32_t end);

  void summarize(event::Profile& profile) const { profile.patterns = patterns_; }

 private:
  uint32_t add(RegExpPattern& pattern);
  void count_steps(const WorkObserver::Match& match, uint32_t characters, event::Profile::Pattern& record);
  void prune() override;

  Vm& vm_;
  CurrentActivity& activity_;
  const Sampler& sampler_;
  uint32_t samples_before_match_ = 0;
  std::vector<event::Profile::Pattern> patterns_;  // A pattern's number is one more than its index.
  boost::unordered_flat_map<std::string, uint32_t> numbers_by_text_;
  boost::unordered_flat_map<RegExpPattern*, uint32_t> numbers_;  // Weak.
};

}  // namespace hunch
