// runtime/intrinsics/objects.cpp: the intrinsics that build literals and classes, and the rarer property accesses.
#include <map>

#include "runtime/intrinsics/declarations.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"
#include "runtime/regexp/regexp_object.h"

namespace hunch::intrinsics {
namespace {

// The strings object of each tagged template that has run, for as long as its function lives.
struct TemplateObjects : CustomCell {
  void trace(Tracer& tracer) {
    for (const auto& [site, object] : by_site) {
      tracer.visit_weak(site.first);
      tracer.visit(object);
    }
  }
  void prune() {
    std::erase_if(by_site, [](const auto& entry) { return !entry.first.first->is_marked(); });
  }
  std::map<std::pair<const Cell*, int32_t>, Object*> by_site;
};

Completion<Value> define_with(Realm& realm, std::span<const Value> arguments, const PropertyDescriptor& descriptor) {
  const PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  TRY(define_property_or_throw(realm, arguments[0].as_object(), key, descriptor));
  return Value::undefined();
}

Completion<PropertyKey> super_key(Realm& realm, std::span<const Value> arguments) {
  if (arguments[0].is_null()) return throw_type_error(realm, "Cannot use a property of 'super', which is null");
  return to_property_key(realm, arguments[1]);
}

}  // namespace

HUNCH_INTRINSIC(CreateRegExp) { return create_regexp(realm, arguments[0].as_string(), arguments[1].as_string()); }

HUNCH_INTRINSIC(FindTemplateObject) {
  const auto& by_site = realm.state<TemplateObjects>().by_site;
  const auto entry = by_site.find({&function, arguments[0].as_int32()});
  return entry == by_site.end() ? Value::undefined() : Value(entry->second);
}

HUNCH_INTRINSIC(CreateTemplateObject) {
  Object* strings = arguments[1].as_object();
  arguments[2].as_object()->lock_properties(Integrity::Frozen);
  strings->put_own(realm.names.raw, arguments[2], Attributes::none());
  strings->lock_properties(Integrity::Frozen);
  TemplateObjects& objects = realm.state<TemplateObjects>();
  objects.by_site[{&function, arguments[0].as_int32()}] = strings;
  objects.write_barrier();
  return strings;
}

HUNCH_INTRINSIC(AppendElements) {
  auto* array = arguments[0].as<Array>();
  for (Value value : arguments.subspan(1)) {
    if (value.is_hole()) {
      array->set_length(array->length() + 1);
    } else {
      array->push(value);
    }
  }
  return array;
}

HUNCH_INTRINSIC(AppendSpread) {
  TRY(append_iterable(realm, arguments[1], arguments[0].as<Array>()));
  return arguments[0];
}

HUNCH_INTRINSIC(CopyDataProperties) {
  Object* target = arguments[0].as_object();
  const Value source = arguments[1];
  KeyList excluded(realm.heap);
  for (Value key : arguments.subspan(2)) excluded.push_back(TRY(to_property_key(realm, key)));
  TRY(copy_data_properties(realm, target, source, excluded));
  return Value::undefined();
}

HUNCH_INTRINSIC(SetLiteralPrototype) {
  const Value prototype = arguments[1];
  if (prototype.is_object() || prototype.is_null()) {
    arguments[0].as_object()->set_prototype(prototype.is_null() ? nullptr : prototype.as_object());
  }
  return Value::undefined();
}

HUNCH_INTRINSIC(SetFunctionName) {
  std::u16string name = arguments[2].is_string() ? arguments[2].as_string()->to_utf16() + u' ' : u"";
  if (!arguments[1].is_symbol()) {
    name += TRY(to_string(realm, arguments[1]))->to_utf16();
  } else if (String* description = arguments[1].as_symbol()->description()) {
    name += u'[' + description->to_utf16() + u']';
  }
  if (name.size() > String::max_length) return throw_range_error(realm, "Invalid string length");
  arguments[0].as_object()->put_own(realm.names.name, String::from_utf16(realm.vm, name),
                                    Attributes::only_configurable());
  return Value::undefined();
}

HUNCH_INTRINSIC(DefineGetter) {
  return define_with(realm, arguments,
                     {.getter = arguments[2], .enumerable = arguments[3].is_true(), .configurable = true});
}

HUNCH_INTRINSIC(DefineSetter) {
  return define_with(realm, arguments,
                     {.setter = arguments[2], .enumerable = arguments[3].is_true(), .configurable = true});
}

HUNCH_INTRINSIC(DefineMethod) {
  return define_with(realm, arguments, PropertyDescriptor::data(arguments[2], Attributes::method()));
}

HUNCH_INTRINSIC(DefineClass) {
  Object* constructor = arguments[0].as_object();
  const Value heritage = arguments[1];
  Object* parent = heritage.is_hole() ? realm.builtin(Builtin::ObjectPrototype) : nullptr;
  if (!heritage.is_hole() && !heritage.is_null()) {
    if (!is_constructor(heritage)) {
      return throw_type_error(realm,
                              "Class extends value " + describe_value(heritage) + " is not a constructor or null");
    }
    const Value inherited = TRY(get(realm, heritage.as_object(), realm.names.prototype));
    if (!inherited.is_object() && !inherited.is_null()) {
      return throw_type_error(
          realm, "Class extends value does not have valid prototype property " + describe_value(inherited));
    }
    parent = inherited.is_null() ? nullptr : inherited.as_object();
    constructor->set_prototype(heritage.as_object());
  }
  Object* prototype = realm.make<Object>(parent);
  prototype->become_watched();
  prototype->put_own(realm.names.constructor, constructor, Attributes::method());
  constructor->become_watched();
  constructor->put_own(realm.names.prototype, prototype, Attributes::none());
  return prototype;
}

HUNCH_INTRINSIC(CreatePrivateSymbol) {
  return Symbol::create(realm.vm, arguments[0].as_string(), Symbol::Role::Private);
}

HUNCH_INTRINSIC(HasPrivate) {
  const PropertyKey key = arguments[1].as_symbol();
  if (!arguments[0].is_object()) {
    return throw_type_error(
        realm, "Cannot use 'in' operator to search for '" + key.to_utf8() + "' in " + describe_value(arguments[0]));
  }
  return Value::boolean(static_cast<bool>(arguments[0].as_object()->find_own(key)));
}

HUNCH_INTRINSIC(GetSuperKeyed) {
  const PropertyKey key = TRY(super_key(realm, arguments));
  return get(realm, arguments[0].as_object(), key, arguments[2]);
}

HUNCH_INTRINSIC(SetSuperKeyed) {
  const PropertyKey key = TRY(super_key(realm, arguments));
  if (!TRY(set(realm, arguments[0].as_object(), key, arguments[3], arguments[2])) && arguments[4].is_true()) {
    return throw_type_error(realm,
                            "Cannot assign to property '" + key.to_utf8() + "' of " + describe_value(arguments[2]));
  }
  return Value::undefined();
}

HUNCH_INTRINSIC(DeleteProperty) {
  Object* object = TRY(to_object(realm, arguments[0]));
  const PropertyKey key = TRY(to_property_key(realm, arguments[1]));
  if (!arguments[2].is_true()) return Value::boolean(TRY(delete_property(realm, object, key)));
  TRY(delete_property_or_throw(realm, object, key));
  return Value::boolean(true);
}

}  // namespace hunch::intrinsics
