// runtime/builtins/number.cpp: Number, BigInt and Boolean, whose objects only wrap a primitive.
// https://tc39.es/ecma262/#sec-numbers-and-dates
#include <double-conversion/double-conversion.h>

#include <cmath>
#include <limits>

#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/intl/intl.h"
#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

using double_conversion::DoubleToStringConverter;

constexpr double max_safe_integer = 0x1p53 - 1;
constexpr int max_digits = 100;

Completion<Value> wrap_if_constructing(Realm& realm, const Arguments& arguments, Builtin prototype, Value primitive) {
  if (arguments.new_target.is_undefined()) return primitive;
  return realm.make<PrimitiveWrapper>(TRY(prototype_for_new(realm, arguments, prototype)), primitive);
}

Object* create_wrapper_prototype(Realm& realm, Builtin which, Value primitive) {
  Object* prototype = realm.make<PrimitiveWrapper>(realm.builtin(Builtin::ObjectPrototype), primitive);
  realm.set_builtin(which, prototype);
  return prototype;
}

Completion<int> to_radix(Realm& realm, Value value) {
  double radix = value.is_undefined() ? 10 : TRY(to_integer_or_infinity(realm, value));
  if (radix < 2 || radix > 36) return throw_range_error(realm, "toString() radix must be between 2 and 36");
  return static_cast<int>(radix);
}

Completion<Value> boolean_constructor(Realm& realm, const Arguments& arguments) {
  return wrap_if_constructing(realm, arguments, Builtin::BooleanPrototype, Value::boolean(to_boolean(arguments[0])));
}

Completion<Value> boolean_value_of(Realm& realm, const Arguments& arguments) {
  Value value = PrimitiveWrapper::unwrap(arguments.receiver);
  if (!value.is_boolean()) return throw_incompatible_receiver(realm, arguments, "Boolean.prototype");
  return value;
}

Completion<Value> boolean_to_string(Realm& realm, const Arguments& arguments) {
  return to_string(realm, TRY(boolean_value_of(realm, arguments)));
}

Completion<Value> number_constructor(Realm& realm, const Arguments& arguments) {
  Value value = arguments.size() == 0 ? Value::int32(0) : TRY(to_numeric(realm, arguments[0]));
  if (value.is_bigint()) value = Value::number(value.as_bigint()->to_double());
  return wrap_if_constructing(realm, arguments, Builtin::NumberPrototype, value);
}

bool is_finite(double number) { return std::isfinite(number); }
bool is_nan(double number) { return std::isnan(number); }
bool is_integer(double number) { return std::isfinite(number) && number == std::trunc(number); }
bool is_safe_integer(double number) { return std::fabs(number) <= max_safe_integer && is_integer(number); }

template <bool (*predicate)(double)>
Completion<Value> number_is(Realm&, const Arguments& arguments) {
  return Value::boolean(arguments[0].is_number() && predicate(arguments[0].as_number()));
}

Completion<Value> number_value_of(Realm& realm, const Arguments& arguments) {
  Value value = PrimitiveWrapper::unwrap(arguments.receiver);
  if (!value.is_number()) return throw_incompatible_receiver(realm, arguments, "Number.prototype");
  return value;
}

Completion<Value> number_to_string_method(Realm& realm, const Arguments& arguments) {
  double number = TRY(number_value_of(realm, arguments)).as_number();
  int radix = TRY(to_radix(realm, arguments[0]));
  return radix == 10 ? number_to_string(realm.vm, number) : realm.string(number_to_text(number, radix));
}

std::string format_with(bool (DoubleToStringConverter::*format)(double, int, double_conversion::StringBuilder*) const,
                        double number, int digits) {
  char buffer[2 * max_digits];
  double_conversion::StringBuilder builder(buffer, sizeof buffer);
  HUNCH_CHECK((DoubleToStringConverter::EcmaScriptConverter().*format)(number, digits, &builder));
  return builder.Finalize();
}

Completion<> check_digits(Realm& realm, const Arguments& arguments, double digits, int minimum) {
  if (digits >= minimum && digits <= max_digits) return {};
  return throw_range_error(
      realm, arguments.callee->name->to_utf8() + "() argument must be between " + std::to_string(minimum) + " and 100");
}

Completion<Value> number_to_fixed(Realm& realm, const Arguments& arguments) {
  double number = TRY(number_value_of(realm, arguments)).as_number();
  double digits = TRY(to_integer_or_infinity(realm, arguments[0]));
  TRY(check_digits(realm, arguments, digits, 0));
  if (!(std::fabs(number) < 1e21)) return number_to_string(realm.vm, number);
  return realm.string(format_with(&DoubleToStringConverter::ToFixed, number, digits));
}

Completion<Value> number_to_exponential(Realm& realm, const Arguments& arguments) {
  constexpr int as_many_as_needed = -1;
  double number = TRY(number_value_of(realm, arguments)).as_number();
  double digits = TRY(to_integer_or_infinity(realm, arguments[0]));
  if (!std::isfinite(number)) return number_to_string(realm.vm, number);
  TRY(check_digits(realm, arguments, digits, 0));
  return realm.string(format_with(&DoubleToStringConverter::ToExponential, number,
                                  arguments[0].is_undefined() ? as_many_as_needed : digits));
}

Completion<Value> number_to_precision(Realm& realm, const Arguments& arguments) {
  double number = TRY(number_value_of(realm, arguments)).as_number();
  double digits = TRY(to_integer_or_infinity(realm, arguments[0]));
  if (arguments[0].is_undefined() || !std::isfinite(number)) return number_to_string(realm.vm, number);
  TRY(check_digits(realm, arguments, digits, 1));
  return realm.string(format_with(&DoubleToStringConverter::ToPrecision, number, digits));
}

Completion<Value> number_to_locale_string(Realm& realm, const Arguments& arguments) {
  return intl::number_to_locale_string(realm, TRY(number_value_of(realm, arguments)), arguments);
}

Completion<Value> bigint_constructor(Realm& realm, const Arguments& arguments) {
  if (!arguments.new_target.is_undefined()) return throw_type_error(realm, "BigInt is not a constructor");
  Value primitive = TRY(to_primitive(realm, arguments[0], PreferredType::Number));
  if (!primitive.is_number()) return to_bigint(realm, primitive);
  if (is_integer(primitive.as_number())) return BigInt::from_double(realm.vm, primitive.as_number());
  return throw_range_error(realm, "The number " + number_to_text(primitive.as_number()) +
                                      " cannot be converted to a BigInt because it is not an integer");
}

template <Completion<BigInt*> (*wrap)(Realm&, uint64_t, BigInt*)>
Completion<Value> bigint_wrap(Realm& realm, const Arguments& arguments) {
  uint64_t bits = TRY(to_index(realm, arguments[0]));
  return wrap(realm, bits, TRY(to_bigint(realm, arguments[1])));
}

Completion<Value> bigint_value_of(Realm& realm, const Arguments& arguments) {
  Value value = PrimitiveWrapper::unwrap(arguments.receiver);
  if (!value.is_bigint()) return throw_incompatible_receiver(realm, arguments, "BigInt.prototype");
  return value;
}

Completion<Value> bigint_to_string(Realm& realm, const Arguments& arguments) {
  BigInt* value = TRY(bigint_value_of(realm, arguments)).as_bigint();
  return value->to_string(realm, TRY(to_radix(realm, arguments[0])));
}

Completion<Value> bigint_to_locale_string(Realm& realm, const Arguments& arguments) {
  return intl::number_to_locale_string(realm, TRY(bigint_value_of(realm, arguments)), arguments);
}

}  // namespace

void set_up_boolean(Realm& realm) {
  Object* prototype = create_wrapper_prototype(realm, Builtin::BooleanPrototype, Value::boolean(false));
  define_constructor(realm, "Boolean", 1, boolean_constructor, prototype);
  define_methods(realm, prototype, {{"toString", 0, boolean_to_string}, {"valueOf", 0, boolean_value_of}});
}

void set_up_number(Realm& realm) {
  using Limits = std::numeric_limits<double>;
  Object* prototype = create_wrapper_prototype(realm, Builtin::NumberPrototype, Value::int32(0));
  Object* constructor = define_constructor(realm, "Number", 1, number_constructor, prototype);
  define_methods(realm, constructor,
                 {{"isFinite", 1, number_is<is_finite>},
                  {"isInteger", 1, number_is<is_integer>, KnownFunction::NumberIsInteger},
                  {"isNaN", 1, number_is<is_nan>, KnownFunction::NumberIsNaN},
                  {"isSafeInteger", 1, number_is<is_safe_integer>}});
  define_value(realm, constructor, "parseFloat", realm.builtin(Builtin::ParseFloat));
  define_value(realm, constructor, "parseInt", realm.builtin(Builtin::ParseInt));
  constexpr std::pair<const char*, double> constants[] = {{"MAX_VALUE", Limits::max()},
                                                          {"MIN_VALUE", Limits::denorm_min()},
                                                          {"NaN", Limits::quiet_NaN()},
                                                          {"NEGATIVE_INFINITY", -Limits::infinity()},
                                                          {"POSITIVE_INFINITY", Limits::infinity()},
                                                          {"MAX_SAFE_INTEGER", max_safe_integer},
                                                          {"MIN_SAFE_INTEGER", -max_safe_integer},
                                                          {"EPSILON", Limits::epsilon()}};
  for (auto [name, value] : constants) define_constant(realm, constructor, name, Value::float64(value));
  define_methods(realm, prototype,
                 {{"toExponential", 1, number_to_exponential},
                  {"toFixed", 1, number_to_fixed},
                  {"toLocaleString", 0, number_to_locale_string},
                  {"toPrecision", 1, number_to_precision},
                  {"toString", 1, number_to_string_method},
                  {"valueOf", 0, number_value_of}});
}

void set_up_bigint(Realm& realm) {
  Object* prototype = create_prototype(realm, Builtin::BigIntPrototype);
  NativeFunction* constructor = define_constructor(realm, "BigInt", 1, bigint_constructor, prototype);
  constructor->known = KnownFunction::BigIntConstructor;
  define_methods(realm, constructor,
                 {{"asIntN", 2, bigint_wrap<BigInt::as_signed>, KnownFunction::BigIntAsIntN},
                  {"asUintN", 2, bigint_wrap<BigInt::as_unsigned>, KnownFunction::BigIntAsUintN}});
  define_methods(realm, prototype,
                 {{"toLocaleString", 0, bigint_to_locale_string},
                  {"toString", 0, bigint_to_string},
                  {"valueOf", 0, bigint_value_of}});
  define_to_string_tag(realm, prototype, "BigInt");
}

}  // namespace hunch
