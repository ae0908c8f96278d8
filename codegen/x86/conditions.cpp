// Comparisons. Each sets the flags, and says which of them means that it holds.
#include "codegen/x86/selector.h"

namespace hunch::x86 {

using enum Opcode;
using lowered::Condition;

static Flag flag_for(Condition condition) {
  switch (condition) {
    case Condition::Equal:
    case Condition::NotSharesBits: return flags::equal;
    case Condition::NotEqual:
    case Condition::SharesBits: return flags::not_equal;
    case Condition::Less: return flags::less;
    case Condition::NotLess: return flags::greater_equal;
    case Condition::LessEqual: return flags::less_equal;
    case Condition::NotLessEqual: return flags::greater;
    case Condition::Below: return flags::below;
    case Condition::NotBelow: return flags::above_equal;
    case Condition::BelowEqual: return flags::below_equal;
    case Condition::NotBelowEqual: return flags::above;
  }
  unreachable();
}

// For the same comparison with its sides exchanged.
static Flag mirrored(Flag flag) {
  constexpr std::pair<Flag, Flag> pairs[] = {{flags::less, flags::greater},
                                             {flags::less_equal, flags::greater_equal},
                                             {flags::below, flags::above},
                                             {flags::below_equal, flags::above_equal}};
  for (auto [one, other] : pairs) {
    if (flag == one) return other;
    if (flag == other) return one;
  }
  return flag;
}

// A NaN sets the flags as "below" and "equal" both would, so each test is put in a way for which that means false.
Flag Selector::compare_floats() {
  Condition condition = current().condition;
  Register left = allocator_.use(input(0));
  Register right = allocator_.use(input(1));
  if (condition != Condition::Equal && condition != Condition::NotEqual) {
    out_.emit(UCOMISDrr, right, left);
    bool is_strict = condition == Condition::Less || condition == Condition::NotLess;
    Flag holds = is_strict ? flags::above : flags::above_equal;
    return condition == Condition::Less || condition == Condition::LessEqual ? holds : opposite(holds);
  }
  Flag are_equal = flags::no_parity;
  if (left == right) {
    out_.emit(UCOMISDrr, left, left);
  } else {
    constexpr int ordered_and_equal = 0;
    out_.move(float_scratch, left);
    out_.emit(CMPSDrri, float_scratch, right, ordered_and_equal);
    out_.emit(MOVPDI2DIrr, scratch, float_scratch);
    out_.emit(TEST32rr, scratch, scratch);
    are_equal = flags::not_equal;
  }
  return condition == Condition::Equal ? are_equal : opposite(are_equal);
}

Flag Selector::test_bits() {
  bool is_wide = code_[input(0)].kind == Kind::Int64;
  Register left = allocator_.use(input(0));
  Source right = source(input(1));
  if (right.held_in != Register::None) {
    out_.emit(is_wide ? TEST64rr : TEST32rr, left, right.held_in);
  } else if (right.memory) {
    out_.emit(is_wide ? TEST64mr : TEST32mr, left, *right.memory);
  } else {
    out_.emit_with_number(is_wide ? TEST64ri32 : TEST32ri, left, right.number);
  }
  return flag_for(current().condition);
}

Flag Selector::compare() {
  Condition condition = current().condition;
  Kind kind = code_[input(0)].kind;
  if (kind == Kind::Float64) return compare_floats();
  if (condition == Condition::SharesBits || condition == Condition::NotSharesBits) return test_bits();
  bool is_mirrored = code_[input(0)].op == Op::Constant;
  Id right = input(is_mirrored ? 0 : 1);
  Register left = allocator_.use(input(is_mirrored ? 1 : 0));
  if (as_number(right) == 0) {
    out_.emit(kind == Kind::Int64 ? TEST64rr : TEST32rr, left, left);
  } else {
    emit_arithmetic(comparison_forms, kind, left, source(right));
  }
  return is_mirrored ? mirrored(flag_for(condition)) : flag_for(condition);
}

void Selector::select_compare() {
  Flag flag = compare();
  Register result = allocator_.define();
  out_.emit_with_number(SETCCr, result, raw(flag));
  out_.emit(MOVZX32rr8, result, result);
}

// The moves that come between the comparison and the choice leave the flags alone.
void Selector::select_choice() {
  Flag flag = compare();
  if (current().kind != Kind::Float64) {
    Register if_true = allocator_.use(input(2));
    return out_.emit(CMOV64rr, allocator_.define_over(input(3)), if_true, raw(flag));
  }
  Place if_false = allocator_.use_anywhere(input(3));
  Register result = allocator_.define_over(input(2));
  Mark done = out_.add_mark();
  out_.jump_if(flag, done);
  out_.move(Place::in(result), if_false);
  out_.bind(done);
}

}  // namespace hunch::x86
