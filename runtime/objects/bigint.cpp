// runtime/objects/bigint.cpp: arithmetic in 128 bits where that is enough, and by GMP otherwise.
// GMP stops the process when it cannot allocate, so the size of a result is checked before GMP is asked for it.
#include "runtime/objects/bigint.h"

#include <gmp.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>

#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/big_arithmetic.h"
#include "runtime/objects/big_stack.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

// Shows a BigInt's limbs to GMP without copying them.
class View {
 public:
  explicit View(const BigInt* value) {
    mp_size_t size = value->limbs().size();
    mpz_roinit_n(integer_, value->limbs().data(), value->is_negative() ? -size : size);
  }
  operator mpz_srcptr() const { return integer_; }

 private:
  mpz_t integer_;
};

class Scratch : public big::Integer {
 public:
  std::span<const uint64_t> limbs() { return {mpz_limbs_read(*this), mpz_size(*this)}; }
  BigInt* to_bigint(Vm& vm) { return BigInt::from_limbs(vm, limbs(), sign() < 0); }
};

[[gnu::always_inline]] inline BigInt* from_int128(Vm& vm, __int128 value) {
  unsigned __int128 magnitude = value < 0 ? -static_cast<unsigned __int128>(value) : value;
  uint64_t limbs[] = {static_cast<uint64_t>(magnitude), static_cast<uint64_t>(magnitude >> 64)};
  // Each size gets code of its own.
  auto make = [&](size_t count) __attribute__((always_inline)) {
    return vm.heap.make_sized<BigInt>(sizeof(BigInt) + count * sizeof(uint64_t), std::span(limbs, count), value < 0);
  };
  if (limbs[1] != 0) return make(2);
  return limbs[0] != 0 ? make(1) : make(0);
}

// Sums and bitwise results of two small values fit in 128 bits.
bool is_small(const BigInt* value) { return value->bit_length() < 127; }

__int128 to_int128(const BigInt* value) {
  std::span limbs = value->limbs();
  __int128 magnitude = limbs.empty() ? 0 : limbs[0];
  if (limbs.size() > 1) magnitude |= static_cast<__int128>(limbs[1]) << 64;
  return value->is_negative() ? -magnitude : magnitude;
}

Completion<> check_size(Realm& realm, double bits) {
  if (bits > BigInt::max_bits) return throw_range_error(realm, "Maximum BigInt size exceeded");
  return require_memory(realm.vm, static_cast<size_t>(bits / 4));  // GMP's result and our copy of it exist together.
}

template <class Large>
[[gnu::noinline]] Completion<BigInt*> combine_large(Realm& realm, BigInt* left, BigInt* right, uint64_t result_bits,
                                                    Large large) {
  TRY(check_size(realm, result_bits));
  Scratch result;
  uint64_t largest_bits = std::max(result_bits, right->bit_length());
  big::with_enough_stack(realm.vm, largest_bits, [&] { large(result, View(left), View(right)); });
  TRY(realm.vm.poll_interrupts());
  return result.to_bigint(realm.vm);
}

template <class Small, class Large>
Completion<BigInt*> combine(Realm& realm, BigInt* left, BigInt* right, uint64_t result_bits, Small small, Large large) {
  if (result_bits < 64 && left->bit_length() < 64 && right->bit_length() < 64) {
    return from_int128(realm.vm, small(left->to_int64(), right->to_int64()));
  }
  if (result_bits < 128 && is_small(left) && is_small(right)) {
    return from_int128(realm.vm, small(to_int128(left), to_int128(right)));
  }
  return combine_large(realm, left, right, result_bits, large);
}

uint64_t sum_bits(const BigInt* left, const BigInt* right) {
  return std::max(left->bit_length(), right->bit_length()) + 1;
}

Completion<BigInt*> shift(Realm& realm, BigInt* value, BigInt* distance, bool is_leftwards) {
  if (value->is_zero()) return value;
  uint64_t count = distance->bit_length() > 32 ? UINT32_MAX : distance->is_zero() ? 0 : distance->limbs()[0];
  if (value->bit_length() + (is_leftwards ? count : 0) < 127) {
    return from_int128(realm.vm,
                       is_leftwards ? to_int128(value) << count : to_int128(value) >> std::min<uint64_t>(count, 127));
  }
  if (is_leftwards) TRY(check_size(realm, value->bit_length() + count));
  Scratch result;
  (is_leftwards ? mpz_mul_2exp : mpz_fdiv_q_2exp)(result, View(value), count);
  return result.to_bigint(realm.vm);
}

// Keeps the top 64 bits, with the lowest standing for all those dropped, so that the processor rounds correctly.
double magnitude_to_double(std::span<const uint64_t> limbs) {
  if (limbs.size() <= 1) return limbs.empty() ? 0 : static_cast<double>(limbs[0]);
  size_t below = limbs.size() - 2;
  int leading_zeros = __builtin_clzll(limbs.back());
  unsigned __int128 top = (static_cast<unsigned __int128>(limbs.back()) << 64 | limbs[below]) << leading_zeros;
  bool is_inexact = static_cast<uint64_t>(top) != 0 || std::ranges::any_of(limbs.first(below), std::identity());
  return std::ldexp(static_cast<double>(static_cast<uint64_t>(top >> 64) | is_inexact),
                    64 * (below + 1) - leading_zeros);
}

template <class Unit>
BigInt* parse(Vm& vm, std::span<const Unit> text) {
  if (text.empty()) return BigInt::from_int64(vm, 0);
  int radix = radix_of_prefix(text);
  bool is_negative = text[0] == '-';
  text = text.subspan(radix != 10 ? 2 : is_negative || text[0] == '+' ? 1 : 0);
  if (text.empty() || std::ranges::any_of(text, [&](Unit unit) { return digit_value(unit) >= radix; })) return nullptr;
  double bits = text.size() * std::log2(radix);
  if (bits > BigInt::max_bits) return nullptr;
  Scratch result;
  big::with_enough_stack(vm, bits, [&] { big::from_digits(vm, result, std::string(text.begin(), text.end()), radix); });
  return BigInt::from_limbs(vm, result.limbs(), is_negative);
}

}  // namespace

[[gnu::always_inline]] inline BigInt::BigInt(std::span<const uint64_t> limbs, bool is_negative)
    : Cell(cell_kind, static_cast<uint32_t>(ShapeId::BigInt)), limb_count_(limbs.size()) {
  flags_ = is_negative && !limbs.empty();
  copy_words(limbs, reinterpret_cast<uint64_t*>(this + 1));
}

BigInt* BigInt::from_limbs(Vm& vm, std::span<const uint64_t> limbs, bool is_negative) {
  while (!limbs.empty() && limbs.back() == 0) limbs = limbs.first(limbs.size() - 1);
  return vm.heap.make_sized<BigInt>(sizeof(BigInt) + limbs.size_bytes(), limbs, is_negative);
}

BigInt* BigInt::from_int64(Vm& vm, int64_t value) { return from_int128(vm, value); }
BigInt* BigInt::from_uint64(Vm& vm, uint64_t value) { return from_int128(vm, value); }

BigInt* BigInt::from_double(Vm& vm, double integer) {
  if (std::fabs(integer) < 0x1p63) return from_int64(vm, static_cast<int64_t>(integer));
  Scratch result;
  mpz_set_d(result, integer);
  return result.to_bigint(vm);
}

BigInt* BigInt::from_literal(Vm& vm, std::u16string_view literal) { return parse(vm, std::span(literal)); }

BigInt* BigInt::from_string(Vm& vm, String* text) {
  return text->visit([&](auto units) { return parse(vm, trim_end(trim_start(units))); });
}

double BigInt::to_double() const {
  return is_negative() ? -magnitude_to_double(limbs()) : magnitude_to_double(limbs());
}

std::string BigInt::to_text(int radix) const {
  std::string text;
  big::with_enough_stack(vm(), bit_length(), [&] { text = big::to_digits(vm(), View(this), radix); });
  return text;
}

Completion<String*> BigInt::to_string(Realm& realm, int radix) const {
  size_t length = mpz_sizeinbase(View(this), radix);
  if (length >= String::max_length) return throw_range_error(realm, "Invalid string length");
  TRY(require_memory(realm.vm, length));
  std::string text = to_text(radix);
  TRY(realm.vm.poll_interrupts());
  return realm.string(text);
}

double BigInt::digits_to_double(const std::string& digits, int radix) {
  Scratch integer;
  mpz_set_str(integer, digits.c_str(), radix);
  return magnitude_to_double(integer.limbs());
}

std::string BigInt::double_to_digits(double integer, int radix) {
  Scratch exact;
  mpz_set_d(exact, integer);
  char text[std::numeric_limits<double>::max_exponent + 2];
  return mpz_get_str(text, radix, exact);
}

int BigInt::compare(const BigInt* other) const {
  if (bit_length() < 64 && other->bit_length() < 64)
    return (to_int64() > other->to_int64()) - (to_int64() < other->to_int64());
  int order = mpz_cmp(View(this), View(other));
  return (order > 0) - (order < 0);
}

std::partial_ordering BigInt::compare(double number) const {
  return std::isnan(number) ? std::partial_ordering::unordered : mpz_cmp_d(View(this), number) <=> 0;
}

uint32_t BigInt::hash() const {
  uint64_t hash = flags_;
  for (uint64_t limb : limbs()) hash = (hash ^ limb ^ limb >> 32) * 0x9E37'79B9'7F4A'7C15;
  return hash >> 32;
}

BigInt* BigInt::combine_short(Vm& vm, RingOperation operation, const BigInt* left, const BigInt* right) {
  auto compute = [&](uint64_t result_bits, auto small, auto large) {
    if (result_bits < 128 && is_small(left) && is_small(right))
      return from_int128(vm, small(to_int128(left), to_int128(right)));
    Scratch result;
    large(result, View(left), View(right));
    return result.to_bigint(vm);
  };
  switch (operation) {
    case RingOperation::Add: return compute(sum_bits(left, right), std::plus(), mpz_add);
    case RingOperation::Subtract: return compute(sum_bits(left, right), std::minus(), mpz_sub);
    case RingOperation::Multiply: return compute(left->bit_length() + right->bit_length(), std::multiplies(), mpz_mul);
    case RingOperation::And: return compute(sum_bits(left, right), std::bit_and(), mpz_and);
    case RingOperation::Or: return compute(sum_bits(left, right), std::bit_or(), mpz_ior);
    case RingOperation::Xor: return compute(sum_bits(left, right), std::bit_xor(), mpz_xor);
  }
  unreachable();
}

Completion<BigInt*> BigInt::add(Realm& realm, BigInt* left, BigInt* right) {
  return combine(realm, left, right, sum_bits(left, right), std::plus(), mpz_add);
}

Completion<BigInt*> BigInt::subtract(Realm& realm, BigInt* left, BigInt* right) {
  return combine(realm, left, right, sum_bits(left, right), std::minus(), mpz_sub);
}

Completion<BigInt*> BigInt::multiply(Realm& realm, BigInt* left, BigInt* right) {
  return combine(
      realm, left, right, left->bit_length() + right->bit_length(), std::multiplies(),
      [&](mpz_ptr product, mpz_srcptr first, mpz_srcptr second) { big::multiply(realm.vm, product, first, second); });
}

Completion<BigInt*> BigInt::divide(Realm& realm, BigInt* left, BigInt* right) {
  if (right->is_zero()) return throw_range_error(realm, "Division by zero");
  return combine(realm, left, right, left->bit_length(), std::divides(),
                 [&](mpz_ptr quotient, mpz_srcptr dividend, mpz_srcptr divisor) {
                   big::divide(realm.vm, quotient, Scratch(), dividend, divisor);
                 });
}

Completion<BigInt*> BigInt::remainder(Realm& realm, BigInt* left, BigInt* right) {
  if (right->is_zero()) return throw_range_error(realm, "Division by zero");
  return combine(realm, left, right, left->bit_length(), std::modulus(),
                 [&](mpz_ptr remainder, mpz_srcptr dividend, mpz_srcptr divisor) {
                   big::divide(realm.vm, Scratch(), remainder, dividend, divisor);
                 });
}

Completion<BigInt*> BigInt::bit_and(Realm& realm, BigInt* left, BigInt* right) {
  return combine(realm, left, right, sum_bits(left, right), std::bit_and(), mpz_and);
}

Completion<BigInt*> BigInt::bit_or(Realm& realm, BigInt* left, BigInt* right) {
  return combine(realm, left, right, sum_bits(left, right), std::bit_or(), mpz_ior);
}

Completion<BigInt*> BigInt::bit_xor(Realm& realm, BigInt* left, BigInt* right) {
  return combine(realm, left, right, sum_bits(left, right), std::bit_xor(), mpz_xor);
}

Completion<BigInt*> BigInt::power(Realm& realm, BigInt* left, BigInt* right) {
  if (right->is_negative()) return throw_range_error(realm, "Exponent must be non-negative");
  if (right->is_zero()) return from_int64(realm.vm, 1);
  if (left->bit_length() <= 1) return right->limbs()[0] % 2 == 1 ? left : from_limbs(realm.vm, left->limbs(), false);
  long scale;
  double leading = mpz_get_d_2exp(&scale, View(left));
  double bits = (scale + std::log2(std::fabs(leading))) * right->to_double() + 1;
  TRY(check_size(realm, bits));
  Scratch result;
  big::with_enough_stack(realm.vm, bits, [&] { big::power(realm.vm, result, View(left), right->to_uint64()); });
  TRY(realm.vm.poll_interrupts());
  return result.to_bigint(realm.vm);
}

Completion<BigInt*> BigInt::shift_left(Realm& realm, BigInt* left, BigInt* right) {
  return shift(realm, left, right, !right->is_negative());
}

Completion<BigInt*> BigInt::shift_right(Realm& realm, BigInt* left, BigInt* right) {
  return shift(realm, left, right, right->is_negative());
}

Completion<BigInt*> BigInt::negate(Realm& realm, BigInt* value) {
  return from_limbs(realm.vm, value->limbs(), !value->is_negative());
}

Completion<BigInt*> BigInt::bit_not(Realm& realm, BigInt* value) {
  return subtract(realm, from_int64(realm.vm, -1), value);
}

Completion<BigInt*> BigInt::as_unsigned(Realm& realm, uint64_t bits, BigInt* value) {
  if (!value->is_negative() && value->bit_length() <= bits) return value;
  if (bits <= 64) return from_uint64(realm.vm, bits == 0 ? 0 : value->to_uint64() << (64 - bits) >> (64 - bits));
  TRY(check_size(realm, bits));
  Scratch result;
  mpz_fdiv_r_2exp(result, View(value), bits);
  return result.to_bigint(realm.vm);
}

Completion<BigInt*> BigInt::as_signed(Realm& realm, uint64_t bits, BigInt* value) {
  if (value->bit_length() < bits) return value;
  if (bits <= 64) return from_int64(realm.vm, bits == 0 ? 0 : value->to_int64() << (64 - bits) >> (64 - bits));
  // Rounding the quotient up leaves the negative remainder.
  Scratch result;
  (mpz_tstbit(View(value), bits - 1) ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(result, View(value), bits);
  return result.to_bigint(realm.vm);
}

Completion<BigInt*> to_bigint(Realm& realm, Value value) {
  Value primitive = TRY(to_primitive(realm, value, PreferredType::Number));
  if (primitive.is_bigint()) return primitive.as_bigint();
  if (primitive.is_boolean()) return BigInt::from_int64(realm.vm, primitive.as_boolean());
  BigInt* parsed = primitive.is_string() ? BigInt::from_string(realm.vm, primitive.as_string()) : nullptr;
  TRY(realm.vm.poll_interrupts());
  if (parsed) return parsed;
  std::string message = "Cannot convert " + describe_value(primitive) + " to a BigInt";
  return primitive.is_string() ? throw_syntax_error(realm, message) : throw_type_error(realm, message);
}

}  // namespace hunch
