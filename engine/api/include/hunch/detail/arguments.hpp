// hunch/detail/arguments.hpp: finds a callable's parameters, and converts a script's arguments for them.
#pragma once

#include <tuple>
#include <utility>

#include "hunch/detail/converters.hpp"

namespace HUNCH_API_NAMESPACE::detail {

template <class T>
inline constexpr bool is_view = false;
template <class T>
inline constexpr bool is_view<std::span<T>> = true;
template <>
inline constexpr bool is_view<std::string_view> = true;

template <class T>
concept BoundClass =
    std::is_class_v<T> && !is_view<std::remove_const_t<T>> && Converter<std::remove_const_t<T>>::is_bound_class;

// Holds one converted argument for the length of a call.
template <class T>
struct Argument {
  using Plain = std::remove_cvref_t<T>;
  explicit Argument(const Value& value) : held(value.as<Plain>()) {}
  T&& get() { return static_cast<T&&>(held); }
  Plain held;
};

template <class T>
  requires std::same_as<std::remove_cvref_t<T>, std::string_view>
struct Argument<T> : Argument<std::string> {
  using Argument<std::string>::Argument;
  std::string_view get() { return held; }
};

template <class T>
struct Argument<std::span<T>> {
  explicit Argument(const Value& value) : held(value.span<T>()) {}
  std::span<T> get() { return held; }
  std::span<T> held;
};

template <class T>
struct Argument<const std::span<T>&> : Argument<std::span<T>> {
  using Argument<std::span<T>>::Argument;
};

template <BoundClass T>
struct Argument<T&> {
  explicit Argument(const Value& value) : held(value.as<std::shared_ptr<T>>()) {}
  T& get() { return *held; }
  std::shared_ptr<T> held;
};

template <class... Types>
struct TypeList {};

// The parameters of a callable. A member function's first is its object.
template <class Result, class... Parameters>
TypeList<Parameters...> parameters_of_function(const std::function<Result(Parameters...)>&);
template <class Callable>
auto parameters_of(Callable* callable) -> decltype(parameters_of_function(std::function(std::move(*callable))));
template <class Result, class Object, class... Parameters, bool no_throw>
TypeList<Object&, Parameters...> parameters_of(Result (Object::** method)(Parameters...) noexcept(no_throw));
template <class Result, class Object, class... Parameters, bool no_throw>
TypeList<Object&, Parameters...> parameters_of(Result (Object::** method)(Parameters...) const noexcept(no_throw));

template <class Callable>
using ParametersOf = decltype(parameters_of(std::declval<Callable*>()));

template <class... Parameters>
constexpr size_t count_of(TypeList<Parameters...>) {
  return sizeof...(Parameters);
}

// Calls `use` with the converted arguments. Those that are missing are undefined.
template <class Use, class... Parameters>
auto with_arguments(TypeList<Parameters...>, std::span<const Value> values, Use use) {
  if constexpr (std::same_as<TypeList<std::remove_cvref_t<Parameters>...>, TypeList<std::span<const Value>>>) {
    return use(values);
  } else {
    const Value missing;
    [[maybe_unused]] auto next = [&, index = size_t{0}]() mutable -> const Value& {
      return index < values.size() ? values[index++] : missing;
    };
    // The braces fix the order, which a script with getters can observe.
    std::tuple<Argument<Parameters>...> held{Argument<Parameters>(next())...};
    return std::apply([&](auto&... each) { return use(each.get()...); }, held);
  }
}

}  // namespace HUNCH_API_NAMESPACE::detail
