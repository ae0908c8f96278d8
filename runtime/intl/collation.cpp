#include "runtime/intl/collation.h"

#include <unicode/uiter.h>

#include <numeric>

#include "runtime/builtins/text.h"
#include "runtime/intl/locales.h"

namespace hunch::intl {
namespace {

constexpr uint32_t longest_short_string = 256;

// The UTF-16 of a short string, without an allocation.
class ShortText {
 public:
  explicit ShortText(String* string) : length(string->length()) {
    string->visit([&](auto characters) { std::ranges::copy(characters, units); });
  }

  char16_t units[longest_short_string];
  const int32_t length;
};

// Shows ICU a string, which seems to end as soon as the script is told to stop.
class StoppableText : public UCharIterator {
 public:
  StoppableText(const Vm& vm, String* string) : vm_(vm), units_(string->to_utf16()) {
    uiter_setString(this, units_.data(), units_.size());
    next_unit_ = next;
    next = [](UCharIterator* iterator) -> UChar32 {
      auto& self = *static_cast<StoppableText*>(iterator);
      if (is_told_to_stop(self.vm_)) self.limit = self.index;
      return self.next_unit_(iterator);
    };
  }
  StoppableText(const StoppableText&) = delete;

 private:
  const Vm& vm_;
  std::u16string units_;
  UCharIteratorNext* next_unit_;
};

}  // namespace

Completion<Shared<Collation>> Collation::of(Realm& realm, const std::string& locale,
                                            const CollationSettings& settings) {
  std::string key = locale + ' ';
  key += settings.sensitivity;
  if (settings.is_for_search) key += " search";
  if (settings.ignores_punctuation) key += *settings.ignores_punctuation ? " shifted" : " noignore";
  auto make = [&](Collation& collation, UErrorCode& status) { collation.open(locale, settings, status); };
  return find_or_make<Collation>(realm, key, make);
}

void Collation::open(const std::string& locale, const CollationSettings& settings, UErrorCode& status) {
  icu::Locale icu_locale = to_icu_locale(locale);
  if (settings.is_for_search) icu_locale.setKeywordValue("collation", "search", status);
  collator_.adoptInstead(ucol_open(icu_locale.getName(), &status));
  if (U_FAILURE(status)) return;
  auto set = [&](UColAttribute which, UColAttributeValue value) {
    ucol_setAttribute(collator_.getAlias(), which, value, &status);
  };
  set(UCOL_NORMALIZATION_MODE, UCOL_ON);
  UCollationStrength strength = UCOL_PRIMARY;
  if (settings.sensitivity == "accent") strength = UCOL_SECONDARY;
  if (settings.sensitivity == "variant") strength = UCOL_TERTIARY;
  set(UCOL_STRENGTH, strength);
  set(UCOL_CASE_LEVEL, settings.sensitivity == "case" ? UCOL_ON : UCOL_OFF);
  if (settings.ignores_punctuation)
    set(UCOL_ALTERNATE_HANDLING, *settings.ignores_punctuation ? UCOL_SHIFTED : UCOL_NON_IGNORABLE);

  int32_t length_of_own_rules = 0;
  ucol_getRules(collator_.getAlias(), &length_of_own_rules);
  tells_case_ = settings.sensitivity == "case" || settings.sensitivity == "variant";
  if (length_of_own_rules == 0 && !ignores_punctuation() && case_first() != "upper") rank_ascii();
}

UColAttributeValue Collation::attribute(UColAttribute which) const {
  UErrorCode status = U_ZERO_ERROR;
  return ucol_getAttribute(collator_.getAlias(), which, &status);
}

std::string_view Collation::case_first() const {
  UColAttributeValue order = attribute(UCOL_CASE_FIRST);
  if (order == UCOL_OFF) return "false";
  return order == UCOL_UPPER_FIRST ? "upper" : "lower";
}

void Collation::rank_ascii() {
  auto is_upper = [](char16_t unit) { return unit >= 'A' && unit <= 'Z'; };
  auto is_digit = [](char16_t unit) { return unit >= '0' && unit <= '9'; };
  std::u16string printable(u'~' - u' ' + 1, u' ');
  std::iota(printable.begin(), printable.end(), u' ');
  std::erase_if(printable, is_upper);
  if (is_numeric()) std::erase_if(printable, is_digit);
  std::ranges::sort(printable, [this](char16_t left, char16_t right) {
    return ucol_strcoll(collator_.getAlias(), &left, 1, &right, 1) == UCOL_LESS;
  });
  for (size_t i = 0; i < printable.size(); i++) ranks_[printable[i]] = i + 1;
  for (char letter = 'A'; letter <= 'Z'; letter++) ranks_[letter] = ranks_[letter - 'A' + 'a'];
}

// The first difference of rank decides, then the length, and then the first difference of case, with lower case first.
std::optional<int> Collation::try_compare_ascii(std::span<const Latin1> left, std::span<const Latin1> right) const {
  size_t shared_length = std::min(left.size(), right.size());
  int order_by_case = 0;
  for (size_t i = 0; i < shared_length; i++) {
    uint8_t left_rank = ranks_[left[i]];
    uint8_t right_rank = ranks_[right[i]];
    if (left_rank == 0 || right_rank == 0) return {};
    if (left[i] == right[i]) continue;
    if (left_rank != right_rank) return left_rank < right_rank ? -1 : 1;
    if (order_by_case == 0) order_by_case = left[i] > right[i] ? -1 : 1;
  }
  if (left.size() == right.size()) return tells_case_ ? order_by_case : 0;
  bool is_left_longer = left.size() > right.size();
  if (ranks_[(is_left_longer ? left : right)[shared_length]] == 0) return {};
  return is_left_longer ? 1 : -1;
}

Completion<int> Collation::compare(Realm& realm, String* left, String* right) const {
  if (!left->is_wide() && !right->is_wide()) {
    if (std::optional<int> order = try_compare_ascii(left->latin1(), right->latin1())) return *order;
  }
  if (std::max(left->length(), right->length()) > longest_short_string) return compare_long(realm, left, right);
  ShortText first(left);
  ShortText second(right);
  return ucol_strcoll(collator_.getAlias(), first.units, first.length, second.units, second.length);
}

Completion<int> Collation::compare_long(Realm& realm, String* left, String* right) const {
  // ICU keeps a collation element for each character, in a buffer that it doubles.
  constexpr size_t bytes_per_character = sizeof(char16_t) + 2 * sizeof(int64_t);
  TRY(check_combining_marks(realm, left));
  TRY(check_combining_marks(realm, right));
  size_t shorter = std::min(left->length(), right->length());
  size_t longer = std::max(left->length(), right->length());
  TRY(require_memory(realm.vm, bytes_per_character * 2 * shorter + sizeof(char16_t) * longer));
  StoppableText first(realm.vm, left);
  StoppableText second(realm.vm, right);
  UErrorCode status = U_ZERO_ERROR;
  int order = ucol_strcollIter(collator_.getAlias(), &first, &second, &status);
  TRY(realm.vm.poll_interrupts());
  TRY(check(realm, status));
  return order;
}

}  // namespace hunch::intl
