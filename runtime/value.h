// runtime/value.h: a JavaScript value in 64 bits.
//
//   0000 pppp pppp pppp   a pointer to a cell, unchanged, so that a stack scan recognizes it
//   0002 ... FFFA ....    a double, plus 2^49
//   FFFE 0000 iiii iiii   an int32
//   0000 0000 0000 000x   null, undefined, false, true; and the hole, which no script sees
//   FFFF FFFF FFFF FFFF   the exception, which is no value: a result is tested for it before all else
//
// Invariant: a NaN is one that the processor makes. One read from a buffer goes through `purified` first.
#pragma once

#include <cstdint>

#include "runtime/heap/cell.h"

namespace hunch {

class BigInt;
class Object;
class String;
class Symbol;

class Value {
 public:
  static constexpr uint64_t int32_tag = 0xFFFE'0000'0000'0000;
  static constexpr uint64_t double_offset = uint64_t{1} << 49;
  static constexpr uint64_t not_cell_mask = int32_tag | 2;
  static constexpr uint64_t hole_bits = 0;  // So that fresh memory is full of holes.
  static constexpr uint64_t null_bits = 2;
  static constexpr uint64_t undefined_bits = 10;
  static constexpr uint64_t false_bits = 6;
  static constexpr uint64_t true_bits = 7;
  static constexpr uint64_t exception_bits = UINT64_MAX;  // The highest: see OptimizedFrame.

  constexpr Value() = default;  // undefined
  Value(const Cell* cell) : bits_(reinterpret_cast<uint64_t>(cell)) {}

  static constexpr Value from_bits(uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  static constexpr Value undefined() { return {}; }
  static constexpr Value null() { return from_bits(null_bits); }
  static constexpr Value hole() { return from_bits(hole_bits); }
  static constexpr Value exception() { return from_bits(exception_bits); }
  static constexpr Value boolean(bool value) { return from_bits(false_bits + value); }
  static constexpr Value int32(int32_t value) { return from_bits(int32_tag | static_cast<uint32_t>(value)); }
  // Stays a double even if it is a whole number.
  static constexpr Value float64(double value) {
    return from_bits(__builtin_bit_cast(uint64_t, value) + double_offset);
  }
  static constexpr Value nan() { return float64(__builtin_nan("")); }
  static constexpr Value purified(double value) { return value == value ? number(value) : nan(); }
  // An int32 if it can be one.
  static constexpr Value number(double value) {
    if (value >= INT32_MIN && value <= INT32_MAX) {
      auto whole = static_cast<int32_t>(value);
      if (__builtin_bit_cast(uint64_t, static_cast<double>(whole)) == __builtin_bit_cast(uint64_t, value)) {
        return int32(whole);
      }
    }
    return float64(value);
  }
  static constexpr Value integer(int64_t value) {
    auto low = static_cast<int32_t>(value);
    return low == value ? int32(low) : float64(static_cast<double>(value));
  }
  static Value cell_or_undefined(const Cell* cell) { return cell ? Value(cell) : undefined(); }
  static Value cell_or_null(const Cell* cell) { return cell ? Value(cell) : null(); }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool operator==(const Value&) const = default;  // The same bits, which is not `===`.

  constexpr bool is_undefined() const { return bits_ == undefined_bits; }
  constexpr bool is_null() const { return bits_ == null_bits; }
  constexpr bool is_nullish() const { return (bits_ | 8) == undefined_bits; }
  constexpr bool is_hole() const { return bits_ == hole_bits; }
  constexpr bool is_exception() const { return bits_ == exception_bits; }
  constexpr bool is_boolean() const { return (bits_ | 1) == true_bits; }
  constexpr bool is_true() const { return bits_ == true_bits; }
  constexpr bool is_int32() const { return bits_ >= int32_tag; }
  constexpr bool is_number() const { return bits_ >= double_offset; }
  constexpr bool is_double() const { return is_number() && !is_int32(); }
  // For hot paths that cannot meet the hole.
  constexpr bool is_cell_or_hole() const { return (bits_ & not_cell_mask) == 0; }
  constexpr bool is_cell() const { return is_cell_or_hole() && !is_hole(); }
  bool is(CellKind kind) const { return is_cell() && as_cell()->kind() == kind; }
  bool is_string() const { return is(CellKind::String); }
  bool is_symbol() const { return is(CellKind::Symbol); }
  bool is_bigint() const { return is(CellKind::BigInt); }
  bool is_object() const { return is_cell() && as_cell()->is_object(); }
  bool is_callable() const { return is_cell() && as_cell()->is_callable(); }

  constexpr bool as_boolean() const { return is_true(); }
  constexpr int32_t as_int32() const { return static_cast<int32_t>(bits_); }
  constexpr double as_double() const { return __builtin_bit_cast(double, bits_ - double_offset); }
  constexpr double as_number() const { return is_int32() ? as_int32() : as_double(); }
  Cell* as_cell() const { return reinterpret_cast<Cell*>(bits_); }
  Object* as_object() const { return reinterpret_cast<Object*>(bits_); }
  String* as_string() const { return reinterpret_cast<String*>(bits_); }
  Symbol* as_symbol() const { return reinterpret_cast<Symbol*>(bits_); }
  BigInt* as_bigint() const { return reinterpret_cast<BigInt*>(bits_); }

  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(bits_);
  }
  // The cell if it is a T, and null otherwise.
  template <class T>
  T* try_as() const {
    return is_cell() ? as_cell()->try_as<T>() : nullptr;
  }

 private:
  uint64_t bits_ = undefined_bits;
};

// A reference from one cell to a Value or another cell. Its only setter runs the write barrier.
template <class T>
class HeapField {
 public:
  HeapField() = default;
  HeapField(T initial) : value_(initial) {}  // For constructors: a new cell is young, and needs no barrier.
  HeapField& operator=(const HeapField&) = delete;
  HeapField(const HeapField&) = delete;

  T get() const { return value_; }
  operator T() const { return value_; }
  T operator->() const { return value_; }
  void set(Cell* owner, T value) {
    value_ = value;
    owner->write_barrier();
  }

 private:
  T value_{};
};

}  // namespace hunch
