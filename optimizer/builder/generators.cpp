#include "optimizer/builder/generators.h"

#include "optimizer/builder/allocation.h"
#include "optimizer/builder/branches.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/entries.h"
#include "runtime/async/suspension.h"

namespace hunch::ir {
namespace {

constexpr Field closure = field::pointer("closure", Type::Generator, offsetof(SuspendedFrame, closure), Type::Closure);
constexpr Field registers =
    field::pointer("registers", Type::Generator, offsetof(SuspendedFrame, registers), Type::ValueArray);
constexpr Field sort{
    .label = "sort", .offset = offsetof(SuspendedFrame, sort), .storage = Storage::RawByte, .owner = Type::Generator};
// These change, and so are used through `changing`.
constexpr Field sent = field::pointer("sent", Type::Generator, offsetof(SuspendedFrame, sent), Type::Value);
constexpr Field point = field::integer("point", Type::Generator, offsetof(SuspendedFrame, point));
constexpr Field mode = field::integer("mode", Type::Generator, offsetof(SuspendedFrame, mode));
constexpr Field any_register = field::pointer("register", Type::ValueArray, 0, Type::Any);

Field changing(Emitter& out, const Field& field) {
  Field with_region = field;
  with_region.region = out.region_for(reinterpret_cast<uintptr_t>(&field));
  return with_region;
}

Field saved_register(Emitter& out, size_t id) {
  Field field = changing(out, any_register);
  field.offset = Layout::element(id);
  return field;
}

// The bytecode gets here only with the generator in this register.
Node* generator_of(Emitter& out, const Activation& frame) {
  return out.refine(frame.get(In{fixed_register::new_target}), Type::Generator);
}

// Those that are live there, and that resuming does not set in another way.
RegisterSet registers_kept_for(const Activation& frame, BytecodeOffset resume_target) {
  const bytecode::Restore& restore = frame.analysis.restore();
  RegisterSet kept = frame.analysis.live_before(resume_target);
  for (Register id :
       {fixed_register::callee, fixed_register::new_target, restore.point.id, restore.sent.id, restore.mode.id})
    kept.reset(raw(id));
  return kept;
}

void resume_at(Emitter& out, Activation& frame, const bytecode::Restore& op, Node* generator, BytecodeOffset target) {
  Node* saved = out.load(generator, registers);
  RegisterSet kept = registers_kept_for(frame, target);
  for (size_t id = kept.find_first(); id != RegisterSet::npos; id = kept.find_next(id))
    frame.registers[id] = out.load(saved, saved_register(out, id));
  set_fixed_registers(out, frame, frame.callee, frame.get(In{fixed_register::receiver}), generator);
  frame.set(op.point, out.int32(SuspendedFrame::not_suspended));
  frame.set(op.sent, out.load(generator, changing(out, sent)));
  frame.set(op.mode, out.load(generator, changing(out, mode)));
  out.store(generator, changing(out, point), out.int32(SuspendedFrame::not_suspended));
  jump_to(out, frame, target);
}

// One path for each point, and then one for any other value.
std::vector<Path> fork_by_point(Emitter& out, Node* key, std::span<const CaseSlot> slots) {
  constexpr double count_of_unseen = 0.01;
  SwitchCases cases;
  std::vector<double> frequencies;
  double total = 1;
  for (uint32_t index = 0; index < slots.size(); index++) {
    cases.push_back({static_cast<int32_t>(index), index});
    frequencies.push_back(slots[index].count + count_of_unseen);
    total += slots[index].count;
  }
  frequencies.push_back(count_of_unseen);
  for (double& frequency : frequencies) frequency *= out.block()->frequency / total;
  return out.fork(out.graph.create(Op::Switch, {key}, out.graph.keep(std::move(cases))), frequencies);
}

Node* is_waiting(Emitter& out, Node* generator) {
  return out.emit(Op::LessEqual, {out.int32(0), out.load(generator, changing(out, point))});
}

}  // namespace

Node* try_create_generator(Emitter& out, const Activation& frame) {
  auto* function = constant_as<Closure>(frame.callee);
  if (!function || function->info()->outline().is_async || frame.code.register_count > most_inline_values)
    return nullptr;
  PropertyCell* prototype = function->prototype_cell();
  if (!prototype->is_constant() || !out.assumptions.may_assume(BreakReason::ConstantChanged)) return nullptr;
  out.assumptions.assume(prototype->assumption());
  Shape* shape = generator_shape(frame.realm(), *function->info(), prototype->value());
  static_assert(FrameSort::Generator == FrameSort{}, "what is not set is zero");
  ObjectLayout layout{CellKind::Generator, sizeof(SuspendedFrame), raw(shape->id()), 0, {&closure, &registers}};
  layout.fields.push_back(out.graph.keep(changing(out, sent)));
  Node* saved = allocate_values(out, frame.code.register_count, {}, {});
  return out.allocate(std::move(layout), {out.cell(function), saved, out.undefined()});
}

// Only where that may let the generator be removed, as it takes a store for each register.
Node* try_finish_generator(Emitter& out, const Activation& frame) {
  if (!frame.caller || frame.code.register_count > most_inline_values) return nullptr;
  Node* generator = generator_of(out, frame);
  Node* saved = out.load(generator, registers);
  for (size_t id = 0; id < frame.code.register_count; id++) out.store(saved, saved_register(out, id), out.hole());
  out.store(generator, changing(out, sent), out.undefined());
  out.store(generator, changing(out, point), out.int32(SuspendedFrame::finished_generator));
  return out.undefined();
}

Node* guard_waiting_generator(Emitter& out, Node* value) {
  Node* generator = guard_type(out, value, Type::Generator, DeoptReason::UnexpectedTarget);
  out.guard(is_waiting(out, generator), DeoptReason::UnexpectedTarget);
  return generator;
}

Node* jump_unless_waiting_generator(Emitter& out, Node* value, Label& label) {
  constexpr double nearly_always = 0.99;
  out.jump_unless(has_type(out, value, Type::Generator), label, nearly_always);
  Node* generator = out.refine(value, Type::Generator);
  Node* is_not_async = out.emit(Op::Equal, {out.load(generator, sort), out.int32(raw(FrameSort::Generator))});
  out.jump_unless(is_not_async, label, nearly_always);
  out.jump_unless(is_waiting(out, generator), label, nearly_always);
  return generator;
}

Node* closure_of_generator(Emitter& out, Node* generator) { return out.load(generator, closure); }

CallArguments send_to_generator(Emitter& out, Node* generator, const Values& arguments_of_next) {
  Node* value = arguments_of_next.empty() ? out.undefined() : out.tagged(arguments_of_next.front());
  out.store(generator, changing(out, sent), out.refine(value, Type::Value));
  out.store(generator, changing(out, mode), out.int32(raw(ResumeMode::Next)));
  return {.receiver = out.undefined(), .generator = generator};
}

void build(Builder& builder, Activation& frame, const bytecode::Suspend& op) {
  Emitter& out = builder.out;
  Node* generator = generator_of(out, frame);
  Node* saved = out.load(generator, registers);
  RegisterSet kept = registers_kept_for(frame, frame.next_offset());
  for (size_t id = kept.find_first(); id != RegisterSet::npos; id = kept.find_next(id))
    out.store(saved, saved_register(out, id), frame.registers[id] ? out.tagged(frame.registers[id]) : out.undefined());
  out.store(generator, changing(out, point), out.int32(op.point));
  return_value(out, frame, frame.get(op.value));
}

// Also does the work of the Switch that follows it, and of those at the headers of loops.
void build(Builder& builder, Activation& frame, const bytecode::Restore& op) {
  Emitter& out = builder.out;
  const std::vector<BytecodeOffset>& targets = frame.analysis.resume_targets();
  const auto& dispatch = *reinterpret_cast<const bytecode::Switch*>(frame.code.at(frame.next_offset()));
  std::span<const CaseSlot> slots(&frame.feedback(dispatch), targets.size());
  Node* generator = generator_of(out, frame);
  std::vector<Path> paths = fork_by_point(out, out.load(generator, changing(out, point)), slots);
  const Values on_entry = frame.registers;
  for (size_t index = 0; index < paths.size(); index++) {
    out.resume(std::move(paths[index]));
    frame.registers = on_entry;
    if (index == targets.size()) {
      out.deoptimize(DeoptReason::NeverExecuted);
    } else if (!leave_out_if(out, frame, slots[index].count == 0 && leads_to_exit(out.graph, frame, targets[index]))) {
      resume_at(out, frame, op, generator, targets[index]);
    }
  }
}

}  // namespace hunch::ir
