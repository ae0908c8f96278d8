// runtime/intrinsics/values.cpp: the intrinsics that convert a value or complain about one.
#include "runtime/intrinsics/declarations.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"

namespace hunch::intrinsics {

HUNCH_INTRINSIC(ThrowTypeError) { return throw_type_error(realm, arguments[0].as_string()->to_utf8()); }
HUNCH_INTRINSIC(ThrowRangeError) { return throw_range_error(realm, arguments[0].as_string()->to_utf8()); }
HUNCH_INTRINSIC(ThrowReferenceError) { return throw_reference_error(realm, arguments[0].as_string()->to_utf8()); }
HUNCH_INTRINSIC(ThrowNotIterable) { return throw_not_iterable(realm, arguments[0]); }

HUNCH_INTRINSIC(ThrowNotAnObject) {
  return throw_type_error(realm, "Iterator result " + describe_value(arguments[0]) + " is not an object");
}

HUNCH_INTRINSIC(ThrowNotDestructurable) {
  return throw_type_error(realm, "Cannot destructure " + describe_value(arguments[0]));
}

HUNCH_INTRINSIC(ThrowNeedsNew) {
  return throw_type_error(realm, "Class constructor " + function.display_name() + " cannot be invoked without 'new'");
}

HUNCH_INTRINSIC(ToObject) { return to_object(realm, arguments[0]); }
HUNCH_INTRINSIC(ToLength) { return Value::integer(static_cast<int64_t>(TRY(to_length(realm, arguments[0])))); }
HUNCH_INTRINSIC(ToIntegerOrInfinity) { return Value::number(TRY(to_integer_or_infinity(realm, arguments[0]))); }
HUNCH_INTRINSIC(IteratorSymbol) { return realm.symbols.iterator.as_symbol(); }

}  // namespace hunch::intrinsics
