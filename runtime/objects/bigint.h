// runtime/objects/bigint.h: an immutable integer of any size, as a sign and 64-bit limbs that follow the header.
// Invariant: the top limb is not zero, so zero has no limbs and no sign.
#pragma once

#include <compare>
#include <span>
#include <string>
#include <string_view>

#include "runtime/completion.h"

namespace hunch {

class Realm;

class BigInt : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::BigInt;
  static constexpr uint64_t max_bits = uint64_t{1} << 30;

  static BigInt* from_limbs(Vm& vm, std::span<const uint64_t> limbs, bool is_negative);
  static BigInt* from_int64(Vm& vm, int64_t value);
  static BigInt* from_uint64(Vm& vm, uint64_t value);
  static BigInt* from_double(Vm& vm, double integer);
  // A literal without separators or the `n`.
  static BigInt* from_literal(Vm& vm, std::u16string_view literal);
  // StringToBigInt: null if the text is no integer, or is too large a one.
  // This, `from_literal` and `to_text` give nonsense once the script is told to stop, so poll after them.
  static BigInt* from_string(Vm& vm, String* text);

  std::span<const uint64_t> limbs() const { return {reinterpret_cast<const uint64_t*>(this + 1), limb_count_}; }
  bool is_zero() const { return limb_count_ == 0; }
  bool is_negative() const { return flags_ != 0; }
  uint64_t bit_length() const { return is_zero() ? 0 : 64 * limb_count_ - __builtin_clzll(limbs().back()); }

  // Modulo 2^64.
  uint64_t to_uint64() const { return is_zero() ? 0 : is_negative() ? -limbs()[0] : limbs()[0]; }
  int64_t to_int64() const { return static_cast<int64_t>(to_uint64()); }
  double to_double() const;  // The nearest.
  std::string to_text(int radix = 10) const;
  Completion<String*> to_string(Realm& realm, int radix = 10) const;

  bool equals(const BigInt* other) const { return compare(other) == 0; }
  int compare(const BigInt* other) const;
  std::partial_ordering compare(double number) const;
  uint32_t hash() const;

  // The low bits of these results depend only on the low bits of the operands.
  enum class RingOperation : uint8_t { Add, Subtract, Multiply, And, Or, Xor };
  static constexpr int64_t most_short_limbs = 4;
  bool is_short() const { return limb_count_ <= most_short_limbs; }
  // It cannot fail, so the caller must know that the result is far from the limit.
  static BigInt* combine_short(Vm& vm, RingOperation operation, const BigInt* left, const BigInt* right);

  // Each throws a RangeError for a result that would be too large, before computing it.
  static Completion<BigInt*> add(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> subtract(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> multiply(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> divide(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> remainder(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> power(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> bit_and(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> bit_or(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> bit_xor(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> shift_left(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> shift_right(Realm& realm, BigInt* left, BigInt* right);
  static Completion<BigInt*> negate(Realm& realm, BigInt* value);
  static Completion<BigInt*> bit_not(Realm& realm, BigInt* value);
  static Completion<BigInt*> as_unsigned(Realm& realm, uint64_t bits, BigInt* value);
  static Completion<BigInt*> as_signed(Realm& realm, uint64_t bits, BigInt* value);

  // For numbers whose digits do not fit a machine word.
  static double digits_to_double(const std::string& digits, int radix);
  static std::string double_to_digits(double integer, int radix);

 private:
  friend class Heap;
  friend struct Layout;
  BigInt(std::span<const uint64_t> limbs, bool is_negative);

  size_t limb_count_;
};

// https://tc39.es/ecma262/#sec-tobigint
Completion<BigInt*> to_bigint(Realm& realm, Value value);

}  // namespace hunch
