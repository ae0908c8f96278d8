// runtime/objects/intern_table.h: the one string for each text that is used as a name. Holds its strings weakly.
#pragma once

#include <vector>

#include "runtime/objects/string.h"

namespace hunch {

class InternTable {
 public:
  String* intern(String* string);
  // These allocate only if the text is new.
  String* intern(Vm& vm, std::span<const Latin1> characters);
  String* intern(Vm& vm, std::span<const char16_t> characters);
  void prune();

 private:
  struct Entry {
    String* string = nullptr;
    uint32_t hash = 0;
  };
  template <class Character>
  String* find(std::span<const Character> characters, uint32_t hash) const;
  String* add(String* string);
  void insert(Entry entry);
  void rebuild(size_t capacity);

  std::vector<Entry> entries_ = std::vector<Entry>(4096);  // Open addressing, at most half full.
  size_t count_ = 0;
};

}  // namespace hunch
