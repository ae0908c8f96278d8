#include "runtime/intl/options.h"

#include <fmt/core.h>

#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::intl {

Completion<std::string> to_name(Realm& realm, Value value) {
  constexpr uint32_t longest_name = 1000;
  String* string = TRY(to_string(realm, value));
  if (string->length() <= longest_name) return string->to_utf8();
  return throw_range_error(realm, "A language tag, code or option of Intl is longer than 1000 characters");
}

Thrown throw_invalid(Realm& realm, std::string_view what, std::string_view value) {
  return throw_range_error(realm, fmt::format("Invalid {}: {}", what, value));
}

Completion<Options> Options::coerce(Realm& realm, Value value) {
  Options options;
  options.realm_ = &realm;
  if (!value.is_undefined()) options.object_ = TRY(to_object(realm, value));
  return options;
}

Completion<Options> Options::require_object(Realm& realm, Value value) {
  if (value.is_undefined() || value.is_object()) return coerce(realm, value);
  return throw_type_error(realm, "The options must be an object, not " + describe_value(value));
}

Completion<Value> Options::get(std::string_view name) const {
  if (!object_) return Value::undefined();
  return hunch::get(*realm_, object_, realm_->key(name));
}

Completion<std::optional<bool>> Options::flag(std::string_view name) const {
  Value value = TRY(get(name));
  if (value.is_undefined()) return std::nullopt;
  return to_boolean(value);
}

Completion<std::optional<std::string>> Options::text(std::string_view name) const {
  Value value = TRY(get(name));
  if (value.is_undefined()) return std::nullopt;
  return TRY(to_name(*realm_, value));
}

Completion<std::string_view> Options::choice(std::string_view name, Choices choices, std::string_view fallback) const {
  Value value = TRY(get(name));
  if (value.is_undefined()) return fallback;
  return to_choice(name, value, choices);
}

Completion<std::string> Options::code(std::string_view name, bool (*is_valid)(std::string_view)) const {
  std::optional<std::string> given = TRY(text(name));
  if (!given) return std::string();
  if (!is_valid(*given)) return throw_invalid(*realm_, name, *given);
  return to_lower(*given);
}

Completion<std::optional<int>> Options::integer(std::string_view name, int least, int most) const {
  Value value = TRY(get(name));
  return to_integer(name, value, least, most);
}

Completion<> Options::check_locale_matcher() const {
  TRY(choice("localeMatcher", {"lookup", "best fit"}));
  return {};
}

Completion<std::string_view> Options::to_choice(std::string_view name, Value value,
                                                std::span<const std::string_view> choices) const {
  String* string = TRY(to_string(*realm_, value));
  for (std::string_view choice : choices) {
    if (string->equals(choice)) return choice;
  }
  std::string list;
  for (std::string_view choice : choices) list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", choice);
  return throw_range_error(
      *realm_, fmt::format("The option {} is {}, but must be one of {}", name, describe_value(string), list));
}

Completion<std::optional<int>> Options::to_integer(std::string_view name, Value value, int least, int most) const {
  if (value.is_undefined()) return std::nullopt;
  double number = TRY(to_number(*realm_, value));
  if (number >= least && number <= most) return static_cast<int>(number);
  return throw_range_error(*realm_,
                           fmt::format("{} value is out of range: it must be from {} to {}", name, least, most));
}

Array* make_string_array(Realm& realm, const std::vector<std::string>& strings) {
  Array* array = realm.make_array();
  for (const std::string& text : strings) array->push(realm.string(text));
  return array;
}

}  // namespace hunch::intl
