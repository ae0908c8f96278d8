// optimizer/graph/helper.h: a C++ function that generated code calls. Its signature says what the call needs and gives.
#pragma once

#include <array>
#include <span>
#include <type_traits>

#include "optimizer/graph/type.h"

namespace hunch::ir {

struct Helper {
  struct Parameter {
    Rep rep;
    Type type = Type::Any;
  };

  template <class Result, class... Parameters>
  Helper(Result (*function)(Parameters...), const char* name)
      : address(reinterpret_cast<intptr_t>(function)), name(name), result(parameter_for<Result>().rep) {
    static constexpr std::array<Parameter, sizeof...(Parameters)> list{parameter_for<Parameters>()...};
    parameters = list;
  }
  // For one that gives nothing, and has another calling convention.
  Helper(intptr_t address, const char* name) : address(address), name(name), result(Rep::None) {}

  intptr_t address;
  const char* name;
  Rep result;
  std::span<const Parameter> parameters;

 private:
  template <class T>
  static constexpr Parameter parameter_for() {
    if (std::is_void_v<T>) return {Rep::None};
    if (std::is_same_v<T, double>) return {Rep::Float64};
    if (std::is_same_v<T, bool>) return {Rep::Bool};
    if (std::is_same_v<T, int64_t>) return {Rep::Word};
    if (std::is_integral_v<T>) return {Rep::Int32};
    if (std::is_same_v<T, Vm&>) return {Rep::Word};
    if (std::is_same_v<T, Value>) return {Rep::Tagged, Type::Value};
    if (std::is_same_v<T, String*>) return {Rep::Tagged, Type::String};
    if (std::is_same_v<T, Object*>) return {Rep::Tagged, Type::Object};
    return {Rep::Tagged, Type::Cell};
  }
};

#define HELPER(function) ::hunch::ir::Helper(&function, #function)

}  // namespace hunch::ir
