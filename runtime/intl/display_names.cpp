// runtime/intl/display_names.cpp: Intl.DisplayNames. https://tc39.es/ecma402/#intl-displaynames-objects
#include <fmt/core.h>
#include <unicode/dtptngen.h>
#include <unicode/locdspnm.h>
#include <unicode/ucurr.h>

#include "runtime/intl/date_patterns.h"
#include "runtime/intl/parts.h"
#include "runtime/intl/service.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

struct DateField {
  std::string_view name;
  UDateTimePatternField of_icu;
};

constexpr DateField date_fields[] = {{"era", UDATPG_ERA_FIELD},
                                     {"year", UDATPG_YEAR_FIELD},
                                     {"quarter", UDATPG_QUARTER_FIELD},
                                     {"month", UDATPG_MONTH_FIELD},
                                     {"weekOfYear", UDATPG_WEEK_OF_YEAR_FIELD},
                                     {"weekday", UDATPG_WEEKDAY_FIELD},
                                     {"day", UDATPG_DAY_FIELD},
                                     {"dayPeriod", UDATPG_DAYPERIOD_FIELD},
                                     {"hour", UDATPG_HOUR_FIELD},
                                     {"minute", UDATPG_MINUTE_FIELD},
                                     {"second", UDATPG_SECOND_FIELD},
                                     {"timeZoneName", UDATPG_ZONE_FIELD}};

struct Names {
  static constexpr size_t bytes = 4 << 10;
  std::unique_ptr<icu::LocaleDisplayNames> of_icu;
};

// The code in its usual form, and its name, which is empty if there is none.
struct Naming {
  std::string code;
  icu::UnicodeString name;
};

class DisplayNames {
 public:
  static constexpr const char* name = "DisplayNames";
  static constexpr uint32_t length = 2;
  static Completion<DisplayNames> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

 private:
  static Completion<Value> of(Realm& realm, const Arguments& arguments);
  Completion<Naming> look_up(Realm& realm, const std::string& code) const;
  Completion<Naming> name_language(Realm& realm, const std::string& code) const;
  Completion<Naming> name_date_field(Realm& realm, const std::string& code) const;
  icu::UnicodeString name_currency(const std::string& code) const;

  std::string locale_;
  std::string_view style_;
  std::string_view type_;
  std::string_view fallback_;
  std::string_view language_display_;
  Shared<Names> names_;
};

Completion<DisplayNames> DisplayNames::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read(realm, locales, given_options, Options::require_object));
  DisplayNames display;
  display.locale_ = locale.name();
  display.style_ = TRY(options.choice("style", {"narrow", "short", "long"}, "long"));
  display.type_ =
      TRY(options.choice("type", {"language", "region", "script", "currency", "calendar", "dateTimeField"}));
  if (display.type_.empty()) return throw_type_error(realm, "Intl.DisplayNames needs the option type");
  display.fallback_ = TRY(options.choice("fallback", {"code", "none"}, "code"));
  display.language_display_ = TRY(options.choice("languageDisplay", {"dialect", "standard"}, "dialect"));
  auto make = [&](Names& names, UErrorCode&) {
    UDisplayContext contexts[] = {
        display.language_display_ == "dialect" ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
        display.style_ == "long" ? UDISPCTX_LENGTH_FULL : UDISPCTX_LENGTH_SHORT, UDISPCTX_CAPITALIZATION_FOR_STANDALONE,
        UDISPCTX_NO_SUBSTITUTE};
    names.of_icu.reset(
        icu::LocaleDisplayNames::createInstance(to_icu_locale(display.locale_), contexts, std::size(contexts)));
  };
  std::string key = fmt::format("{} {} {}", display.locale_, display.style_, display.language_display_);
  display.names_ = TRY(find_or_make<Names>(realm, key, make));
  return display;
}

void DisplayNames::describe(Record& record) const {
  record.add_text("locale", locale_);
  record.add_text("style", style_);
  record.add_text("type", type_);
  record.add_text("fallback", fallback_);
  if (type_ == "language") record.add_text("languageDisplay", language_display_);
}

Completion<Naming> DisplayNames::name_language(Realm& realm, const std::string& code) const {
  std::optional<LanguageTag> tag = LanguageTag::parse(code);
  if (!tag || tag->id.base_name().size() != code.size()) return throw_invalid(realm, type_, code);
  tag->canonicalize();
  Naming naming{.code = tag->to_string()};
  // ICU copies the variants to a buffer of this size.
  if (naming.code.size() < ULOC_FULLNAME_CAPACITY)
    names_->of_icu->localeDisplayName(to_icu_locale(naming.code), naming.name);
  return naming;
}

Completion<Naming> DisplayNames::name_date_field(Realm& realm, const std::string& code) const {
  const DateField* field = std::ranges::find(date_fields, code, &DateField::name);
  if (field == std::end(date_fields)) return throw_invalid(realm, type_, code);
  UDateTimePGDisplayWidth width = UDATPG_WIDE;
  if (style_ == "short") width = UDATPG_ABBREVIATED;
  if (style_ == "narrow") width = UDATPG_NARROW;
  Shared<PatternGenerator> generator = TRY(PatternGenerator::of(realm, locale_));
  return Naming{code, generator->of_icu->getFieldDisplayName(field->of_icu, width)};
}

icu::UnicodeString DisplayNames::name_currency(const std::string& code) const {
  UCurrNameStyle style = UCURR_LONG_NAME;
  if (style_ == "short") style = UCURR_SYMBOL_NAME;
  if (style_ == "narrow") style = UCURR_NARROW_SYMBOL_NAME;
  icu::UnicodeString icu_code = to_icu_text(code);
  const char16_t* given = icu_code.getTerminatedBuffer();
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  const char16_t* found = ucurr_getName(given, to_icu_locale(locale_).getName(), style, nullptr, &length, &status);
  // For a currency without a name, ICU gives back the code.
  if (U_FAILURE(status) || found == given) return {};
  return {found, length};
}

Completion<Naming> DisplayNames::look_up(Realm& realm, const std::string& code) const {
  if (type_ == "language") return name_language(realm, code);
  if (type_ == "dateTimeField") return name_date_field(realm, code);
  Naming naming;
  if (type_ == "region" && is_region_subtag(code)) {
    naming.code = to_upper(code);
    names_->of_icu->regionDisplayName(naming.code.c_str(), naming.name);
  } else if (type_ == "script" && is_script_subtag(code)) {
    naming.code = to_title(code);
    names_->of_icu->scriptDisplayName(naming.code.c_str(), naming.name);
  } else if (type_ == "calendar" && is_keyword_value(code)) {
    naming.code = to_lower(code);
    const char* icu_code = uloc_toLegacyType("ca", naming.code.c_str());
    if (icu_code) names_->of_icu->keyValueDisplayName("calendar", icu_code, naming.name);
  } else if (type_ == "currency" && is_letters(code, 3, 3)) {
    naming.code = to_upper(code);
    naming.name = name_currency(naming.code);
  } else {
    return throw_invalid(realm, type_, code);
  }
  return naming;
}

Completion<Value> DisplayNames::of(Realm& realm, const Arguments& arguments) {
  const DisplayNames* display = TRY(receiver_of<DisplayNames>(realm, arguments));
  std::string code = TRY(to_name(realm, arguments[0]));
  Naming naming = TRY(display->look_up(realm, code));
  if (!naming.name.isEmpty()) return make_string(realm, naming.name);
  return display->fallback_ == "code" ? realm.string(naming.code) : Value::undefined();
}

void DisplayNames::define_prototype(Realm& realm, Object* prototype) { define_method(realm, prototype, {"of", 1, of}); }

}  // namespace

void define_display_names(Realm& realm, Object* intl) { define_service<DisplayNames>(realm, intl); }

}  // namespace hunch::intl
