// runtime/builtins/text.cpp: searching text, and expanding replacements.
#include "runtime/builtins/text.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <cstring>

#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"
#include "runtime/work.h"

namespace hunch {
namespace {

// `memmem` takes linear time. In UTF-16 it can also match between two code units, and then has to go on.
template <class Unit>
int32_t find_units(std::span<const Unit> text, std::span<const Unit> part, uint32_t from) {
  auto* begin = reinterpret_cast<const char*>(text.data());
  for (size_t offset = from * sizeof(Unit);; offset++) {
    const void* found = memmem(begin + offset, text.size_bytes() - offset, part.data(), part.size_bytes());
    if (!found) return not_found;
    offset = static_cast<const char*>(found) - begin;
    if (offset % sizeof(Unit) == 0) return offset / sizeof(Unit);
  }
}

// Looks for the first and last units and compares the rest, which needs no set-up. Linear, because the part is short.
template <class Unit, class PartUnit>
int32_t find_short(std::span<const Unit> text, std::span<const PartUnit> part, uint32_t from) {
  const Unit* end = text.data() + (text.size() - part.size() + 1);
  auto first = static_cast<Unit>(part.front());
  auto last = static_cast<Unit>(part.back());
  for (const Unit* cursor = text.data() + from; cursor < end; cursor++) {
    cursor = part.size() == 1 ? find_unit(cursor, end, first) : find_pair(cursor, end, first, last, part.size() - 1);
    if (cursor == end) break;
    size_t same = 0;
    while (same < part.size() && cursor[same] == part[same]) same++;
    if (same == part.size()) return cursor - text.data();
  }
  return not_found;
}

template <class Unit, class PartUnit>
int32_t find_in(std::span<const Unit> text, std::span<const PartUnit> part, uint32_t from) {
  constexpr size_t longest_short_part = 12;
  if (part.size() <= longest_short_part) return find_short(text, part, from);
  if constexpr (std::is_same_v<Unit, PartUnit>) {
    return find_units(text, part, from);
  } else {
    std::vector<Unit> converted(part.begin(), part.end());
    return std::ranges::equal(converted, part) ? find_units<Unit>(text, converted, from) : not_found;
  }
}

}  // namespace

Thrown throw_nullish_receiver(Realm& realm, const Arguments& arguments) {
  return throw_type_error(realm,
                          "String.prototype." + arguments.callee->name->to_utf8() + " called on null or undefined");
}

Completion<String*> receiver_to_string_slow(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver.is_nullish()) return throw_nullish_receiver(realm, arguments);
  return to_string(realm, arguments.receiver);
}

Completion<> check_string_length(Realm& realm, double length) {
  if (length > String::max_length) return throw_range_error(realm, "Invalid string length");
  return require_memory(realm.vm, static_cast<size_t>(length));
}

int32_t find_text(String* text, String* part, uint32_t from) {
  if (part->length() > text->length() - from) return not_found;
  if (part->length() == 0) return from;
  return text->visit([&](auto units) {
    int32_t found = part->visit([&](auto wanted) { return find_in(units, wanted, from); });
    size_t end = found == not_found ? units.size() : found;
    note_work(text->vm(), Work::Search, end - from, units.data() + from);
    return found;
  });
}

bool has_text_at(String* text, String* part, uint32_t position) {
  if (uint64_t{position} + part->length() > text->length()) return false;
  return text->visit([&](auto units) {
    return part->visit([&](auto wanted) {
      return wanted.empty() ||
             (wanted[0] == units[position] && std::equal(wanted.begin(), wanted.end(), units.begin() + position));
    });
  });
}

char32_t code_point_at(String* text, uint32_t position) {
  char16_t first = text->at(position);
  if (!U16_IS_LEAD(first) || position + 1 == text->length()) return first;
  char16_t second = text->at(position + 1);
  return U16_IS_TRAIL(second) ? U16_GET_SUPPLEMENTARY(first, second) : first;
}

void append_hexadecimal(StringBuilder& builder, uint32_t value, int digits, const char* alphabet) {
  while (digits-- > 0) builder.append(alphabet[value >> (4 * digits) & 15]);
}

Completion<bool> is_regexp(Realm& realm, Value value) {
  if (!value.is_object()) return false;
  Value matcher = TRY(get_by_protocol(realm, value, realm.symbols.match));
  return matcher.is_undefined() ? value.is(CellKind::RegExp) : to_boolean(matcher);
}

Completion<> Substitution::expand(Realm& realm, String* replacement, StringBuilder& result) {
  String* dollar = realm.vm.latin1_strings['$'];
  uint32_t position = 0;
  for (int32_t found; (found = find_text(replacement, dollar, position)) != not_found;) {
    result.append(replacement, position, found);
    position = found + 1;
    uint32_t consumed =
        position < replacement->length() ? TRY(expand_reference(realm, replacement, position, result)) : 0;
    if (consumed == 0) result.append('$');
    position += consumed;
  }
  result.append(replacement, position, replacement->length());
  return {};
}

// Expands what follows a `$`, and returns its length: 0 if it is no reference.
Completion<uint32_t> Substitution::expand_reference(Realm& realm, String* replacement, uint32_t position,
                                                    StringBuilder& result) {
  char16_t unit = replacement->at(position);
  switch (unit) {
    case '$': result.append('$'); return 1;
    case '&': append_group(0, result); return 1;
    case '`': result.append(subject_, 0, start_); return 1;
    case '\'': result.append(subject_, end_, subject_->length()); return 1;
    default: break;
  }
  if (unit == '<' && has_names()) {
    int32_t close = find_text(replacement, realm.vm.latin1_strings['>'], position);
    if (close == not_found) return 0;
    TRY(append_named(realm, PropertyKey::from_string(replacement->substring(position + 1, close)), result));
    return close + 1 - position;
  }
  uint32_t group = digit_value(unit);
  if (group > 9) return 0;
  uint32_t second = position + 1 < replacement->length() ? digit_value(replacement->at(position + 1)) : 10;
  bool has_two_digits = second <= 9 && group * 10 + second <= last_group();
  if (has_two_digits) group = group * 10 + second;
  if (group == 0 || group > last_group()) return 0;
  append_group(group, result);
  return has_two_digits ? 2 : 1;
}

}  // namespace hunch
