// optimizer/graph/field.h: a place in a cell, as loads and stores name it.
//
// A load gives a value, and a store takes one. How the cell encodes it is the field's own affair, which only the
// lowering and the exits look into.
#pragma once

#include <vector>

#include "optimizer/graph/shapes.h"
#include "runtime/objects/property_key.h"

namespace hunch::ir {

enum class Storage : uint8_t {
  // 64 bits that the collector and the interpreter read as a Value.
  Value,
  Number,  // Either encoding will do, so a store takes the cheaper.
  Int32,   // Always encoded as an int32.
  Double,  // Always encoded as a double.
  // Plain C++ members.
  RawByte,
  RawInt32,
  RawWord,
};

// For an access with an index, this describes the first element.
struct Field {
  // Of what a load gives and a store takes.
  constexpr Rep rep() const {
    switch (storage) {
      case Storage::Value:
      case Storage::Number: return Rep::Tagged;
      case Storage::Int32:
      case Storage::RawByte:
      case Storage::RawInt32: return Rep::Int32;
      case Storage::Double: return Rep::Float64;
      case Storage::RawWord: return Rep::Word;
    }
    unreachable();
  }
  constexpr bool is_raw() const {
    return storage == Storage::RawByte || storage == Storage::RawInt32 || storage == Storage::RawWord;
  }

  const char* label = nullptr;  // For the printer, unless there is a key.
  PropertyKey key;
  uint32_t offset = 0;
  Storage storage = Storage::Value;
  Regions region = region::none;

  // What must be proved of the cell for the field to exist. Without a type, it is reached through a Word.
  Type owner = Type::None;
  const Shapes* owner_shapes = nullptr;

  // What is true of each Tagged value in it.
  Type type = Type::Value;
  const Shapes* shapes = nullptr;
};

// A new cell. The node has one input for each field, and the rest is zero, which is the hole.
struct ObjectLayout {
  CellKind kind{};
  uint32_t size = 0;
  uint32_t first_word = 0;  // Its shape id, or else its capacity.
  uint32_t in_object_capacity = 0;
  std::vector<const Field*> fields;
};

}  // namespace hunch::ir
