#include "runtime/intl/parts.h"

namespace hunch::intl {

std::vector<Field> fields_of(const icu::FormattedValue& formatted, UErrorCode& status) {
  std::vector<Field> fields;
  icu::ConstrainedFieldPosition position;
  while (formatted.nextPosition(position, status)) {
    fields.push_back({position.getCategory(), position.getField(), position.getStart(), position.getLimit()});
  }
  return fields;
}

bool is_end_of_range(const Field& field) {
  return field.category == UFIELD_CATEGORY_NUMBER_RANGE_SPAN || field.category == UFIELD_CATEGORY_DATE_INTERVAL_SPAN;
}

Parts split_into_parts(const icu::UnicodeString& text, std::vector<Field> fields,
                       const std::function<std::string_view(const Field&)>& type_of) {
  struct Owners {
    bool operator==(const Owners&) const = default;
    const Field* field = nullptr;
    const Field* end_of_range = nullptr;
  };
  std::vector<Owners> owners(text.length());
  std::ranges::sort(fields, std::greater(), [](const Field& field) { return field.end - field.start; });
  for (const Field& field : fields) {
    if (!is_end_of_range(field) && type_of(field).empty()) continue;
    auto slot = is_end_of_range(field) ? &Owners::end_of_range : &Owners::field;
    for (int32_t index = field.start; index < field.end; index++) owners[index].*slot = &field;
  }

  Parts parts;
  for (int32_t index = 0; index < text.length(); index++) {
    auto [field, end_of_range] = owners[index];
    if (index == 0 || owners[index] != owners[index - 1]) {
      parts.push_back({.type = field ? type_of(*field) : "literal"});
      if (end_of_range) parts.back().source = end_of_range->id == 0 ? "startRange" : "endRange";
    }
    parts.back().value += text[index];
  }
  return parts;
}

void mark_shared_parts(Parts& parts) {
  for (Part& part : parts) {
    if (part.source.empty()) part.source = "shared";
  }
}

icu::UnicodeString join_parts(const Parts& parts) {
  icu::UnicodeString text;
  for (const Part& part : parts) text += part.value;
  return text;
}

String* make_string(Realm& realm, const icu::UnicodeString& text) {
  return String::create(realm.vm, std::span(text.getBuffer(), text.length()));
}

Completion<Value> make_output(Realm& realm, const Parts& parts, Output output) {
  if (output == Output::Text) return make_string(realm, join_parts(parts));
  Array* array = realm.make_array();
  for (const Part& part : parts) {
    TRY(realm.vm.poll_interrupts());
    Record record(realm);
    record.add_text("type", part.type);
    record.add("value", make_string(realm, part.value));
    record.add_text("source", part.source);
    record.add_text("unit", part.unit);
    array->push(record.object);
  }
  return array;
}

}  // namespace hunch::intl
