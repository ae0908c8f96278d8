#include "optimizer/graph/type.h"

#include <utility>

namespace hunch::ir {

const char* name_of(Rep rep) {
  static constexpr const char* names[] = {"None", "Tagged", "Int32", "Float64", "Bool", "Word"};
  return names[static_cast<uint8_t>(rep)];
}

Type type_of_kind(CellKind kind) {
  if (kind < CellKind::String) return Type::Internal;
  if (kind == CellKind::String) return Type::String;
  if (kind == CellKind::Symbol) return Type::Symbol;
  if (kind == CellKind::BigInt) return Type::BigInt;
  if (kind == CellKind::Array) return Type::Array;
  if (kind == CellKind::Closure) return Type::Closure;
  return kind >= CellKind::CallableProxy ? Type::OtherCallable : Type::OtherObject;
}

Type type_of_constant(Value value) {
  if (value.is_number()) return value.is_int32() ? Type::Int32 : Type::Double;
  if (value.is_cell()) return type_of_kind(value.as_cell()->kind());
  if (value.is_boolean()) return Type::Boolean;
  return value.is_hole() ? Type::Hole : value.is_null() ? Type::Null : Type::Undefined;
}

std::string describe(Type type) {
  static constexpr std::pair<Type, const char*> names[] = {{Type::Value, "any value"},
                                                           {Type::Number, "number"},
                                                           {Type::Int32, "int32"},
                                                           {Type::Double, "double"},
                                                           {Type::Boolean, "boolean"},
                                                           {Type::Undefined, "undefined"},
                                                           {Type::Null, "null"},
                                                           {Type::String, "string"},
                                                           {Type::Symbol, "symbol"},
                                                           {Type::BigInt, "bigint"},
                                                           {Type::Object, "object"},
                                                           {Type::Callable, "function"},
                                                           {Type::Closure, "closure"},
                                                           {Type::Array, "array"},
                                                           {Type::OtherObject, "other object"},
                                                           {Type::OtherCallable, "native function"},
                                                           {Type::Hole, "hole"},
                                                           {Type::Internal, "internal"}};
  std::string text;
  for (auto [set, name] : names) {
    if (!is(set, type)) continue;
    text += (text.empty() ? "" : "|") + std::string(name);
    type = type - set;
  }
  return text;
}

}  // namespace hunch::ir
