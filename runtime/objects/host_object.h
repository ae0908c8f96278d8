// runtime/objects/host_object.h: what optimized code may know of an embedder's objects and functions, so that it can
// call a function with unboxed numbers, and reach a data member in place.
// Invariant: each shortcut does exactly what its function's `code` does, for the arguments that it admits.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/objects/function.h"

namespace hunch {

// Its shape's `host_class` says what is at `address`. No other object's shape has one.
struct HostObject : CustomObject {
  HostObject(Shape* shape, void* address) : CustomObject(shape), address(address) {}
  void* const address;
};

// For KnownFunction::HostCall.
struct DirectCall {
  enum class Parameter : uint8_t { Number, Boolean };
  static constexpr size_t most_parameters = 8;

  // `Completion<Value> (void* context, HostFunction*, Value receiver, double...)`. A boolean comes as 0 or 1.
  void (*entry)() = nullptr;
  void* context = nullptr;
  std::vector<Parameter> parameters;
};

// For KnownFunction::HostLoad and HostStore: the getter and the setter of a data member.
struct DirectMember {
  ElementsKind kind{};
  bool is_boolean = false;
  // From a HostObject's address. Empty if that class has no such member, or not at a fixed place.
  std::function<std::optional<ptrdiff_t>(uint16_t host_class)> offset_in;
};

// The `data` of such a NativeFunction is one of these, or derives from it.
struct HostFunction : CustomCell {
  DirectCall call;
  DirectMember member;
};

}  // namespace hunch
