#include "codegen/quick/selector.h"

namespace hunch::lowered {

Selector::Selector(Assembly& assembly, QuickExits& exits, const RegisterFile& registers, const CallRegisters& calls)
    : code_(assembly.code),
      liveness_(code_),
      allocator_(code_, liveness_, registers, assembly),
      assembly_(assembly),
      exits_(exits),
      calls_(calls) {}

void Selector::run() {
  for (uint32_t position = 0; position < code_.instructions.size(); position++) {
    position_ = Id{position};
    if (!liveness_[position_].is_needed || current().is_constant()) continue;
    inputs_ = code_.inputs_of(current());
    assembly_.set_origin(position_);
    allocator_.begin(position_);
    select(current());
    allocator_.end();
  }
  add_exits();
  assembly_.frame.place_slots(liveness_, allocator_);
  exits_.place_slots(assembly_.frame);
  assembly_.begin_prologue();
  emit_prologue(assembly_.frame.size());
}

void Selector::select(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Constant:
    case Op::BufferAddress:
    case Op::Phi: return;
    case Op::Parameter: return receive_parameter();
    case Op::Compare: return select_compare();
    case Op::Select: return select_choice();
    case Op::Load: return load();
    case Op::Store: return store();
    case Op::Call: return call();
    case Op::Guard: return leave_if(opposite(compare()));
    case Op::Leave: return leave_if({});
    case Op::Label: return enter_label();
    case Op::JumpIf: return jump_if();
    case Op::Jump: return jump();
    case Op::Switch: return jump_by();
    case Op::Unreachable: return emit_trap();
    case Op::Return: return return_value();
    case Op::PassOn: return pass_on();
    default: {
      bool is_on_floats = instruction.kind == Kind::Float64 || code_[input(0)].kind == Kind::Float64;
      return is_on_floats ? select_float(instruction) : select_integer(instruction);
    }
  }
}

void Selector::receive_parameter() {
  Register given = allocator_.define_in(calls_.entry_arguments[raw(position_)]);
  if (current().kind == Kind::Int32) emit_widening(Kind::Int32, given, given);
}

void Selector::return_value() {
  assembly_.move(Place::in(calls_.integer_result), allocator_.place_of(input(0)));
  emit_return();
}

std::optional<int32_t> Selector::as_number(Id value) const {
  const Instruction& source = code_[value];
  if (source.op != Op::Constant || !std::in_range<int32_t>(source.bits)) return {};
  return static_cast<int32_t>(source.bits);
}

}  // namespace hunch::lowered
