#include "optimizer/builder/bytecode_analysis.h"

#include <algorithm>

#include "frontend/bytecode/intrinsics.h"

namespace hunch {
namespace {

// Calls `visit` with each register that the instruction uses in the manner of `Use`, which is In or Out.
template <class Use, class Visitor>
void for_each_register(const uint8_t* pc, Visitor visit) {
  visit_instruction(pc, [&](const auto& op) {
    for_each_operand(op, [&]<class Operand>(const char*, Operand operand) {
      if constexpr (std::is_same_v<Operand, Use> || std::is_same_v<Operand, InOut>) visit(raw(operand.id));
      if constexpr (std::is_same_v<Operand, RegisterList> && std::is_same_v<Use, In>) {
        for (Register id : bytecode::register_list(op)) visit(raw(id));
      }
    });
  });
}

bool falls_through(const uint8_t* pc) {
  Opcode opcode = opcode_at(pc);
  if (opcode == Opcode::CallRuntime) {
    return effects_of(reinterpret_cast<const bytecode::CallRuntime*>(pc)->intrinsic) != IntrinsicEffects::Throws;
  }
  // Suspend does: what is live after it is what it has to save.
  return opcode != Opcode::Jump && opcode != Opcode::Loop && opcode != Opcode::Return && opcode != Opcode::Throw;
}

}  // namespace

BytecodeAnalysis::BytecodeAnalysis(const FunctionCode& code) : code_(code) {
  for (uint32_t offset = 0; offset < code.bytecode.size(); offset += instruction_size(&code.bytecode[offset])) {
    offsets_.push_back(BytecodeOffset{offset});
  }
  find_loops();
  find_suspensions();
  live_.assign(offsets_.size() + 1, RegisterSet(code.register_count));
  RegisterSet live(code.register_count);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = offsets_.size(); i-- > 0;) {
      const uint8_t* pc = code.at(offsets_[i]);
      compute_live_during(i, live);
      if (opcode_at(pc) == Opcode::Restore) live.reset();
      if (opcode_at(pc) == Opcode::Restore || opcode_at(pc) == Opcode::Suspend)
        live.set(raw(fixed_register::new_target));
      for_each_register<In>(pc, [&](size_t id) { live.set(id); });
      if (live == live_[i]) continue;
      live_[i] = live;
      has_changed = !loops_.empty();
    }
  }
}

void BytecodeAnalysis::compute_live_during(size_t index, RegisterSet& live) const {
  BytecodeOffset offset = offsets_[index];
  const uint8_t* pc = code_.at(offset);
  live.reset();
  if (falls_through(pc)) {
    live = live_[index + 1];
    for_each_register<Out>(pc, [&](size_t id) { live.reset(id); });  // An instruction that jumps writes nothing.
  }
  visit_instruction(pc, [&](const auto& op) {
    if constexpr (requires { op.target; }) live |= live_before(code_.offset_of(pc + raw(op.target)));
    if constexpr (requires { op.table; }) {
      if (is_way_to_resume(op)) return;
      for (BytecodeOffset target : code_.jump_tables[raw(op.table)].targets) live |= live_before(target);
    }
  });
  if (opcode_at(pc) == Opcode::ArrayNext || opcode_at(pc) == Opcode::ForInNext) {
    for_each_register<In>(pc, [&](size_t id) { live.set(id); });
  }
  if (const ExceptionHandler* handler = code_.handler_for(offset)) {
    bool was_live = live[raw(handler->exception)];
    live |= live_before(handler->target);
    live[raw(handler->exception)] = was_live;
  }
}

RegisterSet BytecodeAnalysis::live_during(BytecodeOffset offset) const {
  RegisterSet live(code_.register_count);
  compute_live_during(index_of(offset), live);
  return live;
}

size_t BytecodeAnalysis::index_of(BytecodeOffset offset) const {
  return std::ranges::lower_bound(offsets_, offset) - offsets_.begin();
}

void BytecodeAnalysis::find_loops() {
  for (size_t end = 0; end < offsets_.size(); end++) {
    const uint8_t* pc = code_.at(offsets_[end]);
    if (opcode_at(pc) != Opcode::Loop) continue;
    BytecodeOffset header = code_.offset_of(pc + raw(reinterpret_cast<const bytecode::Loop*>(pc)->target));
    RegisterSet assigned(code_.register_count);
    for (size_t i = index_of(header); i < end; i++) {
      for_each_register<Out>(code_.at(offsets_[i]), [&](size_t id) { assigned.set(id); });
    }
    for (const ExceptionHandler& handler : code_.handlers) {
      if (header <= handler.target && handler.target <= offsets_[end]) assigned.set(raw(handler.exception));
    }
    loops_.push_back({header, offsets_[end], std::move(assigned)});
  }
}

void BytecodeAnalysis::find_suspensions() {
  for (size_t index = 0; index < offsets_.size(); index++) {
    const uint8_t* pc = code_.at(offsets_[index]);
    if (opcode_at(pc) == Opcode::Restore) restore_ = reinterpret_cast<const bytecode::Restore*>(pc);
    if (opcode_at(pc) == Opcode::Suspend) resume_targets_.push_back(offsets_[index + 1]);
  }
}

const BytecodeAnalysis::LoopRange* BytecodeAnalysis::loop_with_header(BytecodeOffset offset) const {
  auto found = std::ranges::find(loops_, offset, &LoopRange::header);
  return found == loops_.end() ? nullptr : &*found;
}

const BytecodeAnalysis::LoopRange* BytecodeAnalysis::innermost_loop(BytecodeOffset offset) const {
  auto found = std::ranges::find_if(loops_, [offset](const LoopRange& loop) { return loop.contains(offset); });
  return found == loops_.end() ? nullptr : &*found;
}

}  // namespace hunch
