#include "feedback/call_targets.h"

#include <algorithm>

namespace hunch {

// Where there is no room, every count goes down by one, so the frequent bodies stay and the rare ones make way.
// This is the summary of Misra and Gries.
void CallTargets::add(Value callee) {
  constexpr uint32_t largest_sample = 1024;
  if (total_ == largest_sample) age();
  total_++;
  auto* closure = callee.try_as<Closure>();
  if (!closure) return;
  auto place = std::ranges::find(entries_, closure->info(), &Entry::body);
  if (place == entries_.end()) place = std::ranges::find(entries_, 0U, &Entry::count);
  if (place == entries_.end()) {
    for (Entry& entry : entries_) entry.count--;
    return;
  }
  place->body = closure->info();
  place->count++;
  write_barrier();
}

// So that the sample follows a program whose habits change.
void CallTargets::age() {
  total_ /= 2;
  for (Entry& entry : entries_) entry.count /= 2;
}

std::array<CallTargets::Entry, 4> CallTargets::entries() const {
  std::array<Entry, 4> sorted = entries_;
  std::ranges::sort(sorted, std::ranges::greater(), &Entry::count);
  return sorted;
}

void CallTargets::trace(Tracer& tracer) {
  for (const Entry& entry : entries_) {
    if (hold_ == Hold::Strongly) {
      tracer.visit(entry.body);
    } else {
      tracer.visit_weak(entry.body);
    }
  }
}

void CallTargets::prune() {
  for (Entry& entry : entries_) {
    if (entry.body && !entry.body->is_marked()) entry = {};
  }
}

}  // namespace hunch
