// runtime/builtins/string_patterns.cpp: the String methods that take a pattern, and hand over to it if it is a RegExp.
#include <algorithm>

#include "runtime/builtins/text.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

enum class Occurrences : bool { First, All };

Completion<> require_global_flag(Realm& realm, const Arguments& arguments) {
  if (!TRY(is_regexp(realm, arguments[0]))) return {};
  Value flags = TRY(get(realm, arguments[0].as_object(), realm.names.flags));
  if (!flags.is_nullish() && find_text(TRY(to_string(realm, flags)), realm.vm.latin1_strings['g'], 0) != not_found)
    return {};
  return throw_type_error(
      realm, "String.prototype." + arguments.callee->name->to_utf8() + " called with a non-global RegExp argument");
}

// The method to which the pattern wants the work handed, or undefined.
Completion<Value> find_pattern_method(Realm& realm, const Arguments& arguments, PropertyKey symbol,
                                      Occurrences occurrences = Occurrences::First) {
  if (arguments.receiver.is_nullish()) return throw_nullish_receiver(realm, arguments);
  if (!arguments[0].is_object()) return Value::undefined();
  if (occurrences == Occurrences::All) TRY(require_global_flag(realm, arguments));
  return get_method(realm, arguments[0], symbol);
}

template <PropertyKey WellKnownSymbols::* symbol, Occurrences occurrences = Occurrences::First>
Completion<Value> string_match(Realm& realm, const Arguments& arguments) {
  Value method = TRY(find_pattern_method(realm, arguments, realm.symbols.*symbol, occurrences));
  if (!method.is_undefined()) return call(realm, method, arguments[0], {arguments.receiver});
  Value string = TRY(to_string(realm, arguments.receiver));
  Object* regexp = TRY(create_regexp_from_value(realm, arguments[0], occurrences == Occurrences::All ? "g" : ""));
  return invoke(realm, regexp, realm.symbols.*symbol, {&string, 1});
}

template <Occurrences occurrences>
Completion<Value> string_replace(Realm& realm, const Arguments& arguments) {
  Value method = TRY(find_pattern_method(realm, arguments, realm.symbols.replace, occurrences));
  if (!method.is_undefined()) return call(realm, method, arguments[0], {arguments.receiver, arguments[1]});
  String* string = TRY(to_string(realm, arguments.receiver));
  String* part = TRY(to_string(realm, arguments[0]));
  String* replacement = arguments[1].is_callable() ? nullptr : TRY(to_string(realm, arguments[1]));
  int32_t position = find_text(string, part, 0);
  if (position == not_found) return string;
  StringBuilder result(realm.vm);
  uint32_t copied = 0;
  while (position != not_found && !result.has_overflowed()) {
    TRY(realm.vm.poll_interrupts());
    result.append(string, copied, position);
    copied = position + part->length();
    if (replacement) {
      TRY(Substitution(string, position, copied).expand(realm, replacement, result));
    } else {
      Value replaced = TRY(call(realm, arguments[1], Value::undefined(), {part, Value::int32(position), string}));
      result.append(TRY(to_string(realm, replaced)));
    }
    uint32_t next = position + std::max(part->length(), 1U);
    position = occurrences == Occurrences::All && next <= string->length() ? find_text(string, part, next) : not_found;
  }
  result.append(string, copied, string->length());
  return result.finish(realm);
}

Completion<Value> string_split(Realm& realm, const Arguments& arguments) {
  Value method = TRY(find_pattern_method(realm, arguments, realm.symbols.split));
  if (!method.is_undefined()) return call(realm, method, arguments[0], {arguments.receiver, arguments[1]});
  String* string = TRY(to_string(realm, arguments.receiver));
  uint32_t limit = arguments[1].is_undefined() ? UINT32_MAX : TRY(to_uint32(realm, arguments[1]));
  String* separator = TRY(to_string(realm, arguments[0]));
  Array* parts = realm.make_array();
  if (separator->length() == 0) {
    for (uint32_t index = 0; index < std::min(limit, string->length()); index++) {
      TRY(realm.vm.poll_interrupts());
      parts->push(String::from_code_unit(realm.vm, string->at(index)));
    }
    return parts;
  }
  for (uint32_t start = 0; parts->length() < limit;) {
    TRY(realm.vm.poll_interrupts());
    int32_t end = arguments[0].is_undefined() ? not_found : find_text(string, separator, start);
    parts->push(string->substring(start, end == not_found ? string->length() : end));
    if (end == not_found) break;
    start = end + separator->length();
  }
  return parts;
}

}  // namespace

void define_string_pattern_methods(Realm& realm, Object* prototype) {
  define_methods(realm, prototype,
                 {{"match", 1, string_match<&WellKnownSymbols::match>},
                  {"matchAll", 1, string_match<&WellKnownSymbols::matchAll, Occurrences::All>},
                  {"search", 1, string_match<&WellKnownSymbols::search>},
                  {"replace", 2, string_replace<Occurrences::First>},
                  {"replaceAll", 2, string_replace<Occurrences::All>},
                  {"split", 2, string_split}});
}

}  // namespace hunch
