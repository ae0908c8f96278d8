#include "optimizer/builder/allocation.h"

#include "feedback/literal_cache.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/dense_elements.h"
#include "optimizer/builder/fields.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

// The fields of one new cell, and what they start with.
struct Contents {
  void add(const Field* field, Node* value) {
    fields.push_back(field);
    values.push_back(value);
  }

  std::vector<const Field*> fields;
  Values values;
};

Node* allocate_elements(Emitter& out, ElementsKind kind, uint32_t capacity, const Values& values) {
  Contents elements;
  for (uint32_t i = 0; i < values.size(); i++) {
    Field element = describe_elements(kind);
    element.offset = Layout::element(i);
    elements.add(out.graph.keep(element), admit_to_elements(out, kind, values[i]));
  }
  return allocate_values(out, capacity, elements.fields, elements.values);
}

Node* allocate_array_around(Emitter& out, Shape& shape, Node* elements, uint32_t length) {
  return out.allocate({CellKind::Array, sizeof(Array), raw(shape.id()), 0, {&field::elements, &field::array_length}},
                      {elements, out.int32(length)});
}

Node* allocate_literal(Emitter& out, Shape& shape, Values values, Node* elements = nullptr) {
  std::vector<Shape*> owners = shape.fields();
  Contents in_object;
  Contents out_of_line;
  if (elements) in_object.add(&field::elements, elements);
  for (size_t i = 0; i < owners.size(); i++) {
    values[i] = admit_to_field(out, *owners[i], values[i]);
    Contents& holder = owners[i]->offset().is_in_object ? in_object : out_of_line;
    holder.add(out.graph.keep(describe_field(out, *owners[i])), values[i]);
  }
  if (shape.out_of_line_count() != 0) {
    uint32_t capacity = shape.out_of_line_count() | 1;  // With the header, that fills whole granules.
    in_object.add(&field::slots, allocate_values(out, capacity, out_of_line.fields, out_of_line.values));
  }
  Node* object = allocate_object(out, shape, in_object.fields, in_object.values);
  for (size_t i = 0; i < owners.size(); i++) note_first_value(out, object, *owners[i], values[i]);
  return object;
}

}  // namespace

Node* allocate_object(Emitter& out, Shape& shape, std::vector<const Field*> fields, const Values& contents) {
  shape.tree_root()->finish_measuring();
  uint32_t capacity = shape.in_object_capacity();
  auto size = static_cast<uint32_t>(Object::size_for(capacity));
  return out.allocate({shape.object_kind(), size, raw(shape.id()), capacity, std::move(fields)}, contents);
}

Node* allocate_values(Emitter& out, uint32_t capacity, std::vector<const Field*> fields, const Values& contents) {
  auto size = static_cast<uint32_t>(ValueArray::size_for(capacity));
  return out.allocate({CellKind::ValueArray, size, capacity, 0, std::move(fields)}, contents);
}

Node* allocate_array(Emitter& out, Realm& realm, ElementsKind kind, Values values) {
  Node* list = allocate_elements(out, kind, array_literal_capacity(values.size()), values);
  return allocate_array_around(out, *realm.array_shape(kind), list, values.size());
}

Node* allocate_array_of_holes(Emitter& out, Realm& realm, ElementsKind kind, uint32_t length) {
  Node* list = allocate_values(out, array_literal_capacity(length), {}, {});
  return allocate_array_around(out, *realm.array_shape(join(kind, ElementsKind::HoleyInt32)), list, length);
}

Node* allocate_arguments(Emitter& out, Shape& shape, Values properties, const Values& values) {
  Node* elements = allocate_elements(out, shape.elements_kind(), values.size(), values);
  return allocate_literal(out, shape, std::move(properties), elements);
}

void build(Builder& builder, Activation& frame, const bytecode::CreateClosure& op) {
  Emitter& out = builder.out;
  FunctionInfo& function = *frame.vector.function.inner_function(raw(op.function));
  Node* body = out.cell(&function);
  Node* scope = guard_type(out, frame.get(op.scope), Type::Scope);
  if (function.has_several_closures()) {
    uint32_t shape = raw(function.closure_shape->id());
    ObjectLayout layout{
        CellKind::Closure, sizeof(Closure), shape, 0, {&field::closure_function, &field::closure_scope}};
    return frame.set(op.result, out.allocate(std::move(layout), {body, scope}));
  }
  // Making the first or the second closure has to be noticed.
  Node* closure = out.call(HELPER(helpers::create_closure), {body, scope}, region::none, Type::Closure);
  out.facts().learn_content(closure, Facts::Place{Layout::closure_info}, body);
  out.facts().learn_content(closure, Facts::Place{Layout::closure_scope}, scope);
  frame.set(op.result, closure);
}

void build(Builder& builder, Activation& frame, const bytecode::CreateObject& op) {
  Emitter& out = builder.out;
  LiteralSlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, !slot.shape)) return;
  Values values = frame.get_list(op);
  if (slot.shape && slot.shape->out_of_line_count() <= most_inline_values && frame.may_bet())
    return frame.set(op.result, allocate_literal(out, *slot.shape, std::move(values)));
  Inputs arguments = {out.address(&frame.vector), out.address(&op), out.value_list(values)};
  frame.set(op.result, out.call(HELPER(helpers::create_object), arguments, region::none));
}

void build(Builder& builder, Activation& frame, const bytecode::CreateArray& op) {
  Emitter& out = builder.out;
  LiteralSlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, !slot.shape)) return;
  Values values = frame.get_list(op);
  bool has_holes = std::ranges::any_of(values, [](Node* value) { return value->type == Type::Hole; });
  if (values.size() > most_inline_values || has_holes) {
    Inputs arguments = {out.address(&frame.vector), out.address(&slot), out.value_list(values),
                        out.int32(std::ssize(values))};
    return frame.set(op.result, out.call(HELPER(helpers::create_array), arguments, region::none));
  }
  ElementsKind kind = expected_elements_kind(slot);
  if (frame.caution() > 0)
    kind = join(kind, frame.may_bet() && holds_int32(kind) ? ElementsKind::PackedDouble : ElementsKind::PackedAny);
  frame.set(op.result, allocate_array(out, frame.realm(), kind, std::move(values)));
}

}  // namespace hunch::ir
