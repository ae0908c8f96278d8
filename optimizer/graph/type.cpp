#include "optimizer/graph/type.h"

#include <utility>

namespace hunch::ir {

const char* name_of(Rep rep) {
  switch (rep) {
    case Rep::None: return "None";
    case Rep::Tagged: return "Tagged";
    case Rep::Int32: return "Int32";
    case Rep::Float64: return "Float64";
    case Rep::Bool: return "Bool";
    case Rep::Word: return "Word";
  }
  unreachable();
}

Type widest_type(Rep rep) {
  switch (rep) {
    case Rep::None:
    case Rep::Word: return Type::None;
    case Rep::Tagged: return Type::Any;
    case Rep::Int32: return Type::Int32;
    case Rep::Float64: return Type::Number;
    case Rep::Bool: return Type::Boolean;
  }
  unreachable();
}

Type type_of_kind(CellKind kind) {
  switch (kind) {
    case CellKind::ValueArray:
    case CellKind::TrimmedValueArray: return Type::ValueArray;
    case CellKind::Scope: return Type::Scope;
    case CellKind::Free:
    case CellKind::Dictionary:
    case CellKind::Shape:
    case CellKind::Accessor:
    case CellKind::PropertyCell:
    case CellKind::FunctionInfo: return Type::OtherInternal;
    case CellKind::CustomCell: return Type::Handle;
    case CellKind::String: return Type::String;
    case CellKind::Symbol: return Type::Symbol;
    case CellKind::BigInt: return Type::BigInt;
    case CellKind::Array: return Type::Array;
    case CellKind::TypedArray: return Type::TypedArray;
    case CellKind::DataView: return Type::DataView;
    case CellKind::Map: return Type::Map;
    case CellKind::Set: return Type::Set;
    case CellKind::Generator: return Type::Generator;
    case CellKind::Proxy: return Type::Proxy;
    case CellKind::Object:
    case CellKind::Arguments:
    case CellKind::Error:
    case CellKind::RegExp:
    case CellKind::Date:
    case CellKind::Promise:
    case CellKind::ArrayBuffer:
    case CellKind::CustomObject:
    case CellKind::StringObject:
    case CellKind::MappedArguments:
    case CellKind::ModuleNamespace: return Type::OtherObject;
    case CellKind::Closure: return Type::Closure;
    case CellKind::CallableProxy:
    case CellKind::NativeFunction:
    case CellKind::BoundFunction: return Type::OtherCallable;
  }
  unreachable();
}

Type type_of_number(double number) { return Value::number(number).is_int32() ? Type::Int32 : Type::Number; }

Type type_of_constant(Value value) {
  if (value.is_number()) return type_of_number(value.as_number());
  if (value.is_cell()) return type_of_kind(value.as_cell()->kind());
  if (value.is_boolean()) return Type::Boolean;
  if (value.is_hole()) return Type::Hole;
  return value.is_null() ? Type::Null : Type::Undefined;
}

std::string describe(Type type) {
  // A set comes before its parts.
  static constexpr std::pair<Type, const char*> names[] = {
      {Type::Value, "any value"},
      {Type::Number, "number"},
      {Type::Int32, "int32"},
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
      {Type::Uncallable - Type::Array, "other object"},
      {Type::TypedArray, "typed array"},
      {Type::DataView, "DataView"},
      {Type::Map, "Map"},
      {Type::Set, "Set"},
      {Type::Generator, "generator"},
      {Type::Proxy, "proxy"},
      {Type::OtherObject, "ordinary object"},
      {Type::OtherCallable, "native function"},
      {Type::Handle, "handle"},
      {Type::Hole, "hole"},
      {Type::Internal, "internal"},
      {Type::Scope, "scope"},
      {Type::ValueArray, "values"},
      {Type::OtherInternal, "other internal"},
  };
  std::string text;
  for (auto [set, name] : names) {
    if (!is(set, type)) continue;
    if (!text.empty()) text += "|";
    text += name;
    type = type - set;
  }
  return text;
}

}  // namespace hunch::ir
