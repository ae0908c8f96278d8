// `instanceof`. The shapes that the site has met decide the answer, for as long as their prototypes stay as they are.
#include "feedback/call_cache.h"
#include "optimizer/builder/cold_code.h"

namespace hunch::ir {
namespace {

ShapeIds candidate_shapes(Emitter& out, Node* value, InstanceOfCache* seen) {
  if (const Shapes* known = known_shapes(out, value)) return known->ids;
  ShapeIds candidates;
  for (size_t i = 0; seen && i < std::size(seen->shapes) && seen->shapes[i]; i++)
    candidates.push_back(seen->shapes[i]->id());
  return candidates;
}

Node* inherits_from(Emitter& out, Node* value, Object* prototype, InstanceOfCache* seen) {
  ShapeIds heirs;
  ShapeIds strangers;
  for (ShapeId id : candidate_shapes(out, value, seen)) {
    Object* first = id >= ShapeId::FirstObject ? out.vm.shapes[id]->prototype() : nullptr;
    if (!first) continue;
    out.cell(out.vm.shapes[id]);
    Value answer = first == prototype ? Value::boolean(true) : has_in_prototype_chain(out.vm, first, prototype);
    if (answer.is_hole()) continue;
    if (first != prototype) out.assumptions.assume(first->chain_validity());
    (answer.is_true() ? heirs : strangers).push_back(id);
  }
  Label done;
  auto answer_if = [&](Node* condition, bool answer) {
    out.jump_unless(out.negate(condition), done, 0.3, {out.boolean(answer)});
  };
  if (!heirs.empty()) answer_if(has_shapes(out, value, heirs), true);
  answer_if(out.negate(has_type(out, value, Type::Object)), false);
  if (!strangers.empty()) answer_if(has_shapes(out, value, strangers), false);
  Node* object = guard_type(out, value, Type::Object);
  Node* found = out.call_pure(HELPER(has_in_prototype_chain), {out.address(&out.vm), object, out.cell(prototype)},
                              Type::Boolean | Type::Hole, region::engine);
  out.guard(out.negate(has_type(out, found, Type::Hole)), DeoptReason::UnexpectedType, value);
  out.jump(done, {is_true(out, found)});
  return out.bind_value(done);
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::InstanceOf& op) {
  Emitter& out = builder.out;
  Assumptions& assumptions = builder.assumptions;
  CallSlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, slot.count == 0)) return;
  Node* value = out.tagged(frame.get(op.value));
  Node* constructor = out.tagged(frame.get(op.constructor));
  auto* seen = static_cast<InstanceOfCache*>(slot.target);
  Object* function = constant_object(constructor);
  if (!function && seen) function = seen->constructor;
  bool may_specialize = function && frame.caution() == 0 && assumptions.may_assume(BreakReason::PrototypeChanged) &&
                        assumptions.may_assume(BreakReason::ConstantChanged);
  InstanceOfCache* cache = may_specialize ? InstanceOfCache::create(frame.realm(), function) : nullptr;
  if (!cache || !cache->prototype->is_constant() || !cache->prototype->value().is_object()) {
    Node* result = out.call(HELPER(instance_of), {out.address(&frame.vector), out.address(&slot), value, constructor});
    return frame.set(op.result, is_true(out, result));
  }
  guard_value(out, constructor, function, DeoptReason::UnexpectedTarget);
  assumptions.assume(cache->validity);
  assumptions.assume(cache->prototype->assumption());
  frame.set(op.result, inherits_from(out, value, cache->prototype->value().as_object(), seen));
}

}  // namespace hunch::ir
