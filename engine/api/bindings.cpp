// engine/api/bindings.cpp: defines a bound class's constructor and members, and passes its objects in and out.
#include "engine/api/functions.h"
#include "runtime/builtins/define.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch::v1::detail {
namespace {

struct ConstructorRecord : CustomCell {
  ConstructorRecord(Core& core, const ClassRecord& record) : core(core), record(record) {}
  Core& core;
  const ClassRecord& record;
};

Instance* create_wrapper(Core& core, const ClassRecord& record, Object* prototype, std::shared_ptr<void> object) {
  Vm& vm = core.runtime().vm();
  Shape* shape = Shape::root(vm, prototype, {.kind = Instance::cell_kind, .host_class = record.number});
  return vm.heap.make<Instance>(shape, core, record, std::move(object));
}

Completion<RawValue> construct_instance(Realm& realm, const Arguments& arguments) {
  const auto& constructor = *arguments.callee->data.get().as<ConstructorRecord>();
  Core& core = constructor.core;
  const ClassRecord& record = constructor.record;
  if (!record.factory) return throw_type_error(realm, "Only the host can make a " + record.name);
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  Object* prototype = TRY(get_prototype_from_constructor(realm, arguments.new_target, Builtin::ObjectPrototype));
  return core.call_host([&]() -> Completion<RawValue> {
    Handles handles = wrap_all(core, arguments);
    std::shared_ptr<void> object = record.factory({handles.data(), handles.size()});
    if (!object) return throw_type_error(realm, "The host made no " + record.name);
    Instance* existing = core.classes.find_wrapper(record, object);
    if (existing && existing->prototype() == prototype) return existing;
    return create_wrapper(core, record, prototype, std::move(object));
  });
}

// `make` takes the class of the member's receivers, and gives the property's value.
template <class Make>
void define_member(Engine& engine, const Member& member, Attributes attributes, Make make) {
  Core& core = Core::of(engine);
  core.run([&](Realm& realm) -> Completion<> {
    const ClassRecord& record = core.classes.get(member.type);
    Object* holder = core.unwrap(member.is_static ? record.constructor : record.prototype).as_object();
    PropertyKey key = realm.key(member.name);
    holder->put_own(key, make(member.is_static ? nullptr : &record), attributes);
    return {};
  });
}

}  // namespace

Value make_instance(Engine& engine, std::type_index type, std::shared_ptr<void> object, WholeObject whole) {
  Core& core = Core::of(engine);
  return core.run_for_value([&](Realm&) -> Completion<RawValue> {
    const ClassRecord* record = &core.classes.get(type);
    const ClassRecord* actual = whole.type ? core.classes.find(*whole.type) : nullptr;
    if (actual && actual->derives_from(*record) && actual->cast_to(*record, whole.address) == object.get()) {
      record = actual;
      object = std::shared_ptr<void>(object, whole.address);
    }
    if (Instance* existing = core.classes.find_wrapper(*record, object)) return existing;
    return create_wrapper(core, *record, core.unwrap(record->prototype).as_object(), std::move(object));
  });
}

std::shared_ptr<void> read_instance(const Value& value, std::type_index type) {
  RawValue wrapper = Core::peek(value);
  if (wrapper.is_undefined()) throw_wrong_type(value, "an object of a bound class");
  Core& core = Core::of(value);
  Core::Occupancy occupancy(core);
  void* object = object_in(core, wrapper, core.classes.get(type));
  return {wrapper.as<Instance>()->object, object};
}

void define_class(Engine& engine, std::type_index type, const std::string& name, std::optional<Upcast> to_base) {
  Core& core = Core::of(engine);
  core.run([&](Realm& realm) -> Completion<> {
    const ClassRecord* base = to_base ? &core.classes.get(*to_base->base) : nullptr;
    ClassRecord& record = core.classes.add(type, name);
    Object* prototype = base ? realm.make_object(core.unwrap(base->prototype).as_object()) : realm.make_object();
    prototype->become_watched();
    NativeFunction* constructor = define_constructor(realm, name.c_str(), 0, construct_instance, prototype);
    constructor->data.set(constructor, realm.heap.make<ConstructorRecord>(core, record));
    define_to_string_tag(realm, prototype, name.c_str());
    record.prototype = core.wrap(prototype);
    record.constructor = core.wrap(constructor);
    if (!base) return {};
    record.base = base;
    record.to_base = *to_base;
    constructor->set_prototype(core.unwrap(base->constructor).as_object());
    return {};
  });
}

void define_factory(Engine& engine, std::type_index type, Factory factory) {
  Core& core = Core::of(engine);
  Core::Occupancy occupancy(core);
  core.classes.get(type).factory = std::move(factory);
}

void define_held_values(Engine& engine, std::type_index type, HeldValuesOf values_of) {
  Core& core = Core::of(engine);
  Core::Occupancy occupancy(core);
  core.classes.get(type).held_values.push_back(std::move(values_of));
}

void define_method(Engine& engine, const Member& member, Function method) {
  define_member(engine, member, Attributes::method(), [&](const ClassRecord* receiver_class) {
    return create_function(Core::of(engine), member.name, std::move(method), receiver_class);
  });
}

void define_accessor(Engine& engine, const Member& member, Function getter, Function setter,
                     std::optional<Storage> storage) {
  Core& core = Core::of(engine);
  Attributes attributes{Attributes::configurable | Attributes::accessor};
  define_member(engine, member, attributes, [&](const ClassRecord* receiver_class) {
    RawValue get = create_function(core, "get " + member.name, std::move(getter), receiver_class);
    RawValue set = create_function(core, "set " + member.name, std::move(setter), receiver_class);
    if (storage) {
      add_shortcut(get, MemberAccess::Load, *storage);
      add_shortcut(set, MemberAccess::Store, *storage);
    }
    return core.runtime().vm().heap.make<Accessor>(get, set);
  });
}

}  // namespace hunch::v1::detail
