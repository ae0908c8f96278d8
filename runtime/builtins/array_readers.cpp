// runtime/builtins/array_readers.cpp: the methods of Array.prototype that search or copy, without a callback.
#include <algorithm>
#include <cmath>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"
#include "runtime/work.h"

namespace hunch {
namespace {

constexpr int64_t not_found = -1;

// The first position from `start` on that is strictly equal to `wanted`.
int64_t find_dense(Array* array, size_t start, Value wanted) {
  auto find = [array, values = dense_values(array), start](auto matches) -> int64_t {
    auto first = values.begin() + static_cast<ptrdiff_t>(start);
    auto found = std::find_if(first, values.end(), matches);
    note_work(array->vm(), Work::Search, found - first, values.data() + start);
    return found == values.end() ? not_found : found - values.begin();
  };
  if (wanted.is_number() && !(wanted.is_int32() && holds_int32(array->elements_kind()))) {
    return find([number = wanted.as_number()](Value each) { return each.is_number() && each.as_number() == number; });
  }
  if (wanted.is_string()) {
    return find([wanted](Value each) { return each.is_string() && each.as_string()->equals(wanted.as_string()); });
  }
  if (wanted.is_bigint()) return find([wanted](Value each) { return is_strictly_equal(wanted, each); });
  return find([wanted](Value each) { return each == wanted; });
}

Completion<Value> index_of(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  if (array.length == 0) return Value::int32(not_found);
  uint64_t start = TRY(to_relative_index(realm, arguments[1], array.length, 0));
  if (Array* dense = array.readable()) return Value::integer(find_dense(dense, start, arguments[0]));
  for (uint64_t i = start; i < array.length; i++) {
    if (is_strictly_equal(arguments[0], TRY(array.get_if_present(i)))) return index_value(i);
  }
  return Value::int32(not_found);
}

Completion<Value> last_index_of(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  if (array.length == 0) return Value::int32(not_found);
  auto length = static_cast<double>(array.length);
  double start = arguments.size() > 1 ? TRY(to_integer_or_infinity(realm, arguments[1])) : length;
  Array* dense = array.readable();
  const auto first = static_cast<int64_t>(std::clamp(start < 0 ? length + start : start, -1.0, length - 1));
  int64_t index = first;
  for (; index != not_found; index--) {
    Value value = dense ? dense_values(dense)[index] : TRY(array.get_if_present(index));
    if (is_strictly_equal(arguments[0], value)) break;
  }
  note_work(realm.vm, Work::Search, first - index, arguments.size() > 1 ? nullptr : array.object);
  return Value::integer(index);
}

Completion<Value> includes(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  if (array.length == 0) return Value::boolean(false);
  uint64_t start = TRY(to_relative_index(realm, arguments[1], array.length, 0));
  Value wanted = arguments[0];
  Array* dense = array.readable();
  if (dense && !wanted.is_undefined() && !(wanted.is_double() && std::isnan(wanted.as_double()))) {
    return Value::boolean(find_dense(dense, start, wanted) != not_found);
  }
  for (uint64_t i = start; i < array.length; i++) {
    Value value = dense ? hole_to_undefined(dense_values(dense)[i]) : TRY(array.get(i));
    if (same_value_zero(wanted, value)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

Completion<Value> slice(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  uint64_t start = TRY(to_relative_index(realm, arguments[0], array.length, 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[1], array.length, array.length));
  if (array.object->kind() == CellKind::Arguments) {
    if (auto values = few_own_elements(array.object, start, end)) return realm.make_array(*values);
  }
  return slice_elements(realm, array, start, end > start ? end - start : 0);
}

// Whether concat can tell from the kind of value alone that it is spread, or that it is not.
bool has_default_spreading(Realm& realm, Value value) {
  if (!value.is_object() || is_known_to_lack(realm, value.as_object(), realm.symbols.isConcatSpreadable)) return true;
  for (Object* object = value.as_object(); object; object = object->prototype()) {
    if (object->is_exotic() || object->find_own(realm.symbols.isConcatSpreadable)) return false;
  }
  return true;
}

// Null if a script could notice the shortcut.
Completion<Array*> concat_dense(Realm& realm, const Arguments& arguments) {
  uint64_t length = 0;
  ElementsKind kind = ElementsKind::PackedInt32;
  auto measure = [&](Value item) {
    if (!has_default_spreading(realm, item)) return false;
    Array* dense = as_dense_array(realm, item);
    length += dense ? dense->length() : 1;
    kind = join(kind, dense ? dense->elements_kind() : elements_kind_for(item));
    return dense || !item.is(CellKind::Array);
  };
  if (!arguments.receiver.is(CellKind::Array) || !has_default_species(realm, arguments.receiver)) return nullptr;
  if (!measure(arguments.receiver) || !std::ranges::all_of(arguments.values, measure)) return nullptr;
  if (!can_hold_dense(realm, length)) return nullptr;
  Array* result = make_dense_array(realm, {}, kind, static_cast<uint32_t>(length));
  auto append = [&](const Value& item) {
    std::span<const Value> values = item.is(CellKind::Array) ? dense_values(item.as<Array>()) : std::span(&item, 1);
    return in_pieces(realm.vm, values.size(),
                     [&](size_t start, size_t count) { append_dense(result, values.subspan(start, count), kind); });
  };
  TRY(append(arguments.receiver));
  for (const Value& item : arguments.values) {
    TRY(realm.vm.poll_interrupts());
    TRY(append(item));
  }
  return result;
}

Completion<bool> is_spreadable(Realm& realm, Value value) {
  if (!value.is_object()) return false;
  Value spreadable = TRY(get(realm, value.as_object(), realm.symbols.isConcatSpreadable));
  return spreadable.is_undefined() ? is_array(realm, value) : to_boolean(spreadable);
}

Completion<Value> concat(Realm& realm, const Arguments& arguments) {
  if (Array* result = TRY(concat_dense(realm, arguments))) return result;
  Object* receiver = TRY(to_object(realm, arguments.receiver));
  ArrayLike result = TRY(array_species_create(realm, receiver, 0));
  uint64_t length = 0;
  for (size_t position = 0; position <= arguments.size(); position++) {
    Value item = position == 0 ? receiver : arguments[position - 1];
    ArrayLike source = TRY(is_spreadable(realm, item)) ? TRY(ArrayLike::of(realm, item)) : ArrayLike{.length = 1};
    if (length + source.length > max_array_like_length) return throw_type_error(realm, "Invalid array length");
    for (uint64_t i = 0; i < source.length; i++) {
      TRY(result.define(length++, source.object ? TRY(source.get_if_present(i)) : item));
    }
  }
  TRY(result.set_length(length));
  return result.object;
}

Completion<> flatten_into(Realm& realm, ArrayLike& target, const ArrayLike& source, uint64_t depth) {
  TRY(check_stack(realm));
  for (uint64_t i = 0; i < source.length; i++) {
    Value value = TRY(source.get_if_present(i));
    if (value.is_hole()) continue;
    if (depth > 0 && TRY(is_array(realm, value))) {
      TRY(flatten_into(realm, target, TRY(ArrayLike::of(realm, value)), depth - 1));
    } else if (Array* dense = target.dense()) {
      dense->push(value);
      target.length++;
    } else {
      TRY(target.define(target.length++, value));
    }
  }
  return {};
}

Completion<Value> flat(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  uint64_t depth = arguments[0].is_undefined() ? 1 : TRY(to_length(realm, arguments[0]));
  ArrayLike result = TRY(array_species_create(realm, array.object, 0));
  TRY(flatten_into(realm, result, array, depth));
  return result.object;
}

// Appends the elements in [start, end), with undefined for holes.
Completion<> append_range(Array* result, const ArrayLike& array, uint64_t start, uint64_t end) {
  if (Array* dense = array.readable(); dense && is_packed(dense->elements_kind())) {
    append_dense(result, dense_values(dense).subspan(start, end - start), dense->elements_kind());
    return {};
  }
  for (uint64_t i = start; i < end; i++) result->push(TRY(array.get(i)));
  return {};
}

Completion<Value> copy_with_replacement(Realm& realm, const ArrayLike& array, SpliceRange range,
                                        std::span<const Value> items) {
  Array* result = TRY(array_with_room(realm, array.length - range.count + items.size()));
  TRY(append_range(result, array, 0, range.start));
  for (Value item : items) result->push(item);
  TRY(append_range(result, array, range.start + range.count, array.length));
  return result;
}

Completion<Value> to_spliced(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  SpliceRange range = TRY(read_splice_range(realm, arguments, array.length));
  return copy_with_replacement(realm, array, range, arguments.from(2));
}

Completion<Value> with(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  double given = TRY(to_integer_or_infinity(realm, arguments[0]));
  double index = given < 0 ? static_cast<double>(array.length) + given : given;
  if (index < 0 || index >= static_cast<double>(array.length)) {
    return throw_range_error(realm, "Invalid index : " + number_to_text(given));
  }
  Value value = arguments[1];
  return copy_with_replacement(realm, array, {static_cast<uint64_t>(index), 1}, {&value, 1});
}

Completion<Value> to_reversed(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  Array* result = TRY(array_with_room(realm, array.length));
  Array* dense = array.readable();
  for (uint64_t i = array.length; i-- > 0;) {
    result->push(dense ? hole_to_undefined(dense_values(dense)[i]) : TRY(array.get(i)));
  }
  return result;
}

// The arrays that are being joined. One that contains itself gives an empty string there, as in every engine.
struct JoinStack : CustomCell {
  struct Link {
    Object* array;
    const Link* outer;
  };
  const Link* top = nullptr;
};

Completion<> append_element(Realm& realm, StringBuilder& text, Value value,
                            std::span<const Value> locales_and_options) {
  if (value.is_nullish()) return {};
  if (!locales_and_options.empty()) value = TRY(invoke(realm, value, realm.key("toLocaleString"), locales_and_options));
  if (value.is_number()) {
    NumberBuffer buffer;
    text.append_ascii(format_number(value.as_number(), buffer));
  } else {
    text.append(TRY(to_string(realm, value)));
  }
  return {};
}

Completion<Value> join_each(Realm& realm, const ArrayLike& array, String* separator,
                            std::span<const Value> locales_and_options) {
  note_work(realm.vm, Work::Copy, array.length, array.object);
  StringBuilder text(realm.vm);
  String* between = separator ? separator : realm.vm.latin1_strings[','];
  if (static_cast<double>(array.length) * between->length() > 2.0 * String::max_length) {
    return throw_range_error(realm, "Invalid string length");
  }
  Array* dense = array.readable();
  for (uint64_t i = 0; i < array.length && !text.has_overflowed(); i++) {
    if (i > 0) text.append(between);
    Value value = dense ? hole_to_undefined(dense_values(dense)[i]) : TRY(array.get(i));
    TRY(append_element(realm, text, value, locales_and_options));
    if (value.is_object() || !separator) dense = array.readable();  // JavaScript may have run.
  }
  return text.finish(realm);
}

Completion<Value> array_join(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  String* separator = arguments[0].is_undefined() ? realm.vm.latin1_strings[','] : TRY(to_string(realm, arguments[0]));
  return join_elements(realm, array, separator);
}

Completion<Value> to_locale_string(Realm& realm, const Arguments& arguments) {
  Value locales_and_options[] = {arguments[0], arguments[1]};
  return join_elements(realm, TRY(ArrayLike::of_receiver(realm, arguments)), nullptr, locales_and_options);
}

Completion<Value> array_to_string(Realm& realm, const Arguments& arguments) {
  Object* array = TRY(to_object(realm, arguments.receiver));
  Value join = TRY(get(realm, array, realm.names.join));
  return call(realm, join.is_callable() ? join : realm.builtin(Builtin::ObjectToString), array);
}

}  // namespace

Completion<Object*> slice_elements(Realm& realm, const ArrayLike& array, uint64_t start, uint64_t count) {
  if (has_default_species(realm, array.object)) {
    if (Array* dense = array.readable()) {
      return make_dense_array(realm, dense_values(dense).subspan(start, count), dense->elements_kind());
    }
    // Such as `arguments`. The result stays packed if no element is missing.
    ArrayLike result{&realm, TRY(array_with_room(realm, count))};
    for (uint64_t i = 0; i < count; i++) {
      Value value = TRY(array.get_if_present(start + i));
      auto* copy = static_cast<Array*>(result.object);
      if (!value.is_hole() && copy->length() == i)
        copy->push(value);
      else
        TRY(result.define(i, value));
    }
    static_cast<Array*>(result.object)->set_length(static_cast<uint32_t>(count));
    return result.object;
  }
  ArrayLike result = TRY(array_species_create(realm, array.object, count));
  for (uint64_t i = 0; i < count; i++) TRY(result.define(i, TRY(array.get_if_present(start + i))));
  TRY(result.set_length(count));
  return result.object;
}

Completion<Value> join_elements(Realm& realm, const ArrayLike& array, String* separator,
                                std::span<const Value> locales_and_options) {
  auto& stack = realm.vm.state<JoinStack>();
  for (const JoinStack::Link* link = stack.top; link; link = link->outer) {
    if (link->array == array.object) return realm.vm.empty_string;
  }
  JoinStack::Link link{array.object, stack.top};
  stack.top = &link;
  Completion<Value> result = join_each(realm, array, separator, locales_and_options);
  stack.top = link.outer;
  return result;
}

void set_up_array_readers(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::ArrayPrototype);
  define_methods(realm, prototype,
                 {{"concat", 1, concat},
                  {"flat", 0, flat},
                  {"includes", 1, includes},
                  {"indexOf", 1, index_of},
                  {"join", 1, array_join},
                  {"lastIndexOf", 1, last_index_of},
                  {"slice", 2, slice},
                  {"toLocaleString", 0, to_locale_string},
                  {"toReversed", 0, to_reversed},
                  {"toSpliced", 2, to_spliced},
                  {"with", 2, with}});
  realm.set_builtin(Builtin::ArrayToString, define_method(realm, prototype, {"toString", 0, array_to_string}));
}

}  // namespace hunch
