// runtime/builtins/typed_array_prototype.cpp: the methods that all typed arrays share.
// Converting an argument can shrink or detach the buffer, so each looks at the length again before it touches bytes.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/builtins/typed_array_prototype.js.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/limits.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"

namespace hunch {
namespace {

Completion<TypedArray*> this_array(Realm& realm, const Arguments& arguments) {
  return receiver_as<TypedArray>(realm, arguments, "TypedArray.prototype");
}

size_t size_of(const TypedArray* array, size_t count) { return count * element_size(array->elements_kind()); }

// Calls `visitor` with the elements as unsigned integers of their size.
template <class Visitor>
auto visit_bits(TypedArray* array, Visitor visitor) {
  switch (element_size(array->elements_kind())) {
    case 1: return visitor(std::span(array->data, array->length));
    case 2: return visitor(std::span(reinterpret_cast<uint16_t*>(array->data), array->length));
    case 4: return visitor(std::span(reinterpret_cast<uint32_t*>(array->data), array->length));
    default: return visitor(std::span(reinterpret_cast<uint64_t*>(array->data), array->length));
  }
}

Completion<Value> get_buffer(Realm& realm, const Arguments& arguments) {
  return TRY(this_array(realm, arguments))->buffer.get();
}
Completion<Value> get_length(Realm& realm, const Arguments& arguments) {
  return index_value(TRY(this_array(realm, arguments))->length);
}
Completion<Value> get_byte_length(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(this_array(realm, arguments));
  return index_value(size_of(array, array->length));
}
Completion<Value> get_byte_offset(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(this_array(realm, arguments));
  return index_value(is_out_of_bounds(array) ? 0 : array->byte_offset);
}
Completion<Value> get_tag(Realm& realm, const Arguments& arguments) {
  auto* array = arguments.receiver.try_as<TypedArray>();
  return array ? realm.key(typed_array_name(array->elements_kind())).as_string() : Value::undefined();
}

Completion<Value> copy_within(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  uint64_t length = array->length;
  uint64_t to = TRY(to_relative_index(realm, arguments[0], length, 0));
  uint64_t from = TRY(to_relative_index(realm, arguments[1], length, 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[2], length, length));
  if (end <= from || to >= length) return array;
  TRY(validate_typed_array(realm, array));
  if (std::max(from, to) >= array->length) return array;
  uint64_t count = std::min({end - from, length - to, array->length - std::max(from, to)});
  TRY(move_bytes(realm.vm, element_address(array, to), element_address(array, from), size_of(array, count)));
  return array;
}

Completion<Value> fill(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  uint64_t length = array->length;
  Value value = TRY(to_element_value(realm, array->elements_kind(), arguments[0]));
  uint64_t start = TRY(to_relative_index(realm, arguments[1], length, 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[2], length, length));
  end = std::min<uint64_t>(end, TRY(validate_typed_array(realm, array))->length);
  if (start >= end) return array;
  write_element(array->elements_kind(), element_address(array, start), value);
  TRY(visit_bits(array, [&]<class Bits>(std::span<Bits> bits) {
    return in_pieces(realm.vm, end - start, [&, filler = Bits{bits[start]}](size_t done, size_t count) {
      std::ranges::fill(bits.subspan(start + done, count), filler);
    });
  }));
  return array;
}

enum class Search : uint8_t { IndexOf, LastIndexOf, Includes };

// The first or last position in [start, end) that matches, or -1.
int64_t find_in_range(TypedArray* array, int64_t start, int64_t end, Value wanted, Search search) {
  return visit_element_type(array->elements_kind(), [&]<class Element>(Element exact) -> int64_t {
    auto find = [&, elements = reinterpret_cast<const Element*>(array->data)](auto matches) -> int64_t {
      int64_t step = search == Search::LastIndexOf ? -1 : 1;
      for (int64_t i = step > 0 ? start : end - 1, left = end - start; left > 0; i += step, left--) {
        if (matches(elements[i])) return i;
      }
      return -1;
    };
    if constexpr (__is_integral(Element)) {
      if (sizeof(Element) == 8 ? !wanted.is_bigint() : !wanted.is_number()) return -1;
      auto* bytes = reinterpret_cast<uint8_t*>(&exact);
      write_element(array->elements_kind(), bytes, wanted);
      if (!is_strictly_equal(wanted, read_element(array->vm(), array->elements_kind(), bytes))) return -1;
      return find([exact](Element element) { return element == exact; });
    } else {
      if (!wanted.is_number()) return -1;
      bool wants_nan = search == Search::Includes && std::isnan(wanted.as_number());
      return find([wants_nan, number = wanted.as_number()](Element element) {
        return wants_nan ? std::isnan(element_to_double(element)) : element_to_double(element) == number;
      });
    }
  });
}

Completion<int64_t> find_element(TypedArray* array, int64_t start, int64_t end, Value wanted, Search search) {
  end = std::max(start, std::min<int64_t>(end, array->length));
  int64_t found = -1;
  TRY(in_pieces(array->vm(), end - start, [&](int64_t done, int64_t count) {
    int64_t first = search == Search::LastIndexOf ? end - done - count : start + done;
    if (found < 0) found = find_in_range(array, first, first + count, wanted, search);
  }));
  return found;
}

template <Search search>
Completion<Value> search_forwards(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  int64_t length = array->length;
  auto start = static_cast<int64_t>(length == 0 ? 0 : TRY(to_relative_index(realm, arguments[1], length, 0)));
  int64_t found = TRY(find_element(array, start, length, arguments[0], search));
  if (search == Search::IndexOf) return Value::integer(found);
  bool reads_past_end = start < length && array->length < length;
  return Value::boolean(found >= 0 || (arguments[0].is_undefined() && reads_past_end));
}

Completion<Value> last_index_of(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  double length = array->length;
  double last = length > 0 && arguments.size() > 1 ? TRY(to_integer_or_infinity(realm, arguments[1])) : length;
  auto end = static_cast<int64_t>(std::clamp((last < 0 ? length + last : last) + 1, 0.0, length));
  return Value::integer(TRY(find_element(array, 0, end, arguments[0], Search::LastIndexOf)));
}

Completion<Value> typed_join(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  ArrayLike elements{&realm, array, array->length};
  String* separator = arguments[0].is_undefined() ? realm.vm.latin1_strings[','] : TRY(to_string(realm, arguments[0]));
  return join_elements(realm, elements, separator);
}

Completion<Value> to_locale_string(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  Value locales_and_options[] = {arguments[0], arguments[1]};
  return join_elements(realm, {&realm, array, array->length}, nullptr, locales_and_options);
}

Completion<TypedArray*> clone(Realm& realm, Value value) {
  TypedArray* array = TRY(validate_typed_array(realm, value));
  TypedArray* copy = TRY(create_typed_array(realm, array->elements_kind(), array->length));
  TRY(copy_typed_elements(realm, copy, 0, array));
  return copy;
}

template <Completion<TypedArray*> (*subject)(Realm&, Value)>
Completion<Value> reverse(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(subject(realm, arguments.receiver));
  TRY(visit_bits(array, [&](auto bits) {
    return in_pieces(realm.vm, bits.size() / 2, [&](size_t start, size_t count) {
      std::swap_ranges(bits.begin() + start, bits.begin() + start + count, bits.rbegin() + start);
    });
  }));
  return array;
}

Completion<Value> typed_set(Realm& realm, const Arguments& arguments) {
  TypedArray* target = TRY(this_array(realm, arguments));
  double offset = TRY(to_integer_or_infinity(realm, arguments[1]));
  if (offset < 0) return throw_range_error(realm, "offset is out of bounds");
  double room = TRY(validate_typed_array(realm, target))->length - offset;
  auto* typed = arguments[0].try_as<TypedArray>();
  ArrayLike source = typed ? ArrayLike{.length = TRY(validate_typed_array(realm, typed))->length}
                           : TRY(ArrayLike::of(realm, arguments[0]));
  if (static_cast<double>(source.length) > room) return throw_range_error(realm, "offset is out of bounds");
  auto start = static_cast<size_t>(offset);
  TRY(typed ? copy_typed_elements(realm, target, start, typed)
            : copy_array_like(realm, target, start, source.object, source.length));
  return Value::undefined();
}

Completion<Value> slice(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  uint64_t length = array->length;
  uint64_t start = TRY(to_relative_index(realm, arguments[0], length, 0));
  uint64_t end = std::max(TRY(to_relative_index(realm, arguments[1], length, length)), start);
  Value wanted = index_value(end - start);
  TypedArray* result = TRY(typed_array_species_create(realm, array, {&wanted, 1}));
  if (start == end) return result;
  end = std::min<uint64_t>(end, TRY(validate_typed_array(realm, array))->length);
  if (start >= end) return result;
  size_t bytes = size_of(array, std::min<uint64_t>(end - start, result->length));
  const uint8_t* from = element_address(array, start);
  if (result->elements_kind() != array->elements_kind()) {
    for (uint64_t i = start; i < end; i++)
      TRY(set_typed_element(realm, result, i - start, get_typed_element(array, i)));
  } else if (result->buffer == array->buffer) {
    for (size_t i = 0; i < bytes; i++) result->data[i] = from[i];  // Forwards, as specified, even if they overlap.
  } else {
    TRY(move_bytes(realm.vm, result->data, from, bytes));
  }
  return result;
}

Completion<Value> subarray(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(this_array(realm, arguments));
  uint64_t length = array->length;
  uint64_t start = TRY(to_relative_index(realm, arguments[0], length, 0));
  uint64_t end = std::max(TRY(to_relative_index(realm, arguments[1], length, length)), start);
  Value view[] = {array->buffer.get(), index_value(array->byte_offset + size_of(array, start)),
                  index_value(end - start)};
  bool keeps_tracking = array->tracks_buffer_length && arguments[1].is_undefined();
  return typed_array_species_create(realm, array, std::span(view).first(keeps_tracking ? 2 : 3));
}

Completion<Value> with(Realm& realm, const Arguments& arguments) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments.receiver));
  uint32_t length = array->length;
  double index = TRY(to_integer_or_infinity(realm, arguments[0]));
  if (index < 0) index += length;
  Value value = TRY(to_element_value(realm, array->elements_kind(), arguments[1]));
  if (index < 0 || index >= array->length) return throw_range_error(realm, "Invalid typed array index");
  TypedArray* result = TRY(create_typed_array(realm, array->elements_kind(), length));
  std::memcpy(result->data, array->data, size_of(array, std::min(length, array->length)));
  for (uint32_t i = array->length; i < length; i++) TRY(set_typed_element(realm, result, i, Value::undefined()));
  TRY(set_typed_element(realm, result, static_cast<uint64_t>(index), value));
  return result;
}

// If the script is told to stop, it leaves them in no particular order.
template <class Bits>
void sort_unsigned(const Vm& vm, std::span<Bits> bits) {
  constexpr size_t quick_to_sort = 1 << 18;
  if (bits.size() <= quick_to_sort) return std::sort(bits.begin(), bits.end());
  struct Stop {};
  auto middle = bits.begin() + bits.size() / 2;
  try {
    std::nth_element(bits.begin(), middle, bits.end(),
                     [&](Bits left, Bits right) { return is_told_to_stop(vm) ? throw Stop() : left < right; });
  } catch (const Stop&) {
    return;
  }
  sort_unsigned<Bits>(vm, {bits.begin(), middle});
  if (!is_told_to_stop(vm)) sort_unsigned<Bits>(vm, {middle, bits.end()});
}

// Maps each number to an unsigned integer of the same order, sorts those, and maps them back.
template <class Bits>
void sort_bits(const Vm& vm, std::span<Bits> bits, bool is_signed, bool is_floating) {
  constexpr Bits sign = Bits{1} << (sizeof(Bits) * 8 - 1);
  auto flip = [=](Bits value, bool is_negative) -> Bits { return is_floating && is_negative ? ~value : value ^ sign; };
  if (is_signed) std::ranges::transform(bits, bits.begin(), [=](Bits value) { return flip(value, value & sign); });
  sort_unsigned(vm, bits);
  if (is_signed) std::ranges::transform(bits, bits.begin(), [=](Bits value) { return flip(value, !(value & sign)); });
}

Completion<Value> sort_numbers(Realm& realm, const Arguments& arguments) {
  auto* array = arguments[0].as<TypedArray>();
  ElementsKind kind = array->elements_kind();
  bool is_floating = kind == ElementsKind::Float16 || kind == ElementsKind::Float32 || kind == ElementsKind::Float64;
  bool is_signed = is_floating || kind == ElementsKind::Int8 || kind == ElementsKind::Int16 ||
                   kind == ElementsKind::Int32 || kind == ElementsKind::BigInt64;
  // A NaN without a sign sorts last.
  for (uint32_t i = 0; is_floating && i < array->length; i++) {
    TRY(realm.vm.poll_interrupts());
    if (get_typed_element(array, i) == Value::nan()) write_element(kind, element_address(array, i), Value::nan());
  }
  visit_bits(array, [&](auto bits) { sort_bits(realm.vm, bits, is_signed, is_floating); });
  TRY(realm.vm.poll_interrupts());
  return array;
}

Completion<Value> valid_length(Realm& realm, const Arguments& arguments) {
  return index_value(TRY(validate_typed_array(realm, arguments[0]))->length);
}
Completion<Value> internal_species(Realm& realm, const Arguments& arguments) {
  return typed_array_species_create(realm, arguments[0].as<TypedArray>(), arguments.from(1));
}
Completion<Value> internal_clone(Realm& realm, const Arguments& arguments) { return clone(realm, arguments[0]); }

}  // namespace

void set_up_typed_array_prototype(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::TypedArrayPrototype);
  define_getter(realm, prototype, "buffer", get_buffer);
  define_getter(realm, prototype, "byteLength", get_byte_length);
  define_getter(realm, prototype, "byteOffset", get_byte_offset);
  define_internal(realm, "%typedArrayLength",
                  define_getter(realm, prototype, "length", get_length, KnownFunction::TypedArrayLength));
  define_getter(realm, prototype, realm.symbols.toStringTag, get_tag);
  define_methods(realm, prototype,
                 {{"copyWithin", 2, copy_within},
                  {"fill", 1, fill},
                  {"includes", 1, search_forwards<Search::Includes>},
                  {"indexOf", 1, search_forwards<Search::IndexOf>},
                  {"join", 1, typed_join},
                  {"lastIndexOf", 1, last_index_of},
                  {"reverse", 0, reverse<validate_typed_array>},
                  {"set", 1, typed_set},
                  {"slice", 2, slice},
                  {"subarray", 2, subarray},
                  {"toLocaleString", 0, to_locale_string},
                  {"toReversed", 0, reverse<clone>},
                  {"with", 2, with}});
  define_value(realm, prototype, realm.names.toString, realm.builtin(Builtin::ArrayToString));

  define_internal_functions(realm, {{"%ValidTypedArrayLength", 1, valid_length},
                                    {"%TypedSpecies", 2, internal_species},
                                    {"%CloneTyped", 1, internal_clone},
                                    {"%SortNumbers", 1, sort_numbers}});
  define_script_methods(realm, prototype,
                        {{"at", 1, js::at},
                         {"every", 1, js::every},
                         {"find", 1, js::find},
                         {"findIndex", 1, js::findIndex},
                         {"findLast", 1, js::findLast},
                         {"findLastIndex", 1, js::findLastIndex},
                         {"forEach", 1, js::forEach},
                         {"reduce", 1, js::reduce},
                         {"reduceRight", 1, js::reduceRight},
                         {"some", 1, js::some},
                         {"filter", 1, js::filter},
                         {"map", 1, js::map},
                         {"sort", 1, js::sort},
                         {"toSorted", 1, js::toSorted},
                         {"entries", 0, js::entries},
                         {"keys", 0, js::keys}});
  define_value(realm, prototype, realm.symbols.iterator,
               define_script_method(realm, prototype, {"values", 0, js::values}));
}

}  // namespace hunch
