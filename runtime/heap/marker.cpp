#include "runtime/heap/marker.h"

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <mutex>

#include "runtime/heap/system_memory.h"
#include "runtime/limits.h"
#include "runtime/threads/workers.h"

namespace hunch {

constexpr size_t cells_per_round = 512;
constexpr size_t rounds_before_help = 48;  // These take several times as long as waking a thread does.

// Cells that one thread has marked, for another to trace.
struct Marker::Pool {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<Cell*> cells;
  size_t busy_threads = 1;
  std::atomic<bool> is_wanted = true;
  std::atomic<bool> is_abandoned = false;
};

Tracer::~Tracer() { std::free(static_cast<void*>(bottom_)); }

void Tracer::grow() {
  size_t count = top_ - bottom_;
  size_t capacity = std::max<size_t>((limit_ - bottom_) * 2, 4096);
  bottom_ = static_cast<Cell**>(std::realloc(static_cast<void*>(bottom_), capacity * sizeof(Cell*)));
  if (!bottom_) out_of_memory();
  top_ = bottom_ + count;
  limit_ = bottom_ + capacity;
}

[[gnu::always_inline]] inline void Marker::trace_cell(Cell* cell) {
  cell->gc_state_ = GcState::Old;
  const CellClass& type = class_of_cell(cell);
  if (type.trace) type.trace(cell, *this);
  if (!is_full_) return;
  weak_holders.note(cell, type);
  if (waiting_.empty()) return;
  for (auto [entry, end] = waiting_.equal_range(cell); entry != end; ++entry) visit(entry->second);
}

void Marker::mark_all_in(Block& block) {
  constexpr size_t bytes_per_mark_word = 64 * Block::granule;
  const size_t cell_size = block.cell_size;
  char* const end = block.allocated_end;
  // The marks of one word are gathered in a register, so that no cell waits for the store of the one before.
  for (char* start = block.begin; start < end;) {
    uint64_t& word = block.marks[Block::granule_of(start) / 64];
    uint64_t marks = word;
    size_t bytes_left_in_word = bytes_per_mark_word - reinterpret_cast<uintptr_t>(start) % bytes_per_mark_word;
    for (char* stop = std::min(end, start + bytes_left_in_word); start < stop; start += cell_size) {
      auto* cell = reinterpret_cast<Cell*>(start);
      uint64_t bit = uint64_t{1} << (Block::granule_of(cell) % 64);
      if ((marks & bit) != 0 || cell->kind() == CellKind::Free) continue;
      marks |= bit;
      cell->gc_state_ = GcState::Old;
    }
    word = marks;
  }
}

void Marker::trace_marked_cells(std::span<Cell* const> cells) {
  for (Cell* cell : cells) push(cell);
}

// Returns whether any are left.
bool Marker::trace_some() {
  // Cells wait in a short queue between the stack and being traced, while their memory is fetched.
  constexpr size_t queue_size = 8;
  Cell* queue[queue_size];
  size_t head = 0;
  size_t tail = 0;
  while (true) {
    while (tail - head < queue_size && top_ != bottom_ && tail < cells_per_round) {
      Cell* cell = *--top_;
      __builtin_prefetch(cell, 1);
      queue[tail++ % queue_size] = cell;
    }
    if (head == tail) return top_ != bottom_;
    trace_cell(queue[head++ % queue_size]);
  }
}

bool Marker::should_give_up() const { return on_stop_ == OnStop::GiveUp && is_told_to_stop(heap_.vm_); }

bool Marker::drain() {
  size_t rounds = 0;
  while (trace_some()) {
    if (should_give_up()) return false;
    // A linked list leaves nothing to share, and only this thread knows which entries wait for their keys.
    if (top_ - bottom_ < 4 || !waiting_.empty() || ++rounds != rounds_before_help) continue;
    if (size_t helpers = Workers::most_threads_in(Lane::Marking)) return drain_with_helpers(helpers);
  }
  return true;
}

Marker::Pass Marker::pass_over_ephemerons() {
  Pass result = Pass::FoundNothing;
  const std::vector<Cell*>& tables = weak_holders.ephemeron_tables;
  // Marking may find more of them.
  for (size_t i = 0; i < tables.size(); i++) {  // NOLINT(modernize-loop-convert)
    class_of_cell(tables[i]).trace_ephemerons(tables[i], *this);
    if (top_ != bottom_) result = Pass::FoundMore;
    if (!drain()) return Pass::GaveUp;
  }
  return result;
}

// The second pass nearly always finds nothing. But a chain of entries could take a pass for each link. So in the last
// pass entries wait for their keys, which costs much more for each one that is dead.
bool Marker::mark_ephemerons() {
  constexpr int cheap_passes = 4;
  for (int count = 0; count < cheap_passes; count++) {
    Pass pass = pass_over_ephemerons();
    if (pass != Pass::FoundMore) return pass == Pass::FoundNothing;
  }
  lets_entries_wait_ = true;
  return pass_over_ephemerons() != Pass::GaveUp;
}

bool Marker::drain_with_helpers(size_t count) {
  Pool pool;
  std::deque<Marker> helpers;
  WorkQueue queue(Lane::Marking);
  is_shared_ = true;
  // The work gets done without those that come late, or not at all.
  while (helpers.size() < count) {
    Marker& helper = helpers.emplace_back(heap_, is_full_ ? Collection::Full : Collection::Minor, on_stop_);
    helper.is_shared_ = true;
    queue.add([&] {
      while (helper.take_some(pool)) helper.work(pool);
    });
  }
  do work(pool);
  while (take_some(pool));
  queue.cancel();
  is_shared_ = false;
  for (const Marker& helper : helpers) weak_holders.add(helper.weak_holders);
  return !pool.is_abandoned;
}

void Marker::work(Pool& pool) {
  while (!pool.is_abandoned && trace_some()) {
    if (should_give_up()) pool.is_abandoned = true;
    if (pool.is_wanted) give_half(pool);
  }
  std::lock_guard lock(pool.mutex);
  pool.busy_threads--;
  if (pool.busy_threads == 0) pool.changed.notify_all();
}

// The older half, which is nearer to the roots and so leads to more.
void Marker::give_half(Pool& pool) {
  Cell** middle = bottom_ + (top_ - bottom_) / 2;
  if (middle == bottom_) return;
  std::lock_guard lock(pool.mutex);
  pool.cells.insert(pool.cells.end(), bottom_, middle);
  pool.is_wanted = false;
  pool.changed.notify_all();
  top_ = std::move(middle, top_, bottom_);
}

// Waits for cells, unless no thread is left that could give any.
bool Marker::take_some(Pool& pool) {
  std::unique_lock lock(pool.mutex);
  while (pool.cells.empty() && pool.busy_threads != 0) {
    pool.is_wanted = true;
    pool.changed.wait(lock);
  }
  if (pool.cells.empty() || pool.is_abandoned) return false;
  trace_marked_cells(pool.cells);
  pool.cells.clear();
  pool.busy_threads++;
  return true;
}

}  // namespace hunch
