#include "runtime/realm.h"

#include <algorithm>

#include "frontend/bytecode/operands.h"
#include "runtime/builtins/builtins.h"

namespace hunch {

constexpr uint32_t empty_literal_capacity = 5;

Realm* Realm::create(Vm& vm) {
  auto* realm = vm.heap.make<Realm>(vm);
  realm->create_foundations();
  set_up_builtins(*realm);
  return realm;
}

void Realm::create_foundations() {
  Object* object_prototype = Object::create(Shape::root(vm, nullptr, {}));
  set_builtin(Builtin::ObjectPrototype, object_prototype);
  object_shape_.set(this, Shape::root(vm, object_prototype, {}, empty_literal_capacity));

  ShapeTraits native_traits{.kind = CellKind::NativeFunction, .has_lazy_properties = true};
  NativeCode do_nothing = [](Realm&, const Arguments&) -> Completion<Value> { return Value::undefined(); };
  set_builtin(Builtin::FunctionPrototype, heap.make<NativeFunction>(Shape::root(vm, object_prototype, native_traits),
                                                                    *this, vm.empty_string, 0, do_nothing, Value()));
  native_function_shape.set(this, Shape::root(vm, builtin(Builtin::FunctionPrototype), native_traits));

  ShapeTraits array_traits{.kind = CellKind::Array, .elements = ElementsKind::HoleyAny};
  set_builtin(Builtin::ArrayPrototype,
              heap.make<Array>(Shape::root(vm, object_prototype, array_traits), vm.no_values, 0));
  Shape* array_root = Shape::root(vm, builtin(Builtin::ArrayPrototype), {.kind = CellKind::Array});
  vm.shapes.wants_consecutive_ids = true;
  for (uint32_t kind = 0; kind < array_kind_count; kind++) {
    array_traits.elements = static_cast<ElementsKind>(kind);
    array_shapes_[kind].set(this, array_root->with_traits(array_traits));
  }
  vm.shapes.wants_consecutive_ids = false;
  first_array_shape_ = array_shapes_[0]->id();

  Shape* result = object_shape(2)->with_property(names.value, Attributes::all());
  iterator_result_shape_.set(this, result->with_property(names.done, Attributes::all()));
  global_lexicals_.set(this, Dictionary::create(heap, 0));
  global.set(this, make_object());
  global->become_watched();
  global->shape()->watch()->is_global = true;
}

Shape* Realm::object_shape(uint32_t expected_properties) {
  if (expected_properties == 0) return object_shape_;
  uint32_t capacity = std::clamp(expected_properties | 1, 3U, Shape::max_in_object);
  return Shape::root(vm, builtin(Builtin::ObjectPrototype), {}, capacity);
}

Object* Realm::make_iterator_result(Value value, bool is_done) {
  Object* result = Object::create(iterator_result_shape_);
  result->initialize_field(iterator_result_shape_->parent(), value);
  result->initialize_field(iterator_result_shape_, Value::boolean(is_done));
  return result;
}

Array* Realm::make_array(std::span<const Value> values) {
  auto length = static_cast<uint32_t>(values.size());
  return adopt_as_array(values.empty() ? vm.no_values : ValueArray::create(heap, values, length | 1), length);
}

Array* Realm::adopt_as_array(ValueArray* elements, uint32_t length) {
  ElementsKind kind = ElementsKind::PackedInt32;
  for (Value value : elements->values().first(length)) kind = join(kind, elements_kind_for(value));
  if (holds_doubles(kind)) {
    for (Value& value : std::span(elements->edit(), length)) admit_element(kind, value);
  }
  return heap.make<Array>(array_shape(kind), elements, length);
}

Array* Realm::make_array_of_length(uint32_t length) {
  Array* array = make_array();
  array->set_length(length);
  return array;
}

PropertyCell* Realm::find_global_lexical(PropertyKey name) {
  Dictionary::Entry* entry = global_lexicals_->find(name);
  return entry ? entry->value.as<PropertyCell>() : nullptr;
}

PropertyCell* Realm::declare_global_lexical(PropertyKey name, bool is_const) {
  // It hides a property of that name, so whoever has cached the property's cell must look again.
  if (Dictionary::Entry* entry = global->dictionary()->find(name)) {
    auto* hidden = entry->value.as<PropertyCell>();
    global->dictionary()->set(*entry,
                              heap.make<PropertyCell>(hidden->value(), entry->attributes, BreakReason::GlobalChanged));
    hidden->retire();
  }
  Attributes attributes = Attributes::none().with(Attributes::writable, !is_const);
  auto* cell = heap.make<PropertyCell>(Value::hole(), attributes, BreakReason::GlobalChanged);
  global_lexicals_.set(this, global_lexicals_->add(name, cell, attributes));
  return cell;
}

Assumption* Realm::check_array_iteration() {
  Object* arrays = builtin(Builtin::ArrayPrototype);
  Object* iterators = builtin(Builtin::ArrayIteratorPrototype);
  iterators->become_watched();
  PropertyCell* values = arrays->find_cell(symbols.iterator);
  PropertyCell* next = iterators->find_cell(names.next);
  if (!values || !values->is_constant() || values->value() != builtin(Builtin::ArrayValues)) return nullptr;
  if (!next || !next->is_constant() || next->value() != builtin(Builtin::ArrayIteratorNext)) return nullptr;
  if (!arrays->chain_has_no_elements() || !iterators->chain_has_no_elements()) return nullptr;
  for (Object* object = iterators; object; object = object->prototype()) {
    if (object->find_cell(names.return_)) return nullptr;
  }
  array_iteration_.set(this, heap.make<Assumption>());
  values->assumption()->add_dependent(array_iteration_);
  next->assumption()->add_dependent(array_iteration_);
  arrays->chain_validity()->add_dependent(array_iteration_);
  iterators->chain_validity()->add_dependent(array_iteration_);
  return array_iteration_;
}

void Realm::trace(Tracer& tracer) {
  tracer.visit_all(global, native_function_shape, object_shape_, iterator_result_shape_, array_iteration_,
                   global_lexicals_);
  tracer.visit_range(array_shapes_);
  tracer.visit_range(builtins_);
  states_.trace(tracer);
}

}  // namespace hunch
