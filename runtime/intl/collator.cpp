// runtime/intl/collator.cpp: Intl.Collator and localeCompare. https://tc39.es/ecma402/#collator-objects
#include "runtime/intl/collation.h"
#include "runtime/intl/intl.h"
#include "runtime/intl/service.h"
#include "runtime/intl/supported_values.h"
#include "runtime/operations/conversions.h"

namespace hunch::intl {
namespace {

struct Collator {
  static constexpr const char* name = "Collator";
  static constexpr WithoutNew without_new = WithoutNew::Constructs;
  static Completion<Collator> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  ResolvedLocale locale;
  std::string collation_name;
  CollationSettings settings;
  Shared<Collation> collation;
};

bool has_collation(const std::string& locale, std::string_view name) { return contains(collations_of(locale), name); }
bool is_case_order(const std::string&, std::string_view value) { return is_one_of(value, {"upper", "lower", "false"}); }
bool is_boolean(const std::string&, std::string_view value) { return is_one_of(value, {"true", "false"}); }

Completion<Collator> Collator::create(Realm& realm, Value locales, Value given_options) {
  Collator collator{.locale = ResolvedLocale(TRY(canonicalize_locale_list(realm, locales)))};
  Options options = TRY(Options::coerce(realm, given_options));
  CollationSettings& settings = collator.settings;
  settings.is_for_search = TRY(options.choice("usage", {"sort", "search"})) == "search";
  TRY(options.check_locale_matcher());
  std::string collation = TRY(options.code("collation", is_keyword_value));
  std::optional<bool> is_numeric = TRY(options.flag("numeric"));
  std::string_view case_first = TRY(options.choice("caseFirst", {"upper", "lower", "false"}));
  if (!settings.is_for_search) collator.collation_name = collator.locale.resolve("co", collation, has_collation);
  collator.locale.resolve("kf", case_first, is_case_order);
  collator.locale.resolve("kn", !is_numeric ? "" : *is_numeric ? "true" : "false", is_boolean);
  settings.sensitivity = TRY(options.choice("sensitivity", {"base", "accent", "case", "variant"}, "variant"));
  settings.ignores_punctuation = TRY(options.flag("ignorePunctuation"));
  collator.collation = TRY(Collation::of(realm, collator.locale.full_name(), settings));
  return collator;
}

void Collator::describe(Record& record) const {
  record.add_text("locale", locale.name());
  record.add_text("usage", settings.is_for_search ? "search" : "sort");
  record.add_text("sensitivity", settings.sensitivity);
  record.add_flag("ignorePunctuation", collation->ignores_punctuation());
  record.add_text("collation", collation_name.empty() ? "default" : collation_name);
  record.add_flag("numeric", collation->is_numeric());
  record.add_text("caseFirst", collation->case_first());
}

Completion<Value> bound_compare(Realm& realm, const Arguments& arguments) {
  String* left = TRY(to_string(realm, arguments[0]));
  String* right = TRY(to_string(realm, arguments[1]));
  return Value::int32(TRY(bound_of<Collator>(arguments).collation->compare(realm, left, right)));
}

void Collator::define_prototype(Realm& realm, Object* prototype) {
  define_getter(realm, prototype, "compare", get_bound_function<Collator, bound_compare, 2>);
}

}  // namespace

void define_collator(Realm& realm, Object* intl) { define_service<Collator>(realm, intl); }

Completion<int> locale_compare(Realm& realm, String* left, String* right, Value locales, Value options) {
  auto compare = [&](const Collator& collator) { return collator.collation->compare(realm, left, right); };
  return use_once<Collator>(realm, locales, options, compare);
}

}  // namespace hunch::intl
