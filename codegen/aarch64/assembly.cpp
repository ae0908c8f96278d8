// Collecting instructions, and moving values between any two places.
#include "codegen/aarch64/assembly.h"

namespace hunch::aarch64 {

using enum Opcode;

Assembly::Assembly(const lowered::Code& code) : lowered::Assembly(code) {
  chosen_.reserve(code.instructions.size() * 4);
}

void Assembly::add(const Chosen& chosen, Id spilled) {
  add_instruction(chosen_.size(), spilled);
  chosen_.push_back(chosen);
}

void Assembly::emit(const Sequence& sequence) {
  for (const MachineInstruction& instruction : sequence) add(instruction);
}

void Assembly::access(const AccessForms& forms, Register value, Register base, int32_t offset) {
  if (base == frame_pointer) return add(FrameAccess{.forms = &forms, .value = value, .offset = offset});
  emit(access_at(forms, value, base, offset));
}

void Assembly::spill_if_needed(Id value, Register held_in) {
  add(FrameAccess{.forms = &store_forms(width_of(held_in)), .value = held_in, .slot = value}, value);
}

void Assembly::move(Register to, Register from) {
  if (to == from) return;
  if (is_float(to)) return emit(is_float(from) ? FMOVDr : FMOVXDr, to, from);
  if (is_float(from)) return emit(FMOVDXr, to, from);
  emit(ORRXrs, to, zero, from, unshifted);
}

void Assembly::load_constant(Register to, const lowered::Instruction& constant) {
  if (constant.op == lowered::Op::BufferAddress)
    return emit(add_offset(to, frame_pointer, frame.offset_of(constant.buffer)));
  uint64_t bits = constant.kind == lowered::Kind::Int32 ? static_cast<uint32_t>(constant.bits) : constant.bits;
  if (!is_float(to)) return emit(set_to(to, bits));
  if (bits == 0) return move(to, zero);
  emit(set_to(scratch, bits));
  move(to, scratch);
}

void Assembly::move(Place to, Place from) {
  if (!to.is_register()) {
    Register through = from.is_register() ? from.held_in : scratch;
    move(Place::in(through), from);
    add(FrameAccess{.forms = &store_forms(width_of(through)), .value = through, .slot = to.value});
  } else if (from.is_register()) {
    move(to.held_in, from.held_in);
  } else if (code[from.value].is_constant()) {
    load_constant(to.held_in, code[from.value]);
  } else {
    add(FrameAccess{.forms = &load_forms(width_of(to.held_in)), .value = to.held_in, .slot = from.value});
  }
}

}  // namespace hunch::aarch64
