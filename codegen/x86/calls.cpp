// Calls. In hot code, one empties the registers that it may destroy. In cold code it saves and restores them, so that
// the hot code around it need not know.
#include "codegen/x86/selector.h"

namespace hunch::x86 {
namespace {

using enum Opcode;
using lowered::Convention;

constexpr Register plain_arguments[] = {rdi, rsi, rdx, rcx, r8, r9};

// No call keeps a float register.
lowered::RegisterSet kept_by(const Instruction& call) {
  if (call.convention == Convention::Entry) return {};
  lowered::RegisterSet kept{rbx, r12, r13, r14, r15};
  if (call.convention == Convention::Plain) return kept;
  size_t argument_count = call.input_count - 1;
  for (Register each : std::span(plain_arguments).subspan(argument_count)) kept.add(each);
  kept.add(r10);
  if (!call.gives_value()) kept.add(rax);
  return kept;
}

Memory room_for_saved(size_t index) { return {.base = rsp, .offset = static_cast<int32_t>(index * sizeof(uint64_t))}; }

}  // namespace

// A target that is no constant goes to rax.
lowered::Moves Selector::moves_for_call() {
  std::span<const Register> for_integers = plain_arguments;
  if (current().convention == Convention::Entry) for_integers = entry_arguments;
  lowered::Moves moves;
  uint8_t floats = 0;
  for (Id argument : inputs_.subspan(1)) {
    Register chosen = xmm(floats);
    if (code_[argument].kind == Kind::Float64) {
      floats++;
    } else {
      HUNCH_CHECK(!for_integers.empty());
      chosen = for_integers.front();
      for_integers = for_integers.subspan(1);
    }
    moves.push_back({Place::in(chosen), allocator_.place_of(argument)});
  }
  if (!code_[input(0)].is_constant()) moves.push_back({Place::in(rax), allocator_.place_of(input(0))});
  return moves;
}

// Whether a return follows, with no other way out before it.
bool Selector::ends_function() const {
  for (const Instruction& next : std::span(code_.instructions).subspan(raw(position_) + 1)) {
    if (!next.is_constant() && next.op != Op::Load && next.op != Op::Store) return next.op == Op::Return;
  }
  return false;
}

void Selector::call() {
  bool saves = current().is_cold && !ends_function();
  Kind kind = current().kind;
  Register returned = kind == Kind::Float64 ? xmm(0) : rax;
  Register result = saves && kind != Kind::None ? allocator_.define() : returned;
  lowered::Moves moves = moves_for_call();
  lowered::RegisterList saved = saves ? allocator_.live_across_call(kept_by(current())) : lowered::RegisterList();
  most_saved_by_a_call_ = std::max<uint32_t>(most_saved_by_a_call_, saved.size());

  for (size_t i = 0; i < saved.size(); i++)
    out_.emit(is_float(saved[i]) ? MOVSDmr : MOV64mr, saved[i], room_for_saved(i));
  allocator_.perform(std::move(moves));
  if (const Instruction& target = code_[input(0)]; target.is_constant()) {
    out_.emit(CALL64m, Register::None, out_.constant(target.bits));
  } else {
    out_.emit(CALL64r, rax);
  }
  if (kind == Kind::Bool || kind == Kind::Int32) {
    out_.emit(kind == Kind::Bool ? MOVZX32rr8 : MOV32rr, result, returned);
  } else {
    out_.move(result, returned);
  }
  for (size_t i = 0; i < saved.size(); i++)
    out_.emit(is_float(saved[i]) ? MOVSDrm : MOV64rm, saved[i], room_for_saved(i));
  if (saves) return;
  allocator_.release_for_call(kept_by(current()));
  if (kind != Kind::None) allocator_.define_in(result);
}

void Selector::pass_on() {
  allocator_.perform(moves_for_call());
  out_.emit(LEAVE64);
  out_.emit(JMP64m, Register::None, out_.constant(code_[input(0)].bits));
}

}  // namespace hunch::x86
