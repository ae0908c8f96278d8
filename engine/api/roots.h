// engine/api/roots.h: keeps alive what the host's Values refer to.
// A Value never tells the engine that it is gone, so any thread may drop one. The engine notices being the last owner.
#pragma once

#include <memory>
#include <vector>

#include "runtime/vm.h"

namespace hunch::v1::detail {

// In this namespace `Value` is the public handle.
using RawValue = hunch::Value;

class Core;

// Shared by the copies of one Value. All of an engine's values that are no cells share one more.
struct Root {
  Core* core;  // Null once the engine or the value is gone.
  RawValue value;
  // During a full collection: the wrapper of the only object that has this Value, and so decides whether it lives.
  const Cell* holder = nullptr;
};

class Roots final : public RootSet {
 public:
  Roots(Core& core, Vm& vm);
  ~Roots() override { disown(); }

  std::shared_ptr<Root> add(RawValue cell);
  // From now on, using any of the Values is an error.
  void disown();

  const std::shared_ptr<Root> shared;

 private:
  struct HeldValues;
  void trace(Tracer& tracer) override;
  void drop_unused();

  Core& core_;
  std::vector<std::shared_ptr<Root>> roots_;
  size_t live_count_ = 0;
};

}  // namespace hunch::v1::detail
