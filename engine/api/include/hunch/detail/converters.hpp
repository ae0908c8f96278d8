// hunch/detail/converters.hpp: how the standard library's types cross between the languages.
#pragma once

#include <array>
#include <concepts>
#include <limits>
#include <unordered_map>

#include "hunch/detail/primitives.hpp"

namespace HUNCH_API_NAMESPACE {

// Any type without a conversion of its own is taken for a bound class. By value, its objects are copied.
template <class T>
struct Converter {
  static_assert(std::is_class_v<T>, "This type has no Converter. Pass a pointer as a std::shared_ptr.");
  static constexpr bool is_bound_class = true;

  static Value to_value(Engine& engine, T value) {
    return detail::make_instance(engine, typeid(T), std::make_shared<T>(std::move(value)));
  }
  static T from_value(const Value& value) {
    return *std::static_pointer_cast<T>(detail::read_instance(value, typeid(T)));
  }
};

template <class T>
struct Converter<std::shared_ptr<T>> {
  static Value to_value(Engine& engine, const std::shared_ptr<T>& object) {
    if (!object) return detail::make_null(engine);
    detail::WholeObject whole;
    if constexpr (std::is_polymorphic_v<T>) {
      T& part = *object;
      whole = {&typeid(part), dynamic_cast<void*>(&part)};
    }
    return detail::make_instance(engine, typeid(T), object, whole);
  }
  static std::shared_ptr<T> from_value(const Value& value) {
    return std::static_pointer_cast<T>(detail::read_instance(value, typeid(T)));
  }
};

template <>
struct Converter<Value> {
  static Value to_value(Engine&, const Value& value) { return value; }
  static Value from_value(const Value& value) { return value; }
};

template <>
struct Converter<Deferred> {
  static Value to_value(Engine&, const Deferred& deferred) { return deferred.promise(); }
};

template <>
struct Converter<std::nullptr_t> {
  static Value to_value(Engine& engine, std::nullptr_t) { return detail::make_null(engine); }
};

template <>
struct Converter<bool> {
  static Value to_value(Engine& engine, bool value) { return detail::make_boolean(engine, value); }
  static bool from_value(const Value& value) { return detail::read_boolean(value); }
};

template <std::floating_point T>
struct Converter<T> {
  static Value to_value(Engine& engine, T value) { return detail::make_number(engine, static_cast<double>(value)); }
  static T from_value(const Value& value) { return static_cast<T>(detail::read_number(value)); }
};

template <std::signed_integral T>
struct Converter<T> {
  static Value to_value(Engine& engine, T value) { return detail::make_signed(engine, value); }
  static T from_value(const Value& value) {
    return static_cast<T>(detail::read_signed(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }
};

template <std::unsigned_integral T>
struct Converter<T> {
  static Value to_value(Engine& engine, T value) { return detail::make_unsigned(engine, value); }
  static T from_value(const Value& value) {
    return static_cast<T>(detail::read_unsigned(value, std::numeric_limits<T>::max()));
  }
};

template <class T>
  requires std::is_enum_v<T>
struct Converter<T> {
  using Integer = std::underlying_type_t<T>;
  static Value to_value(Engine& engine, T value) { return engine.make_value(static_cast<Integer>(value)); }
  static T from_value(const Value& value) { return static_cast<T>(value.as<Integer>()); }
};

template <>
struct Converter<std::string> {
  static Value to_value(Engine& engine, const std::string& text) { return detail::make_string(engine, text); }
  static std::string from_value(const Value& value) { return detail::read_string(value); }
};

template <>
struct Converter<std::string_view> {
  static Value to_value(Engine& engine, std::string_view text) { return detail::make_string(engine, text); }
};

template <class Character>
  requires std::same_as<const Character, const char>
struct Converter<Character*> {
  static Value to_value(Engine& engine, const char* text) {
    return text ? detail::make_string(engine, text) : detail::make_null(engine);
  }
};

template <class T>
struct Converter<std::optional<T>> {
  static Value to_value(Engine& engine, const std::optional<T>& value) {
    return value ? engine.make_value(*value) : Value();
  }
  static std::optional<T> from_value(const Value& value) {
    if (value.type() == Value::Type::Undefined || value.type() == Value::Type::Null) return std::nullopt;
    return value.as<T>();
  }
};

template <class T>
struct Converter<std::vector<T>> {
  static Value to_value(Engine& engine, const std::vector<T>& elements) {
    std::vector<Value> values;
    values.reserve(elements.size());
    for (const T& element : elements) values.push_back(engine.make_value(element));
    return detail::make_array(engine, values);
  }
  static std::vector<T> from_value(const Value& value) {
    std::vector<Value> values = detail::read_array(value);
    detail::CopyInProgress copy(value);
    copy.count(values.size() * sizeof(T));
    std::vector<T> elements;
    elements.reserve(values.size());
    for (const Value& element : values) elements.push_back(element.as<T>());
    return elements;
  }
};

namespace detail {

template <class Map>
struct MapConverter {
  static Value to_value(Engine& engine, const Map& entries) {
    Value object = engine.make_object();
    for (const auto& [name, value] : entries) define(object, name, engine.make_value(value));
    return object;
  }
  static Map from_value(const Value& object) {
    Map entries;
    CopyInProgress copy(object);
    for (const std::string& name : object.keys()) {
      copy.count(name.size() + sizeof(typename Map::value_type));
      entries.emplace(name, object.get(name).as<typename Map::mapped_type>());
    }
    return entries;
  }
};

template <class T>
constexpr Element element_of() {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::same_as<Plain, std::byte>) {
    return Element::Byte;
  } else if constexpr (std::same_as<Plain, float> || std::same_as<Plain, double>) {
    return sizeof(T) == 4 ? Element::Float32 : Element::Float64;
  } else {
    static_assert(std::integral<Plain> && !std::same_as<Plain, bool>, "No typed array holds this type.");
    int rank = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 1 : sizeof(T) == 4 ? 2 : 3;
    return static_cast<Element>(static_cast<int>(Element::Int8) + 2 * rank + std::is_unsigned_v<Plain>);
  }
}

}  // namespace detail

template <class T>
struct Converter<std::map<std::string, T>> : detail::MapConverter<std::map<std::string, T>> {};
template <class T>
struct Converter<std::unordered_map<std::string, T>> : detail::MapConverter<std::unordered_map<std::string, T>> {};

}  // namespace HUNCH_API_NAMESPACE
