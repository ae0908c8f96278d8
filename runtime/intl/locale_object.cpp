#include "runtime/intl/locale_object.h"

#include "runtime/intl/service.h"
#include "runtime/operations/errors.h"

namespace hunch::intl {
namespace {

Locale make_locale(Realm& realm, LanguageTag tag) {
  constexpr size_t bytes_per_character = 24;  // Each keyword is a node of a tree.
  size_t bytes = bytes_per_character * tag.to_string().size();
  return {std::move(tag), std::make_unique<MemoryCharge>(realm.heap, bytes)};
}

bool is_variant_list(std::string_view text) {
  std::string lower = to_lower(text);
  std::vector<std::string_view> variants = split(lower, '-');
  bool has_repeats = std::set(variants.begin(), variants.end()).size() != variants.size();
  return !has_repeats && std::ranges::all_of(variants, is_variant_subtag);
}

Completion<> apply_subtag_options(const Options& options, LanguageId& id) {
  std::string language = TRY(options.code("language", is_language_subtag));
  std::string script = TRY(options.code("script", is_script_subtag));
  std::string region = TRY(options.code("region", is_region_subtag));
  std::string variants = TRY(options.code("variants", is_variant_list));
  if (!language.empty()) id.language = language;
  if (!script.empty()) id.script = to_title(script);
  if (!region.empty()) id.region = to_upper(region);
  if (!variants.empty()) {
    id.variants.clear();
    for (std::string_view variant : split(variants, '-')) id.variants.emplace(variant);
  }
  return {};
}

bool is_weekday_number(std::string_view text) { return is_digits(text, 1, 1) && text <= "7"; }

Completion<std::string> read_first_day(const Options& options) {
  auto is_valid = [](std::string_view text) { return is_weekday_number(text) || is_keyword_value(text); };
  std::string day = TRY(options.code("firstDayOfWeek", is_valid));
  if (!is_weekday_number(day)) return day;
  int number = day == "0" ? 7 : std::stoi(day);
  return std::string(weekday_keywords[number - 1]);
}

Completion<> apply_keyword_options(const Options& options, LanguageTag::Keywords& keywords) {
  auto set = [&](const char* key, std::string_view value) {
    if (!value.empty()) keywords[key] = value;
  };
  set("ca", TRY(options.code("calendar", is_keyword_value)));
  set("co", TRY(options.code("collation", is_keyword_value)));
  set("fw", TRY(read_first_day(options)));
  set("hc", TRY(options.choice("hourCycle", {"h11", "h12", "h23", "h24"})));
  set("kf", TRY(options.choice("caseFirst", {"upper", "lower", "false"})));
  std::optional<bool> is_numeric = TRY(options.flag("numeric"));
  if (is_numeric) set("kn", *is_numeric ? "true" : "false");
  set("nu", TRY(options.code("numberingSystem", is_keyword_value)));
  return {};
}

Completion<Value> locale_to_string(Realm& realm, const Arguments& arguments) {
  return realm.string(TRY(receiver_of<Locale>(realm, arguments))->tag.to_string());
}

template <void (LanguageId::*change)()>
Completion<Value> with_changed_id(Realm& realm, const Arguments& arguments) {
  LanguageTag tag = TRY(receiver_of<Locale>(realm, arguments))->tag;
  (tag.id.*change)();
  return realm.make<Instance<Locale>>(realm.state<Service<Locale>>().prototype, make_locale(realm, tag));
}

template <auto member>
Completion<Value> get_subtag(Realm& realm, const Arguments& arguments) {
  std::string text = std::invoke(member, TRY(receiver_of<Locale>(realm, arguments))->tag.id);
  return text.empty() ? Value::undefined() : realm.string(text);
}

template <char first, char second>
Completion<Value> get_keyword(Realm& realm, const Arguments& arguments) {
  const LanguageTag::Keywords& keywords = TRY(receiver_of<Locale>(realm, arguments))->tag.keywords;
  auto found = keywords.find({first, second});
  return found == keywords.end() ? Value::undefined() : realm.string(found->second);
}

Completion<Value> get_numeric(Realm& realm, const Arguments& arguments) {
  Value keyword = TRY(get_keyword<'k', 'n'>(realm, arguments));
  return Value::boolean(keyword.is_string() && keyword.as_string()->length() == 0);
}

}  // namespace

Completion<Locale> Locale::create(Realm& realm, Value given_tag, Value given_options) {
  if (!given_tag.is_string() && !given_tag.is_object()) {
    return throw_type_error(realm, "A locale must be a string or an object, not " + describe_value(given_tag));
  }
  const Locale* original = find_locale(given_tag);
  std::string text = original ? original->tag.to_string() : TRY(to_name(realm, given_tag));
  Options options = TRY(Options::coerce(realm, given_options));
  std::optional<LanguageTag> tag = LanguageTag::parse(text);
  if (!tag) return throw_invalid(realm, "language tag", text);
  tag->canonicalize();
  TRY(apply_subtag_options(options, tag->id));
  TRY(apply_keyword_options(options, tag->keywords));
  tag->canonicalize();
  return make_locale(realm, *tag);
}

void Locale::define_prototype(Realm& realm, Object* prototype) {
  define_methods(realm, prototype,
                 {{"toString", 0, locale_to_string},
                  {"maximize", 0, with_changed_id<&LanguageId::add_likely_subtags>},
                  {"minimize", 0, with_changed_id<&LanguageId::remove_likely_subtags>}});
  define_getter(realm, prototype, "language", get_subtag<&LanguageId::language>);
  define_getter(realm, prototype, "script", get_subtag<&LanguageId::script>);
  define_getter(realm, prototype, "region", get_subtag<&LanguageId::region>);
  define_getter(realm, prototype, "variants", get_subtag<&LanguageId::joined_variants>);
  define_getter(realm, prototype, "baseName", get_subtag<&LanguageId::base_name>);
  define_getter(realm, prototype, "calendar", get_keyword<'c', 'a'>);
  define_getter(realm, prototype, "caseFirst", get_keyword<'k', 'f'>);
  define_getter(realm, prototype, "collation", get_keyword<'c', 'o'>);
  define_getter(realm, prototype, "firstDayOfWeek", get_keyword<'f', 'w'>);
  define_getter(realm, prototype, "hourCycle", get_keyword<'h', 'c'>);
  define_getter(realm, prototype, "numeric", get_numeric);
  define_getter(realm, prototype, "numberingSystem", get_keyword<'n', 'u'>);
  define_locale_information(realm, prototype);
}

const Locale* find_locale(Value value) {
  auto* instance = value.try_as<Instance<Locale>>();
  return instance ? &instance->value : nullptr;
}

void define_locale(Realm& realm, Object* intl) { define_service<Locale>(realm, intl); }

}  // namespace hunch::intl
