// host/natives/contexts.cpp: further realms, and scripts that can run in any of them, for `vm`.
#include <condition_variable>
#include <thread>

#include "engine/runtime.h"
#include "host/natives/natives.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/internal_methods.h"

namespace hunch {
namespace {

struct RealmObject : CustomObject {
  RealmObject(Shape* shape, Realm& realm) : CustomObject(shape), realm(realm) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(&realm);
  }
  Realm& realm;
};

// Bytecode belongs to no realm.
struct Script {
  std::shared_ptr<const Source> source;
  Compilation compilation;
};

// Gives an object with the new realm's `global`.
Completion<Value> create_realm(Realm& realm, const Arguments&) {
  Realm& created = Host::of(realm).runtime->create_realm();
  define_default_stack_hook(created);
  Object* object = realm.make<RealmObject>(nullptr, created);
  object->put_own(realm.key("global"), created.global.get());
  return object;
}

// (text, name) for a script, or (text, name, parameters) for the body of a function.
Completion<Value> compile(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  TRY(require_memory_to_parse(realm, text->length()));
  Script script{.source = std::make_shared<const Source>(TRY(to_utf8_text(realm, arguments[1])), text->to_utf16())};
  if (arguments[2].is_undefined()) {
    script.compilation = compile_script(script.source, compiler_state_of(realm.vm));
  } else {
    std::vector<std::u16string> names;
    for (Value name : TRY(items_of(realm, arguments[2]))) names.push_back(TRY(to_string(realm, name))->to_utf16());
    std::vector<std::u16string_view> parameters(names.begin(), names.end());
    script.compilation = compile_function_body(script.source, parameters, compiler_state_of(realm.vm));
  }
  if (script.compilation.error) return throw_syntax_error_at(realm, script.source, *script.compilation.error);
  return Wrapper<Script>::create(realm, std::move(script));
}

// (what `compile` gave, realm or undefined). Gives a function, which runs the script or is that function.
Completion<Value> instantiate_in(Realm& realm, const Arguments& arguments) {
  Script* script = TRY(Wrapper<Script>::unwrap(realm, arguments[0]));
  auto* other = arguments[1].try_as<RealmObject>();
  return TRY(instantiate(other ? other->realm : realm, script->source, script->compilation, realm.vm.empty_scope));
}

// (realm, key, getter, setter, is enumerable). Unlike `defineProperty`, it also replaces what `var` has declared.
Completion<Value> redirect_global(Realm& realm, const Arguments& arguments) {
  auto* other = arguments[0].try_as<RealmObject>();
  if (!other) return Value::undefined();
  PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  uint8_t attributes = Attributes::configurable | Attributes::accessor;
  if (arguments[4].is_true()) attributes |= Attributes::enumerable;
  other->realm.global->put_own(key, realm.heap.make<Accessor>(arguments[2], arguments[3]), {attributes});
  return Value::undefined();
}

// Interrupts the script, unless it is destroyed first.
class Countdown {
 public:
  Countdown(Vm& vm, double milliseconds)
      : thread_([this, &vm, milliseconds](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::chrono::duration<double, std::milli> duration(milliseconds);
          std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
          has_expired_ = !stop.stop_requested();
          if (has_expired_) vm.request_interrupt(Interrupt::Timeout);
        }) {}

  // Returns whether the time had run out.
  bool stop() {
    thread_.request_stop();
    thread_.join();
    return has_expired_;
  }

 private:
  bool has_expired_ = false;
  std::jthread thread_;
};

// (function, milliseconds). Gives [its result], or undefined if the time ran out.
Completion<Value> call_with_timeout(Realm& realm, const Arguments& arguments) {
  Vm& vm = realm.vm;
  Countdown countdown(vm, TRY(to_number(realm, arguments[1])));
  Completion<Value> result = call(realm, arguments[0], Value::undefined());
  if (!countdown.stop()) {
    Value value = TRY(result);
    return realm.make_array({&value, 1});
  }
  // If `--timeout` has expired as well, its signal comes again.
  static_cast<void>(vm.handle_interrupts());
  vm.termination &= ~static_cast<uint32_t>(Interrupt::Timeout);
  if (vm.is_terminating()) return Thrown{};
  vm.take_exception();
  return Value::undefined();
}

}  // namespace

void define_context_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"createRealm", 0, create_realm},
                  {"compile", 3, compile},
                  {"instantiate", 2, instantiate_in},
                  {"redirectGlobal", 5, redirect_global},
                  {"callWithTimeout", 2, call_with_timeout}});
}

}  // namespace hunch
