// Arithmetic on integers.
#include "codegen/x86/selector.h"

namespace hunch::x86 {

using enum Opcode;

#define FORMS(name) \
  {{name##32rr, name##32rm, name##32ri, name##32ri8}, {name##64rr, name##64rm, name##64ri32, name##64ri8}}
constexpr ArithmeticForms add_forms = FORMS(ADD);
constexpr ArithmeticForms subtract_forms = FORMS(SUB);
constexpr ArithmeticForms and_forms = FORMS(AND);
constexpr ArithmeticForms or_forms = FORMS(OR);
constexpr ArithmeticForms xor_forms = FORMS(XOR);
const ArithmeticForms comparison_forms = FORMS(CMP);
constexpr ArithmeticForms multiply_forms = {{IMUL32rr, IMUL32rm, IMUL32rri, IMUL32rri8},
                                            {IMUL64rr, IMUL64rm, IMUL64rri32, IMUL64rri8}};
#undef FORMS

Selector::Source Selector::source(Id value) {
  if (std::optional<int32_t> number = as_number(value)) return {.number = *number};
  if (code_[value].op == Op::BufferAddress) return {allocator_.use(value)};
  Place place = allocator_.use_anywhere(value);
  return place.is_register() ? Source{place.held_in} : Source{.memory = out_.home_of(value)};
}

void Selector::emit_arithmetic(const ArithmeticForms& forms, Kind kind, Register left, const Source& right) {
  const ArithmeticForms::ForSize& form = kind == Kind::Int64 ? forms.wide : forms.narrow;
  if (right.held_in != Register::None) return out_.emit(form.with_register, left, right.held_in);
  if (right.memory) return out_.emit(form.with_memory, left, *right.memory);
  out_.emit_with_number(std::in_range<int8_t>(right.number) ? form.with_byte : form.with_number, left, right.number);
}

void Selector::arithmetic(const ArithmeticForms& forms) {
  Id left = input(0);
  Id right = input(1);
  // The result overwrites the left one, so that had better not be needed any more.
  bool is_better_swapped = code_[left].is_constant() || (!allocator_.is_last_use(left) &&
                                                         allocator_.is_last_use(right) && !code_[right].is_constant());
  if (&forms != &subtract_forms && is_better_swapped) std::swap(left, right);
  Source operand = source(right);
  emit_arithmetic(forms, current().kind, allocator_.define_over(left), operand);
  if (current().may_exit()) leave_if(flags::overflow);
}

// With a number, an address can do the sum without a copy.
void Selector::add() {
  std::optional<int32_t> number = as_number(input(1));
  if (!number || allocator_.is_last_use(input(0))) return arithmetic(add_forms);
  Memory sum{.base = allocator_.use(input(0)), .offset = *number};
  out_.emit(current().kind == Kind::Int64 ? LEA64r : LEA64_32r, allocator_.define(), sum);
}

void Selector::shift(Opcode narrow_by_number, Opcode wide_by_number, Opcode narrow_by_register,
                     Opcode wide_by_register) {
  bool is_wide = current().kind == Kind::Int64;
  if (std::optional<int32_t> count = as_number(input(1))) {
    Register result = allocator_.define_over(input(0));
    return out_.emit_with_number(is_wide ? wide_by_number : narrow_by_number, result, *count & (is_wide ? 63 : 31));
  }
  allocator_.reserve(rcx);
  out_.move(Place::in(rcx), allocator_.place_of(input(1)));
  out_.emit(is_wide ? wide_by_register : narrow_by_register, allocator_.define_over(input(0)));
}

void Selector::divide() {
  bool is_wide = current().kind == Kind::Int64;
  allocator_.reserve(rax);
  allocator_.reserve(rdx);
  Register divisor = allocator_.use(input(1));
  out_.move(Place::in(rax), allocator_.place_of(input(0)));
  out_.emit(is_wide ? CQO : CDQ);
  out_.emit(is_wide ? IDIV64r : IDIV32r, divisor);
  allocator_.define_in(current().op == Op::Divide ? rax : rdx);
}

// The scan finds the highest bit, and sets the zero flag if there is none.
void Selector::count_leading_zeros() {
  constexpr int highest_bit = 31;
  constexpr int gives_32 = 63;
  Register value = allocator_.use(input(0));
  Register result = allocator_.define_near(input(0));
  out_.emit_with_number(MOV32ri, scratch, gives_32);
  out_.emit(BSR32rr, result, value);
  out_.emit(CMOV64rr, result, scratch, raw(flags::equal));
  out_.emit_with_number(XOR32ri8, result, highest_bit);
}

void Selector::convert(Opcode opcode) {
  Register value = allocator_.use(input(0));
  out_.emit(opcode, allocator_.define_near(input(0)), value);
}

void Selector::select_integer(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Add: return add();
    case Op::CheckedAdd: return arithmetic(add_forms);
    case Op::Subtract:
    case Op::CheckedSubtract: return arithmetic(subtract_forms);
    case Op::Multiply:
    case Op::CheckedMultiply: return arithmetic(multiply_forms);
    case Op::Divide:
    case Op::Remainder: return divide();
    case Op::And: return arithmetic(and_forms);
    case Op::Or: return arithmetic(or_forms);
    case Op::Xor: return arithmetic(xor_forms);
    case Op::ShiftLeft: return shift(SHL32ri, SHL64ri, SHL32rCL, SHL64rCL);
    case Op::ShiftRight: return shift(SAR32ri, SAR64ri, SAR32rCL, SAR64rCL);
    case Op::ShiftRightUnsigned: return shift(SHR32ri, SHR64ri, SHR32rCL, SHR64rCL);
    case Op::CountLeadingZeros: return count_leading_zeros();
    case Op::SwapBytes:
      return out_.emit(instruction.kind == Kind::Int64 ? BSWAP64r : BSWAP32r, allocator_.define_over(input(0)));
    case Op::ZeroExtend: allocator_.define_over(input(0)); return;
    case Op::SignExtend: return convert(MOVSX64rr32);
    case Op::Narrow: return convert(MOV32rr);
    default: unreachable();
  }
}

}  // namespace hunch::x86
