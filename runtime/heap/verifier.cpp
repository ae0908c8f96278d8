#include "runtime/heap/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <iterator>

#include "runtime/objects/object.h"

namespace hunch {

constexpr size_t small_heap_bytes = 4 << 20;
constexpr size_t old_bytes_checked_per_byte_allocated = 4;

std::span<Cell* const> HeapVerifier::ReferenceLister::list(Cell* cell, const CellClass& type, Collection collection) {
  is_full_ = collection == Collection::Full;
  top_ = bottom_;
  if (type.trace) type.trace(cell, *this);
  return {bottom_, top_};
}

void HeapVerifier::check_before(Collection collection) {
  for (Block* block : heap_.young_blocks_) check_young_cells(*block, collection);
  for (Block* block : heap_.large_blocks_) check_young_cells(*block, collection);
  for (Cell* cell : heap_.remembered_cells_) check_cell(cell, collection);

  bytes_since_old_check_ += heap_.young_bytes_;
  Edges earlier = std::exchange(edges_, {});
  if (!are_old_cells_due(collection)) return;
  bytes_since_old_check_ = 0;
  remembered_slots_ = heap_.remembered_slots_;
  std::ranges::sort(remembered_slots_);
  remembered_slots_.erase(std::ranges::unique(remembered_slots_).begin(), remembered_slots_.end());
  for (Block* block : heap_.blocks_) check_old_cells(*block, collection);
  for (Block* block : heap_.large_blocks_) check_old_cells(*block, collection);
  // Pruning changes edges without a barrier.
  if (heap_.stress_interval_ != 0 && collection == Collection::Minor) check_new_edges(earlier);
}

// Gradual marking needs a barrier for an edge to an old cell too, though it is seldom that one is missed in earnest.
void HeapVerifier::check_new_edges(const Edges& earlier) {
  edges_.targets.reserve(earlier.targets.size());
  edges_.by_owner.reserve(earlier.by_owner.size());
  for_each_old_cell([&](Cell* owner) {
    std::span<Cell* const> targets = lister_.list(owner, class_of_cell(owner), Collection::Full);
    edges_.by_owner[owner] = {edges_.targets.size(), targets.size()};
    edges_.targets.insert(edges_.targets.end(), targets.begin(), targets.end());
    auto before = earlier.by_owner.find(owner);
    if (owner->is_remembered() || before == earlier.by_owner.end()) return;
    auto known = std::span(earlier.targets).subspan(before->second.first, before->second.count);
    if (std::ranges::equal(known, targets)) return;
    boost::unordered_flat_set<Cell*> seen(known.begin(), known.end());
    seen.insert(owner);  // A shifted array points to itself, which hides nothing from marking.
    std::vector<Cell*> added;
    std::ranges::copy_if(targets, std::back_inserter(added), [&](Cell* target) { return seen.insert(target).second; });
    check_remembered_slots(owner, std::move(added));
  });
}

template <class Visit>
void HeapVerifier::for_each_old_cell(Visit visit) {
  heap_.for_each_block([&](Block& block) {
    for (char* start = block.begin; block.cell_size != 0 && start < block.end; start += block.cell_size) {
      if (block.is_marked(start)) visit(reinterpret_cast<Cell*>(start));
    }
  });
}

void HeapVerifier::check_marks_are_complete() {
  edges_ = {};
  for_each_old_cell([this](Cell* owner) {
    for (Cell* target : lister_.list(owner, class_of_cell(owner), Collection::Full)) {
      if (!target->is_marked()) fail("missed write barrier during marking", owner, target, describe(target));
    }
  });
}

bool HeapVerifier::are_old_cells_due(Collection collection) const {
  size_t affordable_bytes = small_heap_bytes + bytes_since_old_check_ * old_bytes_checked_per_byte_allocated;
  return collection == Collection::Full || heap_.old_bytes_ <= affordable_bytes;
}

void HeapVerifier::check_young_cells(Block& block, Collection collection) {
  for (char* start = block.begin; start < block.allocated_end; start += block.cell_size) {
    auto* cell = reinterpret_cast<Cell*>(start);
    if (!block.is_marked(cell) && cell->kind() != CellKind::Free) check_cell(cell, collection);
  }
}

void HeapVerifier::check_old_cells(Block& block, Collection collection) {
  if (block.marked_count == 0) return;
  for (char* start = block.begin; start < block.end; start += block.cell_size) {
    auto* cell = reinterpret_cast<Cell*>(start);
    if (block.is_marked(cell) && !cell->is_remembered()) check_cell(cell, collection);
  }
}

void HeapVerifier::check_cell(Cell* cell, Collection collection) {
  // Only a minor collection follows weak references, and only a full one those to cells that are born old.
  check_references(cell, Collection::Minor);
  if (collection == Collection::Full) check_references(cell, Collection::Full);
}

void HeapVerifier::check_references(Cell* owner, Collection collection) {
  bool is_passed_over = owner->is_marked() && !owner->is_remembered();  // By a minor collection.
  std::vector<Cell*> young_targets;
  for (Cell* target : lister_.list(owner, class_of_cell(owner), collection)) {
    if (heap_.find_live_cell(reinterpret_cast<uintptr_t>(target)) != target) {
      fail("dangling pointer", owner, target, fmt::format("{}, where no live cell begins", static_cast<void*>(target)));
    }
    if (is_passed_over && !target->is_marked()) young_targets.push_back(target);
  }
  if (!young_targets.empty()) check_remembered_slots(owner, std::move(young_targets));
}

// A cell does not say which slot a reference is in. So a target has to be in as many remembered slots as it is listed.
void HeapVerifier::check_remembered_slots(Cell* owner, std::vector<Cell*> targets) const {
  auto* begin = reinterpret_cast<Value*>(owner);
  Value* end = begin + Block::of(owner)->cell_size / sizeof(Value);
  std::span slots(std::ranges::lower_bound(remembered_slots_, begin), std::ranges::lower_bound(remembered_slots_, end));
  std::vector<Cell*> remembered_targets;
  for (Value* slot : slots) remembered_targets.push_back(slot->as_cell());

  std::ranges::sort(targets);
  std::ranges::sort(remembered_targets);
  std::vector<Cell*> missed;
  std::ranges::set_difference(targets, remembered_targets, std::back_inserter(missed));
  if (!missed.empty()) fail("missed write barrier", owner, missed.front(), describe(missed.front()));
}

std::string HeapVerifier::describe(Cell* cell) const {
  std::string name = boost::core::demangle(class_of_cell(cell).type->name());
  size_t last_scope = name.rfind("::");
  if (last_scope != std::string::npos) name.erase(0, last_scope + 2);
  return (cell->is_marked() ? "an old " : "a young ") + name;
}

void HeapVerifier::fail(const char* fault, Cell* owner, Cell* target, const std::string& target_description) const {
  std::span words(reinterpret_cast<Cell**>(owner), Block::of(owner)->cell_size / sizeof(Cell*));
  auto word = std::ranges::find(words, target);
  std::string place = word == words.end() ? "" : fmt::format(", at byte {},", (word - words.begin()) * sizeof(Cell*));
  internal_error(fmt::format("{}: {}{} points to {}", fault, describe(owner), place, target_description).c_str());
}

}  // namespace hunch
