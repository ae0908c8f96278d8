// engine/events/profiler.h: turns the sampler's addresses into bytecode sites, in both tiers and through inlining.
#pragma once

#include <map>

#include "deopt/optimized_code.h"
#include "engine/events/sampler.h"

namespace hunch {

enum class Compiling : bool { InBackground, Awaited };

class Profiler {
 public:
  Profiler(Vm& vm, const EventStream& stream, Catalog& catalog, bool records_stacks);

  // Whoever adds one keeps it alive, so an address keeps its meaning.
  void add(FeedbackVector& vector) { vectors_[&vector] = &vector; }
  void add(OptimizedCode& code);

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
  uint32_t index_of(StackFrame site);
  std::optional<uint32_t> index_of_stack();

  Catalog& catalog_;
  const bool records_stacks_;
  boost::unordered_flat_map<const void*, FeedbackVector*> vectors_;
  boost::unordered_flat_map<const void*, OptimizedCode*> codes_;
  std::map<uintptr_t, OptimizedCode*> codes_by_address_;

  std::vector<StackFrame> stack_;  // Of the sample in hand, innermost first.
  event::Profile profile_;
  std::vector<StackFrame> sites_;  // Those of `profile_`, and then those that it has yet to get.
  boost::unordered_flat_map<std::pair<FunctionInfo*, uint32_t>, uint32_t> site_indices_;
  boost::unordered_flat_map<std::pair<FunctionInfo*, uint32_t>, uint32_t> frame_indices_;
  Sampler sampler_;
};

}  // namespace hunch
