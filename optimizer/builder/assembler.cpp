// Appending nodes: plain ones, calls and guards.
#include "optimizer/builder/assembler.h"

#include <algorithm>

#include "optimizer/passes/folding.h"

namespace hunch::ir {

Assembler::Assembler(Graph& graph)
    : graph_(graph),
      vm_(graph.code.vm()),
      history_(FunctionHistory::of(graph.code.vector)),
      block_(graph.create_block(1)),
      nowhere_(graph.create_block(0)) {}

Node* Assembler::constant(Value value) {
  if (value.is_number()) return value.is_int32() ? graph_.int32(value.as_int32()) : graph_.float64(value.as_double());
  if (value.is_boolean()) return graph_.boolean(value.is_true());
  return value.is_cell() ? cell(value.as_cell()) : graph_.primitive(value);
}

Node* Assembler::cell(const Cell* cell) {
  size_t count = graph_.node_count();
  Node* node = graph_.constant(Rep::Tagged, Value(cell).bits(), type_of_kind(cell->kind()));
  if (graph_.node_count() != count) graph_.code.keep_alive(const_cast<Cell*>(cell));
  return node;
}

Object* Assembler::constant_object(Node* node) {
  return node->is_constant() && node->rep == Rep::Tagged && node->value().is_object() ? node->value().as_object()
                                                                                      : nullptr;
}

Node* Assembler::append(Node* node) {
  node->site = current_site();
  return Folder(graph_, block_, node->site).append(node);
}

Node* Assembler::emit(Op op, Rep rep, std::initializer_list<Node*> inputs, uint32_t detail) {
  Node* node = graph_.create(op, rep, inputs);
  node->detail = detail;
  if (op == Op::Select) node->input(1)->is_published = node->input(2)->is_published = true;
  return append(node);
}

Node* Assembler::load(Node* base, uint32_t offset, Rep rep, Type type, Regions reads, const char* note) {
  Node* node = graph_.create(Op::Load, rep, type, {&base, 1});
  node->immediate = offset;
  node->reads = reads;
  node->note = note;
  return append(node);
}

Node* Assembler::load_byte(Node* cell, uint32_t offset, const char* note) {
  Node* node = load(cell, offset, Rep::Int32, Type::Int32, region::none, note);
  node->detail = 1;
  return node;
}

Node* Assembler::initialize(Node* allocation, uint32_t offset, Node* value, Regions region, const char* note) {
  Node* node = graph_.create(Op::Store, Rep::None, {allocation, value});
  node->immediate = offset;
  node->writes = region;
  node->note = note;
  node->initializes = true;
  node->needs_barrier = value->rep == Rep::Tagged && may_be(type_of(value), Type::Cell);
  value->is_published = true;
  return append(node);
}

Node* Assembler::store(Node* base, uint32_t offset, Node* value, Regions writes, const char* note) {
  Node* node = initialize(base, offset, value, writes, note);
  node->initializes = base->op == Op::Allocate && !base->is_published && base->block == block_;
  checkpoint_ = nullptr;
  return node;
}

Node* Assembler::allocate(uint64_t header, size_t size, Type type) {
  Node* node = graph_.create(Op::Allocate, Rep::Tagged, type, {});
  node->immediate = header;
  node->detail = static_cast<uint32_t>(size);
  return append(node);
}

Node* Assembler::value_list(std::span<Node* const> values, uint32_t buffer) {
  Node* node = graph_.create(Op::ValueList, Rep::Word, Type::None, values);
  node->detail = buffer;
  for (Node*& input : node->inputs) {
    if (input->rep != Rep::Word) input = tagged(input);
    input->is_published = true;
  }
  return append(node);
}

Regions Assembler::region_for(uintptr_t name) {
  constexpr size_t named_count = 64 - region::first_named;
  return named_regions_.try_emplace(name, Regions{1} << (region::first_named + named_regions_.size() % named_count))
      .first->second;
}

static Node* create_call(Graph& graph, Op op, Rep rep, Type type, Node* target,
                         std::initializer_list<Node*> arguments) {
  Node* node = graph.create(op, rep, type, {&target, 1});
  for (Node* argument : arguments) {
    argument->is_published = true;
    node->inputs.push_back(argument);
  }
  return node;
}

Node* Assembler::call(Node* target, const char* name, std::initializer_list<Node*> arguments, Regions writes) {
  Node* node = create_call(graph_, Op::Call, Rep::Tagged, Type::Value, target, arguments);
  node->note = name;
  node->reads = region::all;
  node->writes = writes;
  node->state = state_during_call();
  append(node);
  note_side_effect(writes);
  return node;
}

Node* Assembler::call_leaf(Helper helper, Rep rep, Type type, std::initializer_list<Node*> arguments, Regions writes) {
  Node* node = create_call(graph_, Op::Call, rep, type, graph_.word(helper.address), arguments);
  node->note = helper.name;
  node->reads = region::all;
  node->writes = writes;
  append(node);
  if (writes != region::none) note_side_effect(writes);
  return node;
}

Node* Assembler::call_pure(Helper helper, Rep rep, Type type, std::initializer_list<Node*> arguments, Regions reads) {
  Node* node = create_call(graph_, Op::CallPure, rep, type, graph_.word(helper.address), arguments);
  node->note = helper.name;
  node->reads = reads;
  return append(node);
}

Node* Assembler::guarded(Op op, Rep rep, DeoptReason reason, std::initializer_list<Node*> inputs, uint32_t detail) {
  if (!checkpoint_) checkpoint_ = state_before_instruction();
  Node* node = graph_.create(op, rep, inputs);
  node->detail = detail;
  node->reason = reason;
  node->state = checkpoint_;
  node->may_hoist = may_hoist_from_here();
  if (op != Op::Deoptimize) return append(node);
  terminate(node);
  return node;
}

void Assembler::deoptimize(DeoptReason reason) { guarded(Op::Deoptimize, Rep::None, reason, {}); }

void Assembler::guard(Node* condition, DeoptReason reason, Node* tested) {
  if (condition->is_constant()) return condition->immediate ? void() : deoptimize(reason);
  Node* node = guarded(Op::Guard, Rep::None, reason, {condition});
  if (tested && node->op == Op::Guard) node->inputs.push_back(tested);
  learn(condition, true);
}

void Assembler::guard_type(Node* value, Type type, DeoptReason reason) {
  if (is(type_of(value), type)) return;
  guarded(Op::GuardType, Rep::None, reason, {tagged(value)}, raw(type));
  if (!may_be(type_of(value), type)) return terminate(graph_.create(Op::Unreachable, Rep::None, {}));
  learn_type(value, type);
}

void Assembler::guard_shapes(Node* value, const ShapeSet& shapes, DeoptReason reason) {
  uint32_t set = graph_.shape_set(shapes);
  if (std::optional<ShapeSet> known = known_shapes(value);
      known && std::ranges::includes(graph_.shape_sets[set], *known))
    return;
  bool is_cell = is(type_of(value), Type::Cell);
  Node* node = guarded(Op::GuardShape, Rep::None, reason, {tagged(value)}, set);
  node->immediate = is_cell;
  node->reads = regions_read_by_guard(shapes);
  if (!may_be(type_of(value), Type::Cell)) return terminate(graph_.create(Op::Unreachable, Rep::None, {}));
  learn_shapes(value, shapes);
}

void Assembler::guard_value(Node* value, const Cell* expected, DeoptReason reason) {
  guarded(Op::GuardValue, Rep::None, reason, {tagged(value), cell(expected)});
  learn_type(value, type_of_kind(expected->kind()));
}

Node* Assembler::to_int32(Node* value, DeoptReason reason) {
  value = unboxed(value);
  if (value->rep == Rep::Int32) return value;
  if (value->rep == Rep::Float64) return guarded(Op::CheckedToInt32, Rep::Int32, reason, {value});
  if (is(type_of(value), Type::Int32)) return emit(Op::UnboxInt32, Rep::Int32, {value});
  // The type is not recorded: the guard may later come to accept a whole double, and a second one is removed anyway.
  Node* result = guarded(Op::GuardInt32, Rep::Int32, reason, {tagged(value)});
  learn_type(value, Type::Number);
  return result;
}

Node* Assembler::to_float64(Node* value, DeoptReason reason, bool allows_oddballs) {
  value = unboxed(value);
  if (value->rep == Rep::Float64) return value;
  if (value->rep == Rep::Bool && allows_oddballs) value = emit(Op::BoolToInt32, Rep::Int32, {value});
  Type type = type_of(value);
  if (is(type, Type::Int32)) return emit(Op::Int32ToFloat64, Rep::Float64, {to_int32(value)});
  if (is(type, Type::Number))
    return emit(type == Type::Double ? Op::UnboxDouble : Op::UnboxNumber, Rep::Float64, {value});
  Node* result = guarded(Op::GuardNumber, Rep::Float64, reason, {tagged(value)}, allows_oddballs);
  learn_type(value, allows_oddballs ? Type::Number | Type::Oddball : Type::Number);
  return result;
}

Node* Assembler::unbox_if_known(Node* value) {
  Type type = type_of(value);
  return type == Type::Int32 ? to_int32(value) : type == Type::Double ? to_float64(value) : value;
}

}  // namespace hunch::ir
