// runtime/intl/list_format.cpp: Intl.ListFormat. https://tc39.es/ecma402/#listformat-objects
#include "runtime/intl/lists.h"
#include "runtime/intl/parts.h"
#include "runtime/intl/service.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"

namespace hunch::intl {
namespace {

struct ListFormat {
  static constexpr const char* name = "ListFormat";
  static Completion<ListFormat> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  std::string locale;
  std::string_view type;
  std::string_view style;
  ListFormatter formatter;
};

Completion<ListFormat> ListFormat::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read(realm, locales, given_options, Options::require_object));
  ListFormat format{.locale = locale.name()};
  format.type = TRY(options.choice("type", {"conjunction", "disjunction", "unit"}, "conjunction"));
  format.style = TRY(options.choice("style", {"long", "short", "narrow"}, "long"));
  format.formatter = TRY(ListFormatter::create(realm, format.locale, format.type, format.style));
  return format;
}

void ListFormat::describe(Record& record) const {
  record.add_text("locale", locale);
  record.add_text("type", type);
  record.add_text("style", style);
}

Completion<Array*> collect_strings(Realm& realm, Value iterable) {
  Array* strings = realm.make_array();
  if (iterable.is_undefined()) return strings;
  TRY(iterate(realm, iterable, [&](Value element) -> Completion<> {
    if (!element.is_string())
      return throw_type_error(realm, "Iterable yielded " + describe_value(element) + " which is not a string");
    strings->push(element);
    return {};
  }));
  return strings;
}

// Calls `add(type, text)` for each part of the list.
template <class Add>
Completion<> for_each_part(Realm& realm, const Arguments& arguments, Add add) {
  const ListFormat* format = TRY(receiver_of<ListFormat>(realm, arguments));
  Array* strings = TRY(collect_strings(realm, arguments[0]));
  uint32_t length = strings->length();
  if (length == 0) return {};
  auto element = [&](uint32_t index) { return strings->find_own(PropertyKey::from_index(index)).value.as_string(); };
  String* last = element(length - 1);
  icu::UnicodeString start_of_last;
  for (uint32_t index = 0; index < std::min(last->length(), 4U); index++) start_of_last += last->at(index);
  ListJoints joints = TRY(format->formatter.joints_for(realm, length, start_of_last));
  for (uint32_t index = 0; index <= length; index++) {
    TRY(realm.vm.poll_interrupts());
    if (!joints.before(index).isEmpty()) add("literal", make_string(realm, joints.before(index)));
    if (index < length) add("element", element(index));
  }
  return {};
}

Completion<Value> format(Realm& realm, const Arguments& arguments) {
  StringBuilder text(realm.vm);
  TRY(for_each_part(realm, arguments, [&](std::string_view, String* value) { text.append(value); }));
  return text.finish(realm);
}

Completion<Value> format_to_parts(Realm& realm, const Arguments& arguments) {
  Array* parts = realm.make_array();
  TRY(for_each_part(realm, arguments, [&](std::string_view type, String* value) {
    Record part(realm);
    part.add_text("type", type);
    part.add("value", value);
    parts->push(part.object);
  }));
  return parts;
}

void ListFormat::define_prototype(Realm& realm, Object* prototype) {
  define_methods(realm, prototype, {{"format", 1, format}, {"formatToParts", 1, format_to_parts}});
}

}  // namespace

void define_list_format(Realm& realm, Object* intl) { define_service<ListFormat>(realm, intl); }

}  // namespace hunch::intl
