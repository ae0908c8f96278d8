// runtime/builtins/string.cpp: String, and the methods that work on positions and code units.
// https://tc39.es/ecma262/#sec-string-objects
#include <algorithm>
#include <cmath>

#include "runtime/builtins/set_up.h"
#include "runtime/builtins/string.js.h"
#include "runtime/builtins/text.h"
#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/string_object.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

enum class Side : uint8_t { Start, End, Both };

Completion<double> to_position(Realm& realm, Value value) {
  return value.is_int32() ? value.as_int32() : to_integer_or_infinity(realm, value);
}

Completion<uint32_t> to_clamped_position(Realm& realm, Value value, uint32_t length, uint32_t if_undefined) {
  if (value.is_int32()) return std::clamp<int32_t>(value.as_int32(), 0, length);
  if (value.is_undefined()) return if_undefined;
  return static_cast<uint32_t>(std::clamp<double>(TRY(to_integer_or_infinity(realm, value)), 0, length));
}

Completion<Value> string_constructor(Realm& realm, const Arguments& arguments) {
  if (arguments.new_target.is_undefined() && arguments[0].is_symbol()) {
    StringBuilder text(realm.vm);
    text.append_ascii("Symbol(");
    if (String* description = arguments[0].as_symbol()->description()) text.append(description);
    text.append(')');
    return text.finish(realm);
  }
  String* string = arguments.size() == 0 ? realm.vm.empty_string : TRY(to_string(realm, arguments[0]));
  if (arguments.new_target.is_undefined()) return string;
  return create_string_object(realm, string, TRY(prototype_for_new(realm, arguments, Builtin::StringPrototype)));
}

Completion<Value> string_from_char_code(Realm& realm, const Arguments& arguments) {
  if (arguments.size() == 1 && arguments[0].is_int32())
    return String::from_code_unit(realm.vm, arguments[0].as_int32());
  StringBuilder text(realm.vm);
  for (Value code : arguments.values) text.append(code.is_int32() ? code.as_int32() : TRY(to_int32(realm, code)));
  return text.finish(realm);
}

Completion<Value> string_from_code_point(Realm& realm, const Arguments& arguments) {
  StringBuilder text(realm.vm);
  for (Value value : arguments.values) {
    double code = TRY(to_number(realm, value));
    if (!(code >= 0 && code <= 0x10FFFF && code == std::trunc(code))) {
      return throw_range_error(realm, "Invalid code point " + number_to_text(code));
    }
    text.append_code_point(static_cast<char32_t>(code));
  }
  return text.finish(realm);
}

Completion<Value> string_raw(Realm& realm, const Arguments& arguments) {
  Object* cooked = TRY(to_object(realm, arguments[0]));
  Object* literals = TRY(to_object(realm, TRY(get(realm, cooked, realm.names.raw))));
  uint64_t count = TRY(length_of_array_like(realm, literals));
  StringBuilder text(realm.vm);
  for (uint64_t index = 0; index < count && !text.has_overflowed(); index++) {
    TRY(realm.vm.poll_interrupts());
    if (index > 0 && index < arguments.size()) text.append(TRY(to_string(realm, arguments[index])));
    Value literal = TRY(get(realm, literals, PropertyKey::from_integer(realm.vm, index)));
    text.append(TRY(to_string(realm, literal)));
  }
  return text.finish(realm);
}

Completion<Value> string_value_of(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver.is_string()) return arguments.receiver;
  return TRY(receiver_as<StringObject>(realm, arguments, "String.prototype"))->string;
}

Completion<Value> string_at(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  double position = TRY(to_position(realm, arguments[0]));
  if (position < 0) position += string->length();
  if (position < 0 || position >= string->length()) return Value::undefined();
  return String::from_code_unit(realm.vm, string->at(position));
}

Completion<Value> string_char_at(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  double position = TRY(to_position(realm, arguments[0]));
  if (position < 0 || position >= string->length()) return realm.vm.empty_string;
  return String::from_code_unit(realm.vm, string->at(position));
}

Completion<Value> string_char_code_at(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  if (Value index = arguments[0]; index.is_int32() && static_cast<uint32_t>(index.as_int32()) < string->length()) {
    return Value::int32(string->at(index.as_int32()));
  }
  double position = TRY(to_position(realm, arguments[0]));
  return position < 0 || position >= string->length() ? Value::nan() : Value::int32(string->at(position));
}

Completion<Value> string_code_point_at(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  double position = TRY(to_position(realm, arguments[0]));
  if (position < 0 || position >= string->length()) return Value::undefined();
  return Value::int32(code_point_at(string, position));
}

Completion<Value> string_concat(Realm& realm, const Arguments& arguments) {
  String* result = TRY(receiver_to_string(realm, arguments));
  for (Value value : arguments.values) {
    String* next = TRY(to_string(realm, value));
    result = TRY(concat_strings(realm, result, next));
  }
  return result;
}

Completion<String*> to_search_string(Realm& realm, const Arguments& arguments) {
  if (arguments[0].is_string()) return arguments[0].as_string();
  if (!TRY(is_regexp(realm, arguments[0]))) return to_string(realm, arguments[0]);
  return throw_type_error(realm, "First argument to String.prototype." + arguments.callee->name->to_utf8() +
                                     " must not be a regular expression");
}

Completion<Value> string_starts_with(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  String* part = TRY(to_search_string(realm, arguments));
  uint32_t start = TRY(to_clamped_position(realm, arguments[1], string->length(), 0));
  return Value::boolean(has_text_at(string, part, start));
}

Completion<Value> string_ends_with(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  String* part = TRY(to_search_string(realm, arguments));
  uint32_t end = TRY(to_clamped_position(realm, arguments[1], string->length(), string->length()));
  return Value::boolean(has_text_at(string, part, end - part->length()));
}

Completion<Value> string_includes(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  String* part = TRY(to_search_string(realm, arguments));
  uint32_t start = TRY(to_clamped_position(realm, arguments[1], string->length(), 0));
  return Value::boolean(find_text(string, part, start) != not_found);
}

Completion<Value> string_index_of(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  String* part = TRY(to_string(realm, arguments[0]));
  uint32_t start = TRY(to_clamped_position(realm, arguments[1], string->length(), 0));
  return Value::int32(find_text(string, part, start));
}

Completion<Value> string_last_index_of(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  String* part = TRY(to_string(realm, arguments[0]));
  double from = TRY(to_number(realm, arguments[1]));
  if (part->length() > string->length()) return Value::int32(not_found);
  int32_t position = string->length() - part->length();
  if (from < position) position = std::max(from, 0.0);
  if (part->length() == 0) return Value::int32(position);
  for (char16_t first = part->at(0); position >= 0; position--) {
    if (string->at(position) != first) continue;
    if (has_text_at(string, part, position)) break;
    TRY(realm.vm.poll_interrupts());
  }
  return Value::int32(position);
}

// `filler` over and over, up to `length` code units.
Completion<String*> repeat_to_length(Realm& realm, String* filler, double length) {
  TRY(check_string_length(realm, length));
  if (length <= filler->length()) return filler->substring(0, length);
  return filler->visit([&]<class Unit>(std::span<const Unit> units) -> Completion<String*> {
    Unit* characters;
    auto total = static_cast<uint32_t>(length);
    String* result = String::uninitialized(realm.vm, total, characters);
    std::ranges::copy(units, characters);
    for (uint32_t done = units.size(); done < total; done *= 2) {
      TRY(in_pieces(realm.vm, std::min(done, total - done), [&](size_t start, size_t count) {
        std::copy_n(characters + start, count, characters + done + start);
      }));
    }
    return result;
  });
}

template <Side side>
Completion<Value> string_pad(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  uint64_t length = TRY(to_length(realm, arguments[0]));
  if (length <= string->length()) return string;
  String* filler = arguments[1].is_undefined() ? realm.vm.latin1_strings[' '] : TRY(to_string(realm, arguments[1]));
  if (filler->length() == 0) return string;
  String* padding = TRY(repeat_to_length(realm, filler, length - string->length()));
  return side == Side::Start ? concat_strings(realm, padding, string) : concat_strings(realm, string, padding);
}

Completion<Value> string_repeat(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  double count = TRY(to_position(realm, arguments[0]));
  if (count < 0 || std::isinf(count)) return throw_range_error(realm, "Invalid count value: " + number_to_text(count));
  return repeat_to_length(realm, string, count * string->length());
}

Completion<Value> string_slice(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  uint64_t start = TRY(to_relative_index(realm, arguments[0], string->length(), 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[1], string->length(), string->length()));
  return string->substring(start, std::max(start, end));
}

Completion<Value> string_substring(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  uint32_t start = TRY(to_clamped_position(realm, arguments[0], string->length(), 0));
  uint32_t end = TRY(to_clamped_position(realm, arguments[1], string->length(), string->length()));
  return string->substring(std::min(start, end), std::max(start, end));
}

Completion<Value> string_substr(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  uint32_t start = TRY(to_relative_index(realm, arguments[0], string->length(), 0));
  uint32_t rest = string->length() - start;
  return string->substring(start, start + TRY(to_clamped_position(realm, arguments[1], rest, rest)));
}

template <Side side>
Completion<Value> string_trim(Realm& realm, const Arguments& arguments) {
  String* string = TRY(receiver_to_string(realm, arguments));
  return string->visit([&](auto units) {
    auto kept = side == Side::End ? units : trim_start(units);
    if (side != Side::Start) kept = trim_end(kept);
    uint32_t start = kept.data() - units.data();
    return string->substring(start, start + kept.size());
  });
}

// https://tc39.es/ecma262/#sec-createhtml
struct HtmlMethod {
  const char* name;
  const char* tag;
  const char* attribute = nullptr;
};
constexpr HtmlMethod html_methods[] = {{"anchor", "a", "name"},
                                       {"big", "big"},
                                       {"blink", "blink"},
                                       {"bold", "b"},
                                       {"fixed", "tt"},
                                       {"fontcolor", "font", "color"},
                                       {"fontsize", "font", "size"},
                                       {"italics", "i"},
                                       {"link", "a", "href"},
                                       {"small", "small"},
                                       {"strike", "strike"},
                                       {"sub", "sub"},
                                       {"sup", "sup"}};

Completion<Value> string_html(Realm& realm, const Arguments& arguments) {
  const HtmlMethod& method = html_methods[arguments.callee->data.get().as_int32()];
  String* string = TRY(receiver_to_string(realm, arguments));
  StringBuilder text(realm.vm);
  text.append_ascii(std::string("<") + method.tag);
  if (method.attribute) {
    String* value = TRY(to_string(realm, arguments[0]));
    text.append_ascii(std::string(" ") + method.attribute + "=\"");
    for (char16_t unit : value->to_utf16()) unit == '"' ? text.append_ascii("&quot;") : text.append(unit);
    text.append('"');
  }
  text.append('>');
  text.append(string);
  text.append_ascii(std::string("</") + method.tag + ">");
  return text.finish(realm);
}

// In JavaScript, so that an optimized `for-of` makes neither the iterator nor its results.
void define_string_iterator(Realm& realm, Object* string_prototype) {
  Object* prototype = create_prototype(realm, Builtin::StringIteratorPrototype, Builtin::IteratorPrototype);
  define_private_slots(realm, {"#iteratedString", "#stringPosition"});
  define_internal(realm, "%stringCodePointAt", string_prototype->find_own(realm.key("codePointAt")).value);
  define_internal_functions(
      realm, {{"%stringReceiver", 1, [](Realm& realm, const Arguments& arguments) -> Completion<Value> {
                 if (arguments[0].is_nullish())
                   return throw_type_error(realm, "String.prototype[Symbol.iterator] called on null or undefined");
                 return to_string(realm, arguments[0]);
               }}});
  define_internal_constructor(realm, {"%StringIterator", 1, js::StringIterator}, prototype);
  Object* iterate = define_script_method(realm, string_prototype, {realm.symbols.iterator, 0, js::iterate});
  Object* next = define_script_method(realm, prototype, {"next", 0, js::next});
  define_internal(realm, "%stringIterator", iterate);
  define_internal(realm, "%stringIteratorNext", next);
  define_to_string_tag(realm, prototype, "String Iterator");
}

}  // namespace

void set_up_string(Realm& realm) {
  Object* prototype = create_string_object(realm, realm.vm.empty_string, realm.builtin(Builtin::ObjectPrototype));
  realm.set_builtin(Builtin::StringPrototype, prototype);
  Object* constructor = define_constructor(realm, "String", 1, string_constructor, prototype);
  define_methods(realm, constructor,
                 {{"fromCharCode", 1, string_from_char_code, KnownFunction::StringFromCharCode},
                  {"fromCodePoint", 1, string_from_code_point},
                  {"raw", 1, string_raw}});
  define_methods(realm, prototype,
                 {{"at", 1, string_at},
                  {"charAt", 1, string_char_at, KnownFunction::StringCharAt},
                  {"charCodeAt", 1, string_char_code_at, KnownFunction::StringCharCodeAt},
                  {"codePointAt", 1, string_code_point_at, KnownFunction::StringCodePointAt},
                  {"concat", 1, string_concat},
                  {"endsWith", 1, string_ends_with, KnownFunction::StringEndsWith},
                  {"includes", 1, string_includes, KnownFunction::StringIncludes},
                  {"indexOf", 1, string_index_of, KnownFunction::StringIndexOf},
                  {"lastIndexOf", 1, string_last_index_of},
                  {"padEnd", 1, string_pad<Side::End>},
                  {"padStart", 1, string_pad<Side::Start>},
                  {"repeat", 1, string_repeat},
                  {"slice", 2, string_slice, KnownFunction::StringSlice},
                  {"startsWith", 1, string_starts_with, KnownFunction::StringStartsWith},
                  {"substr", 2, string_substr},
                  {"substring", 2, string_substring, KnownFunction::StringSubstring},
                  {"toString", 0, string_value_of},
                  {"trim", 0, string_trim<Side::Both>},
                  {"valueOf", 0, string_value_of}});
  define_value(realm, prototype, "trimLeft",
               define_method(realm, prototype, {"trimStart", 0, string_trim<Side::Start>}));
  define_value(realm, prototype, "trimRight", define_method(realm, prototype, {"trimEnd", 0, string_trim<Side::End>}));
  for (const HtmlMethod& method : html_methods) {
    NativeFunction* function = define_method(realm, prototype, {method.name, method.attribute ? 1U : 0U, string_html});
    function->data.set(function, Value::int32(&method - html_methods));
  }
  define_string_pattern_methods(realm, prototype);
  define_string_unicode_methods(realm, prototype);
  define_string_iterator(realm, prototype);
}

}  // namespace hunch
