// frontend/syntax/builtin_operations.h: what `%Name(...)` can mean in a builtin's source.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/bytecode/operands.h"

namespace hunch::syntax {

struct BuiltinOperation {
  // All but Runtime become ordinary instructions.
  enum class Kind : uint8_t { Runtime, Call, DefineKeyed, DefinePrivate, IsCallable, IsObject, ToString, ToNumber };
  Kind kind = Kind::Runtime;
  Intrinsic intrinsic{};
};

std::optional<BuiltinOperation> find_builtin_operation(std::string_view name);

}  // namespace hunch::syntax
