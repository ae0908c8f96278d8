// runtime/builtins/atomics.cpp: the Atomics object. There is one agent, so plain reads and writes are atomic.
// https://tc39.es/ecma262/#sec-atomics-object
#include "runtime/builtins/atomics.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <functional>
#include <thread>

#include "runtime/builtins/set_up.h"
#include "runtime/builtins/typed_arrays.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
double now() { return Milliseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

enum class Purpose : uint8_t { Access, Notify, Wait };

// One element of a typed array.
struct Place {
  // Converting an operand may have shrunk or detached the buffer since the index was checked.
  Completion<uint8_t*> address(Realm& realm) const {
    if (index >= TRY(validate_typed_array(realm, array))->length)
      return throw_range_error(realm, "Invalid atomic access index");
    return element_address(array, index);
  }
  ElementsKind kind() const { return array->elements_kind(); }
  size_t byte_index() const { return array->byte_offset + index * element_size(kind()); }
  Completion<Value> to_operand(Realm& realm, Value value) const {
    if (holds_bigints(kind())) return to_element_value(realm, kind(), value);
    return Value::number(TRY(to_integer_or_infinity(realm, value)));
  }
  // The operand as the low bytes of a word.
  Completion<uint64_t> to_bits(Realm& realm, Value value) const {
    uint64_t bits = 0;
    write_element(kind(), reinterpret_cast<uint8_t*>(&bits), TRY(to_operand(realm, value)));
    return bits;
  }

  TypedArray* array = nullptr;
  uint64_t index = 0;
};

Completion<Place> find_place(Realm& realm, const Arguments& arguments, Purpose purpose = Purpose::Access) {
  TypedArray* array = TRY(validate_typed_array(realm, arguments[0]));
  ElementsKind kind = array->elements_kind();
  if (purpose != Purpose::Access && kind != ElementsKind::Int32 && kind != ElementsKind::BigInt64) {
    return throw_type_error(realm, describe_value(array) + " is not an Int32Array or a BigInt64Array");
  }
  if (kind == ElementsKind::Uint8Clamped || (kind > ElementsKind::Uint32 && !holds_bigints(kind))) {
    return throw_type_error(realm, describe_value(array) + " is not an integer typed array");
  }
  if (purpose == Purpose::Wait && !array->buffer->is_shared) {
    return throw_type_error(realm, describe_value(array) + " is not a shared typed array");
  }
  uint32_t length = array->length;
  uint64_t index = TRY(to_index(realm, arguments[1]));
  if (index >= length) return throw_range_error(realm, "Invalid atomic access index");
  return Place{array, index};
}

// Gives the old value.
template <class Update>
Completion<Value> update_place(Realm& realm, const Place& place, Update update) {
  uint8_t* address = TRY(place.address(realm));
  Value before = read_element(realm.vm, place.kind(), address);
  uint64_t bits = 0;
  std::memcpy(&bits, address, element_size(place.kind()));
  bits = update(bits);
  std::memcpy(address, &bits, element_size(place.kind()));
  return before;
}

struct Replace {
  uint64_t operator()(uint64_t, uint64_t operand) const { return operand; }
};

template <class Operation>
Completion<Value> modify(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments));
  uint64_t operand = TRY(place.to_bits(realm, arguments[2]));
  return update_place(realm, place, [=](uint64_t bits) { return Operation()(bits, operand); });
}

Completion<Value> compare_exchange(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments));
  uint64_t expected = TRY(place.to_bits(realm, arguments[2]));
  uint64_t replacement = TRY(place.to_bits(realm, arguments[3]));
  return update_place(realm, place, [=](uint64_t bits) { return bits == expected ? replacement : bits; });
}

Completion<Value> load(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments));
  return read_element(realm.vm, place.kind(), TRY(place.address(realm)));
}

Completion<Value> store(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments));
  Value operand = TRY(place.to_operand(realm, arguments[2]));
  write_element(place.kind(), TRY(place.address(realm)), operand);
  return operand;
}

Completion<Value> is_lock_free(Realm& realm, const Arguments& arguments) {
  double size = TRY(to_integer_or_infinity(realm, arguments[0]));
  return Value::boolean(size == 1 || size == 2 || size == 4 || size == 8);
}

Completion<Value> pause(Realm&, const Arguments&) { return Value::undefined(); }

struct Waiter {
  ArrayBuffer* buffer;
  size_t byte_index;
  double deadline;
  Value resolve;
};

struct Waiters : CustomCell {
  void trace(Tracer& tracer) {
    for (const Waiter& waiter : list) tracer.visit_all(waiter.buffer, waiter.resolve);
  }
  std::vector<Waiter> list;
};

// Resolves the waiters that `is_chosen` picks, oldest first, and gives their number.
template <class Predicate>
Completion<size_t> wake(Realm& realm, const char* outcome, Predicate is_chosen) {
  RootedVector<Value> resolvers(realm.heap);
  std::erase_if(realm.vm.state<Waiters>().list, [&](const Waiter& waiter) {
    bool is_woken = is_chosen(waiter);
    if (is_woken) resolvers.push_back(waiter.resolve);
    return is_woken;
  });
  for (Value resolve : resolvers) TRY(call(realm, resolve, Value::undefined(), {realm.string(outcome)}));
  return resolvers.size();
}

Completion<Value> notify(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments, Purpose::Notify));
  double count = arguments[2].is_undefined() ? INFINITY : TRY(to_integer_or_infinity(realm, arguments[2]));
  size_t woken = TRY(wake(realm, "ok", [&](const Waiter& waiter) {
    return waiter.buffer == place.array->buffer && waiter.byte_index == place.byte_index() && count-- > 0;
  }));
  return Value::integer(static_cast<int64_t>(woken));
}

struct Wait {
  Place place;
  double timeout = 0;
  bool is_equal = false;
};

Completion<Wait> read_wait(Realm& realm, const Arguments& arguments) {
  Place place = TRY(find_place(realm, arguments, Purpose::Wait));
  uint64_t expected = TRY(place.to_bits(realm, arguments[2]));
  double timeout = TRY(to_number(realm, arguments[3]));
  bool is_equal = std::memcmp(TRY(place.address(realm)), &expected, element_size(place.kind())) == 0;
  return Wait{place, std::isnan(timeout) ? INFINITY : std::max(timeout, 0.0), is_equal};
}

// Nobody else can notify, so this only sleeps.
Completion<Value> wait(Realm& realm, const Arguments& arguments) {
  constexpr double longest_nap = 10;
  Wait request = TRY(read_wait(realm, arguments));
  if (!request.is_equal) return realm.string("not-equal");
  for (double deadline = now() + request.timeout; now() < deadline;) {
    std::this_thread::sleep_for(Milliseconds(std::min(deadline - now(), longest_nap)));
    TRY(realm.vm.poll_interrupts());
  }
  return realm.string("timed-out");
}

Completion<Value> wait_async(Realm& realm, const Arguments& arguments) {
  Wait request = TRY(read_wait(realm, arguments));
  bool is_async = request.is_equal && request.timeout > 0;
  Value value = realm.string(request.is_equal ? "timed-out" : "not-equal");
  if (is_async) {
    NativeFunction* executor = NativeFunction::create(realm, realm.vm.empty_string, 2,
                                                      [](Realm&, const Arguments& given) -> Completion<Value> {
                                                        given.callee->data.set(given.callee, given[0]);
                                                        return Value::undefined();
                                                      });
    value = TRY(construct(realm, realm.builtin(Builtin::Promise), {executor}));
    auto& waiters = realm.vm.state<Waiters>();
    waiters.list.push_back(
        {request.place.array->buffer, request.place.byte_index(), now() + request.timeout, executor->data});
    waiters.write_barrier();
  }
  Object* result = realm.make_object();
  result->put_own(realm.key("async"), Value::boolean(is_async));
  result->put_own(realm.names.value, value);
  return result;
}

}  // namespace

std::optional<double> next_waiter_timeout(Vm& vm) {
  double deadline = INFINITY;
  for (const Waiter& waiter : vm.state<Waiters>().list) deadline = std::min(deadline, waiter.deadline);
  if (std::isinf(deadline)) return std::nullopt;
  return std::max(deadline - now(), 0.0);
}

Completion<> expire_waiters(Realm& realm) {
  TRY(wake(realm, "timed-out", [time = now()](const Waiter& waiter) { return waiter.deadline <= time; }));
  return {};
}

void set_up_atomics(Realm& realm) {
  define_methods(realm, define_namespace(realm, "Atomics"),
                 {{"load", 2, load},
                  {"store", 3, store},
                  {"add", 3, modify<std::plus<>>},
                  {"sub", 3, modify<std::minus<>>},
                  {"and", 3, modify<std::bit_and<>>},
                  {"or", 3, modify<std::bit_or<>>},
                  {"xor", 3, modify<std::bit_xor<>>},
                  {"exchange", 3, modify<Replace>},
                  {"compareExchange", 4, compare_exchange},
                  {"isLockFree", 1, is_lock_free},
                  {"wait", 4, wait},
                  {"waitAsync", 4, wait_async},
                  {"notify", 3, notify},
                  {"pause", 0, pause}});
}

}  // namespace hunch
