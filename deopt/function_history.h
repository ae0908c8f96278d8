// deopt/function_history.h: what has gone wrong with one function's optimized code, so that it does not again.
//
// A bet is the speculation at one site, given the feedback that the site had. Once it is lost, the same feedback leads
// to a safer bet and then to none. Feedback only widens, and every count here is capped, so each function settles.
#pragma once

#include <memory>
#include <vector>

#include "deopt/deopt_reason.h"
#include "feedback/feedback_vector.h"

namespace hunch {

class BytecodeAnalysis;
class OptimizedCode;

struct Bet {
  uint32_t site = 0;  // The bytecode offset. In a builtin it is mixed with the caller's, so callers do not share it.
  uint32_t evidence = 0;  // A hash of the site's feedback.
  uint8_t caution = 0;    // How often that bet had been lost before.
};

class FunctionHistory : public CustomCell {
 public:
  static constexpr uint8_t no_bets = 2;  // At this caution, a site compiles without speculation.

  static FunctionHistory& of(FeedbackVector& vector);

  uint8_t caution_for(uint32_t site, uint32_t evidence) const;
  void record_lost(Bet bet, DeoptReason reason);
  // The failure of a guard that was moved out of its loop forbids only that motion, until the feedback changes.
  bool may_hoist(Bet bet) const;
  void record_failed_hoisting(Bet bet) { unhoistable_bets_.push_back(bet); }

  // Whether paths that never ran may still be left out.
  bool may_leave_out_cold_paths() const { return cold_path_recompilations < 3; }
  bool may_assume(BreakReason reason) const { return invalidations_[raw(reason)] < 5; }
  void record_invalidation(BreakReason reason) { invalidations_[raw(reason)] += may_assume(reason); }

  // How many calls began in the interpreter, and went on in optimized code.
  uint64_t osr_entries() const;

  void trace(Tracer& tracer);

  OptimizedCode* code = nullptr;  // What the function's entry leads to. Set through OptimizedCode, as is the next.
  std::vector<OptimizedCode*> osr_code;
  uint32_t cold_path_recompilations = 0;
  uint32_t compilations = 0;
  uint64_t past_osr_entries = 0;  // Into code that is unlinked now.
  // These are the tiering policy's.
  bool is_compiling = false;
  bool is_compiling_loop = false;
  uint32_t calls_when_last_hot = 0;
  const char* refusal = nullptr;                     // Why it cannot be optimized.
  std::shared_ptr<const BytecodeAnalysis> analysis;  // The optimizer's.

 private:
  struct Loss {
    Bet bet;
    bool is_lesson;
  };
  std::vector<Loss> losses_;
  std::vector<Bet> unhoistable_bets_;
  uint8_t invalidations_[8] = {};
};

}  // namespace hunch
