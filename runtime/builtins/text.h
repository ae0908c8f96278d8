// runtime/builtins/text.h: the operations that the String and RegExp builtins share.
#pragma once

#include "runtime/builtins/define.h"
#include "runtime/objects/string_builder.h"

namespace hunch {

[[gnu::cold]] Thrown throw_nullish_receiver(Realm& realm, const Arguments& arguments);
Completion<String*> receiver_to_string_slow(Realm& realm, const Arguments& arguments);
// RequireObjectCoercible, then ToString.
inline Completion<String*> receiver_to_string(Realm& realm, const Arguments& arguments) {
  return arguments.receiver.is_string() ? arguments.receiver.as_string() : receiver_to_string_slow(realm, arguments);
}

// Throws a RangeError unless a string of that many code units may exist, and fits in the heap.
Completion<> check_string_length(Realm& realm, double length);

inline constexpr int32_t not_found = -1;
// `from` is at most the length of `text`.
int32_t find_text(String* text, String* part, uint32_t from);
// False if `part` does not fit there.
bool has_text_at(String* text, String* part, uint32_t position);

// A lone surrogate is returned as it is.
char32_t code_point_at(String* text, uint32_t position);
inline uint32_t code_unit_count(char32_t character) { return character > 0xFFFF ? 2 : 1; }
inline bool is_surrogate(char32_t character) { return character >= 0xD800 && character <= 0xDFFF; }
void append_hexadecimal(StringBuilder& builder, uint32_t value, int digits, const char* alphabet = "0123456789abcdef");
// Throws a RangeError for a long run of them, which ICU would sort in quadratic time, and cannot be interrupted.
Completion<> check_combining_marks(Realm& realm, String* string);

Completion<bool> is_regexp(Realm& realm, Value value);
// RegExpCreate.
Completion<Object*> create_regexp_from_value(Realm& realm, Value pattern, const char* flags);

// One match, as a replacement such as "$1" sees it. By itself it has no groups, like the match of a plain string.
class Substitution {
 public:
  Substitution(String* subject, uint32_t start, uint32_t end) : subject_(subject), start_(start), end_(end) {}
  // https://tc39.es/ecma262/#sec-getsubstitution
  static bool may_have_references(String* replacement) {
    return replacement->visit([](auto units) { return std::ranges::find(units, '$') != units.end(); });
  }
  Completion<> expand(Realm& realm, String* replacement, StringBuilder& result);

 protected:
  virtual uint32_t last_group() const { return 0; }
  virtual void append_group(uint32_t, StringBuilder& result) { result.append(subject_, start_, end_); }
  virtual bool has_names() const { return false; }
  virtual Completion<> append_named(Realm&, PropertyKey, StringBuilder&) { return {}; }

 private:
  Completion<uint32_t> expand_reference(Realm& realm, String* replacement, uint32_t position, StringBuilder& result);

  String* subject_;
  uint32_t start_;
  uint32_t end_;
};

// The rest of String.prototype and RegExp.prototype, defined in other files.
void define_string_pattern_methods(Realm& realm, Object* prototype);
void define_string_unicode_methods(Realm& realm, Object* prototype);
void define_regexp_matching_methods(Realm& realm, Object* prototype);

}  // namespace hunch
