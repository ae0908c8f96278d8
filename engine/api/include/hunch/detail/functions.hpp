// hunch/detail/functions.hpp: turns C++ callables into functions that scripts can call.
#pragma once

#include "hunch/detail/arguments.hpp"
#include "hunch/detail/direct_calls.hpp"

namespace HUNCH_API_NAMESPACE {
namespace detail {

template <class Whole, class Part>
bool lies_within(const Whole& whole, const Part& part) {
  auto start = reinterpret_cast<uintptr_t>(std::addressof(whole));
  auto place = reinterpret_cast<uintptr_t>(std::addressof(part));
  return place >= start && place + sizeof(Part) <= start + sizeof(Whole);
}

// The engine is looked up afterwards, as the action may have destroyed it.
template <class Action>
Value result_of(const Value& receiver, Action action) {
  if constexpr (std::is_void_v<decltype(action())>) {
    action();
    return {};
  } else {
    auto&& result = action();
    return receiver.engine().make_value(std::forward<decltype(result)>(result));
  }
}

// A reference to the object or to a part of it stays a reference, and keeps the object alive. Any other could dangle.
template <class T, class Action>
Value result_of_method(const Value& receiver, const std::shared_ptr<T>& object, Action action) {
  using Result = decltype(action());
  using Part = std::remove_reference_t<Result>;
  if constexpr (std::is_lvalue_reference_v<Result> && !std::is_const_v<Part> && BoundClass<Part>) {
    Part& part = action();
    if (lies_within(*object, part)) return receiver.engine().make_value(std::shared_ptr<Part>(object, &part));
    if constexpr (std::is_copy_constructible_v<Part>) return receiver.engine().make_value(part);
    throw std::logic_error("hunch::Class: the result is no part of the object, and cannot be copied");
  } else {
    return result_of(receiver, action);
  }
}

template <class Callable>
Function bind_function(Callable callable) {
  using Parameters = ParametersOf<Callable>;
  // Shared, because std::function takes nothing that can only be moved.
  auto held = std::make_shared<Callable>(std::move(callable));
  auto callback = [held](const Value& receiver, std::span<const Value> values) {
    return detail::with_arguments(Parameters(), values, [&]<class... Arguments>(Arguments&&... arguments) {
      return detail::result_of(
          receiver, [&]() -> decltype(auto) { return std::invoke(*held, std::forward<Arguments>(arguments)...); });
    });
  };
  return {count_of(Parameters()), callback, detail::direct_entry<void>(*held, Parameters())};
}

template <class T, class Method, class Self, class... Rest>
Function bind_method(Method method, TypeList<Self, Rest...>) {
  using Parameters = TypeList<Rest...>;
  auto held = std::make_shared<Method>(std::move(method));
  auto callback = [held](const Value& receiver, std::span<const Value> values) {
    auto object = receiver.as<std::shared_ptr<T>>();
    return detail::with_arguments(Parameters(), values, [&]<class... Arguments>(Arguments&&... arguments) {
      return detail::result_of_method(receiver, object, [&]() -> decltype(auto) {
        return std::invoke(*held, *object, std::forward<Arguments>(arguments)...);
      });
    });
  };
  return {sizeof...(Rest), callback, detail::direct_entry<T>(*held, Parameters())};
}

template <class T, class Method>
Function bind_method(Method method) {
  return detail::bind_method<T>(std::move(method), ParametersOf<Method>());
}

template <class Callable>
struct FunctionConverter {
  static Value to_value(Engine& engine, Callable callable) {
    return detail::make_function(engine, detail::bind_function(std::move(callable)));
  }
};

}  // namespace detail

template <class Callable>
  requires requires { typename detail::ParametersOf<Callable>; }
struct Converter<Callable> : detail::FunctionConverter<Callable> {};

template <class Result, class... Parameters>
struct Converter<std::function<Result(Parameters...)>>
    : detail::FunctionConverter<std::function<Result(Parameters...)>> {
  static std::function<Result(Parameters...)> from_value(const Value& function) {
    detail::require_function(function);
    return [function](Parameters... arguments) -> Result {
      [[maybe_unused]] Value result = function.call(std::forward<Parameters>(arguments)...);
      if constexpr (!std::is_void_v<Result>) return result.as<Result>();
    };
  }
};

}  // namespace HUNCH_API_NAMESPACE
