// feedback/call_targets.h: the function bodies that a site with several targets calls most, from a sample of its calls.
// It only guides inlining. A body that is missing here is called in the general way.
#pragma once

#include <array>

#include "runtime/objects/function.h"

namespace hunch {

// A burst of calls in every so many. A single call in so many could keep missing a target that comes in turn.
inline constexpr uint32_t sampling_period = 1024;
inline constexpr uint32_t sampling_burst = 16;
inline bool is_sampled_call(uint32_t number) { return number % sampling_period < sampling_burst; }

class CallTargets : public CustomCell {
 public:
  enum class Hold : uint8_t { Weakly, Strongly };
  struct Entry {
    FunctionInfo* body = nullptr;
    uint32_t count = 0;
  };

  explicit CallTargets(Hold hold) : hold_(hold) {}

  void add(Value callee);
  // The most frequent first. Those that are not in use have no body.
  std::array<Entry, 4> entries() const;
  // Never more than the body's true share of the sample.
  double share_of(const Entry& entry) const { return static_cast<double>(entry.count) / total_; }

  void trace(Tracer& tracer);
  void prune();

  uint32_t calls_in_quick_code = 0;  // Which goes on sampling.

 private:
  void age();

  const Hold hold_;
  uint32_t total_ = 0;
  std::array<Entry, 4> entries_;
};

}  // namespace hunch
