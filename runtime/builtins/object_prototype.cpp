// runtime/builtins/object_prototype.cpp: Object.prototype.
// https://tc39.es/ecma262/#sec-properties-of-the-object-prototype-object
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/descriptors.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

#define HUNCH_TAGS(TAG) \
  TAG(Undefined)        \
  TAG(Null)             \
  TAG(Object)           \
  TAG(Array) TAG(Arguments) TAG(Function) TAG(Error) TAG(Boolean) TAG(Number) TAG(String) TAG(Date) TAG(RegExp)
#define HUNCH_ENUMERATOR(name) name,
enum class Tag : uint8_t { HUNCH_TAGS(HUNCH_ENUMERATOR) Count };
#undef HUNCH_ENUMERATOR

// Libraries compare these results to test types, so each is made once, and interned.
struct TagTexts : CustomCell {
  String* text(Realm& realm, Tag tag) {
#define HUNCH_TEXT(name) "[object " #name "]",
    static constexpr const char* spellings[] = {HUNCH_TAGS(HUNCH_TEXT)};
#undef HUNCH_TEXT
    auto index = static_cast<size_t>(tag);
    if (!texts[index]) texts[index].set(this, realm.key(spellings[index]).as_string());
    return texts[index];
  }
  void trace(Tracer& tracer) { tracer.visit_range(texts); }
  HeapField<String*> texts[static_cast<size_t>(Tag::Count)];
};

Tag builtin_tag(Value value) {
  value = PrimitiveWrapper::unwrap(value);
  if (value.is_number()) return Tag::Number;
  if (value.is_boolean()) return Tag::Boolean;
  if (value.is_callable()) return Tag::Function;
  switch (value.as_cell()->kind()) {
    case CellKind::Arguments:
    case CellKind::MappedArguments: return Tag::Arguments;
    case CellKind::String:
    case CellKind::StringObject: return Tag::String;
    case CellKind::Error: return Tag::Error;
    case CellKind::Date: return Tag::Date;
    case CellKind::RegExp: return Tag::RegExp;
    default: return Tag::Object;
  }
}

Completion<Value> object_to_string(Realm& realm, const Arguments& arguments) {
  auto& texts = realm.vm.state<TagTexts>();
  Value receiver = arguments.receiver;
  if (receiver.is_nullish()) return texts.text(realm, receiver.is_null() ? Tag::Null : Tag::Undefined);
  Tag builtin = TRY(is_array(realm, receiver)) ? Tag::Array : builtin_tag(receiver);
  // Only a getter or a proxy could tell whether a primitive was wrapped.
  Object* holder = receiver.is_object() ? receiver.as_object() : prototype_of_primitive(realm, receiver);
  if (is_known_to_lack(realm, holder, realm.symbols.toStringTag)) return texts.text(realm, builtin);
  while (holder && !holder->try_as<Proxy>() && holder->kind() != CellKind::ModuleNamespace &&
         !holder->find_own(realm.symbols.toStringTag))
    holder = holder->prototype();
  if (!holder) return texts.text(realm, builtin);
  Value tag = TRY(get(realm, MUST(to_object(realm, receiver)), realm.symbols.toStringTag));
  if (!tag.is_string()) return texts.text(realm, builtin);
  StringBuilder text(realm.vm);
  text.append_ascii("[object ");
  text.append(tag.as_string());
  text.append(']');
  return text.finish(realm);
}

Completion<OwnProperty> receiver_property(Realm& realm, const Arguments& arguments) {
  PropertyKey key = TRY(to_property_key(realm, arguments[0]));
  Object* object = TRY(to_object(realm, arguments.receiver));
  return get_own_property(realm, object, key);
}

Completion<Value> object_has_own_property(Realm& realm, const Arguments& arguments) {
  return Value::boolean(static_cast<bool>(TRY(receiver_property(realm, arguments))));
}

Completion<Value> property_is_enumerable(Realm& realm, const Arguments& arguments) {
  OwnProperty property = TRY(receiver_property(realm, arguments));
  return Value::boolean(property && property.attributes.is_enumerable());
}

Completion<Value> is_prototype_of(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_object()) return Value::boolean(false);
  Object* prototype = TRY(to_object(realm, arguments.receiver));
  for (Object* object = arguments[0].as_object(); (object = TRY(get_prototype_of(realm, object)));) {
    if (object == prototype) return Value::boolean(true);
    TRY(realm.vm.poll_interrupts());
  }
  return Value::boolean(false);
}

Completion<Value> to_locale_string(Realm& realm, const Arguments& arguments) {
  return invoke(realm, arguments.receiver, realm.names.toString);
}

Completion<Value> value_of(Realm& realm, const Arguments& arguments) { return to_object(realm, arguments.receiver); }

Completion<Value> get_proto(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments.receiver));
  return Value::cell_or_null(TRY(get_prototype_of(realm, object)));
}

Completion<Value> set_proto(Realm& realm, const Arguments& arguments) {
  if (arguments.receiver.is_nullish()) {
    return throw_type_error(realm, "set Object.prototype.__proto__ called on null or undefined");
  }
  Value prototype = arguments[0];
  if (arguments.receiver.is_object() && (prototype.is_object() || prototype.is_null())) {
    TRY(set_prototype_or_throw(realm, arguments.receiver.as_object(),
                               prototype.is_null() ? nullptr : prototype.as_object()));
  }
  return Value::undefined();
}

template <Value PropertyDescriptor::* half>
Completion<Value> define_half(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments.receiver));
  TRY(require_callable(realm, arguments[1]));
  PropertyDescriptor descriptor{.enumerable = true, .configurable = true};
  descriptor.*half = arguments[1];
  PropertyKey key = TRY(to_property_key(realm, arguments[0]));
  TRY(define_property_or_throw(realm, object, key, descriptor));
  return Value::undefined();
}

template <const Value Accessor::* half>
Completion<Value> look_up_half(Realm& realm, const Arguments& arguments) {
  Object* object = TRY(to_object(realm, arguments.receiver));
  PropertyKey key = TRY(to_property_key(realm, arguments[0]));
  while (object) {
    OwnProperty property = TRY(get_own_property(realm, object, key));
    if (property) return property.accessor() ? property.accessor()->*half : Value::undefined();
    object = TRY(get_prototype_of(realm, object));
    TRY(realm.vm.poll_interrupts());
  }
  return Value::undefined();
}

}  // namespace

void set_up_object_prototype(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::ObjectPrototype);
  prototype->put_own(private_slot(realm.vm, "#immutablePrototype"), Value::boolean(true), private_slot_attributes);
  define_methods(realm, prototype,
                 {{"__defineGetter__", 2, define_half<&PropertyDescriptor::getter>},
                  {"__defineSetter__", 2, define_half<&PropertyDescriptor::setter>},
                  {"hasOwnProperty", 1, object_has_own_property, KnownFunction::ObjectHasOwnProperty},
                  {"__lookupGetter__", 1, look_up_half<&Accessor::getter>},
                  {"__lookupSetter__", 1, look_up_half<&Accessor::setter>},
                  {"isPrototypeOf", 1, is_prototype_of},
                  {"propertyIsEnumerable", 1, property_is_enumerable}});
  realm.set_builtin(Builtin::ObjectToString, define_method(realm, prototype, {"toString", 0, object_to_string}));
  define_method(realm, prototype, {"valueOf", 0, value_of});
  define_accessor(realm, prototype, "__proto__", get_proto, set_proto);
  define_method(realm, prototype, {"toLocaleString", 0, to_locale_string});
}

}  // namespace hunch
