// runtime/objects/property_key.h: the name of a property: an array index, an interned string or a symbol.
// Invariant: equal names have equal bits, and the cell is old, so storing a key needs no write barrier.
#pragma once

#include "runtime/objects/string.h"

namespace hunch {

class PropertyKey {
 public:
  static constexpr uint32_t max_index = 0xFFFF'FFFE;
  static constexpr uint64_t hash_multiplier = 0x9E37'79B9'7F4A'7C15;

  constexpr PropertyKey() = default;  // No key.
  PropertyKey(Symbol* symbol) : bits_(reinterpret_cast<uintptr_t>(symbol)) {}
  static constexpr PropertyKey from_index(uint32_t index) { return from_bits((uintptr_t{index} << 1) | 1); }
  static PropertyKey from_integer(Vm& vm, uint64_t integer);
  static PropertyKey from_string(String* string) {
    bool is_name = (string->flags_ & (String::interned | String::index)) == String::interned;
    return is_name ? from_bits(reinterpret_cast<uintptr_t>(string)) : intern(string);
  }
  static PropertyKey from_utf8(Vm& vm, std::string_view text);
  static constexpr PropertyKey from_bits(uintptr_t bits) {
    PropertyKey key;
    key.bits_ = bits;
    return key;
  }

  explicit operator bool() const { return bits_ != 0; }
  bool operator==(const PropertyKey&) const = default;
  uintptr_t bits() const { return bits_; }
  uint32_t hash() const { return static_cast<uint32_t>((bits_ * hash_multiplier) >> 32); }

  bool is_index() const { return bits_ & 1; }
  bool is_symbol() const { return !is_index() && as_cell()->kind() == CellKind::Symbol; }
  bool is_string() const { return !is_index() && as_cell()->kind() == CellKind::String; }  // An index is not.
  bool is_private() const { return is_symbol() && as_symbol()->role() == Symbol::Role::Private; }
  uint32_t as_index() const { return static_cast<uint32_t>(bits_ >> 1); }
  Cell* as_cell() const { return reinterpret_cast<Cell*>(bits_); }
  String* as_string() const { return reinterpret_cast<String*>(bits_); }
  Symbol* as_symbol() const { return reinterpret_cast<Symbol*>(bits_); }

  Value to_value(Vm& vm) const;  // A string or a symbol.
  std::string to_utf8() const;   // For messages.
  void trace(Tracer& tracer) const;

 private:
  static PropertyKey intern(String* string);
  uintptr_t bits_ = 0;
};

struct Attributes {
  enum Bit : uint8_t { writable = 1, enumerable = 2, configurable = 4, accessor = 8 };
  uint8_t bits = 0;

  static constexpr Attributes none() { return {0}; }
  static constexpr Attributes all() { return {writable | enumerable | configurable}; }  // As assignment makes it.
  static constexpr Attributes method() { return {writable | configurable}; }
  static constexpr Attributes only_configurable() { return {configurable}; }

  bool operator==(const Attributes&) const = default;
  constexpr bool is_writable() const { return bits & writable; }
  constexpr bool is_enumerable() const { return bits & enumerable; }
  constexpr bool is_configurable() const { return bits & configurable; }
  constexpr bool is_accessor() const { return bits & accessor; }  // The value is an Accessor. Never writable.
  constexpr Attributes with(Bit bit, bool is_set = true) const {
    return {static_cast<uint8_t>(is_set ? bits | bit : bits & ~bit)};
  }
};

}  // namespace hunch
