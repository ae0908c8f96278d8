// Indexed properties: dense elements, typed arrays and the characters of strings.
#include <algorithm>

#include "feedback/property_cache.h"
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"

namespace hunch::ir {

using Kind = Handler::Kind;
constexpr int32_t widest_inline_gap = 1024;

static bool is_dense_handler(Handler handler) {
  return handler.is(Kind::ArrayElement) || handler.is(Kind::ObjectElement);
}

ShapeSet Builder::plain_array_shapes() {
  ShapeSet shapes;
  for (uint8_t kind = 0; kind <= raw(ElementsKind::HoleyAny); kind++)
    shapes.push_back(realm().array_shape(ElementsKind{kind})->id());
  return shapes;
}

bool Builder::assume_no_inherited_elements(const ShapeSet& shapes) {
  for (ShapeId id : shapes) {
    Object* prototype = id == ShapeId::String ? realm().builtin(Builtin::StringPrototype) : vm_.shapes[id]->prototype();
    if (id == ShapeId::String) {
      // String.prototype is itself a string object, without characters.
      if (prototype->elements_kind() != ElementsKind::None || !prototype->shape()->watch()) return false;
      assume(prototype->chain_validity());
      prototype = prototype->prototype();
    }
    if (!prototype) continue;
    if (!prototype->chain_has_no_elements() || !may_assume(BreakReason::PrototypeChanged)) return false;
    assume(prototype->chain_validity());
  }
  return true;
}

Node* Builder::try_element_access(PropertySlot& slot, Node* object, Node* key, Node* value) {
  std::vector<CacheEntry> entries = shapes_to_expect(slot, object, {});
  if (entries.empty() && slot.state == CacheState::Megamorphic && !slot.has_seen(PropertySlot::other_receiver)) {
    for (ShapeId shape : plain_array_shapes()) entries.push_back({shape, 1, {}});
  }
  bool is_unsure = slot.has_seen(PropertySlot::uncached) || slot.has_seen(PropertySlot::name_key);
  if (entries.empty() || (is_unsure && (key->rep != Rep::Int32 || caution() > 0))) return nullptr;

  // Dense elements are stored alike whatever their kind, so arrays share one arm, and other objects another.
  Arms arms;
  bool may_be_absent = slot.has_seen(PropertySlot::absent_element) || caution() > 0;
  for (const CacheEntry& entry : entries) {
    Handler handler = compute_element_handler(vm_, entry.shape, slot.access);
    if (handler.is(Kind::Generic)) return nullptr;
    bool consults_prototypes = !handler.is(Kind::TypedElement) && slot.access != Access::Define &&
                               (may_be_absent || (value && !is_packed(handler.elements_kind())));
    if (consults_prototypes && !assume_no_inherited_elements({entry.shape})) return nullptr;
    auto same = std::ranges::find_if(arms, [handler](const Arm& arm) {
      return arm.handler == handler || (is_dense_handler(arm.handler) && is_dense_handler(handler) &&
                                        arm.handler.is(Kind::ArrayElement) == handler.is(Kind::ArrayElement));
    });
    if (same == arms.end()) same = arms.insert(same, {{}, handler, 0, {}});
    same->shapes.push_back(entry.shape);
    same->hits += uint64_t{entry.hits} + 1;
  }

  Node* index = unboxed(key);
  if (slot.has_seen(PropertySlot::double_key) && !is(type_of(index), Type::Int32)) index = to_float64(index);
  index = index->rep == Rep::Float64 ? guarded(Op::CheckedToInt32, Rep::Int32, DeoptReason::NotInt32, {index}, 1)
                                     : to_int32(index);
  bool may_widen = slot.has_seen(PropertySlot::widened_elements) || caution() > 0;
  return dispatch(object, arms, [&](const Arm& arm) {
    if (!value) return load_element(arm, object, index, may_be_absent, slot.access);
    if (arm.handler.is(Kind::TypedElement)) {
      store_typed_element(arm, object, index, value, may_be_absent);
    } else {
      store_dense_element(arm.shapes, object, index, value, may_be_absent, may_widen);
    }
    return undefined();
  });
}

Node* Builder::dense_elements(Node* object) {
  return load(object, Layout::elements, Rep::Tagged, Type::Internal, region::element_pointers, "elements");
}

// The length and the bytes of a constant typed array are constants too, until some buffer is detached or resized.
static TypedArray* settled_typed_array(Node* array, Vm& vm) {
  return array->is_constant() && vm.buffers_unchanged->holds() ? array->value().try_as<TypedArray>() : nullptr;
}

Node* Builder::typed_array_length(Node* array) {
  TypedArray* known = settled_typed_array(array, vm_);
  if (!known) return load(array, Layout::typed_length, Rep::Int32, Type::Int32, region::engine, "length");
  assume(vm_.buffers_unchanged);
  return graph_.int32(static_cast<int32_t>(known->length));
}

Node* Builder::typed_array_data(Node* array) {
  if (TypedArray* known = settled_typed_array(array, vm_)) {
    assume(vm_.buffers_unchanged);
    return address(known->data);
  }
  return bytes_of(array, Layout::typed_data);
}

Node* Builder::bytes_of(Node* owner, uint32_t offset) {
  Node* data = graph_.create(Op::TypedData, Rep::Word, {owner});
  data->immediate = offset;
  data->reads = region::engine;
  return append(data);
}

Node* Builder::admit_to_typed_elements(ElementsKind kind, Node* value) {
  value = unboxed(value);
  // The store converts anyway, so a rounded number need not be an int32.
  if (value->op == Op::CheckedToInt32 && value->detail == 0 && value->input(0)->op >= Op::FloatFloor &&
      value->input(0)->op <= Op::FloatRound)
    value = value->input(0);
  value = to_float64(value, DeoptReason::NotNumber, value->rep == Rep::Bool || caution() > 0);
  if (kind == ElementsKind::Float32 || kind == ElementsKind::Float64) return value;
  return emit(kind == ElementsKind::Uint8Clamped ? Op::ClampToByte : Op::Truncate, Rep::Int32, {value});
}

Node* Builder::access_typed_element(ElementsKind kind, TypedAccess mode, Node* data, Node* index, Node* value) {
  bool is_float = kind == ElementsKind::Float32 || kind == ElementsKind::Float64;
  Node* access = value ? graph_.create(Op::StoreTyped, Rep::None, {data, value, index})
                       : graph_.create(Op::LoadTyped, is_float ? Rep::Float64 : Rep::Int32, {data, index});
  access->detail = raw(kind);
  access->immediate = raw(mode);
  (value ? access->writes : access->reads) = region::typed_elements;
  append(access);
  if (value) return note_side_effect(access->writes), undefined();
  graph_.reads_raw_floats |= is_float;
  return kind == ElementsKind::Uint32 ? emit(Op::Uint32ToFloat64, Rep::Float64, {access}) : access;
}

Regions Builder::region_of_elements(const ShapeSet& shapes) const {
  Regions regions = region::none;
  for (ShapeId id : shapes) regions |= region_of_kind(vm_.shapes[id]->elements_kind());
  return regions;
}

Node* Builder::element_count(const Arm& arm, Node* object) {
  if (arm.handler.is(Kind::ArrayElement)) return array_length(object);
  if (arm.handler.is(Kind::TypedElement)) return typed_array_length(object);
  if (arm.handler.is(Kind::ObjectElement)) {
    return load(dense_elements(object), Layout::capacity, Rep::Int32, Type::Int32, region::none, "capacity");
  }
  if (auto* known = constant_as<String>(object)) return graph_.int32(static_cast<int32_t>(known->length()));
  return load(object, Layout::string_length, Rep::Int32, Type::Int32, region::none, "length");
}

Node* Builder::code_unit_at(Node* string, Node* index) {
  Node* is_wide = nullptr;
  if (auto* known = constant_as<String>(string)) {
    is_wide = graph_.boolean(known->is_wide());
  } else {
    Node* width =
        emit(Op::BitAnd, Rep::Int32,
             {load_byte(string, Layout::flags, "flags"), graph_.int32(String::wide)});  // The one that is fixed.
    is_wide = negate(test(Op::Equal, width, graph_.int32(0)));
  }
  return emit(Op::LoadCodeUnit, Rep::Int32, {emit(Op::Characters, Rep::Word, {string}), index, is_wide});
}

// Null unless `string` is known to be one code unit long.
Node* Builder::only_code_unit(Node* string) {
  if (auto* known = constant_as<String>(string); known && known->length() == 1) return graph_.int32(known->at(0));
  auto found = code_units_.find(string);
  return found == code_units_.end() ? nullptr : found->second;
}

Node* Builder::string_from_code_unit(Node* unit) {
  Label done;
  Path wide = split(test(Op::UnsignedLess, unit, graph_.int32(std::size(vm_.latin1_strings))), 0.99);
  Node* table = graph_.word(reinterpret_cast<intptr_t>(vm_.latin1_strings) - Layout::element(0));
  jump(done, {append(graph_.create(Op::LoadElement, Rep::Tagged, Type::String, Values{table, unit}))});
  resume(std::move(wide));
  jump(done, {call_pure(HELPER(String::from_code_unit), Rep::Tagged, Type::String, {address(&vm_), unit})});
  Node* string = bind_value(done);
  code_units_[string] = unit;
  return string;
}

// `index` is in bounds. May give the hole.
Node* Builder::load_present_element(const Arm& arm, Node* object, Node* index) {
  if (arm.handler.is(Kind::StringElement)) return string_from_code_unit(code_unit_at(object, index));
  if (arm.handler.is(Kind::TypedElement)) {
    return access_typed_element(arm.handler.elements_kind(), TypedAccess::Element, typed_array_data(object), index,
                                nullptr);
  }
  Type type = Type::None;
  for (ShapeId id : arm.shapes) {
    ElementsKind kind = vm_.shapes[id]->elements_kind();
    type = type | (holds_int32(kind) ? Type::Int32 : holds_doubles(kind) ? Type::Double : Type::Value);
    if (!is_packed(kind)) type = type | Type::Hole;
  }
  Node* element = graph_.create(Op::LoadElement, Rep::Tagged, type, Values{dense_elements(object), index});
  element->reads = region_of_elements(arm.shapes);
  return append(element);
}

Node* Builder::load_element(const Arm& arm, Node* object, Node* index, bool may_be_absent, Access access) {
  Label absent;
  Node* count = element_count(arm, object);
  if (may_be_absent) {
    jump_unless(test(Op::UnsignedLess, index, count), absent, 0.9);
  } else {
    index = guard_bounds(index, count);
  }
  Node* element = load_present_element(arm, object, index);
  Node* is_present = negate(has_type(element, Type::Hole));
  if (may_be_absent) {
    jump_unless(is_present, absent, 0.9);
  } else {
    guard(is_present, DeoptReason::Hole);
  }
  Label done;
  jump(done, {access == Access::Has ? graph_.boolean(true) : unbox_if_known(element)});
  bind(absent);
  // A negative number is a name like any other, except to a typed array.
  if (is_reachable() && !arm.handler.is(Kind::TypedElement))
    guard(test(Op::LessEqual, graph_.int32(0), index), DeoptReason::OutOfBounds, index);
  jump(done, {access == Access::Has ? graph_.boolean(false) : undefined()});
  return bind_value(done);
}

void Builder::store_typed_element(const Arm& arm, Node* object, Node* index, Node* value, bool may_be_absent) {
  ElementsKind kind = arm.handler.elements_kind();
  value = admit_to_typed_elements(kind, value);
  Label done;
  if (may_be_absent) {
    jump_unless(test(Op::UnsignedLess, index, typed_array_length(object)), done, 0.99);
  } else {
    index = guard_bounds(index, typed_array_length(object));
  }
  access_typed_element(kind, TypedAccess::Element, typed_array_data(object), index, value);
  jump(done);
  bind(done);
}

Node* Builder::admit_to_elements(ElementsKind kind, Node* value) {
  if (holds_int32(kind)) return tagged(to_int32(value, DeoptReason::UnexpectedElement));
  return holds_doubles(kind) ? graph_.tagged_double(to_float64(value, DeoptReason::UnexpectedElement)) : tagged(value);
}

Node* Builder::write_element(Node* elements, Node* index, Node* value, Regions region) {
  Node* stored = graph_.create(Op::StoreElement, Rep::None, {elements, value, index});
  stored->writes = region;
  stored->needs_barrier = may_be(type_of(value), Type::Cell);
  value->is_published = true;
  note_side_effect(stored->writes);
  return append(stored);
}

void Builder::store_admitted_element(ElementsKind kind, bool is_array, Node* object, Node* index, Node* value,
                                     bool may_add) {
  Node* elements = dense_elements(object);
  Node* capacity = load(elements, Layout::capacity, Rep::Int32, Type::Int32, region::none, "capacity");
  Node* length = is_array ? array_length(object) : capacity;
  if (!may_add)
    return static_cast<void>(write_element(elements, guard_bounds(index, length), value, region_of_kind(kind)));

  bool appends = !index;
  if (appends) {
    index = length;
  } else {
    guard_bounds(index,
                 emit(Op::IntAdd, Rep::Int32, {length, graph_.int32(is_packed(kind) ? 1 : widest_inline_gap)}, 1));
  }
  Label ready;
  jump_unless(test(Op::LessEqual, capacity, index), ready, 0.05, {elements});
  guard_bounds(index, graph_.int32(Array::max_dense_length));
  jump(ready, {call_leaf(HELPER(helpers::grow_elements), Rep::Tagged, Type::Internal, {object, index},
                         region::element_pointers)});
  write_element(bind_value(ready), index, value, region_of_kind(kind));
  if (!is_array) return;
  Node* after = emit(Op::IntAdd, Rep::Int32, {index, graph_.int32(1)}, 1);
  store(object, Layout::array_length, appends ? after : emit(Op::IntMax, Rep::Int32, {length, after}),
        region::array_lengths, "length");
}

void Builder::store_dense_element(const ShapeSet& shapes, Node* object, Node* index, Node* value, bool may_add,
                                  bool may_widen) {
  bool is_array = vm_.shapes[shapes[0]]->object_kind() == CellKind::Array;
  // The shapes whose elements are int32s, doubles, and anything.
  struct Group {
    ShapeSet shapes;
    ElementsKind kind;
  };
  Group groups[] = {{{}, ElementsKind::HoleyAny}, {{}, ElementsKind::HoleyDouble}, {{}, ElementsKind::HoleyInt32}};
  for (ShapeId id : shapes) {
    ElementsKind kind = vm_.shapes[id]->elements_kind();
    Group& group = groups[holds_int32(kind) ? 2 : holds_doubles(kind) ? 1 : 0];
    group.shapes.push_back(id);
    if (is_packed(kind)) group.kind = kind;
  }

  Label done;
  Label widen;
  size_t remaining = shapes.size();
  for (const Group& group : groups) {
    if (group.shapes.empty()) continue;
    remaining -= group.shapes.size();
    Path otherwise = remaining == 0 ? Path{} : split(has_shapes(object, group.shapes), 0.7);
    if (may_widen && group.kind < ElementsKind::PackedAny) {
      jump_unless(has_type(value, holds_int32(group.kind) ? Type::Int32 : Type::Number), widen, 0.9);
    }
    // A gap makes a packed array holey.
    if (may_widen && index && is_packed(group.kind))
      jump_unless(test(Op::LessEqual, index, array_length(object)), widen, 0.99);
    if (is_reachable())
      store_admitted_element(group.kind, is_array, object, index, admit_to_elements(group.kind, value), may_add);
    jump(done);
    resume(std::move(otherwise));
  }
  bind(widen);
  if (is_reachable()) {
    if (!index) index = array_length(object);
    guard_bounds(index, may_add ? graph_.int32(INT32_MAX) : array_length(object));
    call(HELPER(helpers::store_element), {object, index, tagged(value)},
         region::array_shapes | region::elements | region::element_pointers | region::array_lengths);
    jump(done);
  }
  bind(done);
}

void Builder::visit(const bytecode::ArrayNext& op) {
  PropertySlot& slot = feedback(op);
  Node* array = tagged(get(op.array));
  guard_type(array, Type::Array);
  Node* index = to_int32(get(op.index));
  std::optional<ShapeSet> shapes = known_shapes(array);
  // Only a sparse array can be too long for an int32.
  bool is_small =
      shapes && std::ranges::all_of(*shapes, [this](ShapeId id) { return is_dense(vm_.shapes[id]->elements_kind()); });
  Node* length = array_length(array);
  if (!is_small && may_bet()) guard(test(Op::LessEqual, graph_.int32(0), length), DeoptReason::Int32Overflow);
  Path more = split(negate(test(is_small || may_bet() ? Op::Less : Op::UnsignedLess, index, length)), 0.1);
  jump_to(target_of(op));
  resume(std::move(more));
  if (!is_reachable()) return;
  Node* next = guarded(Op::CheckedAdd, Rep::Int32, DeoptReason::Int32Overflow, {index, graph_.int32(1)});
  Node* element = build_keyed(slot, array, index, nullptr);
  set(op.index, next);
  set(op.result, element);
}

}  // namespace hunch::ir
