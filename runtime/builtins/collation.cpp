#include "runtime/builtins/collation.h"

#include <unicode/ucol.h>

#include <numeric>

namespace hunch {

Collation::Collation() {
  UErrorCode status = U_ZERO_ERROR;
  collator_ = ucol_open("", &status);
  ucol_setAttribute(collator_, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  HUNCH_CHECK(U_SUCCESS(status));

  std::u16string printable(u'~' - u' ' + 1, u' ');
  std::iota(printable.begin(), printable.end(), u' ');
  auto comes_before = [this](char16_t left, char16_t right) {
    return compare({&left, 1}, {&right, 1}, {Sensitivity::Base}) < 0;
  };
  std::ranges::sort(printable, comes_before);
  uint8_t rank = 1;
  for (size_t i = 0; i < printable.size(); i++) {
    if (i > 0 && comes_before(printable[i - 1], printable[i])) rank++;
    ranks_[printable[i]] = rank;
  }
}

Collation::~Collation() { ucol_close(collator_); }

void Collation::apply(Options options) {
  options_ = options;
  UCollationStrength strength = UCOL_PRIMARY;
  if (options.sensitivity == Sensitivity::Accent) strength = UCOL_SECONDARY;
  if (options.sensitivity == Sensitivity::Variant) strength = UCOL_TERTIARY;
  ucol_setStrength(collator_, strength);
  UErrorCode status = U_ZERO_ERROR;
  ucol_setAttribute(collator_, UCOL_CASE_LEVEL, options.sensitivity == Sensitivity::Case ? UCOL_ON : UCOL_OFF, &status);
  ucol_setAttribute(collator_, UCOL_NUMERIC_COLLATION, options.is_numeric ? UCOL_ON : UCOL_OFF, &status);
}

int Collation::compare(std::u16string_view left, std::u16string_view right, Options options) {
  if (options != options_) apply(options);
  return ucol_strcoll(collator_, left.data(), static_cast<int32_t>(left.size()), right.data(),
                      static_cast<int32_t>(right.size()));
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
  if (left.size() == right.size()) return order_by_case;
  bool is_left_longer = left.size() > right.size();
  if (ranks_[(is_left_longer ? left : right)[shared_length]] == 0) return {};
  return is_left_longer ? 1 : -1;
}

}  // namespace hunch
