// runtime/builtins/array_mutators.cpp: the methods of Array.prototype that change their receiver.
// Each converts its arguments first, since that can run JavaScript, and only then looks for a dense array.
#include <algorithm>
#include <cstring>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/work.h"

namespace hunch {
namespace {

Completion<> check_growth(Realm& realm, uint64_t length) {
  if (length > max_array_like_length)
    return throw_type_error(realm, "An array-like cannot have over 2^53 - 1 elements");
  return {};
}

// Replaces `removed` elements at `start` with `items`.
void splice_dense(Array* array, uint32_t start, uint32_t removed, std::span<const Value> items) {
  uint32_t length = array->length();
  auto added = static_cast<uint32_t>(items.size());
  uint32_t new_length = length - removed + added;
  uint32_t tail = length - start - removed;
  ElementsKind kind = kind_of_values(items);
  array->widen_elements(kind);
  array->reserve_elements(new_length);
  if (tail > 0 && added != removed) {
    note_work(array->vm(), Work::Move, tail, array);
    Value* values = array->dense_elements()->edit();
    std::memmove(values + start + added, values + start + removed, tail * sizeof(Value));
  }
  store_dense(array, start, items, kind);
  new_length < length ? void(array->set_length(new_length)) : array->set_dense_length(new_length);
}

Completion<> splice_elements(Realm& realm, const ArrayLike& array, uint64_t start, uint64_t removed,
                             std::span<const Value> items) {
  uint64_t new_length = array.length - removed + items.size();
  if (Array* dense = array.dense(); dense && can_hold_dense(realm, new_length)) {
    splice_dense(dense, static_cast<uint32_t>(start), static_cast<uint32_t>(removed), items);
    return {};
  }
  uint64_t tail = array.length - start - removed;
  if (items.size() < removed) {
    TRY(array.move(start + removed, start + items.size(), tail));
    for (uint64_t i = array.length; i > new_length; i--) TRY(array.set(i - 1, Value::hole()));
  } else if (items.size() > removed) {
    for (uint64_t i = tail; i-- > 0;) TRY(array.move(start + removed + i, start + items.size() + i, 1));
  }
  for (size_t i = 0; i < items.size(); i++) TRY(array.set(start + i, items[i]));
  return array.set_length(new_length);
}

Completion<Value> push(Realm& realm, const Arguments& arguments) {
  if (Array* dense = as_dense_array(realm, arguments.receiver)) {
    for (Value value : arguments.values) dense->push(value);
    return index_value(dense->length());
  }
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  TRY(check_growth(realm, array.length + arguments.size()));
  TRY(splice_elements(realm, array, array.length, 0, arguments.values));
  return index_value(array.length + arguments.size());
}

Completion<Value> unshift(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  TRY(check_growth(realm, array.length + arguments.size()));
  TRY(splice_elements(realm, array, 0, 0, arguments.values));
  return index_value(array.length + arguments.size());
}

template <bool is_last>
Completion<Value> remove_end(Realm& realm, const Arguments& arguments) {
  if (Array* dense = as_dense_array(realm, arguments.receiver)) {
    if (!is_last) note_work(realm.vm, Work::Shift, dense->length(), dense);
    return hole_to_undefined(is_last ? dense->pop() : dense->shift());
  }
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  if (array.length == 0) {
    TRY(array.set_length(0));
    return Value::undefined();
  }
  uint64_t index = is_last ? array.length - 1 : 0;
  Value removed = TRY(array.get(index));
  TRY(splice_elements(realm, array, index, 1, {}));
  return removed;
}

Completion<Value> splice(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  SpliceRange range = TRY(read_splice_range(realm, arguments, array.length));
  Object* removed = TRY(slice_elements(realm, array, range.start, range.count));
  TRY(splice_elements(realm, array, range.start, range.count, arguments.from(2)));
  return removed;
}

Completion<Value> reverse(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  if (Array* dense = array.dense()) {
    std::ranges::reverse(std::span(dense->dense_elements()->edit(), array.length));
    return dense;
  }
  for (uint64_t lower = 0; lower < array.length / 2; lower++) {
    uint64_t upper = array.length - 1 - lower;
    Value lower_value = TRY(array.get_if_present(lower));
    Value upper_value = TRY(array.get_if_present(upper));
    if (lower_value.is_hole() && upper_value.is_hole()) continue;
    TRY(array.set(lower, upper_value));
    TRY(array.set(upper, lower_value));
  }
  return array.object;
}

Completion<Value> fill(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  uint64_t start = TRY(to_relative_index(realm, arguments[1], array.length, 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[2], array.length, array.length));
  Value value = arguments[0];
  if (Array* dense = array.dense(); dense && start < end) {
    dense->widen_elements(elements_kind_for(value));
    admit_element(dense->elements_kind(), value);
    ValueArray* elements = dense->dense_elements();
    // What is no cell needs no barrier.
    Value* values = value.is_cell() ? elements->edit() : const_cast<Value*>(elements->values().data());
    std::fill(values + start, values + end, value);
    return dense;
  }
  for (uint64_t i = start; i < end; i++) TRY(array.set(i, value));
  return array.object;
}

Completion<Value> copy_within(Realm& realm, const Arguments& arguments) {
  ArrayLike array = TRY(ArrayLike::of_receiver(realm, arguments));
  uint64_t to = TRY(to_relative_index(realm, arguments[0], array.length, 0));
  uint64_t from = TRY(to_relative_index(realm, arguments[1], array.length, 0));
  uint64_t end = TRY(to_relative_index(realm, arguments[2], array.length, array.length));
  uint64_t count = end > from ? std::min(end - from, array.length - to) : 0;
  if (Array* dense = array.dense()) {
    Value* values = dense->dense_elements()->edit();
    std::memmove(values + to, values + from, count * sizeof(Value));
  } else {
    TRY(array.move(from, to, count));
  }
  return array.object;
}

}  // namespace

Completion<SpliceRange> read_splice_range(Realm& realm, const Arguments& arguments, uint64_t length) {
  SpliceRange range{.start = TRY(to_relative_index(realm, arguments[0], length, 0))};
  if (arguments.size() == 1) range.count = length - range.start;
  if (arguments.size() > 1) range.count = std::min(TRY(to_length(realm, arguments[1])), length - range.start);
  TRY(check_growth(realm, length - range.count + arguments.from(2).size()));
  return range;
}

void set_up_array_mutators(Realm& realm) {
  define_methods(realm, realm.builtin(Builtin::ArrayPrototype),
                 {{"copyWithin", 2, copy_within},
                  {"fill", 1, fill},
                  {"pop", 0, remove_end<true>, KnownFunction::ArrayPop},
                  {"push", 1, push, KnownFunction::ArrayPush},
                  {"reverse", 0, reverse},
                  {"shift", 0, remove_end<false>},
                  {"splice", 2, splice},
                  {"unshift", 1, unshift}});
}

}  // namespace hunch
