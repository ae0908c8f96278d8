#include "runtime/intl/digit_options.h"

#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

constexpr int most_significant_digits = 21;
constexpr int most_fraction_digits = 100;
constexpr int increments[] = {1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000};

// They are converted only after all the options are read, and only if they matter.
struct GivenCount {
  bool is_given() const { return !least.is_undefined() || !most.is_undefined(); }
  Value least;
  Value most;
};

Completion<DigitCount> to_significant_count(const Options& options, GivenCount given) {
  int least = TRY(options.to_integer("minimumSignificantDigits", given.least, 1, most_significant_digits)).value_or(1);
  std::optional<int> most =
      TRY(options.to_integer("maximumSignificantDigits", given.most, least, most_significant_digits));
  return DigitCount{least, most.value_or(most_significant_digits)};
}

Completion<DigitCount> to_fraction_count(Realm& realm, const Options& options, GivenCount given, DigitCount usual) {
  std::optional<int> least = TRY(options.to_integer("minimumFractionDigits", given.least, 0, most_fraction_digits));
  std::optional<int> most = TRY(options.to_integer("maximumFractionDigits", given.most, 0, most_fraction_digits));
  if (!least) least = std::min(usual.least, most.value_or(usual.least));
  if (!most) most = std::max(usual.most, *least);
  if (*least > *most) return throw_range_error(realm, "maximumFractionDigits is less than minimumFractionDigits");
  return DigitCount{*least, *most};
}

std::string digit_pattern(DigitCount count, char required) {
  return std::string(count.least, required) + std::string(count.most - count.least, '#');
}

// 25 with three fraction digits is `0.025`.
std::string increment_as_decimal(int increment, size_t fraction_digits) {
  std::string digits = std::to_string(increment);
  if (digits.size() <= fraction_digits) digits.insert(0, fraction_digits + 1 - digits.size(), '0');
  if (fraction_digits > 0) digits.insert(digits.size() - fraction_digits, ".");
  return digits;
}

std::string_view icu_rounding_mode(std::string_view mode) {
  constexpr std::pair<std::string_view, std::string_view> modes[] = {
      {"halfExpand", "half-up"},   {"halfTrunc", "half-down"}, {"halfEven", "half-even"}, {"halfCeil", "half-ceiling"},
      {"halfFloor", "half-floor"}, {"expand", "up"},           {"trunc", "down"},         {"ceil", "ceiling"},
      {"floor", "floor"}};
  for (auto [name, icu_name] : modes) {
    if (name == mode) return icu_name;
  }
  unreachable();
}

}  // namespace

Completion<DigitOptions> DigitOptions::read(Realm& realm, const Options& options, DigitCount usual_fraction,
                                            std::string_view notation) {
  DigitOptions digits;
  GivenCount fraction;
  GivenCount significant;
  digits.least_integer_digits = TRY(options.integer("minimumIntegerDigits", 1, 21)).value_or(1);
  fraction.least = TRY(options.get("minimumFractionDigits"));
  fraction.most = TRY(options.get("maximumFractionDigits"));
  significant.least = TRY(options.get("minimumSignificantDigits"));
  significant.most = TRY(options.get("maximumSignificantDigits"));
  digits.increment = TRY(options.integer("roundingIncrement", 1, 5000)).value_or(1);
  if (std::ranges::count(increments, digits.increment) == 0) {
    return throw_invalid(realm, "roundingIncrement", std::to_string(digits.increment));
  }
  digits.mode = TRY(options.choice(
      "roundingMode",
      {"ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"},
      "halfExpand"));
  digits.priority = TRY(options.choice("roundingPriority", {"auto", "morePrecision", "lessPrecision"}, "auto"));
  digits.trailing_zeros = TRY(options.choice("trailingZeroDisplay", {"auto", "stripIfInteger"}, "auto"));

  if (digits.increment != 1) usual_fraction.most = usual_fraction.least;
  bool needs_both = digits.priority != "auto";
  bool needs_significant = needs_both || significant.is_given();
  bool needs_fraction = needs_both || (!needs_significant && (fraction.is_given() || notation != "compact"));
  if (needs_significant) digits.significant = TRY(to_significant_count(options, significant));
  if (needs_fraction) digits.fraction = TRY(to_fraction_count(realm, options, fraction, usual_fraction));
  if (!needs_significant && !needs_fraction) {
    digits.fraction = DigitCount{0, 0};
    digits.significant = DigitCount{1, 2};
    digits.priority = "morePrecision";
  }

  if (digits.increment == 1) return digits;
  if (digits.significant) return throw_type_error(realm, "roundingIncrement cannot be used with significant digits");
  if (digits.fraction->least == digits.fraction->most) return digits;
  return throw_range_error(realm,
                           "roundingIncrement needs minimumFractionDigits and maximumFractionDigits to be equal");
}

std::string DigitOptions::skeleton() const {
  std::string text;
  if (increment != 1) {
    text = "precision-increment/" + increment_as_decimal(increment, fraction->most);
  } else if (fraction && significant) {
    text = '.' + digit_pattern(*fraction, '0') + '/' + digit_pattern(*significant, '@');
    text += priority == "morePrecision" ? 'r' : 's';
  } else {
    text = fraction ? '.' + digit_pattern(*fraction, '0') : digit_pattern(*significant, '@');
  }
  if (trailing_zeros == "stripIfInteger") text += "/w";
  text += " rounding-mode-";
  text += icu_rounding_mode(mode);
  if (least_integer_digits > 1) text += " integer-width/*" + std::string(least_integer_digits, '0');
  return text;
}

void DigitOptions::describe_digits(Record& record) const {
  record.add_integer("minimumIntegerDigits", least_integer_digits);
  if (fraction) {
    record.add_integer("minimumFractionDigits", fraction->least);
    record.add_integer("maximumFractionDigits", fraction->most);
  }
  if (significant) {
    record.add_integer("minimumSignificantDigits", significant->least);
    record.add_integer("maximumSignificantDigits", significant->most);
  }
}

void DigitOptions::describe_rounding(Record& record) const {
  record.add_integer("roundingIncrement", increment);
  record.add_text("roundingMode", mode);
  record.add_text("roundingPriority", priority);
  record.add_text("trailingZeroDisplay", trailing_zeros);
}

Completion<std::string_view> read_notation(const Options& options) {
  return options.choice("notation", {"standard", "scientific", "engineering", "compact"}, "standard");
}

std::string notation_skeleton(std::string_view notation, std::string_view compact_display) {
  if (notation == "standard") return "";
  if (notation == "compact") return "compact-" + std::string(compact_display) + ' ';
  return std::string(notation) + ' ';
}

}  // namespace hunch::intl
