// runtime/intl/plural_rules.cpp: Intl.PluralRules. https://tc39.es/ecma402/#pluralrules-objects
#include <unicode/plurrule.h>

#include "runtime/intl/digit_options.h"
#include "runtime/intl/numbers.h"
#include "runtime/intl/service.h"

namespace hunch::intl {
namespace {

struct Rules {
  static constexpr size_t bytes = 8 << 10;
  std::unique_ptr<icu::PluralRules> of_icu;
};

struct PluralRules {
  static constexpr const char* name = "PluralRules";
  static Completion<PluralRules> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  std::string locale;
  std::string_view type;
  std::string_view notation;
  std::string_view compact_display;
  DigitOptions digits;
  NumberFormatter formatter;  // The category depends on the digits that would be shown.
  Shared<Rules> rules;
};

Completion<PluralRules> PluralRules::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read(realm, locales, given_options, Options::coerce));
  PluralRules plural{.locale = locale.name()};
  plural.type = TRY(options.choice("type", {"cardinal", "ordinal"}, "cardinal"));
  plural.notation = TRY(read_notation(options));
  plural.compact_display = TRY(options.choice("compactDisplay", {"short", "long"}, "short"));
  plural.digits = TRY(DigitOptions::read(realm, options, {0, 3}, plural.notation));
  std::string skeleton = notation_skeleton(plural.notation, plural.compact_display) + plural.digits.skeleton();
  plural.formatter = TRY(NumberFormatter::create(realm, plural.locale, skeleton));
  auto make = [&](Rules& rules, UErrorCode& status) {
    UPluralType type = plural.type == "ordinal" ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
    rules.of_icu.reset(icu::PluralRules::forLocale(to_icu_locale(plural.locale), type, status));
  };
  plural.rules = TRY(find_or_make<Rules>(realm, plural.locale + ' ' + std::string(plural.type), make));
  return plural;
}

void PluralRules::describe(Record& record) const {
  record.add_text("locale", locale);
  record.add_text("type", type);
  record.add_text("notation", notation);
  if (notation == "compact") record.add_text("compactDisplay", compact_display);
  digits.describe_digits(record);
  std::vector<std::string> categories;
  for (const char* category : {"zero", "one", "two", "few", "many", "other"}) {
    if (rules->of_icu->isKeyword(to_icu_text(category))) categories.push_back(category);
  }
  record.add("pluralCategories", make_string_array(record.realm, categories));
  digits.describe_rounding(record);
}

Completion<Value> category_of(Realm& realm, const PluralRules& plural, const ExactNumber& number) {
  if (!std::isfinite(number.nearest)) return realm.string("other");
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString category = plural.rules->of_icu->select(plural.formatter.format(number, status), status);
  TRY(check(realm, status));
  return make_string(realm, category);
}

Completion<Value> select(Realm& realm, const Arguments& arguments) {
  const PluralRules* plural = TRY(receiver_of<PluralRules>(realm, arguments));
  return category_of(realm, *plural, TRY(ExactNumber::from(realm, arguments[0])));
}

Completion<Value> select_range(Realm& realm, const Arguments& arguments) {
  const PluralRules* plural = TRY(receiver_of<PluralRules>(realm, arguments));
  TRY(require_both_ends(realm, arguments));
  ExactNumber start = TRY(ExactNumber::from(realm, arguments[0]));
  ExactNumber end = TRY(ExactNumber::from(realm, arguments[1]));
  icu::number::FormattedNumberRange range = TRY(plural->formatter.format_range(realm, start, end));
  UErrorCode status = U_ZERO_ERROR;
  if (range.getIdentityResult(status) != UNUM_IDENTITY_RESULT_NOT_EQUAL) return category_of(realm, *plural, start);
  // CLDR has no rules for ranges of ordinals, and says that a range without a rule goes by its end.
  if (plural->type == "ordinal") return category_of(realm, *plural, end);
  icu::UnicodeString category = plural->rules->of_icu->select(range, status);
  TRY(check(realm, status));
  return make_string(realm, category);
}

void PluralRules::define_prototype(Realm& realm, Object* prototype) {
  define_methods(realm, prototype, {{"select", 1, select}, {"selectRange", 2, select_range}});
}

}  // namespace

void define_plural_rules(Realm& realm, Object* intl) { define_service<PluralRules>(realm, intl); }

}  // namespace hunch::intl
