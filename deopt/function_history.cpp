#include "deopt/function_history.h"

#include <algorithm>

#include "deopt/optimized_code.h"

namespace hunch {

FunctionHistory& FunctionHistory::of(FeedbackVector& vector) {
  if (!vector.history) vector.history.set(&vector, vector.heap().make<FunctionHistory>());
  return *static_cast<FunctionHistory*>(vector.history.get());
}

uint8_t FunctionHistory::caution_for(uint32_t site, uint32_t evidence) const {
  constexpr int most_losses_at_one_site = 8;  // Feedback can also change because a shape or a function was collected.
  uint8_t caution = 0;
  int losses = 0;
  for (const Loss& loss : losses_) {
    if (loss.bet.site != site) continue;
    losses++;
    if (loss.is_lesson && loss.bet.evidence == evidence) caution = std::max<uint8_t>(caution, loss.bet.caution + 1);
  }
  return losses >= most_losses_at_one_site ? no_bets : caution;
}

void FunctionHistory::record_lost(Bet bet, DeoptReason reason) {
  if (reason == DeoptReason::NeverExecuted || reason == DeoptReason::LoopFinished) return;
  // The interpreter is about to widen the field, so the next bet is another one although the slot looks the same.
  bool is_lesson = reason != DeoptReason::UnexpectedFieldValue;
  bool is_known = std::ranges::any_of(losses_, [&](const Loss& loss) {
    return loss.is_lesson && loss.bet.site == bet.site && loss.bet.evidence == bet.evidence &&
           loss.bet.caution == bet.caution;
  });
  if (!is_known) losses_.push_back({bet, is_lesson});
}

bool FunctionHistory::may_hoist(Bet bet) const {
  return std::ranges::none_of(unhoistable_bets_,
                              [bet](Bet lost) { return lost.site == bet.site && lost.evidence == bet.evidence; });
}

uint64_t FunctionHistory::osr_entries() const {
  uint64_t entries = past_osr_entries;
  for (const OptimizedCode* each : osr_code) entries += each->entries;
  return entries;
}

void FunctionHistory::trace(Tracer& tracer) {
  tracer.visit(code);
  tracer.visit_range(osr_code);
}

}  // namespace hunch
