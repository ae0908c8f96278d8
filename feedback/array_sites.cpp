#include "feedback/array_sites.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/realm.h"

namespace hunch {
namespace {

struct Site {
  void learn_from_last() {
    if (last && is_dense(last->elements_kind())) kind = join(kind, without_holes(last->elements_kind()));
  }

  FeedbackVector* vector = nullptr;  // Weak, as is the next.
  Array* last = nullptr;
  ElementsKind kind = ElementsKind::PackedInt32;
};

// Few call slots make arrays, so this is not kept in each.
struct Sites : CustomCell {
  void trace(Tracer& tracer) {
    for (const auto& [slot, site] : by_slot) {
      tracer.visit_weak(site.vector);
      tracer.visit_weak(site.last);
    }
  }
  void prune() {
    erase_if(by_slot, [](const auto& entry) { return !entry.second.vector->is_marked(); });
    for (auto& [slot, site] : by_slot) {
      site.learn_from_last();
      if (site.last && !site.last->is_marked()) site.last = nullptr;
    }
  }

  boost::unordered_flat_map<const CallSlot*, Site> by_slot;
};

}  // namespace

Array* adapt_to_site(FeedbackVector& vector, const CallSlot& slot, Array* array) {
  Realm& realm = vector.realm;
  ElementsKind narrowest = array->elements_kind();
  if (!is_dense(narrowest) || array->shape() != realm.array_shape(narrowest)) return array;
  ElementsKind kind = join(narrowest, expected_elements_kind(realm.vm, slot));
  if (kind != narrowest)
    array = realm.heap.make<Array>(realm.array_shape(kind), array->dense_elements(), array->length());
  Sites& sites = realm.vm.state<Sites>();
  sites.by_slot[&slot] = {&vector, array, without_holes(kind)};
  sites.write_barrier();
  return array;
}

ElementsKind expected_elements_kind(Vm& vm, const CallSlot& slot) {
  auto& sites = vm.state<Sites>().by_slot;
  auto found = sites.find(&slot);
  if (found == sites.end()) return ElementsKind::PackedInt32;
  found->second.learn_from_last();
  return found->second.kind;
}

}  // namespace hunch
