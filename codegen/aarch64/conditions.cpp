// Comparisons, and what uses their flags.
#include "codegen/aarch64/selector.h"

namespace hunch::aarch64 {

using enum Opcode;
using lowered::Condition;

// A NaN passes the tests `less` and `less_equal`, so floats have others.
static Flag flag_for(Condition condition, Kind kind) {
  bool is_on_floats = kind == Kind::Float64;
  switch (condition) {
    case Condition::Equal:
    case Condition::NotSharesBits: return flags::equal;
    case Condition::NotEqual:
    case Condition::SharesBits: return flags::not_equal;
    case Condition::Less: return is_on_floats ? flags::minus : flags::less;
    case Condition::NotLess: return is_on_floats ? flags::plus : flags::greater_equal;
    case Condition::LessEqual: return is_on_floats ? flags::lower_or_same : flags::less_equal;
    case Condition::NotLessEqual: return is_on_floats ? flags::higher : flags::greater;
    case Condition::Below: return flags::lower;
    case Condition::NotBelow: return flags::higher_or_same;
    case Condition::BelowEqual: return flags::lower_or_same;
    case Condition::NotBelowEqual: return flags::higher;
  }
  unreachable();
}

Flag Selector::compare() {
  Condition condition = current().condition;
  Kind kind = code_[input(0)].kind;
  if (kind == Kind::Float64) {
    Register left = allocator_.use(input(0));
    Register right = allocator_.use(input(1));
    out_.emit(FCMPDrr, left, right);
  } else if (condition == Condition::SharesBits || condition == Condition::NotSharesBits) {
    bitwise(test_forms, Result::OnlyFlags);
  } else {
    sum(comparison_forms, Result::OnlyFlags);
  }
  return flag_for(condition, kind);
}

void Selector::select_compare() {
  Flag flag = compare();
  out_.emit(CSINCXr, allocator_.define(), zero, zero, opposite(flag));
}

// The moves that come between the comparison and the choice leave the flags alone.
void Selector::select_choice() {
  Flag flag = compare();
  Register if_true = use_or_zero(input(2));
  Register if_false = use_or_zero(input(3));
  Register result = allocator_.define_near(input(3));
  out_.emit(is_float(result) ? FCSELDrrr : CSELXr, result, if_true, if_false, flag);
}

}  // namespace hunch::aarch64
