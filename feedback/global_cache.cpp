// Global variables. A site caches the variable's PropertyCell, which says by itself when it is no longer good.
#include "feedback/property_cache.h"
#include "feedback/stub_cache.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {

static void cache_cell(FeedbackVector& vector, GlobalSlot& slot, PropertyCell* cell, bool is_usable) {
  slot.cell = is_usable ? cell : vector.stub_cache.no_global.get();
  vector.write_barrier();
}

static Thrown throw_uninitialized(Realm& realm, PropertyKey name) {
  return throw_reference_error(realm, "Cannot access '" + name.to_utf8() + "' before initialization");
}

static Thrown throw_undefined(Realm& realm, PropertyKey name) {
  return throw_reference_error(realm, name.to_utf8() + " is not defined");
}

// Gives the hole if there is no such variable.
static Completion<Value> find_global(FeedbackVector& vector, GlobalSlot& slot, PropertyKey name) {
  Realm& realm = vector.realm;
  PropertyCell* lexical = realm.find_global_lexical(name);
  PropertyCell* cell = lexical ? lexical : realm.global->find_cell(name);
  bool is_plain = cell && !cell->attributes().is_accessor();
  cache_cell(vector, slot, cell, is_plain);
  if (lexical && lexical->value().is_hole()) return throw_uninitialized(realm, name);
  if (is_plain) return cell->value();
  return TRY(has_property(realm, realm.global, name)) ? get(realm, realm.global, name) : Value::hole();
}

Completion<Value> load_global(FeedbackVector& vector, GlobalSlot& slot, Value name) {
  if (slot.cell && !slot.cell->value().is_hole()) return slot.cell->value();
  PropertyKey key = PropertyKey::from_string(name.as_string());
  Value value = TRY(find_global(vector, slot, key));
  if (value.is_hole()) return throw_undefined(vector.realm, key);
  return value;
}

Completion<Value> load_global_or_undefined(FeedbackVector& vector, GlobalSlot& slot, Value name) {
  Value value = TRY(find_global(vector, slot, PropertyKey::from_string(name.as_string())));
  return value.is_hole() ? Value::undefined() : value;
}

Completion<Value> store_global(FeedbackVector& vector, GlobalSlot& slot, Value name, Value value) {
  if (slot.cell && !slot.cell->value().is_hole()) {
    slot.cell->set(value);
    return Value::undefined();
  }
  Realm& realm = vector.realm;
  PropertyKey key = PropertyKey::from_string(name.as_string());
  PropertyCell* cell = realm.find_global_lexical(key);
  cache_cell(vector, slot, nullptr, false);
  if (cell) {
    if (cell->value().is_hole()) return throw_uninitialized(realm, key);
    if (!cell->attributes().is_writable()) return throw_type_error(realm, "Assignment to constant variable.");
    cell->set(value);
  } else {
    if (vector.is_strict && !TRY(has_property(realm, realm.global, key))) return throw_undefined(realm, key);
    TRY(put_value(realm, realm.global.get(), key, value, Strictness{vector.is_strict}));
    cell = realm.global->find_cell(key);
  }
  cache_cell(vector, slot, cell, cell && cell->attributes().is_writable());
  return Value::undefined();
}

}  // namespace hunch
