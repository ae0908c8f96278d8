// Appending nodes: plain ones, refinements, checks, stores and calls.
#include "optimizer/builder/state/emitter.h"

#include "optimizer/folding/folder.h"

namespace hunch::ir {

Object* constant_object(Node* node) {
  node = origin(node);
  return node->is_constant() && is(node->type, Type::Object) && node->rep == Rep::Tagged ? node->value().as_object()
                                                                                         : nullptr;
}

Emitter::Emitter(Graph& graph, Activations& activations, Assumptions& assumptions, size_t most_facts)
    : graph(graph),
      vm(graph.code.vm()),
      assumptions(assumptions),
      activations_(activations),
      block_(graph.create_block(1)),
      nowhere_(graph.create_block(0)),
      facts_(most_facts) {}

Node* Emitter::constant(Value value) {
  if (value.is_number()) return value.is_int32() ? int32(value.as_int32()) : graph.float64(value.as_double());
  if (value.is_boolean()) return boolean(value.is_true());
  return value.is_cell() ? cell(value.as_cell()) : graph.primitive(value);
}

Node* Emitter::append(Node* node) {
  node->site = activations_.top().site();
  return Folder(graph, block_, node->site).append(node);
}

Node* Emitter::refine(Node* value, Type type, const Shapes* shapes, Node* reason) {
  value = tagged(value);
  if (!shapes && is(value->type, type)) return value;
  Node* refined = reason ? graph.create(Op::RefineBy, {value, reason}) : graph.create(Op::Refine, {value});
  refined->type = narrowed(value->type, type);
  refined->shapes = shapes;
  refined = append(refined);
  if (!origin(value)->is_box()) facts_.learn(refined);
  return refined;
}

Node* Emitter::create_check(Op op, DeoptReason reason, Inputs inputs, Payload payload) {
  if (!checkpoint_) start_checkpoint();
  Node* node = graph.create(op, inputs, payload);
  node->reason = reason;
  node->state = checkpoint_;
  node->may_hoist = activations_.top().may_hoist();
  return node;
}

Node* Emitter::check(Op op, DeoptReason reason, Inputs inputs, Payload payload) {
  return append(create_check(op, reason, inputs, payload));
}

void Emitter::deoptimize(DeoptReason reason) { terminate(create_check(Op::Deoptimize, reason, {}, {})); }

void Emitter::guard(Node* condition, DeoptReason reason, Node* tested) {
  if (condition->is_constant()) {
    if (!condition->is_true()) deoptimize(reason);
    return;
  }
  Node* guard = tested ? check(Op::Guard, reason, {condition, tested}) : check(Op::Guard, reason, {condition});
  learn(condition, true, guard);
}

void Emitter::learn(Node* condition, bool is_true, Node* reason) {
  if (condition->op == Op::Not) return learn(condition->input(0), !is_true, reason);
  if (condition->op == Op::HasShape) return learn_shapes(*condition, is_true, reason);
  Type type = Type::Any;
  if (condition->op == Op::HasType) type = is_true ? condition->tested_type() : Type::Any - condition->tested_type();
  if (condition->op == Op::ToBoolean && is_true) type = Type::Any - Type::Nullish - Type::Hole;
  if (type != Type::Any && condition->input(0)->rep == Rep::Tagged) refine(condition->input(0), type, nullptr, reason);
}

// The test must have just been made.
void Emitter::learn_shapes(const Node& test, bool is_true, Node* reason) {
  const Shapes* shapes = &test.tested_shapes();
  if (!is_true) {
    Fact before = facts_.about(test.input(0));
    if (!before.has_shapes_now()) return;
    ShapeIds rest;
    std::ranges::set_difference(before.refined->shapes->ids, shapes->ids, std::back_inserter(rest));
    if (rest.empty()) return;
    shapes = assumptions.tested_shapes(std::move(rest));
  }
  refine(test.input(0), shapes->type, shapes, reason);
}

void Emitter::note_side_effect(Regions writes) {
  checkpoint_ = nullptr;
  if ((writes & region::shapes) != 0) facts_.note_writes(writes);
}

Node* Emitter::write(Op op, Inputs inputs, Payload payload) {
  Node* store = emit(op, inputs, payload);
  store->initializes = op == Op::AddField;  // Nothing can have read a field that did not exist.
  checkpoint_ = nullptr;
  return store;
}

Node* Emitter::store_shape(Node* object, const Shapes& from, ShapeId to) {
  Node* changed = write(Op::StoreShape, {object}, assumptions.shapes({to}));
  facts_.note_object_leaving(from);
  facts_.learn(changed);
  return changed;
}

Node* Emitter::allocate(ObjectLayout layout, const Values& contents) {
  Node* cell = append(graph.create(Op::Allocate, contents, graph.keep(std::move(layout))));
  if (!is(cell->type, Type::Shaped)) return cell;
  cell->shapes = assumptions.shapes({ShapeId{cell->object().first_word}});
  facts_.learn(cell);
  return cell;
}

Node* Emitter::value_list(const Values& values, ListBuffer buffer) {
  Node* list = graph.create(Op::ValueList, values, buffer);
  for (Node*& input : list->inputs) {
    if (input->rep != Rep::Word) input = graph.tagged(input);
  }
  return append(list);
}

Regions Emitter::region_for(uintptr_t name) {
  size_t next = region::first_named + named_regions_.size() % (region::count - region::first_named);
  return named_regions_.try_emplace(name, Regions{1} << next).first->second;
}

Node* Emitter::call(Helper helper, const Values& arguments, Regions writes, Type type) {
  Node* call = graph.create(Op::Call, arguments, graph.keep(helper));
  call->writes = writes;
  call->type = type;
  return finish_call(call);
}

Node* Emitter::call_entry(Op op, const Values& target_and_arguments) {
  return finish_call(graph.create(op, target_and_arguments));
}

Node* Emitter::call_leaf(Helper helper, Inputs arguments, Type type, Regions writes) {
  Node* call = graph.create(Op::CallLeaf, arguments, graph.keep(helper));
  call->type = type;
  call->writes = writes;
  append(call);
  if (writes != region::none) note_side_effect(writes);
  return call;
}

Node* Emitter::call_pure(Helper helper, Inputs arguments, Type type, Regions reads) {
  Node* call = graph.create(Op::CallPure, arguments, graph.keep(helper));
  call->type = type;
  call->reads = reads;
  return append(call);
}

}  // namespace hunch::ir
