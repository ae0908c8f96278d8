// The two ways into optimized code: a call, and a loop that the interpreter is running.
#include "optimizer/builder/entries.h"

#include "optimizer/builder/loops.h"
#include "optimizer/optimizer.h"

namespace hunch::ir {
namespace {

Node* parameter(Emitter& out, Parameter which, Rep rep, std::optional<Type> type = {}) {
  Node* node = out.graph.create(Op::Parameter, {}, which);
  node->rep = rep;
  node->type = type.value_or(widest_type(rep));
  return out.append(node);
}

Node* own_closure(Emitter& out, FunctionInfo& function) {
  if (!function.only_closure()) return parameter(out, Parameter::Callee, Rep::Tagged, Type::Closure);
  out.assumptions.assume(function.only_closure_assumption());
  return out.cell(function.only_closure());
}

Node* scope_of(Emitter& out, Node* closure) {
  if (auto* known = constant_as<Closure>(closure)) return out.cell(known->scope());
  if (Node* known = out.facts().content_of(closure, Facts::Place{Layout::closure_scope})) return known;
  return out.load(closure, field::closure_scope);
}

void enter_at_start(Builder& builder, Activation& frame) {
  Emitter& out = builder.out;
  FunctionInfo& function = frame.vector.function;
  Node* callee = own_closure(out, function);
  Type receiver_type = function.is_derived_constructor ? Type::Value | Type::Hole : Type::Value;
  Node* receiver = parameter(out, Parameter::Receiver, Rep::Tagged, receiver_type);
  Node* new_target = parameter(out, Parameter::NewTarget, Rep::Tagged, Type::Object | Type::Undefined);
  set_fixed_registers(out, frame, callee, receiver, new_target);
  if (frame.code.reads_arguments) {
    frame.arguments = {parameter(out, Parameter::Arguments, Rep::Word),
                       parameter(out, Parameter::ArgumentCount, Rep::Int32)};
  }
  for (uint32_t i = 0; i < frame.code.parameter_count; i++)
    frame.registers[raw(fixed_register::first_parameter) + i] = out.emit(Op::Argument, {}, ArgumentIndex{i});
  frame.begin_instruction();
  count_hotness(out, Cost{frame.vector.call_cost});
  walk(builder, {});
}

void load_interpreter_frame(Emitter& out, Activation& frame) {
  Node* registers = parameter(out, Parameter::Arguments, Rep::Word);
  frame.arguments = {registers};
  if (frame.code.reads_arguments) {
    Node* start = out.emit(Op::IntSubtract, {registers, out.graph.word(sizeof(InterpreterFrame))});
    frame.arguments.push_back(out.load(start, field::word("arguments", Type::None, offsetof(InterpreterFrame, base))));
    frame.arguments.push_back(
        out.load(start, field::integer("argument count", Type::None, offsetof(InterpreterFrame, argument_count))));
  }
  const RegisterSet& live = frame.analysis.live_before(frame.offset());
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id))
    frame.registers[id] = out.load(registers, field::pointer("register", Type::None, id * sizeof(Value), Type::Any));
  frame.callee = own_closure(out, frame.vector.function);
  frame.set(Out{fixed_register::callee}, frame.callee);
}

// What the loop does not change, and is a scope or a function now, most likely is the same one whenever this runs.
bool is_worth_guessing(const Activation& frame, size_t id, Value value) {
  bool is_assigned = std::ranges::any_of(
      frame.analysis.loops(), [&](const auto& loop) { return loop.contains(frame.offset()) && loop.assigned[id]; });
  if (is_assigned || id == raw(fixed_register::callee)) return false;
  auto* closure = constant_as<Closure>(frame.callee);
  if (value.is_hole() || (closure && value == closure->scope())) return true;
  bool runs_once = frame.vector.call_count == 1 && !frame.vector.function.outline().source->is_builtin();
  return runs_once && (value.is(CellKind::Scope) || value.is_callable());
}

// The hints may come from an inner loop, but a register that no loop assigns has not changed since.
void guess_registers(Emitter& out, Activation& frame, std::span<const Value> hints) {
  std::vector<Value>& guesses = out.graph.code.guesses;
  guesses.resize(hints.size());
  if (!frame.may_hoist()) return;
  Values guessed = frame.registers;
  const RegisterSet& live = frame.analysis.live_before(frame.offset());
  for (size_t id = live.find_first(); id < hints.size(); id = live.find_next(id)) {
    if (!is_worth_guessing(frame, id, hints[id])) continue;
    guesses[id] = hints[id];
    guessed[id] = out.constant(hints[id]);
    Node* guard = out.check(Op::GuardValue, DeoptReason::UnexpectedTarget, {frame.registers[id], guessed[id]});
    guard->is_hoisted = true;
  }
  frame.registers = guessed;
}

void enter_at_loop(Builder& builder, Activation& frame, BytecodeOffset loop, std::span<const Value> hints) {
  BytecodeOffset header = frame.analysis.innermost_loop(loop)->header;
  frame.move_to(header);
  load_interpreter_frame(builder.out, frame);
  frame.begin_instruction();
  guess_registers(builder.out, frame, hints);
  walk(builder, header);
}

}  // namespace

void set_fixed_registers(Emitter& out, Activation& frame, Node* callee, Node* receiver, Node* new_target) {
  frame.callee = callee;
  frame.receiver = receiver;
  frame.set(Out{fixed_register::callee}, callee);
  frame.set(Out{fixed_register::receiver}, receiver);
  frame.set(Out{fixed_register::new_target}, new_target);
  frame.set(Out{fixed_register::scope}, scope_of(out, callee));
}

}  // namespace hunch::ir

namespace hunch {

void build_graph(ir::Graph& graph, std::span<const Value> hints, const OptimizerOptions& options) {
  ir::Builder builder(graph, options.most_facts);
  if (graph.code.osr_loop) {
    ir::enter_at_loop(builder, builder.frame(), *graph.code.osr_loop, hints);
  } else {
    ir::enter_at_start(builder, builder.frame());
  }
}

}  // namespace hunch
