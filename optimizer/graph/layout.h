// optimizer/graph/layout.h: where generated code finds the parts of a cell.
#pragma once

#include "runtime/objects/array_buffer.h"
#include "runtime/objects/function.h"
#include "runtime/objects/ordered_table.h"

namespace hunch {

struct Layout {
  static constexpr uint32_t shape_id = offsetof(Cell, word_);
  static constexpr uint32_t capacity = offsetof(Cell, word_);  // Of a ValueArray.
  static constexpr uint32_t kind = offsetof(Cell, kind_);
  static constexpr uint32_t gc_state = offsetof(Cell, gc_state_);
  static constexpr uint32_t flags = offsetof(Cell, flags_);
  static constexpr uint32_t slots = offsetof(Object, slots_);
  static constexpr uint32_t elements = offsetof(Object, elements_);
  static constexpr uint32_t array_length = offsetof(Array, length_);
  static constexpr uint32_t string_length = offsetof(String, length_);
  static constexpr uint32_t characters = offsetof(String, characters_);
  static constexpr uint32_t typed_data = offsetof(TypedArray, data);
  static constexpr uint32_t typed_length = offsetof(TypedArray, length);
  static constexpr uint32_t buffer_data = offsetof(ArrayBuffer, data_);
  static constexpr uint32_t buffer_length = offsetof(ArrayBuffer, byte_length_);
  static constexpr uint32_t table = offsetof(KeyedCollection, table);
  static constexpr uint32_t table_count = offsetof(OrderedTable, count_);
  static constexpr uint32_t scope_parent = offsetof(Scope, parent_);
  static constexpr uint32_t closure_info = offsetof(Closure, info_);
  static constexpr uint32_t closure_scope = offsetof(Closure, scope_);
  static constexpr uint32_t entry = offsetof(FunctionInfo, entry);
  static constexpr uint32_t cell_value = offsetof(PropertyCell, value_);

  static constexpr uint32_t element(uint32_t index) { return static_cast<uint32_t>(ValueArray::size_for(index)); }
  static constexpr uint32_t variable(uint32_t index) { return static_cast<uint32_t>(Scope::size_for(index)); }
  // The first eight bytes of a new cell.
  static constexpr uint64_t header(CellKind cell_kind, uint32_t word, uint32_t in_object_capacity = 0) {
    return word | uint64_t{static_cast<uint8_t>(cell_kind)} << kind * 8 |
           uint64_t{in_object_capacity} << offsetof(Cell, extra_) * 8;
  }
};

}  // namespace hunch
