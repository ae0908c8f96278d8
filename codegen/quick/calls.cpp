// Calls. In hot code, one empties the registers that it may destroy. In cold code it saves and restores them, so that
// the hot code around it need not know.
#include "codegen/quick/selector.h"

namespace hunch::lowered {

Moves Selector::moves_for_call() {
  std::span<const Register> for_integers =
      current().convention == Convention::Entry ? calls_.entry_arguments : calls_.plain_arguments;
  std::span<const Register> for_floats = calls_.float_arguments;
  Moves moves;
  for (Id argument : inputs_.subspan(1)) {
    std::span<const Register>& unused = code_[argument].kind == Kind::Float64 ? for_floats : for_integers;
    HUNCH_CHECK(!unused.empty());
    moves.push_back({Place::in(unused.front()), allocator_.place_of(argument)});
    unused = unused.subspan(1);
  }
  if (!code_[input(0)].is_constant()) moves.push_back({Place::in(calls_.target), allocator_.place_of(input(0))});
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
  Register returned = kind == Kind::Float64 ? calls_.float_arguments.front() : calls_.integer_result;
  Register result = saves && kind != Kind::None ? allocator_.define() : returned;
  Moves moves = moves_for_call();
  RegisterList saved = saves ? allocator_.live_across_call(kept_by_call()) : RegisterList();
  assembly_.frame.make_room_for_saving(saved.size());

  for (size_t i = 0; i < saved.size(); i++) emit_save(saved[i], i);
  allocator_.perform(std::move(moves));
  emit_call(code_[input(0)]);
  if (kind == Kind::Bool || kind == Kind::Int32) {
    emit_widening(kind, result, returned);
  } else {
    assembly_.move(Place::in(result), Place::in(returned));
  }
  for (size_t i = 0; i < saved.size(); i++) emit_restore(saved[i], i);
  if (saves) return;
  allocator_.release_for_call(kept_by_call());
  if (kind != Kind::None) allocator_.define_in(result);
}

void Selector::pass_on() {
  allocator_.perform(moves_for_call());
  emit_tail_call(code_[input(0)]);
}

}  // namespace hunch::lowered
