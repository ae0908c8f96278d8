// optimizer/graph/layout.h: where generated code finds the parts of a cell.
#pragma once

#include "optimizer/graph/field.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/bigint.h"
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
  static constexpr uint32_t limb_count = offsetof(BigInt, limb_count_);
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
  static uint64_t header(const ir::ObjectLayout& object) {
    auto at = [](uint32_t offset, uint64_t part) { return part << (offset * CHAR_BIT); };
    return at(shape_id, object.first_word) | at(kind, static_cast<uint8_t>(object.kind)) |
           at(offsetof(Cell, extra_), object.in_object_capacity);
  }
};

// The fields that every cell of some type has.
namespace ir::field {

constexpr Field pointer(const char* label, Type owner, uint32_t offset, Type type, Regions region = region::none) {
  return {.label = label, .offset = offset, .region = region, .owner = owner, .type = type};
}
constexpr Field integer(const char* label, Type owner, uint32_t offset, Regions region = region::none) {
  return {.label = label, .offset = offset, .storage = Storage::RawInt32, .region = region, .owner = owner};
}
constexpr Field word(const char* label, Type owner, uint32_t offset, Regions region = region::none) {
  return {.label = label, .offset = offset, .storage = Storage::RawWord, .region = region, .owner = owner};
}

inline constexpr Field shape = integer("shape", Type::Shaped, Layout::shape_id, region::shapes);
inline constexpr Field capacity = integer("capacity", Type::ValueArray, Layout::capacity);
inline constexpr Field array_length = integer("length", Type::Array, Layout::array_length, region::array_lengths);
inline constexpr Field string_length = integer("length", Type::String, Layout::string_length);
inline constexpr Field string_flags{
    .label = "flags", .offset = Layout::flags, .storage = Storage::RawByte, .owner = Type::String};
inline constexpr Field typed_length = integer("length", Type::TypedArray, Layout::typed_length, region::engine);
inline constexpr Field scope_parent = pointer("parent", Type::Scope, Layout::scope_parent, Type::Scope);
inline constexpr Field closure_function = pointer("function", Type::Closure, Layout::closure_info, Type::OtherInternal);
inline constexpr Field closure_scope = pointer("scope", Type::Closure, Layout::closure_scope, Type::Scope);
inline constexpr Field entry = word("entry", Type::OtherInternal, Layout::entry, region::engine);
inline constexpr Field table = pointer("table", Type::Map | Type::Set, Layout::table, Type::Handle, region::tables);
inline constexpr Field table_count = integer("size", Type::Handle, Layout::table_count, region::tables);
// These two hold a ValueArray only in objects of certain shapes: see `part_of`.
inline constexpr Field slots = pointer("slots", Type::Object, Layout::slots, Type::ValueArray, region::slot_pointers);
inline constexpr Field elements =
    pointer("elements", Type::Object, Layout::elements, Type::ValueArray, region::element_pointers);

// A pointer to more of an object. It passes on the proof of the object's shape to the accesses that go through it.
constexpr Field part_of(const Shapes* shapes, Field pointer) {
  pointer.owner_shapes = shapes;
  pointer.shapes = shapes;
  return pointer;
}

}  // namespace ir::field
}  // namespace hunch
