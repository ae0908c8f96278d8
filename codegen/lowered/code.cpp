#include "codegen/lowered/code.h"

namespace hunch::lowered {

Condition opposite(Condition condition) {
  switch (condition) {
    case Condition::Equal: return Condition::NotEqual;
    case Condition::NotEqual: return Condition::Equal;
    case Condition::Less: return Condition::NotLess;
    case Condition::NotLess: return Condition::Less;
    case Condition::LessEqual: return Condition::NotLessEqual;
    case Condition::NotLessEqual: return Condition::LessEqual;
    case Condition::Below: return Condition::NotBelow;
    case Condition::NotBelow: return Condition::Below;
    case Condition::BelowEqual: return Condition::NotBelowEqual;
    case Condition::NotBelowEqual: return Condition::BelowEqual;
    case Condition::SharesBits: return Condition::NotSharesBits;
    case Condition::NotSharesBits: return Condition::SharesBits;
  }
  unreachable();
}

Kind kind_of(Width width) {
  if (width == Width::Float32 || width == Width::Float64) return Kind::Float64;
  return width == Width::Int64 ? Kind::Int64 : Kind::Int32;
}

}  // namespace hunch::lowered
