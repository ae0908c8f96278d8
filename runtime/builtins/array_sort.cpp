// runtime/builtins/array_sort.cpp: sort and toSorted. Both sort a private, packed copy of the elements.
// With a comparator the merge sort is JavaScript, so that its calls are as cheap as any. Without one it is C++.
#include <algorithm>

#include "runtime/builtins/array_like.h"
#include "runtime/builtins/array_sort.js.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

ArrayLike array_in(Realm& realm, const Arguments& arguments) {
  return {&realm, arguments[0].as_object(), static_cast<uint64_t>(arguments[1].as_number())};
}

// Arguments: the array-like, its length, and whether holes are skipped.
Completion<Value> collect_items(Realm& realm, const Arguments& arguments) {
  ArrayLike array = array_in(realm, arguments);
  bool skips_holes = arguments[2].is_true();
  if (Array* dense = array.dense(); dense && is_packed(dense->elements_kind())) {
    return make_dense_array(realm, dense_values(dense), dense->elements_kind());
  }
  Array* items = TRY(array_with_room(realm, skips_holes ? std::min<uint64_t>(array.length, 1024) : array.length));
  for (uint64_t i = 0; i < array.length; i++) {
    Value value = TRY(skips_holes ? array.get_if_present(i) : array.get(i));
    if (items->length() + 1 == Array::max_dense_length) return throw_invalid_array_length(realm);
    if (!value.is_hole()) items->push(value);
  }
  return items;
}

Completion<Value> store_items(Realm& realm, const Arguments& arguments) {
  ArrayLike array = array_in(realm, arguments);
  auto* items = arguments[2].as<Array>();
  if (Array* dense = array.dense(); dense && items->length() == array.length) {
    store_dense(dense, 0, dense_values(items), items->elements_kind());
    return Value::undefined();
  }
  for (uint64_t i = 0; i < array.length; i++)
    TRY(array.set(i, i < items->length() ? dense_values(items)[i] : Value::hole()));
  return Value::undefined();
}

// Gives the number of other values.
Completion<Value> move_undefined_to_end(Realm&, const Arguments& arguments) {
  auto* items = arguments[0].as<Array>();
  std::span values(items->dense_elements()->edit(), items->length());
  auto rest = std::remove(values.begin(), values.end(), Value::undefined());
  std::fill(rest, values.end(), Value::undefined());
  return Value::integer(rest - values.begin());
}

// Of the same kind as the items, so that the merge sees one shape.
Completion<Value> merge_buffer(Realm& realm, const Arguments& arguments) {
  auto* items = arguments[0].as<Array>();
  return make_dense_array(realm, dense_values(items).first(items->length() / 2), items->elements_kind());
}

Completion<Value> sort_as_strings(Realm& realm, const Arguments& arguments) {
  struct Item {
    uint64_t prefix;  // The first four code units, which decide most comparisons.
    Value value;
    uint32_t position;
  };
  auto* items = arguments[0].as<Array>();
  auto count = static_cast<uint32_t>(arguments[1].as_number());
  ValueArray* texts = ValueArray::create(realm.heap, count);  // These two keep what is in `sorted` alive.
  ValueArray* values = items->dense_elements();
  std::vector<Item> sorted(count);
  for (uint32_t i = 0; i < count; i++) {
    String* text = TRY(to_string(realm, values->at(i)));
    texts->set(i, text);
    sorted[i] = {0, values->at(i), i};
    for (uint32_t k = 0; k < 4; k++) sorted[i].prefix = sorted[i].prefix << 16 | (k < text->length() ? text->at(k) : 0);
    TRY(realm.vm.poll_interrupts());
  }
  std::sort(sorted.begin(), sorted.end(), [texts](const Item& a, const Item& b) {
    if (a.prefix != b.prefix) return a.prefix < b.prefix;
    int order = texts->at(a.position).as_string()->compare(texts->at(b.position).as_string());
    return order != 0 ? order < 0 : a.position < b.position;
  });
  std::ranges::transform(sorted, values->edit(), &Item::value);
  return Value::undefined();
}

Completion<Value> throw_bad_comparator(Realm& realm, const Arguments&) {
  return throw_type_error(realm, "The comparison function must be either a function or undefined");
}

}  // namespace

void set_up_array_sort(Realm& realm) {
  define_internal_functions(realm, {{"%CollectItems", 3, collect_items},
                                    {"%StoreItems", 3, store_items},
                                    {"%MoveUndefinedToEnd", 1, move_undefined_to_end},
                                    {"%MergeBuffer", 1, merge_buffer},
                                    {"%SortAsStrings", 2, sort_as_strings},
                                    {"%ThrowBadComparator", 0, throw_bad_comparator}});
  define_internal_scripts(realm, {{"%MergeSort", 5, js::mergeSort}, {"%SortItems", 2, js::sortItems}});
  define_script_methods(realm, realm.builtin(Builtin::ArrayPrototype),
                        {{"sort", 1, js::sort}, {"toSorted", 1, js::toSorted}});
}

}  // namespace hunch
