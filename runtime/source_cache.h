// runtime/source_cache.h: the functions that were lately compiled from a script's own text, by `eval` or `Function`.
// It holds them weakly, so a text that is not used again costs nothing after the next full collection.
#pragma once

#include <array>
#include <string_view>

#include "runtime/realm.h"

namespace hunch {

class SourceCache : public CustomCell {
 public:
  // All that decides what a text means.
  struct Key {
    std::u16string_view text;
    const FunctionInfo* eval_site = nullptr;  // Of a direct `eval`.
    uint32_t body_start = 0;                  // Of a function that is made from text.
  };

  FunctionInfo* find(const Key& key) const;  // May be null.
  void add(const Key& key, FunctionInfo* function);

  void trace(Tracer& tracer);
  void prune();

 private:
  struct Entry {
    FunctionInfo* function = nullptr;
    const FunctionInfo* eval_site = nullptr;
    uint32_t body_start = 0;
  };
  static constexpr size_t capacity = 256;
  static size_t index_for(const Key& key);

  std::array<Entry, capacity> entries_{};
};

}  // namespace hunch
