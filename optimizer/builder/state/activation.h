// optimizer/builder/state/activation.h: one function that is being built, the outermost or an inlined one: where the
// walk over its bytecode stands, and what its registers hold there.
#pragma once

#include <map>

#include "optimizer/builder/bytecode_analysis.h"
#include "optimizer/builder/state/path.h"
#include "optimizer/graph/graph.h"

namespace hunch::ir {

const BytecodeAnalysis& analysis_of(FeedbackVector& vector);

class Activation;

// Where a throw leads.
struct Catcher {
  Activation* frame;
  const ExceptionHandler* handler;
};

class Activation {
 public:
  struct OpenLoop {
    Block* header;
    Values phis;  // By register.
  };

  Activation(Graph& graph, FeedbackVector& vector, Activation* caller);

  // The instruction that is being built.
  void move_to(BytecodeOffset target);
  void begin_instruction();  // Also looks up how its bets have fared.
  BytecodeOffset offset() const { return offset_; }
  BytecodeOffset next_offset() const { return BytecodeOffset(raw(offset_) + instruction_size(code.at(offset_))); }
  SiteId site();
  uint8_t caution() const { return bet_.caution; }
  bool may_bet() const { return caution() < FunctionHistory::no_bets; }
  bool may_hoist() const { return FunctionHistory::of(vector).may_hoist(bet_); }

  // Its operands.
  template <class Operand>
  Node* get(Operand operand) const {
    return registers[raw(operand.id)];
  }
  template <class Operand>
  void set(Operand operand, Node* value) {
    registers[raw(operand.id)] = value;
  }
  template <class Instruction>
  auto& feedback(const Instruction& op) const {
    return vector[op.slot];
  }
  template <class Instruction>
  Values get_list(const Instruction& op) const {
    Values values{};
    for (Register id : bytecode::register_list(op)) values.push_back(registers[raw(id)]);
    return values;
  }
  template <class Instruction>
  BytecodeOffset target_of(const Instruction& op) const {
    return BytecodeOffset{raw(offset_) + raw(op.target)};
  }
  Value constant_at(ConstantIndex index) const { return vector.constants[raw(index)]; }
  Realm& realm() const { return vector.realm; }

  Node* state_before_instruction() { return frame_state(analysis.live_before(offset_)); }
  Node* state_during_call() { return frame_state(analysis.live_during(offset_)); }
  // For a throw from this instruction, here or in a caller. None if that would leave the code.
  std::optional<Catcher> find_compiled_handler();
  // By register, with null for those that are dead there.
  Values live_registers(BytecodeOffset at) const;

  FeedbackVector& vector;
  const FunctionCode& code;
  const BytecodeAnalysis& analysis;
  Activation* const caller;
  double frequency = 1;
  bool constructs = false;
  Node* callee = nullptr;
  Node* receiver = nullptr;
  Values arguments;  // Of an inlined call. For the outermost function: their address and count.
  Values registers;

  // The jumps whose targets the walk has yet to reach.
  std::map<BytecodeOffset, Label> labels;
  std::map<BytecodeOffset, OpenLoop> open_loops;  // By header.
  Label returns;

 private:
  Node* frame_state(const RegisterSet& live);

  Graph& graph_;
  SiteId call_site_ = SiteId::None;
  Node* caller_state_ = nullptr;
  BytecodeOffset offset_{};
  SiteId site_ = SiteId::None;  // Of the instruction, once it has been needed.
  Bet bet_;
};

// The function that is being built, and through it those into which it is inlined.
class Activations {
 public:
  explicit Activations(Graph& graph) : graph_(graph) { push(graph.code.vector); }

  Activation& top() { return stack_.back(); }
  Activation& push(FeedbackVector& vector) {
    return stack_.emplace_back(graph_, vector, stack_.empty() ? nullptr : &top());
  }
  void pop() { stack_.pop_back(); }

 private:
  Graph& graph_;
  std::deque<Activation> stack_;
};

}  // namespace hunch::ir
