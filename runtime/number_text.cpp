// runtime/number_text.cpp: the grammar of numeric strings. The exact arithmetic is double-conversion's and GMP's.
#include "runtime/number_text.h"

#include <double-conversion/double-conversion.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "runtime/objects/bigint.h"
#include "runtime/vm.h"

namespace hunch {
namespace {

using double_conversion::StringToDoubleConverter;

constexpr char digit_letters[] = "0123456789abcdefghijklmnopqrstuvwxyz";

struct NumberStringCache : CustomCell {
  struct Entry {
    uint64_t bits;
    String* string;
  };
  void trace(Tracer& tracer) {
    for (const Entry& entry : entries) tracer.visit(entry.string);
  }
  Entry entries[1024] = {};
};

template <class Unit>
double read_decimal(std::span<const Unit> text, int flags) {
  // The standard library is faster, but differs in signs, infinities and what is out of range.
  if (double value; sizeof(Unit) == 1 && !text.empty() && digit_value(text[text.size() > 1 && text[0] == '-']) < 10) {
    const auto* first = reinterpret_cast<const char*>(text.data());
    auto [end, error] = std::from_chars(first, first + text.size(), value);
    if (error == std::errc() && end == first + text.size()) return value;
  }
  using Character = std::conditional_t<sizeof(Unit) == 1, char, uint16_t>;
  int consumed;
  return StringToDoubleConverter(flags, NAN, NAN, "Infinity", nullptr)
      .StringToDouble(reinterpret_cast<const Character*>(text.data()), text.size(), &consumed);
}

template <class Unit>
size_t count_digits(std::span<const Unit> text, int radix) {
  return std::ranges::find_if(text, [&](Unit unit) { return digit_value(unit) >= radix; }) - text.begin();
}

template <class Unit>
double read_digits(std::span<const Unit> digits, int radix) {
  if (digits.empty()) return NAN;
  if (constexpr size_t most_exact_digits = 10; digits.size() <= most_exact_digits) {
    int64_t whole = 0;
    for (Unit digit : digits) whole = whole * radix + digit_value(digit);
    return static_cast<double>(whole);
  }
  double value = 0;
  for (size_t i = 0; i < digits.size() && !std::isinf(value); i++) value = value * radix + digit_value(digits[i]);
  // Beyond 2^53 each step has rounded, and the result must round only once.
  if (value < 0x1p53 || std::isinf(value / 2)) return value;
  return BigInt::digits_to_double(std::string(digits.begin(), digits.end()), radix);
}

// The shortest digits that tell the number from its neighbours: they stop once the rest is within half the gap.
std::string fraction_digits(double& whole, double fraction, double margin, int radix) {
  std::string digits;
  while (fraction >= margin) {
    fraction *= radix;
    margin *= radix;
    int digit = static_cast<int>(fraction);
    fraction -= digit;
    digits += digit_letters[digit];
    bool rounds_up = fraction > 0.5 || (fraction == 0.5 && digit % 2 == 1);
    if (!rounds_up || fraction + margin <= 1) continue;
    while (!digits.empty() && digits.back() == digit_letters[radix - 1]) digits.pop_back();
    if (digits.empty()) {
      whole++;
    } else {
      digits.back() = digit_letters[digit_value(digits.back()) + 1];
    }
    break;
  }
  return digits;
}

}  // namespace

std::string_view format_number(double number, NumberBuffer& buffer) {
  if (std::fabs(number) < 0x1p53 && number == std::trunc(number)) {
    return {buffer, std::to_chars(buffer, std::end(buffer), static_cast<int64_t>(number)).ptr};
  }
  double_conversion::StringBuilder builder(buffer, sizeof buffer);
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number, &builder);
  return builder.Finalize();
}

std::string number_to_text(double number) {
  NumberBuffer buffer;
  return std::string(format_number(number, buffer));
}

std::string number_to_text(double number, int radix) {
  if (radix == 10 || !std::isfinite(number)) return number_to_text(number);
  if (number < 0) return '-' + number_to_text(-number, radix);
  double whole = std::floor(number);
  std::string fraction;
  if (whole != number) {
    double margin = std::max((std::nextafter(number, INFINITY) - number) / 2, std::nextafter(0.0, 1.0));
    fraction = fraction_digits(whole, number - whole, margin, radix);
  }
  char buffer[64];
  std::string text =
      whole < 0x1p64
          ? std::string(buffer, std::to_chars(buffer, std::end(buffer), static_cast<uint64_t>(whole), radix).ptr)
          : BigInt::double_to_digits(whole, radix);
  return fraction.empty() ? text : text + '.' + fraction;
}

String* number_to_string(Vm& vm, double number) {
  auto& cache = vm.state<NumberStringCache>();
  auto bits = std::bit_cast<uint64_t>(number);
  NumberStringCache::Entry& entry = cache.entries[(bits ^ bits >> 32) * 0x9E37'79B9'7F4A'7C15 >> 54];
  if (entry.string && entry.bits == bits) return entry.string;
  NumberBuffer buffer;
  std::string_view text = format_number(number, buffer);
  String* string = String::create(vm, {reinterpret_cast<const Latin1*>(text.data()), text.size()});
  entry = {bits, string};
  cache.write_barrier();
  return string;
}

double decimal_to_number(std::string_view digits) { return read_decimal(std::span(digits), 0); }

double string_to_number(String* string) {
  return string->visit([](auto padded) -> double {
    auto text = trim_end(trim_start(padded));
    if (text.empty()) return 0;
    int radix = radix_of_prefix(text);
    auto digits = text.subspan(radix == 10 ? 0 : 2);
    if (count_digits(digits, radix) == digits.size()) return read_digits(digits, radix);
    return radix == 10 ? read_decimal(text, 0) : NAN;
  });
}

double parse_float(String* string) {
  return string->visit(
      [](auto text) { return read_decimal(trim_start(text), StringToDoubleConverter::ALLOW_TRAILING_JUNK); });
}

double parse_integer(String* string, int radix) {
  if (radix != 0 && (radix < 2 || radix > 36)) return NAN;
  return string->visit([&](auto padded) {
    auto text = trim_start(padded);
    bool is_negative = !text.empty() && text[0] == '-';
    if (is_negative || (!text.empty() && text[0] == '+')) text = text.subspan(1);
    if ((radix == 0 || radix == 16) && radix_of_prefix(text) == 16) {
      text = text.subspan(2);
      radix = 16;
    }
    if (radix == 0) radix = 10;
    double magnitude = read_digits(text.first(count_digits(text, radix)), radix);
    return is_negative && !std::isnan(magnitude) ? -magnitude : magnitude;
  });
}

}  // namespace hunch
