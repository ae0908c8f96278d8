// frontend/class_name.h: the class that a method was written in, for stacks.
#pragma once

#include <string_view>

namespace hunch {

struct FunctionOutline;

// Empty for an accessor, for a method of an anonymous class, and for any other function.
std::u16string_view class_name_of(const FunctionOutline& method);

}  // namespace hunch
