// Objects, arrays, scopes and closures, allocated inline so that escape analysis can see into them.
#include "feedback/literal_cache.h"
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"

namespace hunch::ir {

constexpr uint32_t most_inline_values = (Heap::largest_exact_size - sizeof(Scope)) / sizeof(Value) - 1;

Node* Builder::allocate_object(Shape& shape) {
  shape.tree_root()->finish_measuring();
  uint32_t capacity = shape.in_object_capacity();
  Node* object = allocate(Layout::header(CellKind::Object, raw(shape.id()), capacity), Object::size_for(capacity),
                          Type::OtherObject);
  learn_shapes(object, {shape.id()});
  return object;
}

Node* Builder::allocate_values(uint32_t capacity, std::span<Node* const> values, Regions region) {
  Node* array =
      allocate(Layout::header(CellKind::ValueArray, capacity), ValueArray::size_for(capacity), Type::Internal);
  for (uint32_t i = 0; i < values.size(); i++) initialize(array, Layout::element(i), values[i], region);
  return array;
}

Node* Builder::allocate_array(ElementsKind kind, const Values& values) {
  Node* elements = allocate_values(array_literal_capacity(values.size()), values, region_of_kind(kind));
  ShapeId shape = realm().array_shape(kind)->id();
  Node* array = allocate(Layout::header(CellKind::Array, raw(shape)), sizeof(Array), Type::Array);
  initialize(array, Layout::elements, elements, region::element_pointers, "elements");
  initialize(array, Layout::array_length, graph_.int32(static_cast<int32_t>(values.size())), region::array_lengths,
             "length");
  learn_shapes(array, {shape});
  literals_[array] = {kind, values};
  return array;
}

Node* Builder::allocate_scope(Node* parent, uint32_t size) {
  Node* scope = nullptr;
  if (size > most_inline_values) {
    scope = call_leaf(HELPER(helpers::create_scope), Rep::Tagged, Type::Internal,
                      {address(&vm_), parent, graph_.int32(static_cast<int32_t>(size))});
  } else {
    scope = allocate(Layout::header(CellKind::Scope, size), Scope::size_for(size), Type::Internal);
    initialize(scope, Layout::scope_parent, parent, region::none, "parent");
  }
  scope_parents_[scope] = parent;
  return scope;
}

void Builder::visit(const bytecode::CreateScope& op) { set(op.result, allocate_scope(get(op.parent), op.size)); }

void Builder::visit(const bytecode::CopyScope& op) {
  Node* original = get(op.scope);
  if (op.size > most_inline_values)
    return set(op.result, call_leaf(HELPER(helpers::copy_scope), Rep::Tagged, Type::Internal, {original}));
  Node* copy = allocate_scope(scope_at(original, 1), op.size);
  for (uint32_t i = 0; i < op.size; i++)
    initialize(copy, Layout::variable(i), load_variable(original, i, false), region_for(i), "variable");
  set(op.result, copy);
}

void Builder::visit(const bytecode::CreateClosure& op) {
  FunctionInfo& function = *frame_->vector.function.inner_function(raw(op.function));
  Node* scope = get(op.scope);
  Node* closure = nullptr;
  if (function.has_several_closures()) {
    ShapeId shape = function.closure_shape->id();
    closure = allocate(Layout::header(CellKind::Closure, raw(shape)), sizeof(Closure), Type::Closure);
    initialize(closure, Layout::closure_info, cell(&function), region::none, "function");
    initialize(closure, Layout::closure_scope, scope, region::none, "scope");
    learn_shapes(closure, {shape});
  } else {
    // Making the first or the second closure has to be noticed.
    closure = call(HELPER(helpers::create_closure), {cell(&function), scope}, region::none);
    closure->type = Type::Closure;
  }
  closures_[closure] = {&function, scope};
  set(op.result, closure);
}

void Builder::visit(const bytecode::CreateObject& op) {
  LiteralSlot& slot = feedback(op);
  if (leave_out_if(!slot.shape)) return;
  Values values = get_list(op);
  if (!slot.shape || slot.shape->out_of_line_count() > most_inline_values || !may_bet()) {
    return set(op.result, call(HELPER(helpers::create_object), {vector_address(), address(&op), value_list(values)},
                               region::none));
  }
  std::vector<Shape*> fields = slot.shape->fields();
  for (size_t i = 0; i < fields.size(); i++) values[i] = admit_to_field(*fields[i], values[i]);
  Node* slots = slot.shape->out_of_line_count() == 0
                    ? nullptr
                    : allocate_values(slot.shape->out_of_line_count() | 1, {}, region::none);
  Node* object = allocate_object(*slot.shape);
  if (slots) initialize(object, Layout::slots, slots, region::slot_pointers, "slots");
  for (size_t i = 0; i < fields.size(); i++) {
    FieldOffset offset = fields[i]->offset();
    note_first_value(object, *fields[i], values[i]);
    initialize(offset.is_in_object ? object : slots, offset.bytes, values[i], region_for(fields[i]->key().bits()))
        ->name = fields[i]->key();
  }
  set(op.result, object);
}

void Builder::visit(const bytecode::CreateArray& op) {
  LiteralSlot& slot = feedback(op);
  if (leave_out_if(!slot.shape)) return;
  Values values = get_list(op);
  bool has_holes = std::ranges::any_of(values, [](Node* value) { return value->type == Type::Hole; });
  if (values.size() > most_inline_values || has_holes) {
    Node* count = graph_.int32(static_cast<int32_t>(values.size()));
    return set(op.result, call(HELPER(helpers::create_array),
                               {vector_address(), address(&slot), value_list(values), count}, region::none));
  }
  ElementsKind kind = expected_elements_kind(slot);
  if (caution() > 0)
    kind = join(kind, may_bet() && holds_int32(kind) ? ElementsKind::PackedDouble : ElementsKind::PackedAny);
  for (Node*& value : values) value = admit_to_elements(kind, value);
  set(op.result, allocate_array(kind, values));
}

void Builder::visit(const bytecode::CreateArguments& op) {
  auto [list, count] = pass_arguments(own_arguments(nullptr, nullptr));
  set(op.result, call(HELPER(slow::create_arguments), {address(&realm()), list, count}, region::none));
}

void Builder::visit(const bytecode::CreateMappedArguments& op) {
  auto [list, count] = pass_arguments(own_arguments(nullptr, nullptr));
  set(op.result,
      call(HELPER(slow::create_mapped_arguments), {frame_->callee, get(op.scope), list, count}, region::none));
}

void Builder::visit(const bytecode::CreateRest& op) {
  CallArguments arguments = own_arguments(nullptr, nullptr);
  if (!arguments.forwards && arguments.values.size() <= most_inline_values) {
    Values rest;
    for (size_t i = op.start; i < arguments.values.size(); i++) rest.push_back(tagged(arguments.values[i]));
    return set(op.result, allocate_array(ElementsKind::PackedAny, rest));
  }
  auto [list, count] = pass_arguments(arguments);
  Node* rest = call_leaf(HELPER(slow::create_rest), Rep::Tagged, Type::Array,
                         {address(&realm()), graph_.int32(op.start), list, count});
  learn_shapes(rest, {realm().array_shape(ElementsKind::PackedAny)->id()});
  set(op.result, rest);
}

}  // namespace hunch::ir
