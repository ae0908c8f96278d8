// runtime/objects/big_arithmetic.h: the operations of GMP that can take seconds, in a form that can be interrupted.
// Large operands are split until GMP needs only milliseconds for each piece. Small ones go to GMP whole.
#pragma once

#include <gmp.h>

#include <string>
#include <string_view>

namespace hunch {

class Vm;

namespace big {

class Integer {
 public:
  Integer() { mpz_init(integer_); }
  Integer(const Integer&) = delete;
  ~Integer() { mpz_clear(integer_); }

  operator mpz_ptr() { return integer_; }
  int sign() const { return mpz_sgn(integer_); }

 private:
  mpz_t integer_;
};

// Once the script is told to stop, each returns early with a meaningless result. No result may be an operand too.
void multiply(const Vm& vm, mpz_ptr product, mpz_srcptr left, mpz_srcptr right);
void divide(const Vm& vm, mpz_ptr quotient, mpz_ptr remainder, mpz_srcptr dividend, mpz_srcptr divisor);  // Truncates.
void power(const Vm& vm, mpz_ptr result, mpz_srcptr base, unsigned long exponent);
std::string to_digits(const Vm& vm, mpz_srcptr value, int radix);
void from_digits(const Vm& vm, mpz_ptr result, std::string_view digits, int radix);

}  // namespace big
}  // namespace hunch
