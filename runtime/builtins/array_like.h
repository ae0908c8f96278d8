// runtime/builtins/array_like.h: the receiver of an array method, reached by the specification's steps.
// Each access polls interrupts, since a script chooses how many there are.
#pragma once

#include "runtime/builtins/define.h"
#include "runtime/operations/dense_arrays.h"

namespace hunch {

inline constexpr uint64_t max_array_like_length = (uint64_t{1} << 53) - 1;

struct ArrayLike {
  static Completion<ArrayLike> of(Realm& realm, Value value);
  // Inline, as a result of this size would come back through memory, and reading it would stall.
  [[gnu::always_inline]] static Completion<ArrayLike> of_receiver(Realm& realm, const Arguments& arguments) {
    if (auto* array = arguments.receiver.try_as<Array>()) [[likely]]
      return ArrayLike{&realm, array, array->length()};
    return of_other_receiver(realm, arguments);
  }
  static Completion<ArrayLike> of_other_receiver(Realm& realm, const Arguments& arguments);

  // The object as a dense array, if it is one and still has `length` elements.
  [[gnu::always_inline]] Array* dense() const {
    Array* array = as_dense_array(*realm, object);
    return array && array->length() == length ? array : nullptr;
  }
  // Likewise, for reading alone.
  [[gnu::always_inline]] Array* readable() const {
    Array* array = as_readable_array(*realm, object);
    return array && array->length() == length ? array : nullptr;
  }
  Completion<Value> get(uint64_t index) const;
  Completion<Value> get_if_present(uint64_t index) const;  // The hole if it is absent.
  Completion<> set(uint64_t index, Value value) const;     // The hole deletes.
  Completion<> define(uint64_t index, Value value) const;  // The hole does nothing.
  // Moves `count` elements and holes, in the direction that overwrites none too early.
  Completion<> move(uint64_t from, uint64_t to, uint64_t count) const;
  Completion<> set_length(uint64_t new_length) const;

  Realm* realm = nullptr;
  Object* object = nullptr;
  uint64_t length = 0;
};

inline Value index_value(uint64_t index) { return Value::integer(static_cast<int64_t>(index)); }

// Whether ArraySpeciesCreate would make a plain array, and run no JavaScript in finding that out.
bool has_default_species(Realm& realm, Value value);
// The two properties that give plain arrays their default species, unless a script has changed one.
std::optional<std::array<PropertyCell*, 2>> default_species_cells(Realm& realm);
Completion<ArrayLike> array_species_create(Realm& realm, Object* original, uint64_t length);
Completion<ArrayLike> array_create(Realm& realm, uint64_t length);
// An empty, packed array that is about to get `length` elements.
Completion<Array*> array_with_room(Realm& realm, uint64_t length);
[[gnu::cold]] Thrown throw_invalid_array_length(Realm& realm);

struct SpliceRange {
  uint64_t start = 0;
  uint64_t count = 0;
};
Completion<SpliceRange> read_splice_range(Realm& realm, const Arguments& arguments, uint64_t length);
// A new array, of the receiver's species, with `count` of its elements.
Completion<Object*> slice_elements(Realm& realm, const ArrayLike& array, uint64_t start, uint64_t count);

// Array.prototype.join and toLocaleString, which typed arrays share. A null `separator` asks for the latter,
// which passes the locales and the options on to each element.
Completion<Value> join_elements(Realm& realm, const ArrayLike& array, String* separator,
                                std::span<const Value> locales_and_options = {});

}  // namespace hunch
