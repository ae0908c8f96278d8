// Moving values between any two places.
#include "codegen/x86/assembly.h"

namespace hunch::x86 {

Assembly::Assembly(const lowered::Code& code) : lowered::Assembly(code) {
  chosen_.reserve(code.instructions.size() * 3);
}

Operand Assembly::constant(uint64_t bits) {
  auto [entry, is_new] = constant_indexes_.try_emplace(bits, constants_.size());
  if (is_new) constants_.push_back(bits);
  return {Operand::Kind::Constant, entry->second};
}

Operand Assembly::table(std::vector<Mark> targets) {
  tables_.push_back(std::move(targets));
  return {Operand::Kind::Table, static_cast<uint32_t>(tables_.size() - 1)};
}

Operand Assembly::home_of(Id value) {
  return code[value].op == lowered::Op::Constant ? constant(code[value].bits)
                                                 : Operand(Operand::Kind::Slot, raw(value));
}

void Assembly::spill_if_needed(Id value, Register held_in) {
  add({{is_float(held_in) ? Opcode::MOVSDmr : Opcode::MOV64mr, held_in}, Operand::Kind::Slot, raw(value)}, value);
}

void Assembly::move(Register to, Register from) {
  if (to == from) return;
  if (is_float(to)) return emit(is_float(from) ? Opcode::MOVAPSrr : Opcode::MOV64toPQIrr, to, from);
  emit(is_float(from) ? Opcode::MOVPQIto64rr : Opcode::MOV64rr, to, from);
}

void Assembly::load_constant(Register to, const lowered::Instruction& source) {
  if (source.op == lowered::Op::BufferAddress) return emit(Opcode::LEA64r, to, buffer(source.buffer));
  if (is_float(to))
    return source.bits == 0 ? emit(Opcode::XORPSrr, to, to) : emit(Opcode::MOVSDrm, to, constant(source.bits));
  if (source.kind == lowered::Kind::Int32 || std::in_range<uint32_t>(source.bits))
    return emit_with_number(Opcode::MOV32ri, to, static_cast<int32_t>(source.bits));
  emit_with_number(std::in_range<int32_t>(source.bits) ? Opcode::MOV64ri32 : Opcode::MOV64ri, to, source.bits);
}

void Assembly::move(Place to, Place from) {
  if (!to.is_register()) {
    Register through = from.is_register() ? from.held_in : scratch;
    move(Place::in(through), from);
    emit(is_float(through) ? Opcode::MOVSDmr : Opcode::MOV64mr, through, home_of(to.value));
  } else if (from.is_register()) {
    move(to.held_in, from.held_in);
  } else if (code[from.value].is_constant()) {
    load_constant(to.held_in, code[from.value]);
  } else {
    emit(is_float(to.held_in) ? Opcode::MOVSDrm : Opcode::MOV64rm, to.held_in, home_of(from.value));
  }
}

}  // namespace hunch::x86
