// runtime/intl/parts.h: formatted text, as one string or as the list that `formatToParts` gives.
#pragma once

#include <unicode/formattedvalue.h>

#include "runtime/intl/options.h"

namespace hunch::intl {

enum class Output : bool { Text, Parts };

// The views are of constants.
struct Part {
  std::string_view type;
  icu::UnicodeString value;
  std::string_view source;  // In a range: `startRange`, `endRange` or `shared`.
  std::string_view unit;
};
using Parts = std::vector<Part>;

// A stretch of text that ICU gives a meaning. Fields may lie inside one another.
struct Field {
  int32_t category;
  int32_t id;
  int32_t start;
  int32_t end;
};

std::vector<Field> fields_of(const icu::FormattedValue& formatted, UErrorCode& status);
bool is_end_of_range(const Field& field);

// Cuts the text wherever a field starts or ends. `type_of` names the innermost field of a part, or gives "" to pass it
// over.
Parts split_into_parts(const icu::UnicodeString& text, std::vector<Field> fields,
                       const std::function<std::string_view(const Field&)>& type_of);
// For a range: the parts of neither end belong to both.
void mark_shared_parts(Parts& parts);

icu::UnicodeString join_parts(const Parts& parts);
String* make_string(Realm& realm, const icu::UnicodeString& text);
Completion<Value> make_output(Realm& realm, const Parts& parts, Output output);

}  // namespace hunch::intl
