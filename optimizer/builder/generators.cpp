// Suspending and resuming a generator or an async function, whose registers wait in the heap meanwhile.
#include "optimizer/builder/entries.h"

namespace hunch::ir {
namespace {

constexpr Field saved_registers =
    field::pointer("registers", Type::Generator, offsetof(SuspendedFrame, registers), Type::ValueArray, region::engine);
constexpr Field sent =
    field::pointer("sent", Type::Generator, offsetof(SuspendedFrame, sent), Type::Value, region::engine);
constexpr Field point = field::integer("point", Type::Generator, offsetof(SuspendedFrame, point), region::engine);
constexpr Field mode = field::integer("mode", Type::Generator, offsetof(SuspendedFrame, mode), region::engine);

Field saved_register(size_t id) {
  return field::pointer("register", Type::ValueArray, Layout::element(id), Type::Any, region::engine);
}

// The bytecode gets here only with the generator in this register.
Node* generator_of(Emitter& out, const Activation& frame) {
  return out.refine(frame.get(In{fixed_register::new_target}), Type::Generator);
}

// Resuming passes through the headers of the loops around this point, to which guards may have been hoisted. So what is
// live there must be its own value or undefined, and not what some other variable once left in that register.
RegisterSet registers_to_save(const Activation& frame) {
  RegisterSet saved = frame.analysis.live_before(frame.next_offset());
  for (const BytecodeAnalysis::LoopRange& loop : frame.analysis.loops()) {
    if (loop.contains(frame.offset())) saved |= frame.analysis.live_before(loop.header) - loop.assigned;
  }
  saved.reset(raw(fixed_register::callee));
  saved.reset(raw(fixed_register::new_target));
  return saved;
}

// These are live at such a header, but get new values after this point before they are read, as in a `yield*`.
RegisterSet registers_assigned_on_resuming(const Activation& frame, const RegisterSet& saved) {
  RegisterSet assigned(saved.size());
  for (const BytecodeAnalysis::LoopRange& loop : frame.analysis.loops()) {
    if (loop.contains(frame.offset())) assigned |= frame.analysis.live_before(loop.header) & loop.assigned;
  }
  assigned.reset(raw(fixed_register::callee));
  assigned.reset(raw(fixed_register::new_target));
  return assigned - saved;
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::Suspend& op) {
  Emitter& out = builder.out;
  Node* generator = generator_of(out, frame);
  Node* registers = out.load(generator, saved_registers);
  RegisterSet saved = registers_to_save(frame);
  for (size_t id = saved.find_first(); id != RegisterSet::npos; id = saved.find_next(id))
    out.store(registers, saved_register(id), frame.registers[id] ? out.tagged(frame.registers[id]) : out.undefined());
  // Nothing reads them, but a loop that keeps one unboxed tests it for a number as it is entered.
  RegisterSet unread = registers_assigned_on_resuming(frame, saved);
  for (size_t id = unread.find_first(); id != RegisterSet::npos; id = unread.find_next(id))
    out.store(registers, saved_register(id), out.tagged(out.int32(0)));
  out.store(generator, point, out.int32(op.point));
  out.terminate(Op::Return, {out.tagged(frame.get(op.value))});
}

void build(Builder& builder, Activation& frame, const bytecode::Restore& op) {
  Emitter& out = builder.out;
  Node* generator = generator_of(out, frame);
  Node* registers = out.load(generator, saved_registers);
  const RegisterSet& live = frame.analysis.live_before(frame.next_offset());
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id))
    frame.registers[id] = out.load(registers, saved_register(id));
  set_fixed_registers(out, frame, frame.callee, frame.get(In{fixed_register::receiver}), generator);
  frame.set(op.point, out.load(generator, point));
  frame.set(op.sent, out.load(generator, sent));
  frame.set(op.mode, out.load(generator, mode));
  out.store(generator, point, out.int32(-1));
}

}  // namespace hunch::ir
