// engine/events/profile/profiler.h: turns the sampler's addresses into bytecode sites, in both tiers and through
// inlining.
#pragma once

#include <map>

#include "deopt/optimized_code.h"
#include "engine/events/profile/stack_table.h"
#include "engine/events/sampler.h"

namespace hunch {

enum class Compiling : bool { InBackground, Awaited };

class Profiler {
 public:
  Profiler(Vm& vm, const EventStream& stream, Catalog& catalog);

  // Both are held weakly, and must outlive minor collections.
  void add(FeedbackVector& vector) { vectors_[&vector] = &vector; }
  void add(OptimizedCode& code);

  // In a full collection, before the addresses of what it has not marked lose their meaning.
  void forget_dead_code();

  // The innermost few frames that are running now.
  StackTable::Index current_frame();
  StackTable& stacks() { return stacks_; }
  Sampler& sampler() { return sampler_; }
  void drain();
  // Fills in the profile, and the times that follow from it and from `compiler_ms`.
  void summarize(event::Summary& summary, Compiling compiling);

 private:
  using State = event::Profile::State;

  State unwind(const Sampler::RawSample& sample);
  void push_frames(const OptimizedCode& code, SiteId site);
  OptimizedCode* code_at(uintptr_t instruction) const;
  void record(const Sampler::RawSample& sample);

  Vm& vm_;
  StackTable stacks_;
  boost::unordered_flat_map<const void*, FeedbackVector*> vectors_;
  boost::unordered_flat_map<const void*, OptimizedCode*> codes_;
  std::map<uintptr_t, OptimizedCode*> codes_by_address_;

  std::vector<StackFrame> stack_;  // Of the sample in hand, innermost first.
  std::vector<event::Profile::Sample> samples_;
  Sampler sampler_;
};

}  // namespace hunch
