// engine/api/bindings.cpp: the host's functions and classes, as scripts see them.
#include <cxxabi.h>

#include <boost/container/small_vector.hpp>

#include "engine/api/core.h"
#include "runtime/builtins/define.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"

namespace hunch::v1::detail {
namespace {

// The collector cannot see how much a host's object weighs, so each counts for this much. Otherwise millions of dead
// ones could wait for a collection.
constexpr size_t assumed_object_bytes = 256;

struct Instance : CustomObject {
  Instance(Shape* shape, const BoundClassRecord& record, HostData* object)
      : CustomObject(shape), record(record), object(object) {}
  ~Instance() { heap().remove_external(assumed_object_bytes); }
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(object);
  }

  const BoundClassRecord& record;
  HostData* const object;
};

using Handles = boost::container::small_vector<Value, 6>;

Handles wrap_all(Core& core, const Arguments& arguments) {
  Handles handles;
  for (RawValue argument : arguments.values) handles.push_back(core.wrap(argument));
  return handles;
}

HostData& data_of(const Arguments& arguments) { return *arguments.callee->data.get().as<HostData>(); }

Completion<RawValue> call_callback(Realm&, const Arguments& arguments) {
  Core& core = data_of(arguments).core;
  std::shared_ptr<void> callback = data_of(arguments).data;
  return core.call_host([&]() -> Completion<RawValue> {
    Handles handles = wrap_all(core, arguments);
    return core.unwrap(
        (*static_cast<Callback*>(callback.get()))(core.wrap(arguments.receiver), {handles.data(), handles.size()}));
  });
}

RawValue function_for(Core& core, Realm& realm, std::string_view name, size_t length, Callback callback) {
  if (!callback) return RawValue::undefined();
  auto* data = realm.heap.make<HostData>(core, std::make_shared<Callback>(std::move(callback)));
  return NativeFunction::create(realm, realm.string(name), length, call_callback, data);
}

Instance* create_instance(Core& core, Realm& realm, const BoundClassRecord& record, Object* prototype,
                          std::shared_ptr<void> object) {
  auto* instance = realm.make<Instance>(prototype, record, realm.heap.make<HostData>(core, std::move(object)));
  realm.heap.add_external(assumed_object_bytes);
  return instance;
}

Completion<RawValue> construct_instance(Realm& realm, const Arguments& arguments) {
  Core& core = data_of(arguments).core;
  auto& record = *static_cast<BoundClassRecord*>(data_of(arguments).data.get());
  if (!record.factory) return throw_type_error(realm, "Only the host can make a " + record.name);
  if (arguments.new_target.is_undefined()) return throw_requires_new(realm, arguments);
  Object* prototype = TRY(get_prototype_from_constructor(realm, arguments.new_target, Builtin::ObjectPrototype));
  return core.call_host([&]() -> Completion<RawValue> {
    Handles handles = wrap_all(core, arguments);
    std::shared_ptr<void> object = record.factory({handles.data(), handles.size()});
    if (!object) return throw_type_error(realm, "The host made no " + record.name);
    return create_instance(core, realm, record, prototype, std::move(object));
  });
}

BoundClassRecord& record_of(Core& core, std::type_index type) {
  if (auto found = core.classes.find(type); found != core.classes.end()) return found->second;
  std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                   std::free);
  throw std::logic_error(std::string("hunch::Engine: ") + (name ? name.get() : type.name()) +
                         " has no Converter, and has not been given to bind_class");
}

// `make` gives the value of a property of the class's prototype.
template <class Make>
void define_member(Engine& engine, std::type_index type, const std::string& name, Attributes attributes, Make make) {
  Core& core = Core::of(engine);
  core.run([&](Realm& realm) -> Completion<> {
    Object* prototype = core.unwrap(record_of(core, type).prototype).as_object();
    PropertyKey key = realm.key(name);
    prototype->put_own(key, make(core, realm), attributes);
    return {};
  });
}

}  // namespace

Value make_function(Engine& engine, size_t length, Callback callback) {
  Core& core = Core::of(engine);
  return core.run_for_value(
      [&](Realm& realm) -> Completion<RawValue> { return function_for(core, realm, "", length, std::move(callback)); });
}

Value make_instance(Engine& engine, std::type_index type, std::shared_ptr<void> object) {
  Core& core = Core::of(engine);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    const BoundClassRecord& record = record_of(core, type);
    return create_instance(core, realm, record, core.unwrap(record.prototype).as_object(), std::move(object));
  });
}

std::shared_ptr<void> read_instance(const Value& value, std::type_index type) {
  RawValue object = Core::peek(value);
  if (object.is_undefined()) throw_wrong_type(value, "an object of a bound class");
  const BoundClassRecord& record = record_of(Core::of(value), type);
  auto* instance = object.try_as<Instance>();
  if (!instance || &instance->record != &record) throw_wrong_type(value, "an instance of " + record.name);
  return instance->object->data;
}

void define_class(Engine& engine, std::type_index type, const std::string& name) {
  Core& core = Core::of(engine);
  core.run([&](Realm& realm) -> Completion<> {
    if (core.classes.contains(type))
      throw std::logic_error("hunch::Engine: the class for " + name + " is bound already");
    Object* prototype = realm.make_object();
    prototype->become_watched();
    BoundClassRecord& record = core.classes[type] = {.name = name, .prototype = core.wrap(prototype)};
    auto* data = realm.heap.make<HostData>(core, std::shared_ptr<void>(std::shared_ptr<void>(), &record));
    NativeFunction* constructor = define_constructor(realm, name.c_str(), 0, construct_instance, prototype);
    constructor->data.set(constructor, data);
    define_to_string_tag(realm, prototype, name.c_str());
    return {};
  });
}

void define_factory(Engine& engine, std::type_index type, Factory factory) {
  record_of(Core::of(engine), type).factory = std::move(factory);
}

void define_method(Engine& engine, std::type_index type, const std::string& name, size_t length, Callback method) {
  define_member(engine, type, name, Attributes::method(),
                [&](Core& core, Realm& realm) { return function_for(core, realm, name, length, std::move(method)); });
}

void define_accessor(Engine& engine, std::type_index type, const std::string& name, Callback getter, Callback setter) {
  define_member(engine, type, name, {Attributes::configurable | Attributes::accessor}, [&](Core& core, Realm& realm) {
    RawValue get = function_for(core, realm, "get " + name, 0, std::move(getter));
    RawValue set = function_for(core, realm, "set " + name, 1, std::move(setter));
    return realm.heap.make<Accessor>(get, set);
  });
}

}  // namespace hunch::v1::detail
