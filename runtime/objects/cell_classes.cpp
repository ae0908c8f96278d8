// The type behind each kind of cell, for the collector.
// The table is whole before anything runs, because optimized code and deoptimization make cells without Heap::make.
#include "runtime/async/promise.h"
#include "runtime/modules/namespace.h"
#include "runtime/objects/arguments_object.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/date_object.h"
#include "runtime/objects/dictionary.h"
#include "runtime/objects/function.h"
#include "runtime/objects/ordered_table.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/string_object.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/error_object.h"
#include "runtime/regexp/regexp_object.h"

namespace hunch {
namespace {

constexpr const CellClass* class_of_kind(CellKind kind) {
  switch (kind) {
    case CellKind::Free:
    case CellKind::CustomCell:
    case CellKind::CustomObject: return nullptr;
    case CellKind::ValueArray:
    case CellKind::TrimmedValueArray: return &class_of<ValueArray>;
    case CellKind::Dictionary: return &class_of<Dictionary>;
    case CellKind::Scope: return &class_of<Scope>;
    case CellKind::Shape: return &class_of<Shape>;
    case CellKind::Accessor: return &class_of<Accessor>;
    case CellKind::PropertyCell: return &class_of<PropertyCell>;
    case CellKind::FunctionInfo: return &class_of<FunctionInfo>;
    case CellKind::String: return &class_of<String>;
    case CellKind::Symbol: return &class_of<Symbol>;
    case CellKind::BigInt: return &class_of<BigInt>;
    case CellKind::Object:
    case CellKind::Arguments: return &class_of<Object>;
    case CellKind::Array: return &class_of<Array>;
    case CellKind::Error: return &class_of<ErrorObject>;
    case CellKind::RegExp: return &class_of<RegExpObject>;
    case CellKind::Date: return &class_of<DateObject>;
    case CellKind::Map:
    case CellKind::Set: return &class_of<KeyedCollection>;
    case CellKind::Promise: return &class_of<Promise>;
    case CellKind::Generator: return &class_of<SuspendedFrame>;
    case CellKind::ArrayBuffer: return &class_of<ArrayBuffer>;
    case CellKind::DataView: return &class_of<DataView>;
    case CellKind::TypedArray: return &class_of<TypedArray>;
    case CellKind::StringObject: return &class_of<StringObject>;
    case CellKind::MappedArguments: return &class_of<MappedArguments>;
    case CellKind::ModuleNamespace: return &class_of<ModuleNamespace>;
    case CellKind::Proxy:
    case CellKind::CallableProxy: return &class_of<Proxy>;
    case CellKind::Closure: return &class_of<Closure>;
    case CellKind::NativeFunction: return &class_of<NativeFunction>;
    case CellKind::BoundFunction: return &class_of<BoundFunction>;
  }
  unreachable();
}

constexpr std::array<const CellClass*, cell_kind_count> list_classes() {
  std::array<const CellClass*, cell_kind_count> classes{};
  for (size_t kind = 0; kind < cell_kind_count; kind++) classes[kind] = class_of_kind(static_cast<CellKind>(kind));
  return classes;
}

}  // namespace

constinit const std::array<const CellClass*, cell_kind_count> classes_by_kind = list_classes();

}  // namespace hunch
