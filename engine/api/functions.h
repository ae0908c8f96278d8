// engine/api/functions.h: the host's functions, as scripts see them.
#pragma once

#include <boost/container/small_vector.hpp>

#include "engine/api/core.h"

namespace hunch::v1::detail {

using Handles = boost::container::small_vector<Value, 6>;
Handles wrap_all(Core& core, const Arguments& arguments);

enum class MemberAccess : uint8_t { Load, Store };

// Undefined for an empty `function`. `receiver_class` is null unless it is a member of a bound class's objects.
RawValue create_function(Core& core, std::string_view name, Function function,
                         const ClassRecord* receiver_class = nullptr);
// Lets optimized code use the data member in place of calling `accessor`, unless that is undefined.
void add_shortcut(RawValue accessor, MemberAccess access, Storage storage);

}  // namespace hunch::v1::detail
