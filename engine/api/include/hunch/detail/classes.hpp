// hunch/detail/classes.hpp: defines the templates of Class.
#pragma once

#include <bit>

#include "hunch/detail/functions.hpp"

namespace HUNCH_API_NAMESPACE {
namespace detail {

// On Linux, a pointer to a data member is its offset. One that is reached through a virtual base has none.
template <class T, class Field, class Owner>
std::optional<ptrdiff_t> offset_in([[maybe_unused]] Field Owner::* member) {
  if constexpr (std::is_convertible_v<Field Owner::*, Field T::*>) {
    return std::bit_cast<ptrdiff_t>(static_cast<Field T::*>(member));
  } else {
    return std::nullopt;
  }
}

template <class T, class Base>
Upcast upcast_of() {
  static_assert(std::is_convertible_v<T*, Base*>, "The second class must be a public base of the first.");
  auto cast = [](void* object) -> void* { return static_cast<Base*>(static_cast<T*>(object)); };
  auto first_byte = std::bit_cast<char Base::*>(ptrdiff_t{0});
  return {&typeid(Base), cast, detail::offset_in<T>(first_byte)};
}

// Empty unless optimized code can read the member in place. A 64-bit integer may have to become a BigInt.
template <class T, class Field, class Owner>
std::optional<Storage> storage_of([[maybe_unused]] Field Owner::* member) {
  using Plain = std::remove_const_t<Field>;
  if constexpr (std::is_arithmetic_v<Plain> && !std::is_volatile_v<Plain> &&
                (sizeof(Plain) <= sizeof(int32_t) || std::same_as<Plain, double>)) {
    constexpr bool is_boolean = std::same_as<Plain, bool>;
    if (std::optional<ptrdiff_t> offset = detail::offset_in<T>(member))
      return Storage{element_of<std::conditional_t<is_boolean, uint8_t, Plain>>(), is_boolean, *offset};
  }
  return std::nullopt;
}

}  // namespace detail

template <class T, class Base>
Class<T> Engine::bind_class(const std::string& name) {
  std::optional<detail::Upcast> to_base;
  if constexpr (!std::is_void_v<Base>) to_base = detail::upcast_of<T, Base>();
  detail::define_class(*this, typeid(T), name, to_base);
  return Class<T>(*this);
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
    auto made = detail::with_arguments(detail::ParametersOf<Factory>(), values, std::ref(*held));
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
  detail::define_method(engine_, {typeid(T), name, false}, detail::bind_method<T>(std::move(method)));
  return *this;
}

template <class T>
template <class Member>
Class<T>& Class<T>::property(const std::string& name, Member member) {
  detail::Function getter;
  detail::Function setter;
  std::optional<detail::Storage> storage;
  if constexpr (std::is_member_object_pointer_v<Member>) {
    using Field = std::remove_reference_t<std::invoke_result_t<Member, T&>>;
    getter = detail::bind_method<T>([member](T& object) -> Field& { return object.*member; });
    if constexpr (detail::BoundClass<Field> ? std::is_copy_assignable_v<Field> : !std::is_const_v<Field>)
      setter = detail::bind_method<T>([member](T& object, Field value) { object.*member = std::move(value); });
    storage = detail::storage_of<T>(member);
  } else {
    getter = detail::bind_method<T>(std::move(member));
  }
  detail::define_accessor(engine_, {typeid(T), name, false}, std::move(getter), std::move(setter), storage);
  return *this;
}

template <class T>
template <class Getter, class Setter>
Class<T>& Class<T>::property(const std::string& name, Getter getter, Setter setter) {
  detail::define_accessor(engine_, {typeid(T), name, false}, detail::bind_method<T>(std::move(getter)),
                          detail::bind_method<T>(std::move(setter)));
  return *this;
}

template <class T>
template <class Function>
Class<T>& Class<T>::static_method(const std::string& name, Function function) {
  detail::define_method(engine_, {typeid(T), name, true}, detail::bind_function(std::move(function)));
  return *this;
}

template <class T>
template <class Member>
Class<T>& Class<T>::static_property(const std::string& name, Member member) {
  using Variable = std::remove_pointer_t<Member>;
  if constexpr (!std::is_pointer_v<Member> || std::is_function_v<Variable>) {
    detail::define_accessor(engine_, {typeid(T), name, true}, detail::bind_function(std::move(member)), {});
    return *this;
  } else if constexpr (std::is_const_v<Variable>) {
    return static_property(name, [member] { return *member; });
  } else {
    auto getter = [member] {
      if constexpr (detail::BoundClass<Variable>) {
        return std::shared_ptr<Variable>(std::shared_ptr<void>(), member);
      } else {
        return *member;
      }
    };
    return static_property(name, getter, [member](Variable value) { *member = std::move(value); });
  }
}

template <class T>
template <class Getter, class Setter>
Class<T>& Class<T>::static_property(const std::string& name, Getter getter, Setter setter) {
  detail::define_accessor(engine_, {typeid(T), name, true}, detail::bind_function(std::move(getter)),
                          detail::bind_function(std::move(setter)));
  return *this;
}

template <class T>
template <class Member>
Class<T>& Class<T>::holds(Member member) {
  detail::define_held_values(engine_, typeid(T), [member](void* object) -> std::span<const Value> {
    const auto& held = static_cast<T*>(object)->*member;
    if constexpr (std::same_as<decltype(held), const Value&>) {
      return {&held, 1};
    } else {
      return held;
    }
  });
  return *this;
}

}  // namespace HUNCH_API_NAMESPACE
