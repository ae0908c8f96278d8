// The pass over lowered code, and the frame around it.
#include "codegen/x86/selector.h"

#include <llvm/Support/MathExtras.h>

#include "codegen/machine/code_arena.h"
#include "codegen/quick/compiler.h"

namespace hunch::x86 {
namespace {

constexpr Register integer_registers[] = {rax, rcx, rdx, rsi, rdi, r8, r9, r10, rbx, r12, r13, r14, r15};
constexpr Register float_registers[] = {xmm(0), xmm(1), xmm(2),  xmm(3),  xmm(4),  xmm(5),  xmm(6), xmm(7),
                                        xmm(8), xmm(9), xmm(10), xmm(11), xmm(12), xmm(13), xmm(14)};
constexpr lowered::RegisterFile register_file{integer_registers, float_registers, float_scratch};

}  // namespace

Selector::Selector(const lowered::Code& code, QuickExits& exits)
    : code_(code),
      exits_(exits),
      liveness_(code),
      out_(code),
      allocator_(code, liveness_, register_file, out_),
      leave_(out_.add_mark()) {}

std::optional<int32_t> Selector::as_number(Id value) const {
  const Instruction& source = code_[value];
  if (source.op != Op::Constant || !std::in_range<int32_t>(source.bits)) return {};
  return static_cast<int32_t>(source.bits);
}

void Selector::select(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Constant:
    case Op::BufferAddress:
    case Op::Phi: return;
    case Op::Parameter: {
      Register given = allocator_.define_in(entry_arguments[raw(position_)]);
      if (instruction.kind == Kind::Int32) out_.emit(Opcode::MOV32rr, given, given);
      return;
    }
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
    case Op::Unreachable: return out_.emit(Opcode::TRAP);
    case Op::Return: out_.move(Place::in(rax), allocator_.place_of(input(0))); return emit_return();
    case Op::PassOn: return pass_on();
    default: {
      bool is_on_floats = instruction.kind == Kind::Float64 || code_[input(0)].kind == Kind::Float64;
      return is_on_floats ? select_float(instruction) : select_integer(instruction);
    }
  }
}

void Selector::emit_return() {
  out_.emit(Opcode::LEAVE64);
  out_.emit(Opcode::RET64);
}

void Selector::add_exits() {
  if (departures_.empty()) return;
  out_.set_origin(Id::None);
  out_.switch_to(Section::Cold);
  for (auto [stub, departure] : departures_) {
    out_.bind(stub);
    out_.emit_with_number(Opcode::MOV32ri, scratch, departure);
    out_.jump(leave_);
  }
  out_.bind(leave_);
  out_.emit(Opcode::PUSH64r, scratch);
  out_.emit(Opcode::PUSH64rmm, Register::None, out_.constant(reinterpret_cast<uintptr_t>(&exits_)));
  out_.emit(Opcode::CALL64m, Register::None, out_.constant(reinterpret_cast<uintptr_t>(QuickExits::trampoline())));
  emit_return();
}

void Selector::add_prologue(uint32_t frame_words) {
  constexpr uint32_t stack_alignment = 16;
  uint64_t frame_bytes = llvm::alignTo((frame_words + most_saved_by_a_call_) * sizeof(uint64_t), stack_alignment);
  out_.begin_prologue();
  out_.emit(Opcode::PUSH64r, rbp);
  out_.move(rbp, rsp);
  if (frame_bytes != 0) out_.emit_with_number(Opcode::SUB64ri32, rsp, static_cast<int64_t>(frame_bytes));
}

Assembly::Encoded Selector::run(Encoder& encoder, bool keeps_positions) {
  for (uint32_t position = 0; position < code_.instructions.size(); position++) {
    position_ = Id{position};
    if (!liveness_[position_].is_needed || current().is_constant()) continue;
    inputs_ = code_.inputs_of(current());
    out_.set_origin(position_);
    allocator_.begin(position_);
    select(current());
    allocator_.end();
  }
  lowered::Slots slots(code_, liveness_, allocator_);
  FrameLayout frame{out_.buffer_words(), &slots};
  add_exits();
  add_prologue(frame.buffer_words + slots.count);
  exits_.place_slots(frame);
  return out_.encode(encoder, allocator_, frame, keeps_positions);
}

namespace {

struct QuickCode final : MachineCode {
  explicit QuickCode(OptimizedCode& code) : exits(code) {}
  QuickExits exits;
  std::unique_ptr<CodeArena::Piece> memory;
};

class Compiler final : public QuickCompiler {
 public:
  std::unique_ptr<MachineCode> compile(const lowered::Code& lowered, OptimizedCode& code,
                                       Positions positions) override {
    auto result = std::make_unique<QuickCode>(code);
    Assembly::Encoded encoded = Selector(lowered, result->exits).run(*encoder_, positions == Positions::Kept);
    result->memory = arena_.allocate(encoded.bytes.size());
    if (!result->memory) return nullptr;
    std::ranges::copy(encoded.bytes, result->memory->writable);
    result->entry = reinterpret_cast<Entry>(result->memory->executable);
    result->size = encoded.instruction_bytes;
    result->positions = std::move(encoded.positions);
    return result;
  }

 private:
  std::unique_ptr<Encoder> encoder_ = make_encoder();
  CodeArena arena_;
};

}  // namespace
}  // namespace hunch::x86

std::unique_ptr<hunch::QuickCompiler> hunch::make_quick_compiler() { return std::make_unique<x86::Compiler>(); }
