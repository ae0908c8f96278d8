#include "runtime/operations/species.h"

#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {

Completion<Object*> species_constructor(Realm& realm, Object* object, Builtin fallback) {
  Value constructor = TRY(get_by_protocol(realm, object, realm.names.constructor));
  if (constructor.is_undefined()) return realm.builtin(fallback);
  if (!constructor.is_object()) return throw_type_error(realm, "The .constructor property is not an object");
  Value species = TRY(get_by_protocol(realm, constructor, realm.symbols.species));
  if (species.is_nullish()) return realm.builtin(fallback);
  if (is_constructor(species)) return species.as_object();
  return throw_type_error(realm, "object.constructor[Symbol.species] is not a constructor");
}

}  // namespace hunch
