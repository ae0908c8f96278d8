// runtime/builtins/regexp.cpp: the RegExp constructor, and the properties that describe a pattern.
// https://tc39.es/ecma262/#sec-regexp-regular-expression-objects
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/text.h"
#include "runtime/number_text.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/regexp/regexp_state.h"
#include "runtime/work.h"

namespace hunch {
namespace {

constexpr const char* class_name = "RegExp.prototype";

Completion<String*> to_string_or_empty(Realm& realm, Value value) {
  return value.is_undefined() ? realm.vm.empty_string : to_string(realm, value);
}

Completion<RegExpPattern*> pattern_from(Realm& realm, Value source, Value flags) {
  String* text = TRY(to_string_or_empty(realm, source));
  String* letters = TRY(to_string_or_empty(realm, flags));
  note_occurrence(realm.vm, Work::MakePattern);
  return RegExpPattern::get(realm, text, TRY(parse_regexp_flags(realm, letters)));
}

Completion<Value> regexp_constructor(Realm& realm, const Arguments& arguments) {
  Value source = arguments[0];
  Value flags = arguments[1];
  bool acts_as_regexp = TRY(is_regexp(realm, source));
  if (arguments.new_target.is_undefined() && acts_as_regexp && flags.is_undefined()) {
    if (TRY(get(realm, source.as_object(), realm.names.constructor)) == Value(arguments.callee)) return source;
  }
  RegExpPattern* pattern = nullptr;
  if (auto* regexp = source.try_as<RegExpObject>()) {
    if (flags.is_undefined()) pattern = regexp->pattern;
    source = regexp->pattern->source;
  } else if (acts_as_regexp) {
    source = TRY(get(realm, arguments[0].as_object(), realm.names.source));
    if (flags.is_undefined()) flags = TRY(get(realm, arguments[0].as_object(), realm.names.flags));
  }
  Object* prototype = TRY(get_prototype_from_constructor(realm, arguments.new_target, Builtin::RegExpPrototype));
  if (!pattern) pattern = TRY(pattern_from(realm, source, flags));
  return RegExpObject::create(realm, pattern, prototype);
}

Completion<Value> regexp_compile(Realm& realm, const Arguments& arguments) {
  RegExpObject* regexp = TRY(receiver_as<RegExpObject>(realm, arguments, class_name));
  auto* model = arguments[0].try_as<RegExpObject>();
  if (model && !arguments[1].is_undefined())
    return throw_type_error(realm, "Cannot give flags when compiling one RegExp from another");
  regexp->pattern.set(regexp, model ? model->pattern.get() : TRY(pattern_from(realm, arguments[0], arguments[1])));
  TRY(RegExpState::of(realm).set_last_index(realm, regexp, 0));
  return regexp;
}

// https://tc39.es/ecma262/#sec-encodeforregexpescape
void append_escaped(StringBuilder& text, char32_t character, bool is_first) {
  auto is_one_of = [&](std::u32string_view choices) { return choices.find(character) != choices.npos; };
  bool could_extend_escape = is_first && character < 0x80 && digit_value(static_cast<char16_t>(character)) < 36;
  if (is_one_of(U"^$\\.*+?()[]{}|/\t\n\v\f\r")) {
    text.append('\\');
    text.append_code_point(character <= '\r' ? "tnvfr"[character - '\t'] : character);
  } else if (could_extend_escape || is_one_of(U",-=<>#&!%:;@~'`\"") || is_surrogate(character) ||
             (character <= 0xFFFF && is_white_space(static_cast<char16_t>(character)))) {
    text.append_ascii(character <= 0xFF ? "\\x" : "\\u");
    append_hexadecimal(text, character, character <= 0xFF ? 2 : 4);
  } else {
    text.append_code_point(character);
  }
}

Completion<Value> regexp_escape(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_string()) return throw_type_error(realm, describe_value(arguments[0]) + " is not a string");
  String* string = arguments[0].as_string();
  StringBuilder text(realm.vm);
  for (uint32_t position = 0; position < string->length();) {
    TRY(realm.vm.poll_interrupts());
    char32_t character = code_point_at(string, position);
    append_escaped(text, character, position == 0);
    position += code_unit_count(character);
  }
  return text.finish(realm);
}

bool is_the_prototype(Realm& realm, Value value) { return value == Value(realm.builtin(Builtin::RegExpPrototype)); }

Completion<Value> regexp_flag(Realm& realm, const Arguments& arguments) {
  if (is_the_prototype(realm, arguments.receiver)) return Value::undefined();
  RegExpObject* regexp = TRY(receiver_as<RegExpObject>(realm, arguments, class_name));
  return Value::boolean(regexp->pattern->flags.has(static_cast<regexp::Flag>(arguments.callee->data.get().as_int32())));
}

Completion<Value> regexp_flags(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, class_name);
  RegExpObject* pristine = RegExpState::of(realm).as_pristine(realm, arguments.receiver);
  StringBuilder letters(realm.vm);
  for (size_t index = 0; index < regexp::flag_letters.size(); index++) {
    bool is_set =
        pristine ? pristine->pattern->flags.has(static_cast<regexp::Flag>(index))
                 : to_boolean(TRY(get(realm, arguments.receiver.as_object(), realm.key(regexp_flag_names[index]))));
    if (is_set) letters.append(regexp::flag_letters[index]);
  }
  return letters.finish(realm);
}

const char* line_terminator_escape(char16_t unit) {
  return unit == '\n' ? "n" : unit == '\r' ? "r" : unit == 0x2028 ? "u2028" : unit == 0x2029 ? "u2029" : nullptr;
}

// Escapes what could not stand in a literal.
Completion<Value> regexp_source(Realm& realm, const Arguments& arguments) {
  if (is_the_prototype(realm, arguments.receiver)) return realm.string("(?:)");
  String* source = TRY(receiver_as<RegExpObject>(realm, arguments, class_name))->pattern->source;
  if (source->length() == 0) return realm.string("(?:)");
  StringBuilder text(realm.vm);
  bool is_escaped = false;
  bool is_in_class = false;
  for (uint32_t position = 0; position < source->length(); position++) {
    char16_t unit = source->at(position);
    const char* escape = line_terminator_escape(unit);
    if (!is_escaped && (escape || (unit == '/' && !is_in_class))) text.append('\\');
    escape ? text.append_ascii(escape) : text.append(unit);
    if (!is_escaped && (unit == '[' || unit == ']')) is_in_class = unit == '[';
    is_escaped = !is_escaped && unit == '\\';
  }
  return text.finish(realm);
}

Completion<Value> regexp_to_string(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, class_name);
  StringBuilder text(realm.vm);
  for (PropertyKey key : {realm.names.source, realm.names.flags}) {
    Value part = TRY(get(realm, arguments.receiver.as_object(), key));
    text.append('/');
    text.append(TRY(to_string(realm, part)));
  }
  return text.finish(realm);
}

// The properties of the constructor that describe the last match. `$1` to `$9` are the numbers 1 to 9.
enum class Legacy : int32_t { LastMatch = 0, Input = 10, LastParen, LeftContext, RightContext };

Value legacy_value(RegExpState& last, Legacy which) {
  if (which == Legacy::Input) return Value::cell_or_undefined(last.input);
  if (!last.subject()) return Value::undefined();
  if (which == Legacy::LeftContext) return last.subject()->substring(0, last.start());
  if (which == Legacy::RightContext) return last.subject()->substring(last.end(), last.subject()->length());
  if (which == Legacy::LastParen)
    return last.group_count() > 1 ? last.group(last.group_count() - 1) : Value::undefined();
  auto group = static_cast<uint32_t>(which);
  return group < last.group_count() ? last.group(group) : Value::undefined();
}

Completion<Value> regexp_get_legacy(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver != Value(realm.builtin(Builtin::RegExp)))
    return throw_incompatible_receiver(realm, arguments, "RegExp");
  Value value = legacy_value(RegExpState::of(realm), static_cast<Legacy>(arguments.callee->data.get().as_int32()));
  return value.is_undefined() ? realm.vm.empty_string : value;
}

Completion<Value> regexp_set_input(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver != Value(realm.builtin(Builtin::RegExp)))
    return throw_incompatible_receiver(realm, arguments, "RegExp");
  RegExpState& state = RegExpState::of(realm);
  state.input.set(&state, TRY(to_string(realm, arguments[0])));
  return Value::undefined();
}

void define_legacy_properties(Realm& realm, Object* constructor) {
  auto define = [&](std::initializer_list<const char*> names, Legacy which) {
    for (const char* name : names) {
      which == Legacy::Input ? define_accessor(realm, constructor, name, regexp_get_legacy, regexp_set_input)
                             : static_cast<void>(define_getter(realm, constructor, name, regexp_get_legacy));
      auto* getter = constructor->find_own(realm.key(name)).accessor()->getter.as<NativeFunction>();
      getter->data.set(getter, Value::int32(static_cast<int32_t>(which)));
    }
  };
  define({"input", "$_"}, Legacy::Input);
  define({"lastMatch", "$&"}, Legacy::LastMatch);
  define({"lastParen", "$+"}, Legacy::LastParen);
  define({"leftContext", "$`"}, Legacy::LeftContext);
  define({"rightContext", "$'"}, Legacy::RightContext);
  for (char name[] = "$1"; name[1] <= '9'; name[1]++) define({name}, static_cast<Legacy>(name[1] - '0'));
}

}  // namespace

Completion<Object*> create_regexp_from_value(Realm& realm, Value pattern, const char* flags) {
  return RegExpObject::create(realm, TRY(pattern_from(realm, pattern, realm.string(flags))));
}

void set_up_regexp(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::RegExpPrototype);
  Object* constructor = define_constructor(realm, "RegExp", 2, regexp_constructor, prototype);
  realm.set_builtin(Builtin::RegExp, constructor);
  define_method(realm, constructor, {"escape", 1, regexp_escape});
  define_species(realm, constructor);
  define_legacy_properties(realm, constructor);
  for (size_t index = 0; index < std::size(regexp_flag_names); index++) {
    NativeFunction* getter = define_getter(realm, prototype, regexp_flag_names[index], regexp_flag);
    getter->data.set(getter, Value::int32(index));
  }
  define_getter(realm, prototype, "flags", regexp_flags);
  define_getter(realm, prototype, "source", regexp_source);
  define_methods(realm, prototype, {{"compile", 2, regexp_compile}, {"toString", 0, regexp_to_string}});
  define_regexp_matching_methods(realm, prototype);
  RegExpState::of(realm).record_originals(realm);
}

}  // namespace hunch
