// engine/events/cache_tracker.cpp: reads the feedback of every function that has run.
#include "engine/events/cache_tracker.h"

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

void CacheTracker::summarize(event::Summary& summary) {
  // The list may grow meanwhile, as a shape names its constructor.
  for (size_t i = 0; i < catalog_.functions().size(); i++) {
    FunctionInfo& function = *catalog_.functions()[i];
    FeedbackVector* vector = FeedbackVector::of(function);
    if (!vector || is_builtin(function)) continue;
    summary.calls.push_back({catalog_.id_of(function), vector->call_count});
    for (const SlotEntry& entry : function.code()->slots) {
      StackFrame site{&function, entry.instruction};
      Opcode opcode = opcode_at(function.code()->at(entry.instruction));
      if (entry.kind == SlotKind::Property) {
        summarize_property(summary, site, (*vector)[Slot<SlotKind::Property>{entry.offset}]);
      } else if (opcode == Opcode::CreateObject) {
        add_maker(summary, site, (*vector)[Slot<SlotKind::Literal>{entry.offset}].shape, true);
      } else if (entry.kind == SlotKind::Arithmetic &&
                 has_overflowed((*vector)[Slot<SlotKind::Arithmetic>{entry.offset}], opcode)) {
        summary.overflows.push_back({catalog_.locate(site), name_of(opcode)});
      }
    }
  }
}

}  // namespace hunch
