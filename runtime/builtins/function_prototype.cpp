// runtime/builtins/function_prototype.cpp: Function.prototype, and %ThrowTypeError%.
// https://tc39.es/ecma262/#sec-properties-of-the-function-prototype-object
#include <algorithm>

#include "frontend/bytecode/function_code.h"
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

Completion<Value> function_call(Realm& realm, const Arguments& arguments) {
  return call(realm, arguments.receiver, arguments[0], arguments.from(1));
}

Completion<Value> function_apply(Realm& realm, const Arguments& arguments) {
  TRY(require_callable(realm, arguments.receiver));
  if (arguments[1].is_nullish()) return call(realm, arguments.receiver, arguments[0]);
  return call_with_list(realm, arguments.receiver, arguments[0], arguments[1]);
}

struct NameAndLength {
  String* name = nullptr;
  double length = 0;
};

[[gnu::always_inline]] inline Completion<NameAndLength> read_name_and_length(Realm& realm, Object* function) {
  // Reading the properties of a function that has not made them yet would make them.
  if (auto* closure = function->try_as<Closure>(); closure && function->shape()->traits().has_lazy_properties) {
    const FunctionOutline& outline = closure->info()->outline();
    return NameAndLength{String::from_utf16(realm.vm, outline.name), static_cast<double>(outline.length)};
  }
  NameAndLength result;
  if (TRY(has_own_property(realm, function, realm.names.length))) {
    Value length = TRY(get(realm, function, realm.names.length));
    if (length.is_number()) result.length = MUST(to_integer_or_infinity(realm, length));
  }
  Value name = TRY(get(realm, function, realm.names.name));
  result.name = name.is_string() ? name.as_string() : realm.vm.empty_string;
  return result;
}

// What every call of `bind` would look up again.
struct Binding : CustomCell {
  void set_up(Realm& realm) {
    prefix.set(this, realm.string("bound "));
    usual_shape.set(this, shape_for(realm, realm.builtin(Builtin::FunctionPrototype)));
  }
  static Shape* shape_for(Realm& realm, Object* prototype) {
    return Shape::root(realm.vm, prototype, {.kind = BoundFunction::cell_kind})
        ->with_property(realm.names.length, Attributes::only_configurable())
        ->with_property(realm.names.name, Attributes::only_configurable());
  }
  void trace(Tracer& tracer) { tracer.visit_all(prefix, usual_shape); }

  HeapField<String*> prefix;
  HeapField<Shape*> usual_shape;
};

Completion<Value> function_bind(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_callable()) return throw_type_error(realm, "Bind must be called on a function");
  Object* target = arguments.receiver.as_object();
  Object* prototype = TRY(get_prototype_of(realm, target));
  NameAndLength original = TRY(read_name_and_length(realm, target));
  auto& binding = realm.state<Binding>();
  String* name = TRY(concat_strings(realm, binding.prefix, original.name));

  auto count = static_cast<uint32_t>(arguments.from(1).size());
  ValueArray* leading = count == 0 ? realm.vm.no_values : ValueArray::create(realm.heap, arguments.from(1), count);
  Shape* shape = binding.usual_shape;
  if (prototype != shape->prototype()) shape = Binding::shape_for(realm, prototype);
  Value length = Value::number(std::max(original.length - count, 0.0));
  Value fields[] = {shape->parent()->admit(length), shape->admit(name)};
  ValueArray* slots = ValueArray::create(realm.heap, fields, std::size(fields));
  auto* bound = realm.heap.make<BoundFunction>(shape, target, arguments[0], leading);
  bound->adopt_slots(shape, slots);
  return bound;
}

Completion<Value> function_to_string(Realm& realm, const Arguments& arguments) {
  if (!arguments.receiver.is_callable()) {
    return throw_type_error(realm, "Function.prototype.toString requires that 'this' be a Function");
  }
  std::u16string name;
  if (auto* closure = arguments.receiver.try_as<Closure>()) {
    const FunctionOutline& outline = closure->info()->outline();
    if (!outline.source->is_builtin()) {
      return String::from_utf16(realm.vm,
                                outline.source->text(raw(outline.start), raw(outline.end) - raw(outline.start)));
    }
    name = outline.name;
  } else if (auto* native = arguments.receiver.try_as<NativeFunction>()) {
    name = native->name->to_utf16();
    // The result has to parse, which it would not with a name such as `get $&`.
    if (name.find_first_of(u"&+`'") != name.npos) name.clear();
  }
  return String::from_utf16(realm.vm, u"function " + name + u"() { [native code] }");
}

Completion<Value> function_has_instance(Realm& realm, const Arguments& arguments) {
  return Value::boolean(TRY(ordinary_has_instance(realm, arguments.receiver, arguments[0])));
}

// Old code reads `caller` and `arguments` of sloppy functions. They are undefined: the stack is not looked at.
Completion<Value> throw_restricted(Realm& realm, const Arguments& arguments) {
  if (auto* closure = arguments.receiver.try_as<Closure>()) {
    const FunctionOutline& outline = closure->info()->outline();
    if (!outline.is_strict && outline.is_constructor()) return Value::undefined();
  }
  return throw_type_error(realm,
                          "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions "
                          "or the arguments objects for calls to them");
}

}  // namespace

void set_up_function_prototype(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::FunctionPrototype);
  prototype->become_watched();
  NativeFunction* thrower = NativeFunction::create(realm, realm.vm.empty_string, 0, throw_restricted);
  thrower->lock_properties(Integrity::Frozen);
  realm.set_builtin(Builtin::ThrowTypeError, thrower);
  for (PropertyKey key : {realm.names.arguments, realm.names.caller}) {
    prototype->put_own(key, realm.heap.make<Accessor>(thrower, thrower),
                       {Attributes::configurable | Attributes::accessor});
  }
  define_methods(realm, prototype,
                 {{"apply", 2, function_apply, KnownFunction::FunctionApply},
                  {"bind", 1, function_bind},
                  {"call", 1, function_call, KnownFunction::FunctionCall},
                  {"toString", 0, function_to_string}});
  define_method(realm, prototype,
                {realm.symbols.hasInstance, 1, function_has_instance, KnownFunction::FunctionHasInstance},
                Attributes::none());
}

}  // namespace hunch
