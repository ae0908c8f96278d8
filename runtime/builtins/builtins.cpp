// runtime/builtins/builtins.cpp: sets up the standard library in a new realm.
#include "runtime/builtins/builtins.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/intl/intl.h"

namespace hunch {

void set_up_builtins(Realm& realm) {
  define_value(realm, realm.global, "globalThis", realm.global.get());
  define_constant(realm, realm.global, realm.names.NaN, Value::nan());
  define_constant(realm, realm.global, realm.names.Infinity, Value::float64(__builtin_inf()));
  define_constant(realm, realm.global, realm.names.undefined, Value::undefined());
#define HUNCH_CALL_SET_UP(name) set_up_##name(realm);
  HUNCH_LIBRARY_PARTS(HUNCH_CALL_SET_UP)
#undef HUNCH_CALL_SET_UP
  intl::define_intl(realm);
}

}  // namespace hunch
