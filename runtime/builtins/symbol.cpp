// runtime/builtins/symbol.cpp: Symbol and its registry.
// https://tc39.es/ecma262/#sec-symbol-objects
#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

struct SymbolRegistry : CustomCell {
  void trace(Tracer& tracer) { tracer.visit(symbols); }
  HeapField<Dictionary*> symbols;
};

Completion<Value> symbol_constructor(Realm& realm, const Arguments& arguments) {
  if (!arguments.new_target.is_undefined()) return throw_type_error(realm, "Symbol is not a constructor");
  return Symbol::create(realm.vm, arguments[0].is_undefined() ? nullptr : TRY(to_string(realm, arguments[0])));
}

Completion<Value> symbol_for(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  auto& registry = realm.vm.state<SymbolRegistry>();
  if (!registry.symbols) registry.symbols.set(&registry, Dictionary::create(realm.heap, 0));
  PropertyKey key = PropertyKey::from_string(text);
  if (Dictionary::Entry* entry = registry.symbols->find(key)) return entry->value;
  Symbol* symbol = Symbol::create(realm.vm, text, Symbol::Role::Registered);
  registry.symbols.set(&registry, registry.symbols->add(key, symbol, Attributes::none()));
  return symbol;
}

Completion<Value> key_for(Realm& realm, const Arguments& arguments) {
  if (!arguments[0].is_symbol()) return throw_type_error(realm, describe_value(arguments[0]) + " is not a symbol");
  Symbol* symbol = arguments[0].as_symbol();
  return symbol->role() == Symbol::Role::Registered ? symbol->description() : Value::undefined();
}

Completion<Value> this_symbol(Realm& realm, const Arguments& arguments) {
  Value symbol = PrimitiveWrapper::unwrap(arguments.receiver);
  if (!symbol.is_symbol()) return throw_incompatible_receiver(realm, arguments, "Symbol.prototype");
  return symbol;
}

Completion<Value> description(Realm& realm, const Arguments& arguments) {
  return Value::cell_or_undefined(TRY(this_symbol(realm, arguments)).as_symbol()->description());
}

Completion<Value> symbol_to_string(Realm& realm, const Arguments& arguments) {
  Symbol* symbol = TRY(this_symbol(realm, arguments)).as_symbol();
  StringBuilder text(realm.vm);
  text.append_ascii("Symbol(");
  if (symbol->description()) text.append(symbol->description());
  text.append(')');
  return text.finish(realm);
}

}  // namespace

void set_up_symbol(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::SymbolPrototype);
  Object* constructor = define_constructor(realm, "Symbol", 0, symbol_constructor, prototype);
  define_methods(realm, constructor, {{"for", 1, symbol_for}, {"keyFor", 1, key_for}});
#define HUNCH_DEFINE(name) define_constant(realm, constructor, #name, realm.symbols.name.as_symbol());
  HUNCH_WELL_KNOWN_SYMBOLS(HUNCH_DEFINE)
#undef HUNCH_DEFINE
  define_methods(realm, prototype, {{"toString", 0, symbol_to_string}, {"valueOf", 0, this_symbol}});
  define_getter(realm, prototype, "description", description);
  define_to_string_tag(realm, prototype, "Symbol");
  define_method(realm, prototype, {realm.symbols.toPrimitive, 1, this_symbol}, Attributes::only_configurable());
}

}  // namespace hunch
