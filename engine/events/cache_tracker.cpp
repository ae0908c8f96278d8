// engine/events/cache_tracker.cpp: reads the feedback of every function that has run.
#include "engine/events/cache_tracker.h"

#include <map>

#include "deopt/function_history.h"
#include "feedback/cache_state.h"
#include "frontend/bytecode/bytecodes.h"

namespace hunch {

constexpr size_t most_kept_per_site = 64;

CacheTracker::Counts CacheTracker::counts_of(PropertySlot& slot) {
  Counts counts;
  for (size_t i = 0; i < slot.count; i++)
    counts.emplace_back(catalog_.number_of(slot.entry(i).shape), slot.entry(i).hits);
  return counts;
}

void CacheTracker::note_turning_megamorphic(PropertySlot& slot, ShapeNumber newcomer) {
  Counts& counts = receivers_[&slot] = counts_of(slot);
  if (std::ranges::count(counts, newcomer, &Counts::value_type::first) == 0) counts.emplace_back(newcomer, 1);
}

bool CacheTracker::note_receiver(const PropertySlot& slot, ShapeNumber shape) {
  uint64_t weight = slot.megamorphic_hits <= always_reported_accesses ? 1 : access_report_period;
  if (!is_reported_access(slot.megamorphic_hits)) weight = 1;  // A miss, which stands only for itself.
  Counts& counts = receivers_[&slot];
  if (auto known = std::ranges::find(counts, shape, &Counts::value_type::first); known != counts.end()) {
    known->second += weight;
    return false;
  }
  if (counts.size() == most_kept_per_site) return false;
  counts.emplace_back(shape, weight);
  return true;
}

bool CacheTracker::note_target(const CallSlot& slot, const Cell* body) {
  std::vector<const Cell*>& targets = targets_[&slot];
  if (targets.size() == most_kept_per_site || std::ranges::count(targets, body) != 0) return false;
  targets.push_back(body);
  return true;
}

void CacheTracker::add_maker(event::Summary& summary, StackFrame site, Shape* shape, bool is_literal) {
  ShapeNumber number = shape ? catalog_.existing_number_of(*shape) : ShapeNumber::None;
  if (number != ShapeNumber::None) summary.makers.push_back({number, catalog_.locate(site), is_literal});
}

void CacheTracker::summarize_property(event::Summary& summary, StackFrame site, PropertySlot& slot) {
  switch (slot.state) {
    case CacheState::Uninitialized: summary.sites.uninitialized++; return;
    case CacheState::Monomorphic: summary.sites.monomorphic++; break;
    case CacheState::Polymorphic: summary.sites.polymorphic++; break;
    case CacheState::Megamorphic: summary.sites.megamorphic++; break;
  }
  FunctionId function = catalog_.id_of(*site.function);
  if (slot.has_seen(PropertySlot::absent_element) &&
      opcode_at(site.function->code()->at(site.offset)) == Opcode::GetKeyed)
    summary.absent_reads.push_back({catalog_.locate(site), operation_at(site)});
  for (auto [shape, count] : slot.state == CacheState::Megamorphic ? receivers_[&slot] : counts_of(slot)) {
    summary.hits.push_back({function, raw(site.offset), shape, count});
  }
  for (size_t i = 0; i < slot.count; i++) {
    if (slot.entry(i).handler.is_object()) add_maker(summary, site, slot.entry(i).handler.object()->next, false);
  }
}

// A quotient that is a fraction is no surprise.
static bool has_overflowed(const ArithmeticSlot& slot, Opcode opcode) {
  bool can_grow = opcode == Opcode::Add || opcode == Opcode::AddInt || opcode == Opcode::Subtract ||
                  opcode == Opcode::SubtractInt || opcode == Opcode::Multiply || opcode == Opcode::MultiplyInt ||
                  opcode == Opcode::Power;
  return can_grow && slot.has_left_int32;
}

// Equality is often meant to meet undefined. The other operations turn it into NaN.
static bool has_mixed_numbers_with_nullish(const ArithmeticSlot& slot, Opcode opcode) {
  std::string_view name = name_of(opcode);
  bool is_equality = name.find("Equal") != std::string_view::npos && name.find("Less") == std::string_view::npos &&
                     name.find("Greater") == std::string_view::npos;
  return !is_equality && slot.both().has(Seen::nullish) && slot.both().has(Seen::number) &&
         slot.both().only(Seen::number_or_oddball);
}

void CacheTracker::summarize_function(event::Summary& summary, FunctionInfo& function) {
  FeedbackVector* vector = FeedbackVector::of(function);
  if (!vector || is_builtin(function)) return;
  const FunctionHistory* history = vector->history ? &FunctionHistory::of(*vector) : nullptr;
  bool is_hot = history && (history->calls_when_last_hot > 0 || history->compilations > 0);
  summary.calls.push_back({catalog_.id_of(function), vector->call_count, is_hot});
  for (const SlotEntry& entry : function.code()->slots) {
    StackFrame site{&function, entry.instruction};
    Opcode opcode = opcode_at(function.code()->at(entry.instruction));
    if (entry.kind == SlotKind::Property) {
      summarize_property(summary, site, (*vector)[Slot<SlotKind::Property>{entry.offset}]);
    } else if (opcode == Opcode::CreateObject) {
      add_maker(summary, site, (*vector)[Slot<SlotKind::Literal>{entry.offset}].shape, true);
    } else if (entry.kind == SlotKind::Arithmetic) {
      const ArithmeticSlot& slot = (*vector)[Slot<SlotKind::Arithmetic>{entry.offset}];
      if (has_overflowed(slot, opcode)) summary.overflows.push_back({catalog_.locate(site), name_of(opcode)});
      if (has_mixed_numbers_with_nullish(slot, opcode))
        summary.nullish_operands.push_back({catalog_.locate(site), name_of(opcode)});
    }
  }
}

void CacheTracker::forget_dead_functions() {
  // The list may grow meanwhile, as a shape names its constructor.
  for (size_t i = 0; i < catalog_.functions().size(); i++) {
    FunctionInfo& function = *catalog_.functions()[i];
    FeedbackVector* vector = function.is_marked() ? nullptr : FeedbackVector::of(function);
    if (!vector) continue;
    summarize_function(dead_, function);
    for (const SlotEntry& entry : function.code()->slots) {
      if (entry.kind == SlotKind::Property) receivers_.erase(&(*vector)[Slot<SlotKind::Property>{entry.offset}]);
      if (entry.kind == SlotKind::Call) targets_.erase(&(*vector)[Slot<SlotKind::Call>{entry.offset}]);
    }
  }
}

void CacheTracker::summarize(event::Summary& summary) {
  event::Summary census = dead_;
  for (size_t i = 0; i < catalog_.functions().size(); i++) summarize_function(census, *catalog_.functions()[i]);

  // The order must not depend on when a function died.
  auto take_in_order = []<class Entry>(std::vector<Entry>& list, auto function_of) {
    std::multimap<FunctionId, Entry*> by_function;
    for (Entry& entry : list) by_function.emplace(function_of(entry), &entry);
    std::vector<Entry> ordered;
    ordered.reserve(list.size());
    for (auto [function, entry] : by_function) ordered.push_back(std::move(*entry));
    return ordered;
  };
  auto own_function = [](const auto& entry) { return entry.function_id; };
  auto function_of_place = [](const auto& entry) { return entry.at.function_id; };
  summary.sites = census.sites;
  summary.calls = take_in_order(census.calls, own_function);
  summary.hits = take_in_order(census.hits, own_function);
  summary.makers = take_in_order(census.makers, function_of_place);
  summary.overflows = take_in_order(census.overflows, function_of_place);
  summary.absent_reads = take_in_order(census.absent_reads, function_of_place);
  summary.nullish_operands = take_in_order(census.nullish_operands, function_of_place);
}

}  // namespace hunch
