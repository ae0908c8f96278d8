// runtime/builtins/collation.h: the order of text in ICU's root locale.
#pragma once

#include <array>
#include <optional>

#include "runtime/objects/string.h"

struct UCollator;

namespace hunch {

class Collation : public CustomCell {
 public:
  enum class Sensitivity : uint8_t { Variant, Base, Accent, Case };
  struct Options {
    bool operator==(const Options&) const = default;
    Sensitivity sensitivity = Sensitivity::Variant;
    bool is_numeric = false;
  };

  Collation();
  ~Collation();

  // Both give -1, 0 or 1.
  int compare(std::u16string_view left, std::u16string_view right, Options options);
  // With the default options. Gives nothing unless both are printable ASCII as far as they have to be read.
  std::optional<int> try_compare_ascii(std::span<const Latin1> left, std::span<const Latin1> right) const;

 private:
  void apply(Options options);

  UCollator* collator_;
  Options options_;
  std::array<uint8_t, 256> ranks_{};  // The same for both cases of a letter, and 0 for what is not printable ASCII.
};

}  // namespace hunch
