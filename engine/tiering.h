// engine/tiering.h: decides when a function is compiled, at which effort, and when its code is given up.
//
// Running code spends a budget. When the interpreter's runs out, the function is compiled quickly; when the quick
// code's does, thoroughly. Requests wait here, where each further budget that runs out makes them hotter. A graph is
// built only when a compile thread is about to need one, so it is always the hottest, and has the newest feedback.
#pragma once

#include "engine/options.h"
#include "engine/stopwatch.h"
#include "engine/tier_observer.h"
#include "optimizer/options.h"
#include "runtime/regexp/translation.h"

namespace hunch {

class CompileQueue;
struct CompileJob;

// In bytes of bytecode that have run. Compiling has a fixed cost, and one that grows with the function.
struct Budgets {
  int64_t for_any_function;
  int64_t runs_before_quick;
  int64_t for_each_quick_node;  // Before thorough code.
};

class Tiering final : public DeoptClient, private regexp::Translator {
 public:
  Tiering(Vm& vm, const EngineOptions& options);
  ~Tiering();

  void observe(TierObserver& observer) { observer_ = &observer; }
  // For when the observer has to change what is compiled. No JavaScript may be running, and the observer is not told.
  void discard_all_code();
  // Without an effort, it uses the highest that the options allow.
  void optimize_now(FeedbackVector& vector, std::optional<Effort> effort = std::nullopt);

  std::vector<StackFrame> capture_stack(size_t limit) override { return walk_stack(vm_, limit); }
  void invalidate(Cell* code, BreakReason reason) override;
  void service_interrupt() override;
  void feedback_created(FeedbackVector& vector) override;
  void function_is_hot(FeedbackVector& vector) override;
  void loop_is_hot(InterpreterFrame& frame, LoopSlot& slot) override;
  void guard_failed(OptimizedCode& code, GuardInfo& guard, Value tested) override;
  void handler_missed(OptimizedCode& code) override;
  bool quick_code_is_hot(OptimizedCode& code) override;

  void cache_changed(FeedbackVector& vector, PropertySlot& slot, CacheState from, ShapeId shape,
                     PropertyKey key) override {
    observer_->cache_changed(vector, slot, from, shape, key);
  }
  void megamorphic_access(FeedbackVector& vector, PropertySlot& slot, ShapeId shape) override {
    observer_->megamorphic_access(vector, slot, shape);
  }
  void megamorphic_call(FeedbackVector& vector, CallSlot& slot, Cell* target) override {
    observer_->megamorphic_call(vector, slot, target);
  }

  OptimizerOptions optimizer_options;  // For each compilation from now on.

 private:
  struct Target {
    FeedbackVector* vector;
    Effort effort;
    std::optional<BytecodeOffset> loop{};  // For OSR code.
  };
  struct Request {
    double heat_at(double now) const;  // It fades with time.
    Target target;
    double heat;
    double last_heated_ms;
  };

  void translate(std::shared_ptr<regexp::Translation> translation) override;
  Effort first_effort() const { return options_.only_effort.value_or(Effort::Quick); }
  void renew_budget(FeedbackVector& vector) const;
  int32_t quick_budget(const OptimizedCode& code) const;
  bool is_optimizable(FeedbackVector& vector);
  void request(Target target);
  void start_hottest_requests();
  std::span<const Value> hints_for(const OptimizedCode& code) const;
  void compile(Target target);
  void install_finished();
  void install(CompileJob& job);
  void abandon_successor(const OptimizedCode& code);
  void unlink(OptimizedCode& code, UnlinkReason reason);

  Vm& vm_;
  const EngineOptions options_;
  const Budgets budgets_;
  const bool is_synchronous_ = options_.is_deterministic || options_.stresses_jit;
  TierObserver nobody_;
  TierObserver* observer_ = &nobody_;
  Stopwatch clock_;
  uint32_t compilations_ = 0;
  RootedVector<Request> requests_{vm_.heap};
  RootedVector<OptimizedCode*> compiling_{vm_.heap};
  RootedVector<OptimizedCode*> abandoned_{vm_.heap};  // Still in the queue, but not to be installed.
  std::unique_ptr<CompileQueue> queue_;
};

}  // namespace hunch
