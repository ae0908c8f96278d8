// hunch/detail/direct_calls.hpp: the entry by which optimized code calls a function of numbers and booleans.
// It passes each as a double, having checked which of the two it is.
#pragma once

#include "hunch/detail/arguments.hpp"

namespace HUNCH_API_NAMESPACE::detail {

template <class T>
concept Arithmetic = std::is_arithmetic_v<std::remove_cvref_t<T>>;

template <class T>
T from_double(FunctionRecord& function, double number) {
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::min());
    constexpr double too_high = static_cast<double>(std::numeric_limits<T>::max()) + 1;
    bool fits = number >= lowest && number < too_high && static_cast<double>(static_cast<T>(number)) == number;
    // The general conversion has the error to throw.
    if (!fits) return make_number(engine_of(function), number).as<T>();
  }
  return static_cast<T>(number);
}

template <class Action>
uint64_t finish_with_result_of(FunctionRecord& function, uint64_t receiver, Action action) {
  using Result = decltype(action());
  if constexpr (std::is_void_v<Result>) {
    action();
    return finish_direct_call(function, receiver, Value());
  } else if constexpr (std::same_as<Result, bool>) {
    return finish_direct_call(function, receiver, action());
  } else if constexpr (std::floating_point<Result>) {
    return finish_direct_call(function, receiver, static_cast<double>(action()));
  } else {
    constexpr double least_bigint = 0x1p53;
    Result result = action();
    auto number = static_cast<double>(result);
    if (number > -least_bigint && number < least_bigint) return finish_direct_call(function, receiver, number);
    return finish_direct_call(function, receiver, engine_of(function).make_value(result));
  }
}

template <class>
using AsDouble = double;

// `Self` is void unless it is a method.
template <class Self, class Callable, class... Parameters>
uint64_t enter_directly(Callable& callable, FunctionRecord& function, uint64_t receiver,
                        AsDouble<Parameters>... numbers) {
  auto call_with = [&](auto&... self) {
    std::tuple<std::remove_cvref_t<Parameters>...> held{
        from_double<std::remove_cvref_t<Parameters>>(function, numbers)...};
    auto call = [&](auto&... each) { return std::invoke(callable, self..., static_cast<Parameters&&>(each)...); };
    return finish_with_result_of(function, receiver, [&] { return std::apply(call, held); });
  };
  try {
    if constexpr (std::is_void_v<Self>) {
      return call_with();
    } else {
      return call_with(*static_cast<Self*>(receiver_of(function, receiver)));
    }
  } catch (...) {
    return fail_direct_call(function);
  }
}

template <class Self, class Callable, class... Parameters>
struct ResultOf : std::invoke_result<Callable&, Self&, Parameters...> {};
template <class Callable, class... Parameters>
struct ResultOf<void, Callable, Parameters...> : std::invoke_result<Callable&, Parameters...> {};

// Empty for any other sort of function.
template <class Self, class Callable, class... Parameters>
DirectEntry direct_entry([[maybe_unused]] Callable& callable, TypeList<Parameters...>) {
  using Result = typename ResultOf<Self, Callable, Parameters...>::type;
  constexpr bool takes_numbers =
      (Arithmetic<Parameters> && ...) && sizeof...(Parameters) <= DirectEntry::most_parameters;
  if constexpr (takes_numbers && (std::is_void_v<Result> || Arithmetic<Result>)) {
    return {reinterpret_cast<void (*)()>(&enter_directly<Self, Callable, Parameters...>),
            std::addressof(callable),
            {std::same_as<std::remove_cvref_t<Parameters>, bool>...}};
  } else {
    return {};
  }
}

}  // namespace HUNCH_API_NAMESPACE::detail
