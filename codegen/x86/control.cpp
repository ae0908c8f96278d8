// The frame, calls, exits and tables of jumps.
#include "codegen/x86/selector.h"
#include "codegen/x86/trampolines.h"

namespace hunch::x86 {

using enum Opcode;
using lowered::Convention;

// No call keeps a float register.
lowered::RegisterSet Selector::kept_by_call() const {
  const Instruction& call = current();
  if (call.convention == Convention::Entry) return {};
  lowered::RegisterSet kept{rbx, r12, r13, r14, r15};
  if (call.convention == Convention::Plain) return kept;
  size_t argument_count = call.input_count - 1;
  for (Register each : call_registers.plain_arguments.subspan(argument_count)) kept.add(each);
  kept.add(r10);
  if (!call.gives_value()) kept.add(rax);
  return kept;
}

void Selector::emit_table_jump(Register key, Register temporary, JumpTable table) {
  out_.emit(MOV32rr, scratch, key);
  out_.emit_with_number(SUB32ri, scratch, table.lowest);
  out_.emit_with_number(CMP32ri, scratch, std::ssize(table.targets));
  out_.jump_if(flags::above_equal, table.otherwise);
  out_.emit(LEA64r, temporary, out_.table(std::move(table.targets)));
  out_.emit(MOVSX64rm32, scratch, Memory{temporary, scratch, sizeof(int32_t)});
  out_.emit(ADD64rr, scratch, temporary);
  out_.emit(JMP64r, scratch);
}

void Selector::emit_trap() { out_.emit(TRAP); }

void Selector::emit_widening(Kind kind, Register to, Register from) {
  out_.emit(kind == Kind::Bool ? MOVZX32rr8 : MOV32rr, to, from);
}

static Memory room_for_saved(size_t index) {
  return {.base = rsp, .offset = static_cast<int32_t>(index * sizeof(uint64_t))};
}

void Selector::emit_save(Register saved, size_t index) {
  out_.emit(is_float(saved) ? MOVSDmr : MOV64mr, saved, room_for_saved(index));
}

void Selector::emit_restore(Register saved, size_t index) {
  out_.emit(is_float(saved) ? MOVSDrm : MOV64rm, saved, room_for_saved(index));
}

void Selector::emit_call(const Instruction& target) {
  if (!target.is_constant()) return out_.emit(CALL64r, call_registers.target);
  out_.emit(CALL64m, Register::None, out_.constant(target.bits));
}

void Selector::emit_tail_call(const Instruction& target) {
  out_.emit(LEAVE64);
  out_.emit(JMP64m, Register::None, out_.constant(target.bits));
}

void Selector::emit_prologue(int32_t frame_size) {
  out_.emit(PUSH64r, rbp);
  out_.move(rbp, rsp);
  if (frame_size != 0) out_.emit_with_number(SUB64ri32, rsp, frame_size);
}

void Selector::emit_return() {
  out_.emit(LEAVE64);
  out_.emit(RET64);
}

void Selector::emit_departure_number(uint32_t departure) { out_.emit_with_number(MOV32ri, scratch, departure); }

void Selector::emit_exit_call(const lowered::QuickExits& exits) {
  out_.emit(PUSH64r, scratch);
  out_.emit(PUSH64rmm, Register::None, out_.constant(reinterpret_cast<uintptr_t>(&exits)));
  out_.emit(CALL64m, Register::None, out_.constant(reinterpret_cast<uintptr_t>(quick_exit_trampoline())));
}

}  // namespace hunch::x86
