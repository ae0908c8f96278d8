// runtime/builtins/iterator_joining.cpp: Iterator.concat, zip and zipKeyed, which make one iterator of several.
#include "runtime/builtins/define.h"
#include "runtime/builtins/iterator_joining.js.h"
#include "runtime/builtins/set_up.h"

namespace hunch {

void set_up_iterator_joining(Realm& realm) {
  Object* reflect = realm.global->find_own(realm.key("Reflect")).value.as_object();
  define_internal(realm, "%OwnKeys", reflect->find_own(realm.names.ownKeys).value);
  define_internal(realm, "%propertyIsEnumerable",
                  realm.builtin(Builtin::ObjectPrototype)->find_own(realm.key("propertyIsEnumerable")).value);
  define_internal_scripts(
      realm, {{"%StartZip", 2, js::startZip}, {"%AddToZip", 2, js::addToZip}, {"%FinishZip", 2, js::finishZip}});
  define_script_methods(realm, realm.builtin(Builtin::Iterator),
                        {{"concat", 0, js::concat}, {"zip", 1, js::zip}, {"zipKeyed", 1, js::zipKeyed}});
}

}  // namespace hunch
