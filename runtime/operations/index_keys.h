// runtime/operations/index_keys.h: the keys of an object whose elements, one for each index, cost it nothing to have.
#pragma once

#include "runtime/limits.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {

inline Completion<> append_indices_and_own_keys(Realm& realm, Object* object, uint32_t length, KeyList& keys) {
  if (length >= Array::max_dense_length) return throw_range_error(realm, "Too many properties to enumerate");
  TRY(require_memory(realm.vm, length * sizeof(PropertyKey)));
  TRY(in_pieces(realm.vm, length, [&](uint32_t start, uint32_t count) {
    for (uint32_t index = start; index < start + count; index++) keys.push_back(PropertyKey::from_index(index));
  }));
  object->append_own_keys(keys);
  return {};
}

}  // namespace hunch
