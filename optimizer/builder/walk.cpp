// The builder's walk over bytecode: entries, frame states, jumps, loops, returns and suspension.
#include <boost/container_hash/hash.hpp>

#include "frontend/bytecode/intrinsics.h"
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"
#include "optimizer/optimizer.h"

namespace hunch {

// A call that went on in OSR code has most of its iterations missing from the count.
static double iterations_per_call(FeedbackVector& vector, const BytecodeAnalysis::LoopRange& loop) {
  const LoopSlot& slot = vector[reinterpret_cast<const bytecode::Loop*>(vector.bytecode + raw(loop.end))->slot];
  return static_cast<double>(slot.iterations) /
         std::max(1.0, vector.call_count - static_cast<double>(FunctionHistory::of(vector).osr_entries()));
}

void build_graph(ir::Graph& graph, std::span<const Value> hints) { ir::Builder(graph).build(hints); }

std::vector<BytecodeOffset> loops_around(FeedbackVector& vector, BytecodeOffset offset) {
  std::vector<BytecodeOffset> ends;
  for (const BytecodeAnalysis::LoopRange& loop : ir::analysis_of(vector).loops()) {
    if (loop.contains(offset)) ends.push_back(loop.end);
  }
  return ends;
}

}  // namespace hunch

namespace hunch::ir {
namespace {

struct SlotSummary {
  bool has_run = true;
  size_t evidence = 0;  // Changes when the slot has learned something, and not when it only counts.
};

SlotSummary summarize(ArithmeticSlot& slot) {
  return {!slot.left.is_empty(), size_t{slot.left.bits} | slot.right.bits << 8 | slot.has_left_int32 << 16};
}
SlotSummary summarize(BranchSlot& slot) {
  return {slot.outcomes[0] != 0 || slot.outcomes[1] != 0, summarize(slot.operands).evidence};
}
SlotSummary summarize(CaseSlot&) { return {}; }
SlotSummary summarize(LoopSlot&) { return {}; }
SlotSummary summarize(GlobalSlot& slot) { return {slot.cell != nullptr, 0}; }
SlotSummary summarize(CallSlot& slot) { return {slot.count != 0, raw(slot.state)}; }
SlotSummary summarize(LiteralSlot& slot) { return {slot.shape != nullptr, slot.shape ? raw(slot.shape->id()) : 0}; }
SlotSummary summarize(PropertySlot& slot) {
  size_t evidence = raw(slot.state) | slot.events << 2;
  for (size_t i = 0; i < slot.count; i++) evidence += size_t{raw(slot.entry(i).shape)} << 10;
  return {slot.state != CacheState::Uninitialized || slot.events != 0, evidence};
}

std::optional<SlotSummary> summarize(FeedbackVector& vector, BytecodeOffset offset) {
  return visit_instruction(vector.bytecode + raw(offset), [&](const auto& op) -> std::optional<SlotSummary> {
    if constexpr (requires { op.slot; }) return summarize(vector[op.slot]);
    return {};
  });
}

}  // namespace

const BytecodeAnalysis& analysis_of(FeedbackVector& vector) {
  FunctionHistory& history = FunctionHistory::of(vector);
  if (!history.analysis) history.analysis = std::make_shared<BytecodeAnalysis>(*vector.function.code());
  return *history.analysis;
}

Builder::Activation::Activation(FeedbackVector& vector, Activation* caller)
    : vector(vector), code(*vector.function.code()), analysis(analysis_of(vector)), caller(caller) {}

void Builder::build(std::span<const Value> hints) {
  Activation frame(graph_.code.vector, nullptr);
  frame_ = &frame;
  frame.registers.assign(frame.code.register_count, undefined());
  if (graph_.code.osr_loop) {
    enter_at_loop(frame, hints);
  } else {
    enter_at_start(frame);
  }
}

Node* Builder::only_closure(FunctionInfo& function, Node* otherwise) {
  if (!function.only_closure()) return otherwise;
  assume(function.only_closure_assumption());
  return cell(function.only_closure());
}

void Builder::set_up_registers(Node* callee, Node* scope, Node* receiver, Node* new_target) {
  if (auto* closure = constant_as<Closure>(callee)) scope = cell(closure->scope());
  if (!scope) scope = load(callee, Layout::closure_scope, Rep::Tagged, Type::Internal, region::none, "scope");
  frame_->callee = callee;
  frame_->receiver = receiver;
  set(Out{fixed_register::callee}, callee);
  set(Out{fixed_register::receiver}, receiver);
  set(Out{fixed_register::new_target}, new_target);
  set(Out{fixed_register::scope}, scope);
}

static Node* parameter(Graph& graph, Parameter which, Rep rep, Type type) {
  Node* node = graph.create(Op::Parameter, rep, type, {});
  node->detail = raw(which);
  return node;
}

void Builder::enter_at_start(Activation& frame) {
  FunctionInfo& function = frame.vector.function;
  Node* callee = only_closure(function, append(parameter(graph_, Parameter::Callee, Rep::Tagged, Type::Closure)));
  Type receiver_type = function.is_derived_constructor ? Type::Value | Type::Hole : Type::Value;
  Node* receiver = append(parameter(graph_, Parameter::Receiver, Rep::Tagged, receiver_type));
  Node* new_target = append(parameter(graph_, Parameter::NewTarget, Rep::Tagged, Type::Object | Type::Undefined));
  set_up_registers(callee, nullptr, receiver, new_target);
  if (frame.code.reads_arguments) {
    frame.arguments = {append(parameter(graph_, Parameter::Arguments, Rep::Word, Type::None)),
                       append(parameter(graph_, Parameter::ArgumentCount, Rep::Int32, Type::Int32))};
  }
  for (uint32_t i = 0; i < frame.code.parameter_count; i++) {
    frame.registers[raw(fixed_register::first_parameter) + i] = emit(Op::Argument, Rep::Tagged, {}, i);
  }
  begin_instruction({});
  count_hotness(frame.vector.call_cost);
  walk({});
}

void Builder::enter_at_loop(Activation& frame, std::span<const Value> hints) {
  BytecodeOffset header = frame.analysis.innermost_loop(*graph_.code.osr_loop)->header;
  frame.offset = header;
  Node* registers = append(parameter(graph_, Parameter::Arguments, Rep::Word, Type::None));
  frame.arguments = {registers};
  if (frame.code.reads_arguments) {
    Node* start = emit(Op::IntSubtract, Rep::Word, {registers, graph_.word(sizeof(InterpreterFrame))});
    frame.arguments.push_back(load(start, offsetof(InterpreterFrame, base), Rep::Word, Type::None, region::none));
    frame.arguments.push_back(
        load(start, offsetof(InterpreterFrame, argument_count), Rep::Int32, Type::Int32, region::none));
  }
  const RegisterSet& live = frame.analysis.live_before(header);
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id)) {
    frame.registers[id] = load(registers, id * sizeof(Value), Rep::Tagged, Type::Any, region::none, "register");
  }
  frame.callee =
      only_closure(frame.vector.function, append(parameter(graph_, Parameter::Callee, Rep::Tagged, Type::Closure)));
  set(Out{fixed_register::callee}, frame.callee);

  // What the loop does not change, and is a scope or a function now, most likely is the same one whenever this runs.
  begin_instruction(header);
  bool runs_once = frame.vector.call_count == 1 && !frame.vector.function.outline().source->is_builtin();
  Values guessed = frame.registers;
  graph_.code.guesses.resize(hints.size());
  for (size_t id = live.find_first(); id < hints.size() && may_hoist_from_here(); id = live.find_next(id)) {
    bool is_assigned = std::ranges::any_of(
        frame.analysis.loops(), [&](const auto& loop) { return loop.contains(header) && loop.assigned[id]; });
    if (is_assigned || id == raw(fixed_register::callee)) continue;
    // The hints may come from an inner loop, but a register that no loop assigns has not changed since.
    Value value = hints[id];
    bool is_captured_scope = frame.callee->is_constant() && value == constant_as<Closure>(frame.callee)->scope();
    if (!is_captured_scope && !value.is_hole() && !(runs_once && (value.is(CellKind::Scope) || value.is_callable())))
      continue;
    guessed[id] = constant(value);
    graph_.code.guesses[id] = value;
    guarded(Op::GuardValue, Rep::None, DeoptReason::UnexpectedTarget, {frame.registers[id], guessed[id]})->is_hoisted =
        true;
  }
  frame.registers = guessed;
  walk(header);
}

void Builder::walk(BytecodeOffset start) {
  Activation& frame = *frame_;
  for (BytecodeOffset offset = start; raw(offset) < frame.code.bytecode.size();) {
    frame.offset = offset;
    if (auto label = frame.labels.find(offset); label != frame.labels.end()) {
      jump_to(offset);
      frame.site = SiteId::None;
      frame.registers = bind(label->second);
      frame.labels.erase(label);
    }
    if (is_reachable()) {
      begin_instruction(offset);
      if (const BytecodeAnalysis::LoopRange* loop = frame.analysis.loop_with_header(offset)) begin_loop(*loop);
      visit_instruction(frame.code.at(offset), [this](const auto& op) { visit(op); });
    }
    offset = next_offset();
    // Only a loop around an OSR entry leaves a label behind. It is now built whole, which keeps the graph reducible.
    if (!is_reachable()) offset = frame.labels.empty() ? BytecodeOffset{UINT32_MAX} : frame.labels.begin()->first;
  }
}

void Builder::begin_instruction(BytecodeOffset offset) {
  Activation& frame = *frame_;
  frame.offset = offset;
  frame.site = SiteId::None;
  size_t site = raw(offset);
  for (Activation* inner = &frame; inner->caller && inner->vector.function.outline().source->is_builtin();
       inner = inner->caller) {
    boost::hash_combine(site, raw(inner->caller->vector.function.outline().start));
    boost::hash_combine(site, raw(inner->caller->offset));
  }
  frame.bet = {static_cast<uint32_t>(site),
               static_cast<uint32_t>(summarize(frame.vector, offset).value_or(SlotSummary{}).evidence)};
  frame.bet.caution = FunctionHistory::of(frame.vector).caution_for(frame.bet.site, frame.bet.evidence);
}

SiteId Builder::current_site() {
  if (frame_->site == SiteId::None) {
    frame_->site = static_cast<SiteId>(graph_.code.sites.size());
    graph_.code.sites.push_back({&frame_->vector.function, frame_->offset, frame_->call_site, frame_->bet});
  }
  return frame_->site;
}

bool Builder::may_hoist_from_here() { return FunctionHistory::of(frame_->vector).may_hoist(frame_->bet.site); }

Node* Builder::state_before_instruction() { return frame_state(frame_->analysis.live_before(frame_->offset)); }
Node* Builder::state_during_call() { return frame_state(frame_->analysis.live_during(frame_->offset)); }

Node* Builder::frame_state(const RegisterSet& live) {
  Activation& frame = *frame_;
  Node* state = graph_.create(Op::FrameState, Rep::None, {});
  FrameLayout layout{current_site(), {}};
  auto add = [&](Register id, Node* value) {
    if (!value) return;
    layout.registers.push_back(id);
    state->inputs.push_back(value);
  };
  add(fixed_register::callee, frame.callee);
  if (frame.constructs && !live[raw(fixed_register::receiver)]) add(fixed_register::receiver, frame.receiver);
  for (size_t id = live.find_next(raw(fixed_register::callee)); id != RegisterSet::npos && id < frame.registers.size();
       id = live.find_next(id)) {
    add(Register(id), frame.registers[id]);
  }
  if (frame.code.reads_arguments || !frame.caller)
    state->inputs.insert(state->inputs.end(), frame.arguments.begin(), frame.arguments.end());
  state->state = frame.caller_state;
  state->detail = static_cast<uint32_t>(graph_.frame_layouts.size());
  graph_.frame_layouts.push_back(std::move(layout));
  return state;
}

Builder::Values Builder::live_registers(BytecodeOffset at) {
  const RegisterSet& live = frame_->analysis.live_before(at);
  Values values(live.size());
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id)) {
    values[id] = frame_->registers[id] ? frame_->registers[id] : undefined();
  }
  return values;
}

void Builder::jump_to(BytecodeOffset target) {
  if (is_reachable()) jump(frame_->labels[target], live_registers(target));
}

void Builder::begin_loop(const BytecodeAnalysis::LoopRange& loop) {
  Activation& frame = *frame_;
  frame.registers = live_registers(loop.header);
  forget_what_a_loop_may_change();
  Node* enter = graph_.create(Op::Goto, Rep::None, {});
  enter->state = state_before_instruction();

  double iterations = iterations_per_call(frame.vector, loop);
  Path path = set_aside();
  block_ = path.block;
  terminate(enter);
  path.block = add_successor(path.block, path.block->frequency + frame.frequency * iterations);
  resume(std::move(path));

  Values phis(frame.registers.size());
  for (size_t id = 0; id < phis.size(); id++) {
    if (!loop.assigned[id] || !frame.registers[id]) continue;
    Node* first = tagged(frame.registers[id]);
    first->is_published = true;
    frame.registers[id] = phis[id] = graph_.create(Op::Phi, Rep::Tagged, Type::Any, {&first, 1});
    phis[id]->block = block_;
    phis[id]->site = current_site();
    block_->phis.push_back(phis[id]);
  }
  frame.open_loops[loop.header] = {block_, std::move(phis)};
  emit(Op::PollInterrupt, Rep::None, {});
  checkpoint_ = state_before_instruction();
  count_hotness(static_cast<int32_t>(raw(loop.end) - raw(loop.header)));
}

void Builder::count_hotness(int32_t cost) {
  if (graph_.code.effort == Effort::Quick) guarded(Op::CountHotness, Rep::None, DeoptReason::Superseded, {}, cost);
}

void Builder::visit(const bytecode::Loop& op) {
  auto open = frame_->open_loops.find(target_of(op));
  if (open == frame_->open_loops.end()) return jump_to(target_of(op));
  auto& [header, phis] = open->second;
  for (size_t id = 0; id < phis.size(); id++) {
    if (phis[id]) phis[id]->inputs.push_back(tagged(frame_->registers[id] ? frame_->registers[id] : undefined()));
  }
  block_->successors.push_back(header);
  header->predecessors.push_back(block_);
  Node* back_edge = graph_.create(Op::Goto, Rep::None, {});
  back_edge->may_hoist = may_hoist_from_here();
  terminate(back_edge);
  frame_->open_loops.erase(open);
}

void Builder::visit(const bytecode::Jump& op) { jump_to(target_of(op)); }

bool Builder::leave_out_if(bool has_never_run) {
  if (!has_never_run) return false;
  bool is_past_loop = graph_.code.osr_loop && !frame_->caller &&
                      std::ranges::none_of(frame_->analysis.loops(), [this](const auto& loop) {
                        return loop.contains(*graph_.code.osr_loop) && loop.contains(frame_->offset);
                      });
  if (!is_past_loop && !history_.may_leave_out_cold_paths()) return false;
  deoptimize(is_past_loop ? DeoptReason::LoopFinished : DeoptReason::NeverExecuted);
  return true;
}

// Whether the code at `offset` would soon be left out anyway.
bool Builder::leads_to_cold_code(BytecodeOffset offset) {
  constexpr int most_instructions = 16;
  for (int i = 0; i < most_instructions; i++) {
    const uint8_t* pc = frame_->code.at(offset);
    if (std::optional<SlotSummary> slot = summarize(frame_->vector, offset)) return !slot->has_run;
    Opcode opcode = opcode_at(pc);
    if (opcode == Opcode::Return || opcode == Opcode::Suspend) return false;
    if (opcode == Opcode::Throw || opcode == Opcode::CallRuntime) return true;
    offset =
        BytecodeOffset(raw(offset) + (opcode == Opcode::Jump ? raw(reinterpret_cast<const bytecode::Jump*>(pc)->target)
                                                             : instruction_size(pc)));
  }
  return false;
}

void Builder::branch_on(Node* condition, When when, BytecodeOffset target, BytecodeOffset next,
                        const uint32_t* outcomes) {
  if (!is_reachable()) return;
  BytecodeOffset destinations[] = {when == When::True ? next : target, when == When::True ? target : next};
  const BytecodeAnalysis::LoopRange* loop = frame_->analysis.innermost_loop(frame_->offset);
  // After a call, the checkpoint would repeat it. A loop's exit stays a branch, so that the loop can be counted.
  bool has_called =
      condition->op == Op::Equal && condition->input(0)->op == Op::Call && condition->input(0)->site == frame_->site;
  for (bool outcome : {false, true}) {
    if (condition->is_constant() || has_called || !history_.may_leave_out_cold_paths()) break;
    if (outcomes[outcome] != 0 || (loop && !loop->contains(destinations[outcome]))) continue;
    if (outcomes[!outcome] == 0 || !leads_to_cold_code(destinations[outcome])) continue;
    guard(outcome ? negate(condition) : condition, DeoptReason::NeverExecuted);
    condition = graph_.boolean(!outcome);
  }
  // Even a loop that has not ended yet will.
  double prior = loop && loop->contains(target) != loop->contains(next) ? 1 : 0.1;
  Path if_false =
      split(condition, (outcomes[1] + prior) / (static_cast<double>(outcomes[0]) + outcomes[1] + 2 * prior));
  if (when == When::True) {
    jump_to(target);
    return resume(std::move(if_false));
  }
  Path if_true = set_aside();
  resume(std::move(if_false));
  jump_to(target);
  resume(std::move(if_true));
}

void Builder::visit(const bytecode::Switch& op) {
  const JumpTable& table = frame_->code.jump_tables[raw(op.table)];
  Node* value = unboxed(get(op.value));
  auto none = static_cast<int32_t>(static_cast<uint32_t>(table.low) - 1);
  Node* key =
      caution() == 0 && may_be(type_of(value), Type::Int32)
          ? to_int32(value)
          : call_pure(HELPER(helpers::switch_key), Rep::Int32, Type::Int32, {tagged(value), graph_.int32(none)});
  if (key->is_constant()) {
    auto index = static_cast<uint64_t>(key->integer() - table.low);
    return index < table.targets.size() ? jump_to(table.targets[index]) : void();
  }

  // One successor for each target that has been taken, and one for all the others.
  constexpr BytecodeOffset cold{UINT32_MAX};
  std::vector<std::pair<BytecodeOffset, double>> successors;
  SwitchCases cases;
  const CaseSlot* counts = &feedback(op);
  double total = 1;
  for (size_t i = 0; i <= table.targets.size(); i++) {
    bool is_default = i == table.targets.size();
    BytecodeOffset target = is_default ? next_offset() : table.targets[i];
    if (counts[i].count == 0 && history_.may_leave_out_cold_paths() && leads_to_cold_code(target)) target = cold;
    auto found = is_default ? successors.end()
                            : std::ranges::find(successors, target, &std::pair<BytecodeOffset, double>::first);
    if (found == successors.end()) found = successors.insert(found, {target, 0.01});
    found->second += counts[i].count;
    total += counts[i].count;
    if (!is_default) cases.emplace_back(table.low + i, found - successors.begin());
  }
  Node* terminator = graph_.create(Op::Switch, Rep::None, {key});
  terminator->detail = static_cast<uint32_t>(graph_.switches.size());
  graph_.switches.push_back(std::move(cases));
  Path before = set_aside();
  block_ = before.block;
  terminate(terminator);
  for (auto [target, count] : successors) {
    resume({add_successor(before.block, before.block->frequency * count / total), before.facts, before.checkpoint, {}});
    if (!leave_out_if(target == cold)) jump_to(target);
  }
}

void Builder::visit(const bytecode::Return& op) {
  Node* value = get(op.value);
  if (!frame_->caller) return terminate(graph_.create(Op::Return, Rep::None, {tagged(value)}));
  if (frame_->constructs)
    value = emit(Op::Select, Rep::Tagged, {has_type(value, Type::Object), tagged(value), frame_->receiver});
  jump(frame_->returns, {value});
}

// Optimized code has no handlers: every exception takes the call's exit, and the interpreter unwinds.
void Builder::visit(const bytecode::Throw& op) {
  call(HELPER(helpers::throw_value), {address(&vm_), tagged(get(op.value))}, region::none);
  terminate(graph_.create(Op::Unreachable, Rep::None, {}));
}

void Builder::visit(const bytecode::Suspend& op) {
  Node* generator = get(In{fixed_register::new_target});
  Node* saved =
      load(generator, offsetof(SuspendedFrame, registers), Rep::Tagged, Type::Internal, region::engine, "registers");
  bool is_small = ValueArray::size_for(frame_->code.register_count) <= hunch::Block::largest_small_cell;
  Values live = live_registers(next_offset());
  Node* last_barrier = nullptr;
  for (uint32_t id = 0; id < live.size(); id++) {
    if (!live[id] || Register(id) == fixed_register::callee || Register(id) == fixed_register::new_target) continue;
    Node* saving = store(saved, Layout::element(id), tagged(live[id]), region::engine);
    // One barrier remembers all of a small cell.
    if (saving->needs_barrier && is_small && std::exchange(last_barrier, saving)) saving->needs_barrier = false;
  }
  store(generator, offsetof(SuspendedFrame, point), graph_.int32(op.point), region::engine, "point");
  terminate(graph_.create(Op::Return, Rep::None, {tagged(get(op.value))}));
}

void Builder::visit(const bytecode::Restore& op) {
  Node* generator = get(In{fixed_register::new_target});
  Node* saved =
      load(generator, offsetof(SuspendedFrame, registers), Rep::Tagged, Type::Internal, region::engine, "registers");
  const RegisterSet& live = frame_->analysis.live_before(next_offset());
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id)) {
    frame_->registers[id] = load(saved, Layout::element(id), Rep::Tagged, Type::Any, region::engine, "register");
  }
  set_up_registers(frame_->callee, nullptr, frame_->registers[raw(fixed_register::receiver)], generator);
  set(op.point, load(generator, offsetof(SuspendedFrame, point), Rep::Int32, Type::Int32, region::engine, "point"));
  set(op.sent, load(generator, offsetof(SuspendedFrame, sent), Rep::Tagged, Type::Value, region::engine, "sent"));
  set(op.mode, load(generator, offsetof(SuspendedFrame, mode), Rep::Int32, Type::Int32, region::engine, "mode"));
  store(generator, offsetof(SuspendedFrame, point), graph_.int32(-1), region::engine, "point");
}

}  // namespace hunch::ir
