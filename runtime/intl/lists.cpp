#include "runtime/intl/lists.h"

#include <fmt/core.h>

#include "runtime/intl/locales.h"
#include "runtime/intl/parts.h"

namespace hunch::intl {

const icu::UnicodeString& ListJoints::before(size_t index) const {
  constexpr size_t middle = 2;
  size_t distance_to_end = length_ - index;
  if (distance_to_end < 2) return joints_[joints_.size() - 1 - distance_to_end];
  return joints_[std::min(index, middle)];
}

Completion<ListFormatter> ListFormatter::create(Realm& realm, const std::string& locale, std::string_view type,
                                                std::string_view style) {
  auto make = [&](State& state, UErrorCode& status) {
    UListFormatterType icu_type = ULISTFMT_TYPE_AND;
    if (type == "disjunction") icu_type = ULISTFMT_TYPE_OR;
    if (type == "unit") icu_type = ULISTFMT_TYPE_UNITS;
    UListFormatterWidth width = ULISTFMT_WIDTH_WIDE;
    if (style == "short") width = ULISTFMT_WIDTH_SHORT;
    if (style == "narrow") width = ULISTFMT_WIDTH_NARROW;
    state.formatter.reset(icu::ListFormatter::createInstance(to_icu_locale(locale), icu_type, width, status));
  };
  ListFormatter formatter;
  formatter.state_ = TRY(find_or_make<State>(realm, fmt::format("{} {} {}", locale, type, style), make));
  return formatter;
}

Completion<ListJoints> ListFormatter::joints_for(Realm& realm, size_t length,
                                                 const icu::UnicodeString& start_of_last) const {
  std::vector<icu::UnicodeString> samples(std::min<size_t>(length, 4), u"x");
  if (!start_of_last.isEmpty()) samples.back() = start_of_last;
  UErrorCode status = U_ZERO_ERROR;
  icu::FormattedList formatted = state_->formatter->formatStringsToValue(samples.data(), samples.size(), status);
  icu::UnicodeString text = formatted.toString(status);
  ListJoints result;
  result.length_ = length;
  int32_t position = 0;
  for (const Field& field : fields_of(formatted, status)) {
    if (field.category != UFIELD_CATEGORY_LIST_SPAN) continue;
    result.joints_.emplace_back(text, position, field.start - position);
    position = field.end;
  }
  result.joints_.emplace_back(text, position);
  TRY(check(realm, status));
  HUNCH_CHECK(result.joints_.size() == samples.size() + 1);
  return result;
}

}  // namespace hunch::intl
