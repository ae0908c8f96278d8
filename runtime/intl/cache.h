// runtime/intl/cache.h: ICU's formatters, which are slow to make, shared among the Intl objects with the same settings.
// Invariant: each belongs to one engine, and counts against its heap limit for as long as it exists.
#pragma once

#include <unicode/utypes.h>

#include <memory>
#include <string>
#include <unordered_map>

#include "runtime/limits.h"

namespace hunch::intl {

// Throws a RangeError if ICU has failed.
Completion<> check(Realm& realm, UErrorCode status);

// Only cells and running builtins may hold one.
template <class T>
using Shared = std::shared_ptr<T>;

template <class T>
struct Cache : CustomCell {
  static constexpr size_t capacity = 64;
  struct Entry : T {
    explicit Entry(Heap& heap) : charge(heap, T::bytes) {}
    MemoryCharge charge;
  };

  std::unordered_map<std::string, Shared<T>> entries;
};

// Null if there is none.
template <class T>
Shared<T> find_cached(Realm& realm, const std::string& key) {
  auto& entries = realm.vm.state<Cache<T>>().entries;
  auto found = entries.find(key);
  return found == entries.end() ? nullptr : found->second;
}

// `T::bytes` is about what ICU allocates for one. `make(T&, UErrorCode&)` fills a new one, by what `key` spells out.
template <class T, class Make>
Completion<Shared<T>> find_or_make(Realm& realm, const std::string& key, Make make) {
  if (Shared<T> found = find_cached<T>(realm, key)) return found;
  Shared<T> made = std::make_shared<typename Cache<T>::Entry>(realm.heap);
  UErrorCode status = U_ZERO_ERROR;
  make(*made, status);
  TRY(check(realm, status));
  auto& entries = realm.vm.state<Cache<T>>().entries;
  if (entries.size() == Cache<T>::capacity) entries.clear();
  entries[key] = made;
  return made;
}

}  // namespace hunch::intl
