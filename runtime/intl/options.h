// runtime/intl/options.h: reads the options that a script passes, and writes those that `resolvedOptions` gives.
// Scripts can observe the order of the reads, so callers keep to the specification's.
#pragma once

#include <optional>

#include "runtime/intl/text.h"
#include "runtime/realm.h"

namespace hunch::intl {

// ToString for a language tag, a code or the value of an option. One too long to mean anything is a RangeError.
Completion<std::string> to_name(Realm& realm, Value value);
[[gnu::cold]] Thrown throw_invalid(Realm& realm, std::string_view what, std::string_view value);

class Options {
 public:
  // The older constructors turn a primitive into an object, and the newer ones refuse it.
  static Completion<Options> coerce(Realm& realm, Value value);
  static Completion<Options> require_object(Realm& realm, Value value);

  Completion<Value> get(std::string_view name) const;
  Completion<std::optional<bool>> flag(std::string_view name) const;
  Completion<std::optional<std::string>> text(std::string_view name) const;
  // One of `choices` itself, which are constants, or `fallback` if the option is undefined.
  Completion<std::string_view> choice(std::string_view name, Choices choices, std::string_view fallback = {}) const;
  // In lower case. Empty if it is undefined, and a RangeError if `is_valid` refuses it.
  Completion<std::string> code(std::string_view name, bool (*is_valid)(std::string_view)) const;
  Completion<std::optional<int>> integer(std::string_view name, int least, int most) const;
  // Both matchers do the same here.
  Completion<> check_locale_matcher() const;

  // For a value that was read earlier.
  Completion<std::string_view> to_choice(std::string_view name, Value value,
                                         std::span<const std::string_view> choices) const;
  Completion<std::optional<int>> to_integer(std::string_view name, Value value, int least, int most) const;

 private:
  Realm* realm_ = nullptr;
  Object* object_ = nullptr;  // Null if there are no options.
};

// Fills a plain object. Text that is empty, and a number or flag that is absent, add no property.
class Record {
 public:
  explicit Record(Realm& realm) : realm(realm), object(realm.make_object()) {}

  void add(std::string_view name, Value value) { object->put_own(realm.key(name), value); }
  void add_text(std::string_view name, std::string_view text) {
    if (!text.empty()) add(name, realm.string(text));
  }
  void add_integer(std::string_view name, std::optional<int> number) {
    if (number) add(name, Value::int32(*number));
  }
  void add_flag(std::string_view name, bool flag) { add(name, Value::boolean(flag)); }

  Realm& realm;
  Object* const object;
};

Array* make_string_array(Realm& realm, const std::vector<std::string>& strings);

}  // namespace hunch::intl
