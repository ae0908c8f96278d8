// runtime/builtins/error.cpp: Error and its subclasses.
// https://tc39.es/ecma262/#sec-error-objects
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/objects/proxy.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// The constructor's `data` says which prototype is its own.
Completion<Object*> create_from_arguments(Realm& realm, const Arguments& arguments, Value message, Value options) {
  auto fallback = static_cast<Builtin>(arguments.callee->data.get().as_int32());
  Object* prototype = TRY(get_prototype_from_constructor(realm, arguments.new_target, fallback));
  String* text = message.is_undefined() ? nullptr : TRY(to_string(realm, message));
  Object* error = create_error(realm, prototype, text, arguments.new_target);
  if (options.is_object() && TRY(has_property(realm, options.as_object(), realm.names.cause))) {
    error->put_own(realm.names.cause, TRY(get(realm, options.as_object(), realm.names.cause)), Attributes::method());
  }
  return error;
}

Completion<Value> error_constructor(Realm& realm, const Arguments& arguments) {
  return create_from_arguments(realm, arguments, arguments[0], arguments[1]);
}

Completion<Value> aggregate_error_constructor(Realm& realm, const Arguments& arguments) {
  Object* error = TRY(create_from_arguments(realm, arguments, arguments[1], arguments[2]));
  define_value(realm, error, "errors", TRY(iterable_to_array(realm, arguments[0])));
  return error;
}

Completion<Value> suppressed_error_constructor(Realm& realm, const Arguments& arguments) {
  Object* error = TRY(create_from_arguments(realm, arguments, arguments[2], Value::undefined()));
  define_value(realm, error, "error", arguments[0]);
  define_value(realm, error, "suppressed", arguments[1]);
  return error;
}

Completion<Value> prototype_to_string(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, "Error.prototype");
  return error_to_string(realm, arguments.receiver.as_object());
}

Completion<Value> is_error(Realm&, const Arguments& arguments) {
  return Value::boolean(arguments[0].is(CellKind::Error));
}

Completion<Value> error_capture_stack_trace(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object() || arguments[0].try_as<Proxy>()) {
    return throw_type_error(realm, "Invalid argument " + describe_value(arguments[0]));
  }
  TRY(capture_stack_trace(realm, arguments[0].as_object(), arguments[1]));
  return Value::undefined();
}

Object* define_error(Realm& realm, const char* name, Builtin which, uint32_t length = 1,
                     NativeCode code = error_constructor) {
  bool is_base = which == Builtin::ErrorPrototype;
  Object* prototype = create_prototype(realm, which, is_base ? Builtin::ObjectPrototype : Builtin::ErrorPrototype);
  NativeFunction* constructor =
      define_constructor(realm, name, length, code, prototype, is_base ? nullptr : realm.builtin(Builtin::Error));
  constructor->data.set(constructor, Value::int32(static_cast<int32_t>(which)));
  define_value(realm, prototype, realm.names.name, constructor->name);
  define_value(realm, prototype, realm.names.message, realm.vm.empty_string);
  return constructor;
}

}  // namespace

void set_up_errors(Realm& realm) {
  Object* error = define_error(realm, "Error", Builtin::ErrorPrototype);
  realm.set_builtin(Builtin::Error, error);
  define_methods(realm, error, {{"captureStackTrace", 2, error_capture_stack_trace}, {"isError", 1, is_error}});
  define_value(realm, error, "stackTraceLimit", Value::int32(10), Attributes::all());
  define_method(realm, realm.builtin(Builtin::ErrorPrototype), {"toString", 0, prototype_to_string});

  define_error(realm, "EvalError", Builtin::EvalErrorPrototype);
  define_error(realm, "RangeError", Builtin::RangeErrorPrototype);
  define_error(realm, "ReferenceError", Builtin::ReferenceErrorPrototype);
  define_error(realm, "SyntaxError", Builtin::SyntaxErrorPrototype);
  define_error(realm, "TypeError", Builtin::TypeErrorPrototype);
  define_error(realm, "URIError", Builtin::URIErrorPrototype);
  define_error(realm, "AggregateError", Builtin::AggregateErrorPrototype, 2, aggregate_error_constructor);
  define_error(realm, "SuppressedError", Builtin::SuppressedErrorPrototype, 3, suppressed_error_constructor);
}

}  // namespace hunch
