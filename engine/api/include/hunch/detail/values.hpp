// hunch/detail/values.hpp: defines the templates of Value, Engine and Deferred.
#pragma once

#include "hunch/detail/functions.hpp"

namespace HUNCH_API_NAMESPACE {
namespace detail {

template <class T>
concept AlwaysNumber = std::floating_point<T> || (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 4);

}  // namespace detail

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
  if constexpr ((detail::AlwaysNumber<std::remove_cvref_t<Arguments>> && ...)) {
    return detail::call_with_numbers(*this,
                                     std::array<double, sizeof...(Arguments)>{static_cast<double>(arguments)...});
  } else {
    detail::require_function(*this);
    return apply({}, std::array{engine().make_value(std::forward<Arguments>(arguments))...});
  }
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

template <class T, size_t extent>
Value Engine::share(std::span<T, extent> elements, std::shared_ptr<void> owner) {
  static_assert(!std::is_const_v<T>, "Scripts can write to shared memory.");
  return detail::make_view(*this, detail::element_of<T>(), std::as_writable_bytes(elements), std::move(owner));
}

template <class T>
void Deferred::resolve(T&& value) const {
  parts_.resolve.call(std::forward<T>(value));
}

}  // namespace HUNCH_API_NAMESPACE
