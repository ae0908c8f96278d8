// runtime/intl/collation.h: the order of text in one locale.
#pragma once

#include <unicode/ucol.h>

#include <array>
#include <optional>

#include "runtime/intl/cache.h"

namespace hunch::intl {

// Those that a language tag cannot express.
struct CollationSettings {
  bool is_for_search = false;
  std::string_view sensitivity;
  std::optional<bool> ignores_punctuation;  // Empty for the locale's custom.
};

class Collation {
 public:
  static constexpr size_t bytes = 4 << 10;
  static Completion<Shared<Collation>> of(Realm& realm, const std::string& locale, const CollationSettings& settings);

  // Gives -1, 0 or 1.
  Completion<int> compare(Realm& realm, String* left, String* right) const;

  bool ignores_punctuation() const { return attribute(UCOL_ALTERNATE_HANDLING) == UCOL_SHIFTED; }
  bool is_numeric() const { return attribute(UCOL_NUMERIC_COLLATION) == UCOL_ON; }
  std::string_view case_first() const;

 private:
  void open(const std::string& locale, const CollationSettings& settings, UErrorCode& status);
  UColAttributeValue attribute(UColAttribute which) const;
  void rank_ascii();
  // Gives nothing unless both are printable ASCII as far as they have to be read.
  std::optional<int> try_compare_ascii(std::span<const Latin1> left, std::span<const Latin1> right) const;
  Completion<int> compare_long(Realm& realm, String* left, String* right) const;

  icu::LocalUCollatorPointer collator_;
  // The same for both cases of a letter. 0 for what is not printable ASCII, and for all if the rules are unusual.
  std::array<uint8_t, 256> ranks_{};
  bool tells_case_ = false;
};

}  // namespace hunch::intl
