#include "optimizer/builder/dense_elements.h"

#include "optimizer/helpers/helpers.h"

namespace hunch::ir {

static Storage storage_of(ElementsKind kind) {
  if (holds_int32(kind)) return Storage::Int32;
  return holds_doubles(kind) ? Storage::Double : Storage::Value;
}

Field describe_elements(ElementsKind kind) {
  Storage storage = storage_of(kind);
  return {.label = "element",
          .offset = Layout::element(0),
          .storage = storage,
          .region = storage == Storage::Value ? region::other_elements : region::number_elements,
          .owner = Type::ValueArray,
          .type = Type::Any};
}

Node* admit_to_elements(Emitter& out, ElementsKind kind, Node* value) {
  if (holds_int32(kind)) return to_int32(out, value, DeoptReason::UnexpectedElement);
  return holds_doubles(kind) ? to_float64(out, value, DeoptReason::UnexpectedElement) : out.tagged(value);
}

DenseElements::DenseElements(Emitter& out, Node* object, const ShapeIds& shapes)
    : out_(out), object_(object), shapes_(out.assumptions.shapes(shapes)) {}

bool DenseElements::are_all_packed() const {
  return std::ranges::all_of(shapes_->ids, [this](ShapeId id) { return is_packed(kind_of(id)); });
}

bool DenseElements::is_any_packed() const {
  return std::ranges::any_of(shapes_->ids, [this](ShapeId id) { return is_packed(kind_of(id)); });
}

Field DenseElements::describe() const {
  Field field = describe_elements(kind_of(shapes_->ids[0]));
  field.owner_shapes = shapes_;
  for (ShapeId id : shapes_->ids) {
    Field other = describe_elements(kind_of(id));
    if (other.storage != field.storage) field.storage = Storage::Value;
    field.region |= other.region;
  }
  return field;
}

Node* DenseElements::length() {
  return is_array() ? out_.load(object_, field::array_length) : out_.load(values(), field::capacity);
}

Node* DenseElements::load(Node* index_in_bounds, Label* absent) {
  Field field = describe();
  field.type = field.region == region::number_elements ? Type::Number : Type::Value;
  Node* owner = values();
  if (are_all_packed()) return out_.load(owner, index_in_bounds, field);
  FieldRef tested = out_.graph.keep(field);
  if (!absent)
    return out_.load(owner, out_.check(Op::GuardPresent, DeoptReason::Hole, {index_in_bounds, owner}, tested), field);
  out_.jump_unless(out_.emit(Op::HasElement, {index_in_bounds, owner}, tested), *absent, 0.9);
  return out_.load(owner, out_.emit(Op::Refine, {index_in_bounds}), field);
}

Node* DenseElements::remove_last() {
  Node* count = length();
  Node* new_count = out_.emit(Op::IntSubtract, {count, out_.int32(1)}, Overflow::Impossible);
  Node* last = guard_bounds(out_, new_count, count);
  Node* element = load(last);
  Field field = describe();
  field.storage = Storage::Value;
  out_.write(Op::StoreElement, {values(), out_.hole(), last}, out_.graph.keep(field));
  out_.store(object_, field::array_length, new_count);
  return element;
}

// A null `index` appends.
void DenseElements::add(Node* index, Node* admitted) {
  constexpr int32_t widest_gap = 1024;
  Node* owner = values();
  Node* capacity = out_.load(owner, field::capacity);
  Node* count = length();
  bool appends = !index;
  if (appends) {
    index = count;
  } else {
    Node* reach = out_.int32(is_any_packed() ? 1 : widest_gap);
    guard_bounds(out_, index, out_.emit(Op::IntAdd, {count, reach}, Overflow::Impossible));
  }
  Label ready;
  out_.jump_unless(out_.emit(Op::LessEqual, {capacity, index}), ready, 0.05, {owner});
  guard_bounds(out_, index, out_.int32(Array::max_dense_length));
  if (!appends) {
    Node* stays_dense = out_.call_leaf(HELPER(helpers::may_grow_densely), {object_, index}, Type::Boolean);
    out_.guard(stays_dense, DeoptReason::OutOfBounds, index);
  }
  Node* grown =
      out_.call_leaf(HELPER(helpers::grow_elements), {object_, index}, Type::ValueArray, region::element_pointers);
  out_.jump(ready, {grown});
  owner = out_.bind_value(ready);
  if (!out_.is_reachable()) return;
  owner = out_.refine(owner, Type::ValueArray, shapes_);
  Node* in_bounds = out_.emit(Op::InBounds, {index, out_.int32(INT32_MAX)});  // On both paths, there is room.
  out_.write(Op::StoreElement, {owner, admitted, in_bounds}, out_.graph.keep(describe()));
  if (!is_array()) return;
  Node* after = out_.emit(Op::IntAdd, {index, out_.int32(1)}, Overflow::Impossible);
  out_.store(object_, field::array_length, appends ? after : out_.emit(Op::IntMax, {count, after}));
}

// Jumps to `widen`, or exits if that is null, where the kind would have to change.
void DenseElements::store_alike(Node* index, Node* value, Absence absence, Label* widen) {
  ElementsKind kind = kind_of(shapes_->ids[0]);
  if (widen) {
    if (holds_int32(kind)) out_.jump_unless(out_.emit(Op::IsBoxedInt32, {out_.tagged(value)}), *widen, 0.9);
    if (holds_doubles(kind)) out_.jump_unless(has_type(out_, value, Type::Number), *widen, 0.9);
    // A gap makes a packed array holey.
    if (index && is_any_packed()) out_.jump_unless(out_.emit(Op::LessEqual, {index, length()}), *widen, 0.99);
    if (!out_.is_reachable()) return;
  }
  Node* admitted = admit_to_elements(out_, kind, value);
  if (absence == Absence::Expected) return add(index, admitted);
  Node* owner = values();
  out_.write(Op::StoreElement, {owner, admitted, guard_bounds(out_, index, length())}, out_.graph.keep(describe()));
}

void DenseElements::store(Node* index, Node* value, Absence absence, Widening widening) {
  Label done;
  Label widen;
  size_t remaining = shapes_->ids.size();
  for (Storage storage : {Storage::Value, Storage::Double, Storage::Int32}) {
    ShapeIds alike;
    std::ranges::copy_if(shapes_->ids, std::back_inserter(alike),
                         [&](ShapeId id) { return storage_of(kind_of(id)) == storage; });
    if (alike.empty()) continue;
    remaining -= alike.size();
    Path otherwise = remaining == 0 ? Path{} : out_.split(has_shapes(out_, object_, alike), 0.7);
    Node* refined = alike.size() == shapes_->ids.size() ? object_ : guard_shapes(out_, object_, alike);
    if (out_.is_reachable())
      DenseElements(out_, refined, alike)
          .store_alike(index, value, absence, widening == Widening::Expected ? &widen : nullptr);
    out_.jump(done);
    out_.resume(std::move(otherwise));
  }
  out_.bind(widen);
  if (out_.is_reachable()) {
    if (!index) index = length();
    guard_bounds(out_, index, absence == Absence::Expected ? out_.int32(INT32_MAX) : length());
    out_.call(HELPER(helpers::store_element), {object_, index, out_.tagged(value)},
              region::array_shapes | region::elements | region::element_pointers | region::array_lengths);
    out_.jump(done);
  }
  out_.bind(done);
}

}  // namespace hunch::ir
