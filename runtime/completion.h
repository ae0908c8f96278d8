// runtime/completion.h: the result of an operation that can throw.
// A throw is only a marker. The thrown value waits in the VM until someone takes it.
#pragma once

#include "runtime/value.h"

namespace hunch {

// What the `throw_*` functions return. It converts to any Completion.
struct [[nodiscard]] Thrown {};

template <class T = void>
class [[nodiscard]] Completion {
 public:
  Completion(Thrown) {}
  Completion(T value) : value_(static_cast<T&&>(value)), is_normal_(true) {}
  template <class U>
    requires(!__is_same(U, T) && !__is_same(U, Thrown) && __is_convertible(U, T))
  Completion(U value) : value_(static_cast<U&&>(value)), is_normal_(true) {}

  bool is_throw() const { return !is_normal_; }
  T value() { return static_cast<T&&>(value_); }

 private:
  T value_{};
  bool is_normal_ = false;
};

// One machine word, so that generated code can test it.
template <>
class [[nodiscard]] Completion<Value> {
 public:
  Completion(Thrown) : value_(Value::exception()) {}
  Completion(Value value) : value_(value) {}
  Completion(const Cell* cell) : value_(cell) {}
  template <class T>
  Completion(Completion<T*> other) : value_(other.is_throw() ? Value::exception() : Value(other.value())) {}

  bool is_throw() const { return value_.is_exception(); }
  Value value() const { return value_; }

 private:
  Value value_;
};

template <>
class [[nodiscard]] Completion<void> {
 public:
  Completion() = default;
  Completion(Thrown) : is_normal_(false) {}

  bool is_throw() const { return !is_normal_; }
  void value() const {}

 private:
  bool is_normal_ = true;
};

}  // namespace hunch

// The specification's `?`. Write one per statement: C++ does not fix the order of arguments.
#define TRY(...)                                \
  ({                                            \
    auto try_completion = (__VA_ARGS__);        \
    if (try_completion.is_throw()) [[unlikely]] \
      return Thrown{};                          \
    try_completion.value();                     \
  })

// The specification's `!`.
#define MUST(...)                             \
  ({                                          \
    auto must_completion = (__VA_ARGS__);     \
    HUNCH_CHECK(!must_completion.is_throw()); \
    must_completion.value();                  \
  })
