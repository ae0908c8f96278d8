// hunch/detail/binding.hpp: turns C++ callables into callbacks, and defines the templates that hunch.hpp declares.
#pragma once

#include <tuple>
#include <utility>

#include "hunch/detail/converters.hpp"

namespace HUNCH_API_NAMESPACE {
namespace detail {

template <class T>
concept BoundClass = std::is_class_v<T> && Converter<std::remove_const_t<T>>::is_bound_class;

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

template <class T>
inline constexpr bool is_view = false;
template <class T>
inline constexpr bool is_view<std::span<T>> = true;
template <>
inline constexpr bool is_view<std::string_view> = true;

template <class T>
  requires(!is_view<std::remove_const_t<T>> && BoundClass<T>)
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

// Calls with `first...`, and then with the converted arguments. Those that are missing are undefined.
template <class Callable, class... Parameters, class... First>
decltype(auto) call_converted(Callable& callable, TypeList<Parameters...>, std::span<const Value> values,
                              First&... first) {
  if constexpr (std::same_as<TypeList<std::remove_cvref_t<Parameters>...>, TypeList<std::span<const Value>>>) {
    return std::invoke(callable, first..., values);
  } else {
    [[maybe_unused]] auto next = [values, index = size_t{0}]() mutable {
      return index < values.size() ? values[index++] : Value();
    };
    // The braces fix the order, which a script with getters can observe.
    std::tuple<Argument<Parameters>...> held{Argument<Parameters>(next())...};
    return std::apply([&](auto&... each) { return std::invoke(callable, first..., each.get()...); }, held);
  }
}

template <class Action>
Value result_of(Engine& engine, Action action) {
  if constexpr (std::is_void_v<decltype(action())>) {
    action();
    return {};
  } else {
    return engine.make_value(action());
  }
}

template <class T, class Method, class Self, class... Parameters>
Callback bind_method(Engine& engine, Method method, TypeList<Self, Parameters...>) {
  return [&engine, held = std::make_shared<Method>(std::move(method))](const Value& receiver,
                                                                       std::span<const Value> values) {
    auto object = receiver.as<std::shared_ptr<T>>();
    return result_of(engine, [&] { return detail::call_converted(*held, TypeList<Parameters...>(), values, *object); });
  };
}

template <class T, class Method>
Callback bind_method(Engine& engine, Method method) {
  return bind_method<T>(engine, std::move(method), ParametersOf<Method>());
}

template <class Callable>
struct FunctionConverter {
  static Value to_value(Engine& engine, Callable callable) {
    // Shared, because std::function takes nothing that can only be moved.
    auto held = std::make_shared<Callable>(std::move(callable));
    return make_function(
        engine, count_of(ParametersOf<Callable>()), [&engine, held](const Value&, std::span<const Value> values) {
          return result_of(engine, [&] { return detail::call_converted(*held, ParametersOf<Callable>(), values); });
        });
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

template <class T>
T Value::as() const {
  return Converter<T>::from_value(*this);
}

template <class T>
std::span<T> Value::span() const {
  std::span<std::byte> bytes = detail::read_view(*this, detail::element_of<T>());
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

template <class T>
void Value::set(std::string_view name, T&& value) const {
  detail::assign(*this, name, engine().make_value(std::forward<T>(value)));
}

template <class T>
void Value::set(size_t index, T&& value) const {
  detail::assign(*this, index, engine().make_value(std::forward<T>(value)));
}

template <class... Arguments>
Value Value::call(Arguments&&... arguments) const {
  detail::require_function(*this);
  return apply({}, std::array<Value, sizeof...(Arguments)>{engine().make_value(std::forward<Arguments>(arguments))...});
}

template <class... Arguments>
Value Value::call_method(std::string_view name, Arguments&&... arguments) const {
  return get(name).apply(
      *this, std::array<Value, sizeof...(Arguments)>{engine().make_value(std::forward<Arguments>(arguments))...});
}

template <class... Arguments>
Value Value::construct(Arguments&&... arguments) const {
  detail::require_function(*this);
  return detail::construct(
      *this, std::array<Value, sizeof...(Arguments)>{engine().make_value(std::forward<Arguments>(arguments))...});
}

template <class T>
Value Engine::make_value(T&& value) {
  return Converter<std::decay_t<T>>::to_value(*this, std::forward<T>(value));
}

template <class T>
Class<T> Engine::bind_class(const std::string& name) {
  detail::define_class(*this, typeid(T), name);
  return Class<T>(*this);
}

template <class T, size_t extent>
Value Engine::share(std::span<T, extent> elements, std::shared_ptr<void> owner) {
  static_assert(!std::is_const_v<T>, "Scripts can write to shared memory.");
  return detail::make_view(*this, detail::element_of<T>(), std::as_writable_bytes(elements), std::move(owner));
}

template <class T>
template <class... Parameters>
Class<T>& Class<T>::constructor() {
  return constructor(
      [](Parameters... arguments) { return std::shared_ptr<T>(new T(std::forward<Parameters>(arguments)...)); });
}

template <class T>
template <class Factory>
Class<T>& Class<T>::constructor(Factory factory) {
  auto held = std::make_shared<Factory>(std::move(factory));
  detail::define_factory(engine_, typeid(T), [held](std::span<const Value> values) -> std::shared_ptr<T> {
    auto made = detail::call_converted(*held, detail::ParametersOf<Factory>(), values);
    if constexpr (std::same_as<decltype(made), T>) {
      return std::make_shared<T>(std::move(made));
    } else {
      return made;
    }
  });
  return *this;
}

template <class T>
template <class Method>
Class<T>& Class<T>::method(const std::string& name, Method method) {
  detail::define_method(engine_, typeid(T), name, detail::count_of(detail::ParametersOf<Method>()) - 1,
                        detail::bind_method<T>(engine_, std::move(method)));
  return *this;
}

template <class T>
template <class Member>
Class<T>& Class<T>::property(const std::string& name, Member member) {
  if constexpr (std::is_member_object_pointer_v<Member>) {
    using Field = std::remove_reference_t<std::invoke_result_t<Member, T&>>;
    auto getter = [member](T& object) { return object.*member; };
    if constexpr (std::is_const_v<Field>) {
      return property(name, getter);
    } else {
      return property(name, getter, [member](T& object, Field value) { object.*member = std::move(value); });
    }
  } else {
    detail::define_accessor(engine_, typeid(T), name, detail::bind_method<T>(engine_, std::move(member)), nullptr);
    return *this;
  }
}

template <class T>
template <class Getter, class Setter>
Class<T>& Class<T>::property(const std::string& name, Getter getter, Setter setter) {
  detail::define_accessor(engine_, typeid(T), name, detail::bind_method<T>(engine_, std::move(getter)),
                          detail::bind_method<T>(engine_, std::move(setter)));
  return *this;
}

}  // namespace HUNCH_API_NAMESPACE
