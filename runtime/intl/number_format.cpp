// runtime/intl/number_format.cpp: Intl.NumberFormat. https://tc39.es/ecma402/#numberformat-objects
#include <unicode/ucurr.h>

#include "runtime/intl/digit_options.h"
#include "runtime/intl/intl.h"
#include "runtime/intl/numbers.h"
#include "runtime/intl/service.h"
#include "runtime/intl/supported_values.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

class NumberFormat {
 public:
  static constexpr const char* name = "NumberFormat";
  static constexpr WithoutNew without_new = WithoutNew::ConstructsOrAdopts;
  static Completion<NumberFormat> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const;

  Completion<Value> format(Realm& realm, Value value, Output output) const;

 private:
  Completion<> read_unit(Realm& realm, const Options& options);
  Completion<> read_grouping(Realm& realm, const Options& options);
  DigitCount usual_fraction() const;
  std::string unit_skeleton() const;
  std::string sign_skeleton() const;
  std::string skeleton() const;
  void name_percent_sign(Parts& parts) const;

  template <Output output>
  static Completion<Value> format_range(Realm& realm, const Arguments& arguments);

  ResolvedLocale locale_;
  std::string_view style_;
  std::string currency_;
  std::string_view currency_display_;
  std::string_view currency_sign_;
  std::string unit_;
  std::string_view unit_display_;
  std::string_view notation_;
  std::string_view compact_display_;
  std::string_view grouping_;  // Empty for none.
  std::string_view sign_display_;
  DigitOptions digits_;
  NumberFormatter formatter_;
};

Completion<NumberFormat> NumberFormat::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read_for_numbers(realm, locales, given_options, Options::coerce));
  NumberFormat format;
  format.locale_ = std::move(locale);
  TRY(format.read_unit(realm, options));
  format.notation_ = TRY(read_notation(options));
  format.digits_ = TRY(DigitOptions::read(realm, options, format.usual_fraction(), format.notation_));
  format.compact_display_ = TRY(options.choice("compactDisplay", {"short", "long"}, "short"));
  TRY(format.read_grouping(realm, options));
  format.sign_display_ =
      TRY(options.choice("signDisplay", {"auto", "never", "always", "exceptZero", "negative"}, "auto"));
  format.formatter_ = TRY(NumberFormatter::create(realm, format.locale_.full_name(), format.skeleton()));
  return format;
}

Completion<> NumberFormat::read_unit(Realm& realm, const Options& options) {
  style_ = TRY(options.choice("style", {"decimal", "percent", "currency", "unit"}, "decimal"));
  currency_ = to_upper(TRY(options.code("currency", [](std::string_view code) { return is_letters(code, 3, 3); })));
  if (style_ == "currency" && currency_.empty())
    return throw_type_error(realm, "Currency code is required with currency style.");
  currency_display_ = TRY(options.choice("currencyDisplay", {"code", "symbol", "narrowSymbol", "name"}, "symbol"));
  currency_sign_ = TRY(options.choice("currencySign", {"standard", "accounting"}, "standard"));
  unit_ = TRY(options.code("unit", is_unit));
  if (style_ == "unit" && unit_.empty()) return throw_type_error(realm, "Unit is required with unit style.");
  unit_display_ = TRY(options.choice("unitDisplay", {"short", "narrow", "long"}, "short"));
  return {};
}

Completion<> NumberFormat::read_grouping(Realm& realm, const Options& options) {
  grouping_ = notation_ == "compact" ? "min2" : "auto";
  Value value = TRY(options.get("useGrouping"));
  if (value.is_undefined()) return {};
  if (value.is_boolean() || !to_boolean(value)) {
    grouping_ = to_boolean(value) ? "always" : "";
    return {};
  }
  String* text = TRY(to_string(realm, value));
  if (text->equals("true") || text->equals("false")) return {};
  grouping_ = TRY(options.to_choice("useGrouping", text, Choices{"min2", "auto", "always"}));
  return {};
}

DigitCount NumberFormat::usual_fraction() const {
  if (style_ != "currency" || notation_ != "standard") return {0, style_ == "percent" ? 0 : 3};
  UErrorCode status = U_ZERO_ERROR;
  int digits = ucurr_getDefaultFractionDigits(to_icu_text(currency_).getTerminatedBuffer(), &status);
  return {digits, digits};
}

std::string NumberFormat::unit_skeleton() const {
  if (style_ == "decimal") return "";
  if (style_ == "percent") return "percent scale/100 ";
  std::string text = style_ == "unit" ? "unit/" + unit_ : "currency/" + currency_;
  std::string_view display = style_ == "unit" ? unit_display_ : currency_display_;
  if (display == "narrow" || display == "narrowSymbol") text += " unit-width-narrow";
  if (display == "long" || display == "name") text += " unit-width-full-name";
  if (display == "code") text += " unit-width-iso-code";
  return text + ' ';
}

std::string NumberFormat::sign_skeleton() const {
  bool is_accounting = style_ == "currency" && currency_sign_ == "accounting" && sign_display_ != "never";
  std::string text = is_accounting ? " sign-accounting" : " sign";
  if (sign_display_ == "auto") return is_accounting ? text : "";
  return text + '-' + std::string(sign_display_ == "exceptZero" ? "except-zero" : sign_display_);
}

std::string NumberFormat::skeleton() const {
  std::string text = unit_skeleton() + notation_skeleton(notation_, compact_display_) + digits_.skeleton();
  text += " group-";
  text += grouping_.empty() ? "off" : grouping_ == "always" ? "on-aligned" : grouping_;
  return text + sign_skeleton();
}

void NumberFormat::describe(Record& record) const {
  record.add_text("locale", locale_.name());
  record.add_text("numberingSystem", locale_.numbering_system());
  record.add_text("style", style_);
  if (style_ == "currency") {
    record.add_text("currency", currency_);
    record.add_text("currencyDisplay", currency_display_);
    record.add_text("currencySign", currency_sign_);
  }
  if (style_ == "unit") {
    record.add_text("unit", unit_);
    record.add_text("unitDisplay", unit_display_);
  }
  digits_.describe_digits(record);
  record.add("useGrouping", grouping_.empty() ? Value::boolean(false) : record.realm.string(grouping_));
  record.add_text("notation", notation_);
  if (notation_ == "compact") record.add_text("compactDisplay", compact_display_);
  record.add_text("signDisplay", sign_display_);
  digits_.describe_rounding(record);
}

// ICU does not tell the style `percent` from the unit.
void NumberFormat::name_percent_sign(Parts& parts) const {
  for (Part& part : parts) {
    if (part.type == "unit" || part.type == "percentSign") part.type = style_ == "unit" ? "unit" : "percentSign";
  }
}

Completion<Value> NumberFormat::format(Realm& realm, Value value, Output output) const {
  ExactNumber number = TRY(ExactNumber::from(realm, value));
  if (output == Output::Parts) {
    Parts parts = TRY(formatter_.to_parts(realm, number));
    name_percent_sign(parts);
    return make_output(realm, parts, output);
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::number::FormattedNumber formatted = formatter_.format(number, status);
  TRY(check(realm, status));
  return make_string(realm, formatted.toTempString(status));
}

template <Output output>
Completion<Value> NumberFormat::format_range(Realm& realm, const Arguments& arguments) {
  const NumberFormat* format = TRY(receiver_of<NumberFormat>(realm, arguments));
  TRY(require_both_ends(realm, arguments));
  ExactNumber start = TRY(ExactNumber::from(realm, arguments[0]));
  ExactNumber end = TRY(ExactNumber::from(realm, arguments[1]));
  Parts parts = TRY(format->formatter_.range_to_parts(realm, start, end));
  format->name_percent_sign(parts);
  return make_output(realm, parts, output);
}

Completion<Value> bound_format(Realm& realm, const Arguments& arguments) {
  return bound_of<NumberFormat>(arguments).format(realm, arguments[0], Output::Text);
}

Completion<Value> format_to_parts(Realm& realm, const Arguments& arguments) {
  return TRY(receiver_of<NumberFormat>(realm, arguments))->format(realm, arguments[0], Output::Parts);
}

void NumberFormat::define_prototype(Realm& realm, Object* prototype) {
  define_getter(realm, prototype, "format", get_bound_function<NumberFormat, bound_format, 1>);
  define_methods(realm, prototype,
                 {{"formatToParts", 1, format_to_parts},
                  {"formatRange", 2, format_range<Output::Text>},
                  {"formatRangeToParts", 2, format_range<Output::Parts>}});
}

}  // namespace

void define_number_format(Realm& realm, Object* intl) { define_service<NumberFormat>(realm, intl); }

Completion<Value> number_to_locale_string(Realm& realm, Value number, const Arguments& arguments) {
  auto to_text = [&](const NumberFormat& format) { return format.format(realm, number, Output::Text); };
  return use_once<NumberFormat>(realm, arguments[0], arguments[1], to_text);
}

}  // namespace hunch::intl
