// runtime/intl/intl.cpp: the Intl object. It stays empty, and ICU untouched, until a script looks inside it.
#include "runtime/intl/intl.h"

#include "runtime/intl/service.h"
#include "runtime/intl/supported_values.h"
#include "runtime/objects/lazy_namespace.h"

namespace hunch::intl {
namespace {

Completion<Value> get_canonical_locales(Realm& realm, const Arguments& arguments) {
  return make_string_array(realm, TRY(canonicalize_locale_list(realm, arguments[0])));
}

void fill_intl(Realm& realm, Object* intl) {
  define_methods(realm, intl,
                 {{"getCanonicalLocales", 1, get_canonical_locales}, {"supportedValuesOf", 1, supported_values_of}});
  define_date_time_format(realm, intl);
  define_number_format(realm, intl);
  define_collator(realm, intl);
  define_plural_rules(realm, intl);
  define_relative_time_format(realm, intl);
  define_list_format(realm, intl);
  define_locale(realm, intl);
  define_display_names(realm, intl);
  define_segmenter(realm, intl);
  define_duration_format(realm, intl);
  define_to_string_tag(realm, intl, "Intl");
}

}  // namespace

Completion<const char*> language_for_case(Realm& realm, Value locales) {
  LocaleList requested = TRY(canonicalize_locale_list(realm, locales));
  std::string_view tag = requested.empty() ? default_locale() : requested[0];
  std::string_view language = tag.substr(0, tag.find('-'));
  for (const char* special : {"az", "el", "hy", "lt", "tr"}) {
    if (language == special) return special;
  }
  return "";
}

void define_intl(Realm& realm) { define_value(realm, realm.global, "Intl", LazyNamespace::create(realm, fill_intl)); }

}  // namespace hunch::intl
