// runtime/intl/digit_options.h: how NumberFormat and PluralRules round a number, and how many digits they show.
// https://tc39.es/ecma402/#sec-setnumberformatdigitoptions
#pragma once

#include "runtime/intl/options.h"

namespace hunch::intl {

struct DigitCount {
  int least = 0;
  int most = 0;
};

struct DigitOptions {
  // `usual_fraction` applies unless the options say otherwise.
  static Completion<DigitOptions> read(Realm& realm, const Options& options, DigitCount usual_fraction,
                                       std::string_view notation);
  // https://unicode-org.github.io/icu/userguide/format_parse/numbers/skeletons.html
  std::string skeleton() const;
  void describe_digits(Record& record) const;
  void describe_rounding(Record& record) const;

  int least_integer_digits = 1;
  // At least one of these two is set. `priority` chooses between both.
  std::optional<DigitCount> fraction;
  std::optional<DigitCount> significant;
  int increment = 1;
  std::string_view mode = "halfExpand";
  std::string_view priority = "auto";
  std::string_view trailing_zeros = "auto";
};

Completion<std::string_view> read_notation(const Options& options);
// With a space after it, unless it is empty.
std::string notation_skeleton(std::string_view notation, std::string_view compact_display);

}  // namespace hunch::intl
