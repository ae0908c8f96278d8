// runtime/objects/float16.h: IEEE 754 binary16, converted in one rounding and without the compiler's support library.
#pragma once

#include <cmath>
#include <cstdint>

namespace hunch {

struct Float16 {
  static Float16 from_double(double number) {
    if (std::isnan(number)) return {0x7E00};
    int sign = std::signbit(number) ? 0x8000 : 0;
    double magnitude = std::fabs(number);
    if (magnitude >= 65520) return {static_cast<uint16_t>(sign | 0x7C00)};
    int exponent = magnitude < 0x1p-14 ? -14 : std::ilogb(magnitude);
    // The leading bit of a normal number, or a rounding that carries, adds one to the exponent field.
    auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
    return {static_cast<uint16_t>(sign | (((exponent + 14) << 10) + significand))};
  }

  double to_double() const {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 0x3FF;
    if (exponent == 31 && fraction != 0) return NAN;
    double magnitude = exponent == 31  ? INFINITY
                       : exponent == 0 ? fraction * 0x1p-24
                                       : std::ldexp(fraction | 0x400, exponent - 25);
    return bits & 0x8000 ? -magnitude : magnitude;
  }

  uint16_t bits;
};

}  // namespace hunch
