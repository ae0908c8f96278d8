#include "runtime/objects/arguments.h"

#include "frontend/bytecode/function_code.h"
#include "runtime/objects/arguments_object.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {
namespace {

struct ArgumentsShapes : CustomCell {
  void set_up(Realm& realm) {
    auto make = [&realm](CellKind kind, uint32_t in_object, Attributes callee) {
      Shape* root = Shape::root(realm.vm, realm.builtin(Builtin::ObjectPrototype),
                                {.kind = kind, .elements = ElementsKind::HoleyAny}, in_object);
      Shape* with_length = root->with_property(realm.names.length, Attributes::method());
      Shape* with_callee = with_length->with_property(realm.names.callee, callee);
      Shape* with_iterator = with_callee->with_property(realm.symbols.iterator, Attributes::method());
      // Then the fields take whatever a new object has in them.
      with_length->admit(Value::int32(0));
      with_callee->admit(Value::undefined());
      with_iterator->admit(Value::undefined());
      return with_iterator;
    };
    strict.set(this, make(CellKind::Arguments, 3, {Attributes::accessor}));
    sloppy.set(this, make(CellKind::Arguments, 3, Attributes::method()));
    mapped.set(this, make(CellKind::MappedArguments, 0, Attributes::method()));
    Object* thrower = realm.builtin(Builtin::ThrowTypeError);
    strict_callee.set(this, realm.heap.make<Accessor>(thrower, thrower));
  }
  void trace(Tracer& tracer) { tracer.visit_all(strict, sloppy, mapped, strict_callee); }

  HeapField<Shape*> strict;
  HeapField<Shape*> sloppy;
  HeapField<Shape*> mapped;
  HeapField<Accessor*> strict_callee;
};

Object* create_plain(Realm& realm, Shape* shape, Value callee, std::span<const Value> values) {
  auto* object = static_cast<ArgumentsObject*>(Object::create(realm.heap, shape));
  object->fill(realm, shape, callee, values);
  return object;
}

Completion<OwnProperty> mapped_get_own_property(Realm&, Object* object, PropertyKey key) {
  auto& arguments = static_cast<MappedArguments&>(*object);
  OwnProperty property = object->find_own(key);
  if (arguments.is_mapped(key)) property.value = arguments.read(key);
  return property;
}

Completion<bool> mapped_define_own_property(Realm& realm, Object* object, PropertyKey key,
                                            const PropertyDescriptor& descriptor) {
  auto& arguments = static_cast<MappedArguments&>(*object);
  if (!arguments.is_mapped(key)) return ordinary_define_own_property(realm, object, key, descriptor);
  object->put_own(key, arguments.read(key), object->find_own(key).attributes);
  if (!TRY(ordinary_define_own_property(realm, object, key, descriptor))) return false;
  if (!descriptor.value.is_hole()) arguments.write(key, descriptor.value);
  if (descriptor.is_accessor() || descriptor.writable == false) arguments.unmap(key);
  return true;
}

Completion<Value> mapped_get(Realm& realm, Object* object, PropertyKey key, Value receiver) {
  auto& arguments = static_cast<MappedArguments&>(*object);
  return arguments.is_mapped(key) ? arguments.read(key) : ordinary_get(realm, object, key, receiver);
}

Completion<bool> mapped_set(Realm& realm, Object* object, PropertyKey key, Value value, Value receiver) {
  auto& arguments = static_cast<MappedArguments&>(*object);
  if (receiver == object && arguments.is_mapped(key)) arguments.write(key, value);
  return ordinary_set(realm, object, key, value, receiver);
}

Completion<bool> mapped_delete(Realm&, Object* object, PropertyKey key) {
  auto& arguments = static_cast<MappedArguments&>(*object);
  OwnProperty property = object->find_own(key);
  if (property && !property.attributes.is_configurable()) return false;
  object->remove_own(key);
  if (arguments.is_mapped(key)) arguments.unmap(key);
  return true;
}

}  // namespace

const ExoticMethods mapped_arguments_methods = {.get_own_property = mapped_get_own_property,
                                                .define_own_property = mapped_define_own_property,
                                                .get = mapped_get,
                                                .set = mapped_set,
                                                .delete_property = mapped_delete};

PlainArguments PlainArguments::strict(Realm& realm) {
  auto& shapes = realm.state<ArgumentsShapes>();
  return {*shapes.strict, shapes.strict_callee};
}

PlainArguments PlainArguments::sloppy(Realm& realm) { return {*realm.state<ArgumentsShapes>().sloppy, nullptr}; }

Object* create_unmapped_arguments(Realm& realm, std::span<const Value> values) {
  auto& shapes = realm.state<ArgumentsShapes>();
  return create_plain(realm, shapes.strict, shapes.strict_callee.get(), values);
}

Object* create_mapped_arguments(Closure* callee, Scope* scope, std::span<const Value> values) {
  Realm& realm = callee->info()->realm;
  auto& shapes = realm.state<ArgumentsShapes>();
  const std::vector<int32_t>& parameters = callee->info()->code()->mapped_parameters;
  auto mapped_count = static_cast<uint32_t>(std::min(parameters.size(), values.size()));
  if (mapped_count == 0 || !scope) return create_plain(realm, shapes.sloppy, callee, values);

  ValueArray* map = ValueArray::create(realm.heap, mapped_count);
  for (uint32_t i = 0; i < mapped_count; i++) {
    if (parameters[i] >= 0) map->set(i, Value::int32(parameters[i]));
  }
  auto* object = realm.heap.make<MappedArguments>(shapes.mapped.get(), scope, map);
  object->reserve_slots(shapes.mapped->out_of_line_count());
  object->fill(realm, shapes.mapped, callee, values);
  return object;
}

}  // namespace hunch
