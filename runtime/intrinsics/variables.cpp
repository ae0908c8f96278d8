// runtime/intrinsics/variables.cpp: the variables that are found by name: globals, and those of `with` and `eval`.
// https://tc39.es/ecma262/#sec-global-environment-records
#include "runtime/evaluate.h"
#include "runtime/intrinsics/declarations.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::intrinsics {
namespace {

PropertyKey key_of(Value name) { return PropertyKey::from_string(name.as_string()); }

Thrown throw_redeclared(Realm& realm, PropertyKey name) {
  return throw_syntax_error(realm, "Identifier '" + name.to_utf8() + "' has already been declared");
}

Thrown throw_undefined(Realm& realm, PropertyKey name) {
  return throw_reference_error(realm, name.to_utf8() + " is not defined");
}

Attributes global_attributes(Value is_deletable) {
  return Attributes::all().with(Attributes::configurable, is_deletable.is_true());
}

}  // namespace

HUNCH_INTRINSIC(DeleteGlobal) {
  const PropertyKey name = key_of(arguments[0]);
  return Value::boolean(!realm.find_global_lexical(name) && TRY(delete_property(realm, realm.global, name)));
}

HUNCH_INTRINSIC(CheckGlobalLexical) {
  const PropertyKey name = key_of(arguments[0]);
  const OwnProperty property = realm.global->find_own(name);
  if (realm.find_global_lexical(name) || (property && !property.attributes.is_configurable())) {
    return throw_redeclared(realm, name);
  }
  return Value::undefined();
}

HUNCH_INTRINSIC(CheckGlobalVariable) {
  const PropertyKey name = key_of(arguments[0]);
  if (realm.find_global_lexical(name)) return throw_redeclared(realm, name);
  const OwnProperty property = realm.global->find_own(name);
  const Attributes attributes = property.attributes;
  const bool is_replaceable = attributes.is_configurable() || (attributes.is_writable() && attributes.is_enumerable());
  if (property ? is_replaceable || !arguments[1].is_true() : TRY(is_extensible(realm, realm.global))) {
    return Value::undefined();
  }
  return throw_type_error(realm, "Cannot declare the global '" + name.to_utf8() + "'");
}

HUNCH_INTRINSIC(DeclareGlobalLexical) {
  realm.declare_global_lexical(key_of(arguments[0]), arguments[1].is_true());
  return Value::undefined();
}

HUNCH_INTRINSIC(InitializeGlobalLexical) {
  realm.find_global_lexical(key_of(arguments[0]))->set(arguments[1]);
  return Value::undefined();
}

HUNCH_INTRINSIC(DeclareGlobalVariable) {
  const PropertyKey name = key_of(arguments[0]);
  if (!realm.find_global_lexical(name) && !realm.global->find_own(name) && TRY(is_extensible(realm, realm.global))) {
    realm.global->put_own(name, Value::undefined(), global_attributes(arguments[1]));
  }
  return Value::undefined();
}

HUNCH_INTRINSIC(DeclareGlobalFunction) {
  const PropertyKey name = key_of(arguments[0]);
  const OwnProperty earlier = realm.global->find_own(name);
  const bool keeps_attributes = earlier && !earlier.attributes.is_configurable();
  realm.global->put_own(name, arguments[2], keeps_attributes ? earlier.attributes : global_attributes(arguments[1]));
  return Value::undefined();
}

HUNCH_INTRINSIC(SetHoistedGlobal) {
  const PropertyKey name = key_of(arguments[0]);
  if (!realm.find_global_lexical(name)) TRY(set(realm, realm.global, name, arguments[1], realm.global.get()));
  return Value::undefined();
}

HUNCH_INTRINSIC(CreateVariableObject) { return realm.make<Object>(nullptr); }

HUNCH_INTRINSIC(DeclareEvalVariable) {
  Object* variables = arguments[0].as_object();
  const PropertyKey name = key_of(arguments[1]);
  if (!variables->find_own(name)) variables->put_own(name, Value::undefined(), Attributes::all(), KeyOrigin::Computed);
  return Value::undefined();
}

HUNCH_INTRINSIC(HasObjectBinding) {
  Object* object = arguments[0].as_object();
  const PropertyKey name = key_of(arguments[1]);
  const bool is_present = TRY(has_property(realm, object, name));
  if (!is_present || !arguments[2].is_true()) return Value::boolean(is_present);
  const Value hidden = TRY(get(realm, object, realm.symbols.unscopables));
  return Value::boolean(!hidden.is_object() || !to_boolean(TRY(get(realm, hidden.as_object(), name))));
}

HUNCH_INTRINSIC(GetObjectBinding) {
  Object* object = arguments[0].as_object();
  const PropertyKey name = key_of(arguments[1]);
  if (TRY(has_property(realm, object, name))) return get(realm, object, name);
  if (arguments[2].is_true()) return throw_undefined(realm, name);
  return Value::undefined();
}

HUNCH_INTRINSIC(SetObjectBinding) {
  const PropertyKey name = key_of(arguments[1]);
  const bool is_strict = arguments[2].is_true();
  if (!TRY(has_property(realm, arguments[0].as_object(), name)) && is_strict) return throw_undefined(realm, name);
  TRY(put_value(realm, arguments[0], name, arguments[3], Strictness{is_strict}));
  return Value::undefined();
}

HUNCH_INTRINSIC(IsEval) { return Value::boolean(arguments[0] == Value(realm.builtin(Builtin::Eval))); }
HUNCH_INTRINSIC(DirectEval) { return direct_eval(realm, *arguments[0].as<Closure>(), arguments[1]); }

}  // namespace hunch::intrinsics
