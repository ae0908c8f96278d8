// engine/tier_observer.h: what the tiers tell whoever is listening. Every call is made on the JavaScript thread.
#pragma once

#include "deopt/listing.h"

namespace hunch {

enum class Detail : uint8_t {
  None,
  Positions,  // MachineCode::positions, and frames that name their site during every call. For a sampler.
  Listings,   // Those, and the graph, the LLVM IR and the assembly.
  Passes,     // Those, and the graph after each pass. The function is then compiled on the JavaScript thread.
};

struct CompileReport {
  struct Pass {
    const char* name;  // The first is "build".
    Listing graph;
  };
  double compile_ms = 0;  // On both threads.
  std::vector<InliningDecision> inlining;
  std::vector<Pass> passes;
  Listing graph;
  Listing llvm;  // Its lines make a whole module.
  Listing assembly;
};

enum class UnlinkReason : uint8_t {
  Superseded,  // The version that is reported next takes its place.
  ExitsTooOften,
};

class TierObserver {
 public:
  virtual ~TierObserver() = default;

  virtual Detail detail_wanted(FunctionInfo&) { return Detail::None; }
  // The code has just been linked.
  virtual void compiled(OptimizedCode&, CompileReport&) {}
  // A hot function will stay in the interpreter.
  virtual void refused(FunctionInfo&, const char* /*reason*/) {}
  // On every failure, which has been counted. The interpreter's frames are rebuilt. `tested` may be the hole.
  virtual void guard_failed(OptimizedCode&, GuardInfo&, Value /*tested*/) {}
  virtual void unlinked(OptimizedCode&, UnlinkReason) {}
  // The write that broke the assumption is at the top of the stack.
  virtual void invalidated(OptimizedCode&, BreakReason) {}

  // These pass on what FeedbackClient is told.
  // An assumption broke, but the code had been unlinked before.
  virtual void outdated(OptimizedCode&, BreakReason) {}
  virtual void feedback_created(FeedbackVector&) {}
  virtual void cache_changed(FeedbackVector&, PropertySlot&, CacheState /*from*/, ShapeId, PropertyKey) {}
  virtual void megamorphic_access(FeedbackVector&, PropertySlot&, ShapeId) {}
  virtual void megamorphic_call(FeedbackVector&, CallSlot&, Cell* /*target*/) {}
  // Someone has raised Interrupt::Service.
  virtual void service() {}
};

}  // namespace hunch
