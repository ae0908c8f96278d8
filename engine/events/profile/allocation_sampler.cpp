// engine/events/profile/allocation_sampler.cpp: a cell is named as the next collection begins, and is whole by then.
#include "engine/events/profile/allocation_sampler.h"

namespace hunch {
namespace {

// The gap grows with the total, so the number of samples grows only with its logarithm.
constexpr int64_t shortest_mean_gap = 16'384;
constexpr int64_t gaps_in_the_total = 250;

const char* describe_sort(CellKind kind) {
  switch (kind) {
    case CellKind::String: return "string";
    case CellKind::Symbol: return "symbol";
    case CellKind::BigInt: return "bigint";
    case CellKind::Closure: return "closure";
    case CellKind::Generator: return "(generator or async call)";
    case CellKind::ValueArray:
    case CellKind::TrimmedValueArray: return "(elements or properties)";
    case CellKind::Dictionary: return "(hash table)";
    case CellKind::Scope: return "(captured variables)";
    case CellKind::Shape: return "(shape)";
    default: return kind < CellKind::Object ? "(engine data)" : nullptr;
  }
}

}  // namespace

int64_t AllocationSampler::mean_gap() const {
  return std::max(shortest_mean_gap, static_cast<int64_t>(total_bytes_) / gaps_in_the_total);
}

size_t AllocationSampler::limit_run(size_t cell_size, size_t bytes) {
  if (bytes == 0) return 0;
  SizeClass& size_class = size_classes_[cell_size / Block::granule];
  if (size_class.cells_until_sample == 0) {
    size_class.due_bytes = std::exchange(size_class.bytes_since_sample, 0);
    size_class.cells_until_sample = gaps_.next(mean_gap() / static_cast<int64_t>(cell_size) + 1);
  }
  // A collection wastes the rest of each run, which is counted all the same. So a rare size gets short runs.
  constexpr size_t first_run_bytes = 2048;
  size_t most_bytes = std::max({first_run_bytes, cell_size, size_class.bytes_since_collection / 2});
  size_t cells = std::min<size_t>(std::min(bytes, most_bytes) / cell_size, size_class.cells_until_sample);
  size_class.cells_until_sample -= static_cast<int64_t>(cells);
  size_class.bytes_since_sample += cells * cell_size;
  size_class.bytes_since_collection += cells * cell_size;
  total_bytes_ += cells * cell_size;
  return cells * cell_size;
}

void AllocationSampler::allocating(void* cell, size_t bytes) {
  if (collections() != collections_before_) note_survivors();
  if (bytes <= Block::largest_small_cell) {
    uint64_t due_bytes = std::exchange(size_classes_[bytes / Block::granule].due_bytes, 0);
    if (due_bytes != 0) take_sample(cell, due_bytes, false);
    return;
  }
  total_bytes_ += bytes;
  large_bytes_since_sample_ += bytes;
  if (std::cmp_less(large_bytes_since_sample_, large_bytes_until_sample_)) return;
  take_sample(cell, std::exchange(large_bytes_since_sample_, 0), true);
  large_bytes_until_sample_ = gaps_.next(mean_gap());
}

void AllocationSampler::take_sample(void* cell, uint64_t bytes, bool is_large) {
  ActivityScope activity(vm_, Activity::Recording);
  unnamed_.push_back({samples_.size(), static_cast<Cell*>(cell), is_large});
  samples_.push_back({.frame = profiler_.current_frame(), .bytes = bytes});
}

uint64_t AllocationSampler::collections() const {
  return vm_.heap.statistics().minor_collections + vm_.heap.statistics().full_collections;
}

void AllocationSampler::name_cells() {
  boost::unordered_flat_map<ShapeId, uint32_t> names_of_shapes;
  for (const Watched& watched : unnamed_) {
    uint32_t& name = samples_[watched.index].name;
    if (const char* sort = describe_sort(watched.cell->kind())) {
      name = profiler_.stacks().name_of(sort);
      continue;
    }
    ShapeId shape = watched.cell->shape_id();
    auto [entry, is_new] = names_of_shapes.try_emplace(shape);
    if (is_new) entry->second = profiler_.stacks().name_of(vm_.shapes[shape]->describe());
    name = entry->second;
  }
}

// Nothing has been allocated since the collection, so a mark is still that of the sampled cell.
void AllocationSampler::note_survivors() {
  for (const Watched& watched : named_) samples_[watched.index].survived = watched.cell->is_marked();
  named_.clear();
}

void AllocationSampler::trace(Tracer&) {
  ActivityScope activity(vm_, Activity::Recording);
  if (collections() != collections_before_) named_.clear();
  collections_before_ = collections();
  name_cells();
  // A large cell takes its mark with it.
  std::ranges::copy_if(unnamed_, std::back_inserter(named_), [](const Watched& watched) { return !watched.is_large; });
  unnamed_.clear();
  for (SizeClass& size_class : size_classes_) size_class.bytes_since_collection = 0;
}

void AllocationSampler::summarize(event::Profile& profile) {
  name_cells();
  profile.allocations = samples_;
}

}  // namespace hunch
