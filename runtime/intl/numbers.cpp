#include "runtime/intl/numbers.h"

#include <unicode/unum.h>

#include "runtime/intl/locales.h"
#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

Completion<ExactNumber> from_bigint(Realm& realm, const BigInt& integer) {
  // ICU cannot be interrupted.
  constexpr uint64_t most_bits = 1 << 22;
  constexpr size_t bytes_per_bit = 24;
  if (integer.bit_length() > most_bits)
    return throw_range_error(realm, "This BigInt is too large to format for a locale");
  TRY(require_memory(realm.vm, bytes_per_bit * integer.bit_length()));
  std::string decimal = integer.to_text();
  TRY(realm.vm.poll_interrupts());
  return ExactNumber{integer.is_negative() ? -1.0 : 1.0, decimal};
}

// `text` spells a finite number other than 0. Digits past the first 500 can only decide which way it rounds.
template <class Unit>
std::string shorten_decimal(std::span<const Unit> text) {
  constexpr size_t most_digits = 500;
  std::string digits;
  int64_t scale = 0;
  bool is_in_fraction = false;
  size_t position = 0;
  for (; position < text.size() && text[position] != 'e' && text[position] != 'E'; position++) {
    char unit = static_cast<char>(text[position]);
    if (unit == '.') is_in_fraction = true;
    if (unit < '0') continue;
    if (is_in_fraction) scale--;
    if (digits.size() == most_digits) {
      scale++;
      if (unit != '0') digits.back() = '1';
    } else if (unit != '0' || !digits.empty()) {
      digits += unit;
    }
  }
  int64_t exponent = 0;
  int64_t exponent_sign = 1;
  for (Unit unit : text.subspan(position)) {
    if (unit == '-') exponent_sign = -1;
    if (unit >= '0' && unit <= '9') exponent = 10 * exponent + (unit - '0');
  }
  return (text[0] == '-' ? "-" : "") + digits + 'E' + std::to_string(scale + exponent_sign * exponent);
}

Completion<ExactNumber> from_string(Realm& realm, String* string) {
  ExactNumber number{.nearest = string_to_number(string)};
  if (!std::isfinite(number.nearest) || number.nearest == 0) return number;
  string->visit([&](auto units) {
    auto text = trim_end(trim_start(units));
    if (radix_of_prefix(text) == 10) number.decimal = shorten_decimal(text);
  });
  if (!number.decimal.empty()) return number;
  BigInt* integer = BigInt::from_string(realm.vm, string);
  TRY(realm.vm.poll_interrupts());
  return integer ? from_bigint(realm, *integer) : number;
}

icu::Formattable to_formattable(const ExactNumber& number, UErrorCode& status) {
  return number.decimal.empty() ? icu::Formattable(number.nearest) : icu::Formattable(number.decimal, status);
}

struct RangeFormatter {
  static constexpr size_t bytes = 64 << 10;
  icu::number::LocalizedNumberRangeFormatter formatter;
};

}  // namespace

Completion<ExactNumber> ExactNumber::from(Realm& realm, Value value) {
  Value primitive = TRY(to_primitive(realm, value, PreferredType::Number));
  if (primitive.is_bigint()) return from_bigint(realm, *primitive.as_bigint());
  if (primitive.is_string()) return from_string(realm, primitive.as_string());
  double number = TRY(to_number(realm, primitive));
  // ICU would show the sign of a NaN.
  return ExactNumber{.nearest = std::isnan(number) ? NAN : number};
}

std::string_view type_of_number_field(const Field& field, const ExactNumber& number) {
  if (field.category != UFIELD_CATEGORY_NUMBER) return {};
  switch (field.id) {
    case UNUM_INTEGER_FIELD: return number.is_nan() ? "nan" : std::isinf(number.nearest) ? "infinity" : "integer";
    case UNUM_FRACTION_FIELD: return "fraction";
    case UNUM_DECIMAL_SEPARATOR_FIELD: return "decimal";
    case UNUM_EXPONENT_SYMBOL_FIELD: return "exponentSeparator";
    case UNUM_EXPONENT_SIGN_FIELD: return "exponentMinusSign";
    case UNUM_EXPONENT_FIELD: return "exponentInteger";
    case UNUM_GROUPING_SEPARATOR_FIELD: return "group";
    case UNUM_CURRENCY_FIELD: return "currency";
    case UNUM_PERCENT_FIELD: return "percentSign";
    case UNUM_SIGN_FIELD: return number.is_negative() ? "minusSign" : "plusSign";
    case UNUM_MEASURE_UNIT_FIELD: return "unit";
    case UNUM_COMPACT_FIELD: return "compact";
    case UNUM_APPROXIMATELY_SIGN_FIELD: return "approximatelySign";
    default: return {};
  }
}

Completion<NumberFormatter> NumberFormatter::create(Realm& realm, const std::string& locale,
                                                    const std::string& skeleton) {
  auto make = [&](State& state, UErrorCode& status) {
    state.locale = locale;
    state.skeleton = skeleton;
    state.formatter =
        icu::number::NumberFormatter::forSkeleton(to_icu_text(skeleton), status).locale(to_icu_locale(locale));
  };
  NumberFormatter formatter;
  formatter.state_ = TRY(find_or_make<State>(realm, locale + ' ' + skeleton, make));
  return formatter;
}

icu::number::FormattedNumber NumberFormatter::format(const ExactNumber& number, UErrorCode& status) const {
  if (number.decimal.empty()) return state_->formatter.formatDouble(number.nearest, status);
  return state_->formatter.formatDecimal(number.decimal, status);
}

Completion<icu::number::FormattedNumberRange> NumberFormatter::format_range(Realm& realm, const ExactNumber& start,
                                                                            const ExactNumber& end) const {
  if (start.is_nan() || end.is_nan()) return throw_range_error(realm, "A range cannot start or end with NaN");
  auto make = [&](RangeFormatter& range, UErrorCode& status) {
    auto for_each_end = icu::number::NumberFormatter::forSkeleton(to_icu_text(state_->skeleton), status);
    range.formatter =
        icu::number::NumberRangeFormatter::withLocale(to_icu_locale(state_->locale)).numberFormatterBoth(for_each_end);
  };
  Shared<RangeFormatter> range =
      TRY(find_or_make<RangeFormatter>(realm, state_->locale + ' ' + state_->skeleton, make));
  UErrorCode status = U_ZERO_ERROR;
  auto formatted =
      range->formatter.formatFormattableRange(to_formattable(start, status), to_formattable(end, status), status);
  TRY(check(realm, status));
  return formatted;
}

Completion<Parts> NumberFormatter::to_parts(Realm& realm, const ExactNumber& number) const {
  UErrorCode status = U_ZERO_ERROR;
  icu::number::FormattedNumber formatted = format(number, status);
  auto type_of = [&](const Field& field) { return type_of_number_field(field, number); };
  Parts parts = split_into_parts(formatted.toTempString(status), fields_of(formatted, status), type_of);
  TRY(check(realm, status));
  return parts;
}

Completion<Parts> NumberFormatter::range_to_parts(Realm& realm, const ExactNumber& start,
                                                  const ExactNumber& end) const {
  icu::number::FormattedNumberRange formatted = TRY(format_range(realm, start, end));
  UErrorCode status = U_ZERO_ERROR;
  std::vector<Field> fields = fields_of(formatted, status);
  auto second =
      std::ranges::find_if(fields, [](const Field& field) { return is_end_of_range(field) && field.id == 1; });
  auto type_of = [&](const Field& field) {
    bool is_in_second = second != fields.end() && field.start >= second->start && field.end <= second->end;
    return type_of_number_field(field, is_in_second ? end : start);
  };
  Parts parts = split_into_parts(formatted.toTempString(status), fields, type_of);
  if (formatted.getIdentityResult(status) != UNUM_IDENTITY_RESULT_NOT_EQUAL) {
    for (Part& part : parts) part.source = {};
  }
  TRY(check(realm, status));
  mark_shared_parts(parts);
  return parts;
}

}  // namespace hunch::intl
