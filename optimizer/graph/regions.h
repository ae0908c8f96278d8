// optimizer/graph/regions.h: disjoint parts of the heap, one bit each.
// Invariant: two accesses with no region in common cannot touch the same memory.
#pragma once

#include <cstdint>

namespace hunch::ir {

using Regions = uint64_t;

namespace region {
inline constexpr Regions none = 0;  // Also: what never changes.
inline constexpr Regions object_shapes = 1 << 0;
inline constexpr Regions array_shapes = 1 << 1;
inline constexpr Regions shapes = object_shapes | array_shapes;
inline constexpr Regions slot_pointers = 1 << 2;
inline constexpr Regions element_pointers = 1 << 3;
inline constexpr Regions array_lengths = 1 << 4;
inline constexpr Regions number_elements = 1 << 5;  // So that storing into a row does not hide the table of rows.
inline constexpr Regions other_elements = 1 << 6;
inline constexpr Regions elements = number_elements | other_elements;
inline constexpr Regions typed_elements = 1 << 7;
inline constexpr Regions tables = 1 << 8;  // Of maps and sets.
inline constexpr Regions engine = 1 << 9;  // Whatever only calls change, such as a function's entry.
inline constexpr int first_named = 10;     // The rest are dealt out to field names, scope slots and global variables.
inline constexpr int count = 64;
inline constexpr Regions all = ~Regions{0};
inline constexpr Regions named = all << first_named;
}  // namespace region

}  // namespace hunch::ir
