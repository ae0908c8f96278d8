// runtime/intl/numbers.h: formats exact numbers by one of ICU's skeletons.
#pragma once

#include <unicode/numberformatter.h>
#include <unicode/numberrangeformatter.h>

#include "runtime/intl/cache.h"
#include "runtime/intl/parts.h"

namespace hunch::intl {

// https://tc39.es/ecma402/#sec-tointlmathematicalvalue
struct ExactNumber {
  static Completion<ExactNumber> from(Realm& realm, Value value);
  bool is_nan() const { return std::isnan(nearest); }
  bool is_negative() const { return !is_nan() && std::signbit(nearest); }

  double nearest = 0;
  std::string decimal;  // Empty if `nearest` is exact.
};

// For a field of the category of numbers.
std::string_view type_of_number_field(const Field& field, const ExactNumber& number);

class NumberFormatter {
 public:
  static Completion<NumberFormatter> create(Realm& realm, const std::string& locale, const std::string& skeleton);

  icu::number::FormattedNumber format(const ExactNumber& number, UErrorCode& status) const;
  Completion<icu::number::FormattedNumberRange> format_range(Realm& realm, const ExactNumber& start,
                                                             const ExactNumber& end) const;
  Completion<Parts> to_parts(Realm& realm, const ExactNumber& number) const;
  Completion<Parts> range_to_parts(Realm& realm, const ExactNumber& start, const ExactNumber& end) const;

 private:
  struct State {
    static constexpr size_t bytes = 32 << 10;
    std::string locale;
    std::string skeleton;
    icu::number::LocalizedNumberFormatter formatter;
  };

  Shared<State> state_;
};

}  // namespace hunch::intl
