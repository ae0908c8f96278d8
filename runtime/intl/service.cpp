#include "runtime/intl/service.h"

#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"

namespace hunch::intl {
namespace {

struct FallbackSymbol : CustomCell {
  void set_up(Realm& realm) { symbol.set(this, Symbol::create(realm.vm, realm.string("IntlLegacyConstructedSymbol"))); }
  void trace(Tracer& tracer) { tracer.visit(symbol); }

  HeapField<Symbol*> symbol;
};

PropertyKey fallback_key(Realm& realm) { return realm.state<FallbackSymbol>().symbol.get(); }

}  // namespace

Completion<> check(Realm& realm, UErrorCode status) {
  if (U_SUCCESS(status)) return {};
  return throw_range_error(realm, std::string("ICU cannot handle this value or these options: ") + u_errorName(status));
}

Completion<Value> adopt_receiver(Realm& realm, Object* constructor, Value receiver, Object* instance) {
  if (!TRY(ordinary_has_instance(realm, constructor, receiver))) return instance;
  PropertyDescriptor descriptor = PropertyDescriptor::data(instance, Attributes::none());
  TRY(define_property_or_throw(realm, receiver.as_object(), fallback_key(realm), descriptor));
  return receiver;
}

Completion<Value> find_adopted(Realm& realm, Object* constructor, Value receiver) {
  if (!TRY(ordinary_has_instance(realm, constructor, receiver))) return receiver;
  return get(realm, receiver.as_object(), fallback_key(realm));
}

Completion<> require_both_ends(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_undefined() && !arguments[1].is_undefined()) return {};
  return throw_type_error(realm, arguments.callee->name->to_utf8() + " needs a start and an end");
}

Thrown throw_not_instance(Realm& realm, const Arguments& arguments, const char* name) {
  return throw_incompatible_receiver(realm, arguments, (std::string("Intl.") + name + ".prototype").c_str());
}

}  // namespace hunch::intl
