#include "runtime/objects/big_arithmetic.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "runtime/limits.h"

namespace hunch::big {
namespace {

// The largest operands that GMP gets whole. Each such step takes it some tens of milliseconds.
constexpr size_t multiplication_bits = 1 << 22;
constexpr size_t division_bits = 1 << 22;
constexpr size_t conversion_digits = 1 << 18;

size_t bits_of(mpz_srcptr value) { return mpz_size(value) * GMP_NUMB_BITS; }

// Even by the school method, with one step for each pair of limbs.
bool is_quick(size_t left_bits, size_t right_bits) { return left_bits * right_bits <= size_t{1} << 36; }

// value = high * 2^bits + low, where low is not negative.
struct Halves {
  Halves(mpz_srcptr value, size_t bits) {
    mpz_fdiv_q_2exp(high, value, bits);
    mpz_fdiv_r_2exp(low, value, bits);
  }
  Integer high;
  Integer low;
};

void shift_and_add(mpz_ptr high, size_t bits, mpz_srcptr low) {
  mpz_mul_2exp(high, high, bits);
  mpz_add(high, high, low);
}

void divide_magnitudes(const Vm& vm, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend, mpz_srcptr divisor) {
  constexpr size_t guard_bits = 2 * GMP_NUMB_BITS;
  if (is_told_to_stop(vm)) return;
  size_t quotient_bits = bits_of(dividend) - std::min(bits_of(dividend), bits_of(divisor));
  if (bits_of(dividend) <= division_bits || is_quick(quotient_bits, bits_of(divisor)))
    return mpz_tdiv_qr(quotient, remainder, dividend, divisor);

  if (bits_of(divisor) > quotient_bits + guard_bits) {
    // The leading bits of both give the quotient, or one more than it.
    size_t dropped = bits_of(divisor) - quotient_bits - guard_bits;
    divide_magnitudes(vm, quotient, remainder, Halves(dividend, dropped).high, Halves(divisor, dropped).high);
    multiply(vm, remainder, quotient, divisor);
    mpz_sub(remainder, dividend, remainder);
    if (mpz_sgn(remainder) >= 0) return;
    mpz_sub_ui(quotient, quotient, 1);
    return mpz_add(remainder, remainder, divisor);
  }
  // Long division, with two enormous digits.
  size_t half = quotient_bits / 2;
  Halves parts(dividend, half);
  Integer carried;
  Integer low_quotient;
  divide_magnitudes(vm, quotient, carried, parts.high, divisor);
  shift_and_add(carried, half, parts.low);
  divide_magnitudes(vm, low_quotient, remainder, carried, divisor);
  shift_and_add(quotient, half, low_quotient);
}

void radix_power(const Vm& vm, mpz_ptr result, int radix, size_t exponent) {
  Integer base;
  mpz_set_ui(base, radix);
  power(vm, result, base, exponent);
}

bool converts_quickly(size_t digits, int radix) {
  return digits <= conversion_digits || std::has_single_bit(static_cast<unsigned>(radix));
}

}  // namespace

// Karatsuba's method: three products of halves.
void multiply(const Vm& vm, mpz_ptr product, mpz_srcptr left, mpz_srcptr right) {
  if (is_told_to_stop(vm)) return;
  if (bits_of(left) < bits_of(right)) std::swap(left, right);
  if (bits_of(left) <= multiplication_bits || is_quick(bits_of(left), bits_of(right)))
    return mpz_mul(product, left, right);

  size_t half = bits_of(left) / 2;
  Halves first(left, half);
  Integer low;
  if (bits_of(right) <= half) {
    multiply(vm, product, first.high, right);
    multiply(vm, low, first.low, right);
    if (is_told_to_stop(vm)) return;
    return shift_and_add(product, half, low);
  }
  if (is_told_to_stop(vm)) return;
  Halves second(right, half);
  Integer middle;
  multiply(vm, product, first.high, second.high);
  multiply(vm, low, first.low, second.low);
  if (is_told_to_stop(vm)) return;
  mpz_add(first.high, first.high, first.low);
  mpz_add(second.high, second.high, second.low);
  multiply(vm, middle, first.high, second.high);
  if (is_told_to_stop(vm)) return;
  mpz_sub(middle, middle, product);
  mpz_sub(middle, middle, low);
  shift_and_add(product, half, middle);
  shift_and_add(product, half, low);
}

void divide(const Vm& vm, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend, mpz_srcptr divisor) {
  mpz_t top;
  mpz_t bottom;
  divide_magnitudes(vm, quotient, remainder, mpz_roinit_n(top, mpz_limbs_read(dividend), mpz_size(dividend)),
                    mpz_roinit_n(bottom, mpz_limbs_read(divisor), mpz_size(divisor)));
  if (mpz_sgn(dividend) != mpz_sgn(divisor)) mpz_neg(quotient, quotient);
  if (mpz_sgn(dividend) < 0) mpz_neg(remainder, remainder);
}

void power(const Vm& vm, mpz_ptr result, mpz_srcptr base, unsigned long exponent) {
  size_t base_bits = mpz_sizeinbase(base, 2);
  bool is_a_shift = mpz_scan1(base, 0) + 1 == base_bits;
  if (exponent <= 1 || is_a_shift || base_bits * exponent <= multiplication_bits)
    return mpz_pow_ui(result, base, exponent);
  Integer root;
  power(vm, root, base, exponent / 2);
  multiply(vm, result, root, root);
  if (exponent % 2 == 0) return;
  mpz_swap(root, result);
  multiply(vm, result, root, base);
}

std::string to_digits(const Vm& vm, mpz_srcptr value, int radix) {
  size_t count = mpz_sizeinbase(value, radix);
  if (converts_quickly(count, radix)) {
    std::string text(count + 2, '\0');
    text.resize(std::strlen(mpz_get_str(text.data(), radix, value)));
    return text;
  }
  Integer scale;
  Integer high;
  Integer low;
  radix_power(vm, scale, radix, count / 2);
  divide(vm, high, low, value, scale);
  if (is_told_to_stop(vm)) return "";
  mpz_abs(low, low);
  std::string last = to_digits(vm, low, radix);
  return to_digits(vm, high, radix).append(count / 2 - last.size(), '0').append(last);
}

void from_digits(const Vm& vm, mpz_ptr result, std::string_view digits, int radix) {
  if (converts_quickly(digits.size(), radix)) {
    mpz_set_str(result, std::string(digits).c_str(), radix);
    return;
  }
  if (is_told_to_stop(vm)) return;
  size_t low_count = digits.size() / 2;
  Integer part;
  Integer scale;
  from_digits(vm, part, digits.substr(0, digits.size() - low_count), radix);
  radix_power(vm, scale, radix, low_count);
  multiply(vm, result, part, scale);
  from_digits(vm, part, digits.substr(digits.size() - low_count), radix);
  mpz_add(result, result, part);
}

}  // namespace hunch::big
