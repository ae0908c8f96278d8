#include "frontend/syntax/builtin_operations.h"

#include <utility>

#include "frontend/bytecode/intrinsics.h"

namespace hunch::syntax {

std::optional<BuiltinOperation> find_builtin_operation(std::string_view name) {
  using enum BuiltinOperation::Kind;
  constexpr std::pair<std::string_view, BuiltinOperation::Kind> inline_operations[] = {{"Call", Call},
                                                                                       {"DefineKeyed", DefineKeyed},
                                                                                       {"DefinePrivate", DefinePrivate},
                                                                                       {"IsCallable", IsCallable},
                                                                                       {"IsObject", IsObject},
                                                                                       {"ToString", ToString},
                                                                                       {"ToNumber", ToNumber}};
  for (const auto& [spelling, kind] : inline_operations) {
    if (name == spelling) return BuiltinOperation{kind};
  }
  for (size_t index = 0; index < intrinsic_count; ++index) {
    if (name == intrinsic_descriptions[index].name) return BuiltinOperation{Runtime, Intrinsic(index)};
  }
  return std::nullopt;
}

}  // namespace hunch::syntax
