#include "frontend/generator/heap_scope.h"

#include <bit>

namespace hunch::syntax {
namespace {

bool have_same_text(const Atom& left, const Atom& right) {
  return &left == &right || (left.hash == right.hash && left.text == right.text);
}

size_t first_bucket(const Atom& name, size_t bucket_count) {
  return ((name.hash * 0x9E3779B97F4A7C15) >> 32) & (bucket_count - 1);
}

}  // namespace

void HeapScope::build_index() {
  if (entries.size() <= 8) return;
  buckets_.resize(std::bit_ceil(entries.size() * 2));
  for (uint32_t index = 0; index < entries.size(); ++index) {
    size_t bucket = first_bucket(*entries[index].name, buckets_.size());
    while (buckets_[bucket] != 0) bucket = (bucket + 1) & (buckets_.size() - 1);
    buckets_[bucket] = index + 1;
  }
}

std::optional<uint32_t> HeapScope::find(const Atom& name) const {
  if (buckets_.empty()) {
    for (uint32_t index = 0; index < entries.size(); ++index) {
      if (have_same_text(*entries[index].name, name)) return index;
    }
    return std::nullopt;
  }
  for (size_t bucket = first_bucket(name, buckets_.size()); buckets_[bucket] != 0;
       bucket = (bucket + 1) & (buckets_.size() - 1)) {
    if (have_same_text(*entries[buckets_[bucket] - 1].name, name)) return buckets_[bucket] - 1;
  }
  return std::nullopt;
}

}  // namespace hunch::syntax
