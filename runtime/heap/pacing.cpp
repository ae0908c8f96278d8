// When the collector runs, and for how long: the size of the nursery, the start of a full collection, and its steps.
#include <algorithm>
#include <chrono>

#include "runtime/activity.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/gradual_marker.h"
#include "runtime/vm.h"

namespace hunch {
namespace {

// Below this, marking all at once takes only a few milliseconds, and less time in all.
constexpr size_t smallest_gradual_heap = 48 << 20;
constexpr size_t bytes_between_steps = 128 << 10;
// Marking these takes a few milliseconds.
constexpr size_t most_survivors = 4 << 20;
constexpr uint64_t stress_full_period = 16;
constexpr uint64_t stress_keep_all_period = 7;
constexpr size_t references_per_stress_step = 400;

}  // namespace

void Heap::collect_if_due() {
  bool is_stressed = false;
  if (stress_interval_ != 0) {
    stress_count_++;
    is_stressed = stress_count_ % stress_interval_ == 0;
  }
  if (gradual_marker_ && !mark_for_a_moment(is_stressed)) return run_collector(Plan::TryToFinishMarking);
  if (is_stressed || young_bytes_ + young_external_bytes_ >= nursery_bytes_) run_collector(choose_plan(is_stressed));
}

size_t Heap::old_and_external_bytes() const {
  return old_bytes_ + external_bytes_ - std::min(external_bytes_, young_external_bytes_);
}

size_t Heap::growth_during_marking() const {
  size_t old = old_and_external_bytes();
  return old - std::min(old, old_at_start_of_marking_);
}

Heap::Plan Heap::choose_plan(bool is_stressed) const {
  size_t old = old_and_external_bytes();
  if (old >= limit_bytes_) return Plan::Full;
  uint64_t stress_round = is_stressed ? stress_count_ / stress_interval_ : 1;
  if (gradual_marker_) {
    bool is_overdue = growth_during_marking() > old_at_start_of_marking_ + smallest_gradual_heap;
    return is_overdue ? Plan::FinishMarking : choose_minor_plan(stress_round);
  }
  if (stress_round % stress_full_period == 0)
    return stress_round % (2 * stress_full_period) == 0 ? Plan::StartMarking : Plan::Full;
  // Where the nursery has grown, much of it is about to be old too.
  if (old + young_bytes_ / 2 < full_threshold_bytes_) return choose_minor_plan(stress_round);
  return old_bytes_ < smallest_gradual_heap ? Plan::Full : Plan::StartMarking;
}

// While a program builds something large, tracing the nursery is a long way to find out that it is all alive.
Heap::Plan Heap::choose_minor_plan(uint64_t stress_round) const {
  if (stress_round % stress_keep_all_period == 0) return Plan::KeepAll;
  bool owns_little_else = young_external_bytes_ <= young_bytes_ / 8;
  return owns_little_else && young_bytes_ < bytes_to_keep_untraced_ ? Plan::KeepAll : Plan::Minor;
}

void Heap::run_collector(Plan plan) {
  Marker::OnStop on_stop = old_and_external_bytes() < limit_bytes_ ? Marker::OnStop::GiveUp : Marker::OnStop::Finish;
  Collection done = Collector(*this, plan).run(on_stop);
  if (done == Collection::Minor || used_bytes() <= limit_bytes_) return;
  // What died while marking went on is still counted.
  if (plan != Plan::Full) return run_collector(Plan::Full);
  vm_.request_interrupt(Interrupt::HeapLimit);
}

// The more of what is allocated survives, the faster the heap grows meanwhile, and so the more a step does.
// Returns whether there is more to mark.
bool Heap::mark_for_a_moment(bool is_stressed) {
  constexpr double least_references_per_byte = 1.0 / 24;
  constexpr double references_per_surviving_byte = 1.0 / 3;
  size_t allocated = young_bytes_ + young_external_bytes_;
  size_t unpaid = allocated - std::min(allocated, bytes_at_last_step_);
  // Stopping and waking the other thread takes as long as a short step.
  size_t longest_step = 4 * bytes_between_steps;
  size_t shortest_step = gradual_marker_->is_working_in_background() ? longest_step : bytes_between_steps;
  if (unpaid < shortest_step && !is_stressed) return true;
  // One large allocation is paid for in several steps.
  size_t paid = std::min(unpaid, longest_step);
  bytes_at_last_step_ += paid;
  // Not measured against the heap's size, which includes garbage: each late marking would excuse a later one.
  bool is_falling_behind = growth_during_marking() > live_after_full_;
  if (gradual_marker_->is_working_in_background() && !is_falling_behind) return true;
  double references_per_byte = least_references_per_byte + survival_rate_ * references_per_surviving_byte;
  auto references = static_cast<size_t>(static_cast<double>(paid) * references_per_byte);

  ActivityScope activity(vm_, Activity::Collecting);
  auto start = std::chrono::steady_clock::now();
  bool has_more = gradual_marker_->step(is_stressed ? references + references_per_stress_step : references);
  statistics_.nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  return has_more;
}

// A small heap may double, and a large one grow by half. So that marking does not take over, a heap that has stopped
// growing may triple, or while it is small quadruple, if nearly all that is allocated gets old before it dies.
// Cells that got old during marking were taken to be alive, and say little about how much is.
void Heap::plan_next_full_collection(size_t recently_promoted) {
  size_t kept = old_bytes_ + external_bytes_;
  size_t live = kept - std::min(recently_promoted, kept / 2);
  size_t size_before = full_threshold_bytes_ + recently_promoted;
  size_t promoted = size_before - std::min(size_before, live_after_full_);
  // A collection that the host asks for comes before the threshold, and so says nothing.
  bool has_mostly_promoted = promoted <= bytes_since_full_ * 2 && promoted > bytes_since_full_ / 3 * 2;
  bool is_churning = has_mostly_promoted && live < live_after_full_ + live_after_full_ / 8;
  constexpr size_t modest_growth = 200 << 20;
  size_t growth = is_churning ? std::max(2 * live, std::min(3 * live, modest_growth))
                              : std::max(live / 2, std::min(live, 2 * smallest_full_threshold));
  // The next marking starts early enough to end at about that size.
  size_t head_start = live < smallest_gradual_heap ? 0 : std::min(growth, std::max(recently_promoted, growth / 4));
  full_threshold_bytes_ = std::max({smallest_full_threshold, live + growth - head_start, kept + growth / 8});
  live_after_full_ = live;
  bytes_since_full_ = 0;
  runs_since_full_ = 0;
}

// A small nursery stays in the cache, and its collection is short. A large one gives cells more time to die, and has
// the roots scanned less often. So it grows while a good part of it survives, but only until that part is a pause's
// worth.
void Heap::resize_nursery(size_t survived, size_t root_count) {
  constexpr double nearly_all = 0.75;
  // If the program changes its ways, this much garbage waits for a full collection.
  size_t trusted_bytes = survival_rate_ >= nearly_all ? old_bytes_ / 2 : old_bytes_ / 4;
  survival_rate_ = std::min(1.0, static_cast<double>(survived) / static_cast<double>(young_bytes_ + 1));
  bytes_to_keep_untraced_ = survival_rate_ >= nearly_all ? trusted_bytes : 0;
  size_t root_work = root_count * Block::granule;
  size_t work = survived + root_work;
  // A small heap has longer pauses anyway, as it is marked all at once.
  size_t affordable = (old_bytes_ < smallest_gradual_heap ? largest_nursery : most_survivors) + 4 * root_work;
  if (work < nursery_bytes_ / 128 || survived > affordable) {
    nursery_bytes_ = std::max(nursery_bytes_ / 2, smallest_nursery);
  } else if (work > nursery_bytes_ / 16 && 2 * survived <= affordable) {
    nursery_bytes_ = std::min({nursery_bytes_ * 2, largest_nursery, limit_bytes_ / 4});
  }
}

size_t Heap::idle_bytes_in_resting_blocks() const {
  size_t resting_bytes = (blocks_.size() - empty_blocks_.size() - young_blocks_.size()) * Block::size;
  return resting_bytes - std::min(resting_bytes, old_bytes_);
}

// Most of the cells that break up blocks soon die, and only a full collection finds that out. So one comes early if it
// costs little next to all that was allocated meanwhile, or less than the short runs have.
// Returns whether there is memory to spare for more blocks to rest.
bool Heap::review_broken_blocks() {
  constexpr size_t most_idle_bytes = 16 << 20;
  constexpr size_t cost_of_empty_heap = 1 << 20;  // As bytes to mark.
  constexpr size_t allocated_per_byte_marked = 128;
  constexpr size_t bytes_marked_in_time_of_one_run = 32;
  size_t idle_bytes = idle_bytes_in_resting_blocks();
  size_t cost = live_after_full_ + cost_of_empty_heap;
  bool can_spare = idle_bytes < std::min(most_idle_bytes, limit_bytes_ / 16);
  bool is_cheap =
      idle_bytes > (smallest_nursery + old_bytes_) / 2 && bytes_since_full_ > cost * allocated_per_byte_marked;
  bool pays = !can_spare && runs_since_full_ * bytes_marked_in_time_of_one_run > cost;
  if ((is_cheap || pays) && !gradual_marker_) full_threshold_bytes_ = 0;
  return can_spare;
}

void Heap::begin_next_nursery() {
  young_bytes_ = 0;
  young_external_bytes_ = 0;
  bytes_at_last_step_ = 0;
  // Near the limit, look again soon: a host may run scripts over and over in an engine that is already full.
  constexpr size_t least_room = 256 << 10;
  size_t room = limit_bytes_ - std::min(limit_bytes_, used_bytes());
  nursery_bytes_ = std::min(nursery_bytes_, std::max(room, least_room));
}

}  // namespace hunch
