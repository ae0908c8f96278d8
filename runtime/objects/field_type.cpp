#include "runtime/objects/field_type.h"

#include "frontend/bytecode/operands.h"
#include "runtime/objects/elements_kind.h"

namespace hunch {

const char* name_of(Representation representation) {
  static constexpr const char* names[] = {"none", "int32", "double", "number", "object", "any"};
  return names[raw(representation)];
}

const char* name_of(ElementsKind kind) {
#define HUNCH_NAME(name, type) #name,
  static constexpr const char* names[] = {"int32",        "holey int32", "double",
                                          "holey double", "any",         "holey any",
                                          "sparse",       "none",        HUNCH_TYPED_ARRAYS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[raw(kind)];
}

FieldType FieldType::widened_for(Value value) const {
  switch (representation) {
    case Representation::None:
      if (value.is_number()) return {value.is_int32() ? Representation::Int32 : Representation::Double};
      if (value.is_object()) return {Representation::Object, value.as_cell()->shape_id()};
      return {Representation::Any};
    case Representation::Int32: return {value.is_number() ? Representation::Number : Representation::Any};
    case Representation::Object: return {value.is_object() ? Representation::Object : Representation::Any};
    case Representation::Double:
    case Representation::Number:
    case Representation::Any: return {Representation::Any};
  }
  unreachable();
}

}  // namespace hunch
