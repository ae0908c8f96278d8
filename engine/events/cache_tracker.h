// engine/events/cache_tracker.h: keeps what inline caches forget when they turn megamorphic, and takes their census.
#pragma once

#include "engine/events/catalog.h"
#include "feedback/feedback_vector.h"

namespace hunch {

class CacheTracker {
 public:
  explicit CacheTracker(Catalog& catalog) : catalog_(catalog) {}

  // Call while the slot still has its entries.
  void note_turning_megamorphic(PropertySlot& slot, ShapeNumber newcomer);
  // Each gives whether the site has met something new that is worth an event.
  bool note_receiver(const PropertySlot& slot, ShapeNumber shape);
  bool note_target(const CallSlot& slot, const Cell* body);

  // In a full collection: takes the census of the functions that are about to go.
  void forget_dead_functions();
  void summarize(event::Summary& summary);

 private:
  using Counts = std::vector<std::pair<ShapeNumber, uint64_t>>;

  Counts counts_of(PropertySlot& slot);
  void summarize_function(event::Summary& summary, FunctionInfo& function);
  void summarize_property(event::Summary& summary, StackFrame site, PropertySlot& slot);
  void add_maker(event::Summary& summary, StackFrame site, Shape* shape, bool is_literal);

  Catalog& catalog_;
  event::Summary dead_;  // Of the functions that have gone.
  boost::unordered_flat_map<const PropertySlot*, Counts> receivers_;
  boost::unordered_flat_map<const CallSlot*, std::vector<const Cell*>> targets_;  // Only compared.
};

}  // namespace hunch
