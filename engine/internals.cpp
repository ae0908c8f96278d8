#include "engine/internals.h"

#include "engine/tiering.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

Completion<FunctionInfo*> function_argument(Realm& realm, const Arguments& arguments) {
  if (auto* closure = arguments[0].try_as<Closure>()) return closure->info();
  return throw_type_error(realm, describe_value(arguments[0]) + " is not a function written in JavaScript");
}

Completion<Value> same_shape(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object() || !arguments[1].is_object())
    return throw_type_error(realm, "sameShape needs two objects");
  return Value::boolean(arguments[0].as_cell()->shape_id() == arguments[1].as_cell()->shape_id());
}

// Only a string counts, so that `functions.forEach($hunch.optimize)` works.
Completion<std::optional<Effort>> effort_argument(Realm& realm, Value name) {
  if (!name.is_string()) return std::optional<Effort>();
  std::string text = name.as_string()->to_utf8();
  if (text == "quick") return std::optional(Effort::Quick);
  if (text == "thorough") return std::optional(Effort::Thorough);
  return throw_type_error(realm, "The effort must be \"quick\" or \"thorough\", not " + describe_value(name));
}

Completion<Value> optimize(Realm& realm, const Arguments& arguments) {
  FunctionInfo* function = TRY(function_argument(realm, arguments));
  std::optional<Effort> effort = TRY(effort_argument(realm, arguments[1]));
  FeedbackVector* vector = FeedbackVector::of(*function);
  if (!vector) vector = TRY(FeedbackVector::create(*function));
  static_cast<Tiering*>(realm.vm.tiers)->optimize_now(*vector, effort);
  return Value::boolean(function->entry != interpret);
}

Completion<Value> is_optimized(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(function_argument(realm, arguments))->entry != interpret);
}

Completion<Value> collect_garbage(Realm& realm, const Arguments&) {
  realm.heap.collect(Collection::Full);
  return Value::undefined();
}

}  // namespace

void define_internals(Realm& realm) {
  Object* internals = realm.make_object();
  auto define = [&](const char* name, uint32_t length, NativeCode code) {
    internals->put_own(realm.key(name), NativeFunction::create(realm, realm.string(name), length, code),
                       Attributes::method());
  };
  define("sameShape", 2, same_shape);
  define("optimize", 1, optimize);
  define("isOptimized", 1, is_optimized);
  define("gc", 0, collect_garbage);
  realm.global->put_own(realm.key("$hunch"), internals, Attributes::method());
}

}  // namespace hunch
