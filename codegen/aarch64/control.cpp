// The frame, calls, exits and tables of jumps.
#include "codegen/aarch64/selector.h"
#include "codegen/aarch64/trampolines.h"

namespace hunch::aarch64 {

using enum Opcode;
using lowered::Convention;

constexpr int32_t words_in_frame_record = 2;  // The caller's frame pointer, and the return address.

// Unlike on x86-64, `preserve_most` keeps no register that could hold an argument. Of d8 to d15 only the low halves are
// kept, which is all that we use.
lowered::RegisterSet Selector::kept_by_call() const {
  Convention convention = current().convention;
  if (convention == Convention::Entry) return {};
  lowered::RegisterSet kept{x(19), x(20), x(21), x(22), x(23), x(24), x(25), x(26), x(27),
                            x(28), d(8),  d(9),  d(10), d(11), d(12), d(13), d(14), d(15)};
  if (convention == Convention::Plain) return kept;
  for (Register each : {x(9), x(10), x(11), x(12), x(13), x(14), x(15)}) kept.add(each);
  return kept;
}

// The table is a row of jumps, right after the jump into it. If the last is dropped, its target takes its place.
void Selector::emit_table_jump(Register key, Register temporary, JumpTable table) {
  constexpr int32_t distance_to_table = 3 * instruction_size;
  out_.emit(set_to(scratch, static_cast<uint32_t>(table.lowest)));
  out_.emit(SUBWrs, scratch, key, scratch, unshifted);
  out_.emit(set_to(temporary, table.targets.size()));
  out_.emit(SUBSWrs, zero, scratch, temporary, unshifted);
  out_.jump_if(flags::higher_or_same, table.otherwise);
  out_.emit(ADR, temporary, distance_to_table);
  out_.emit(ADDXrs, scratch, temporary, scratch, std::countr_zero(unsigned{instruction_size}));
  out_.emit(BR, scratch);
  for (Mark target : table.targets) out_.jump(target);
}

void Selector::emit_trap() { out_.emit(BRK, 1); }

void Selector::emit_widening(Kind kind, Register to, Register from) {
  if (kind == Kind::Bool) return out_.emit(ANDWri, to, from, encode_mask(1, kind).value());
  out_.emit(ORRWrs, to, zero, from, unshifted);
}

void Selector::emit_save(Register saved, size_t index) {
  out_.access(store_forms(width_of(saved)), saved, stack_pointer, static_cast<int32_t>(index * sizeof(uint64_t)));
}

void Selector::emit_restore(Register saved, size_t index) {
  out_.access(load_forms(width_of(saved)), saved, stack_pointer, static_cast<int32_t>(index * sizeof(uint64_t)));
}

void Selector::emit_call(const Instruction& target) {
  if (target.is_constant()) out_.emit(set_to(call_registers.target, target.bits));
  out_.emit(BLR, call_registers.target);
}

void Selector::emit_tail_call(const Instruction& target) {
  emit_epilogue();
  out_.emit(set_to(scratch, target.bits));
  out_.emit(BR, scratch);
}

void Selector::emit_prologue(int32_t frame_size) {
  out_.emit(STPXpre, stack_pointer, frame_pointer, link_register, stack_pointer, -words_in_frame_record);
  out_.emit(add_offset(frame_pointer, stack_pointer, 0));
  if (frame_size != 0) out_.emit(add_offset(stack_pointer, stack_pointer, -frame_size));
}

void Selector::emit_epilogue() {
  out_.emit(add_offset(stack_pointer, frame_pointer, 0));
  out_.emit(LDPXpost, stack_pointer, frame_pointer, link_register, stack_pointer, words_in_frame_record);
}

void Selector::emit_return() {
  emit_epilogue();
  out_.emit(RET, link_register);
}

void Selector::emit_departure_number(uint32_t departure) { out_.emit(set_to(holds_departure, departure)); }

// Every register that is handed out may be live. The link register is not, as the prologue has saved it.
void Selector::emit_exit_call(const lowered::QuickExits& exits) {
  out_.emit(set_to(holds_exits, reinterpret_cast<uintptr_t>(&exits)));
  out_.emit(set_to(link_register, reinterpret_cast<uintptr_t>(quick_exit_trampoline())));
  out_.emit(BLR, link_register);
}

}  // namespace hunch::aarch64
