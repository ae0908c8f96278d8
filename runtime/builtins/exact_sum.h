// runtime/builtins/exact_sum.h: adds doubles without rounding until the end, for Math.sumPrecise.
#pragma once

#include <gmp.h>

#include <cmath>

namespace hunch {

class ExactSum {
 public:
  ExactSum() { mpz_inits(total_, term_, nullptr); }
  ExactSum(const ExactSum&) = delete;
  ~ExactSum() { mpz_clears(total_, term_, nullptr); }

  void add(double number) {
    if (number != 0 || !std::signbit(number)) is_negative_zero_ = false;
    if (!std::isfinite(number)) {
      non_finite_ += number;
      return;
    }
    int exponent = 0;
    mpz_set_d(term_, std::ldexp(std::frexp(number, &exponent), precision));
    mpz_mul_2exp(term_, term_, exponent - precision + fraction_bits);
    mpz_add(total_, total_, term_);
  }

  // To the nearest, and to even on a tie. A sum too small to be normal is a multiple of the least double, so exact.
  double rounded() {
    if (non_finite_ != 0) return non_finite_;
    if (mpz_sgn(total_) == 0) return is_negative_zero_ ? -0.0 : 0.0;
    mpz_abs(term_, total_);
    int dropped = static_cast<int>(mpz_sizeinbase(term_, 2)) - precision;
    bool is_half_or_more = dropped > 0 && mpz_tstbit(term_, dropped - 1);
    bool is_tie = static_cast<int>(mpz_scan1(term_, 0)) == dropped - 1;
    mpz_tdiv_q_2exp(term_, term_, dropped);
    if (is_half_or_more && (!is_tie || mpz_odd_p(term_))) mpz_add_ui(term_, term_, 1);
    return mpz_sgn(total_) * std::ldexp(mpz_get_d(term_), dropped - fraction_bits);
  }

 private:
  static constexpr int precision = 53;
  static constexpr int fraction_bits = 1074 + precision;  // The total is a count of 2^-fraction_bits.

  mpz_t total_;
  mpz_t term_;
  double non_finite_ = 0;
  bool is_negative_zero_ = true;
};

}  // namespace hunch
