// runtime/operations/operators.cpp: the language's operators for any operands.
#include "runtime/operations/operators.h"

#include <cmath>
#include <compare>

#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

using BigIntOperator = Completion<BigInt*> (*)(Realm&, BigInt*, BigInt*);

template <class NumberOperator>
Completion<Value> arithmetic(Realm& realm, Value left, Value right, BigIntOperator on_bigints,
                             NumberOperator on_numbers) {
  if (!left.is_number() || !right.is_number()) {
    if (!left.is_bigint()) left = TRY(to_numeric(realm, left));
    if (!right.is_bigint()) right = TRY(to_numeric(realm, right));
    if (left.is_bigint() && right.is_bigint()) return on_bigints(realm, left.as_bigint(), right.as_bigint());
    if (left.is_bigint() || right.is_bigint()) {
      return throw_type_error(realm, "Cannot mix BigInt and other types, use explicit conversions");
    }
  }
  return Value::number(on_numbers(left.as_number(), right.as_number()));
}

template <class IntegerOperator>
Completion<Value> bitwise(Realm& realm, Value left, Value right, BigIntOperator on_bigints,
                          IntegerOperator on_integers) {
  return arithmetic(realm, left, right, on_bigints,
                    [&](double a, double b) -> double { return on_integers(double_to_int32(a), double_to_int32(b)); });
}

Completion<BigInt*> refuse_unsigned_shift(Realm& realm, BigInt*, BigInt*) {
  return throw_type_error(realm, "BigInts have no unsigned right shift, use >> instead");
}

// `other` is a BigInt, a number or a string.
std::partial_ordering compare_bigint(Vm& vm, BigInt* bigint, Value other) {
  if (other.is_number()) return bigint->compare(other.as_number());
  BigInt* right = other.is_string() ? BigInt::from_string(vm, other.as_string()) : other.as_bigint();
  return right ? bigint->compare(right) <=> 0 : std::partial_ordering::unordered;
}

// https://tc39.es/ecma262/#sec-islessthan
Completion<> compare(Realm& realm, Value left, Value right, std::partial_ordering& order) {
  if (left.is_bigint() && right.is_bigint()) {
    order = left.as_bigint()->compare(right.as_bigint()) <=> 0;
    return {};
  }
  left = TRY(to_primitive(realm, left, PreferredType::Number));
  right = TRY(to_primitive(realm, right, PreferredType::Number));
  if (left.is_string() && right.is_string()) {
    order = left.as_string()->compare(right.as_string()) <=> 0;
    return {};
  }
  if (!(left.is_string() && right.is_bigint())) left = TRY(to_numeric(realm, left));
  if (!(right.is_string() && left.is_bigint())) right = TRY(to_numeric(realm, right));
  if (left.is_bigint()) {
    order = compare_bigint(realm.vm, left.as_bigint(), right);
  } else if (right.is_bigint()) {
    order = 0 <=> compare_bigint(realm.vm, right.as_bigint(), left);
  } else {
    order = left.as_number() <=> right.as_number();
  }
  return {};
}

Completion<Value> relation(Realm& realm, Value left, Value right, bool (*holds)(std::partial_ordering)) {
  std::partial_ordering order = std::partial_ordering::unordered;
  TRY(compare(realm, left, right, order));
  return Value::boolean(holds(order));
}

// https://tc39.es/ecma262/#sec-islooselyequal
Completion<bool> is_loosely_equal(Realm& realm, Value left, Value right) {
  if (left.is_nullish() || right.is_nullish()) return left.is_nullish() && right.is_nullish();
  if (left.is_object() && right.is_object()) return left == right;
  left = TRY(to_primitive(realm, left));
  right = TRY(to_primitive(realm, right));
  if (left.is_nullish() || right.is_nullish()) return false;
  if (left.is_symbol() || right.is_symbol()) return left == right;
  if (left.is_string() && right.is_string()) return left.as_string()->equals(right.as_string());
  std::partial_ordering order = std::partial_ordering::unordered;
  TRY(compare(realm, left, right, order));
  return order == 0;
}

Completion<Value> add_one(Realm& realm, Value value, int32_t step) {
  value = TRY(to_numeric(realm, value));
  if (value.is_number()) return Value::number(value.as_number() + step);
  return BigInt::add(realm, value.as_bigint(), BigInt::from_int64(realm.vm, step));
}

}  // namespace

namespace operators {

Completion<Value> add(Realm& realm, Value left, Value right) {
  if (left.is_object()) left = TRY(to_primitive(realm, left));
  if (right.is_object()) right = TRY(to_primitive(realm, right));
  if (left.is_string() || right.is_string()) {
    String* left_text = TRY(to_string(realm, left));
    String* right_text = TRY(to_string(realm, right));
    return concat_strings(realm, left_text, right_text);
  }
  return arithmetic(realm, left, right, BigInt::add, [](double a, double b) { return a + b; });
}
Completion<Value> subtract(Realm& realm, Value left, Value right) {
  return arithmetic(realm, left, right, BigInt::subtract, [](double a, double b) { return a - b; });
}
Completion<Value> multiply(Realm& realm, Value left, Value right) {
  return arithmetic(realm, left, right, BigInt::multiply, [](double a, double b) { return a * b; });
}
Completion<Value> divide(Realm& realm, Value left, Value right) {
  return arithmetic(realm, left, right, BigInt::divide, [](double a, double b) { return a / b; });
}
Completion<Value> remainder(Realm& realm, Value left, Value right) {
  return arithmetic(realm, left, right, BigInt::remainder, number_remainder);
}
Completion<Value> power(Realm& realm, Value left, Value right) {
  return arithmetic(realm, left, right, BigInt::power, number_power);
}
Completion<Value> bit_and(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, BigInt::bit_and, [](int32_t a, int32_t b) { return a & b; });
}
Completion<Value> bit_or(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, BigInt::bit_or, [](int32_t a, int32_t b) { return a | b; });
}
Completion<Value> bit_xor(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, BigInt::bit_xor, [](int32_t a, int32_t b) { return a ^ b; });
}
Completion<Value> shift_left(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, BigInt::shift_left, [](int32_t a, int32_t b) { return a << (b & 31); });
}
Completion<Value> shift_right(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, BigInt::shift_right, [](int32_t a, int32_t b) { return a >> (b & 31); });
}
Completion<Value> shift_right_unsigned(Realm& realm, Value left, Value right) {
  return bitwise(realm, left, right, refuse_unsigned_shift,
                 [](int32_t a, int32_t b) { return static_cast<uint32_t>(a) >> (b & 31); });
}

Completion<Value> equal(Realm& realm, Value left, Value right) {
  return Value::boolean(TRY(is_loosely_equal(realm, left, right)));
}
Completion<Value> less(Realm& realm, Value left, Value right) { return relation(realm, left, right, std::is_lt); }
Completion<Value> less_equal(Realm& realm, Value left, Value right) {
  return relation(realm, left, right, std::is_lteq);
}
Completion<Value> greater(Realm& realm, Value left, Value right) { return relation(realm, left, right, std::is_gt); }
Completion<Value> greater_equal(Realm& realm, Value left, Value right) {
  return relation(realm, left, right, std::is_gteq);
}

Completion<Value> instance_of(Realm& realm, Value value, Value constructor) {
  if (!constructor.is_object()) return throw_type_error(realm, "Right-hand side of 'instanceof' is not an object");
  Value method = TRY(get_method(realm, constructor, realm.symbols.hasInstance));
  if (method.is_undefined()) {
    if (!constructor.is_callable()) return throw_type_error(realm, "Right-hand side of 'instanceof' is not callable");
    return Value::boolean(TRY(ordinary_has_instance(realm, constructor, value)));
  }
  return Value::boolean(to_boolean(TRY(call(realm, method, constructor, {value}))));
}

Completion<Value> negate(Realm& realm, Value value) {
  value = TRY(to_numeric(realm, value));
  if (value.is_bigint()) return BigInt::negate(realm, value.as_bigint());
  return Value::number(-value.as_number());
}
Completion<Value> bit_not(Realm& realm, Value value) {
  value = TRY(to_numeric(realm, value));
  if (value.is_bigint()) return BigInt::bit_not(realm, value.as_bigint());
  return Value::int32(~double_to_int32(value.as_number()));
}
Completion<Value> increment(Realm& realm, Value value) { return add_one(realm, value, 1); }
Completion<Value> decrement(Realm& realm, Value value) { return add_one(realm, value, -1); }

}  // namespace operators

bool is_strictly_equal(Value left, Value right) {
  if (left.is_number()) return right.is_number() && left.as_number() == right.as_number();
  if (left == right) return true;
  if (left.is_string()) return right.is_string() && left.as_string()->equals(right.as_string());
  return left.is_bigint() && right.is_bigint() && left.as_bigint()->equals(right.as_bigint());
}

bool same_value_zero(Value left, Value right) {
  if (left.is_double() && std::isnan(left.as_double())) return right.is_double() && std::isnan(right.as_double());
  return is_strictly_equal(left, right);
}

bool same_value(Value left, Value right) {
  if (!same_value_zero(left, right)) return false;
  return !left.is_number() || left.as_number() != 0 ||
         std::signbit(left.as_number()) == std::signbit(right.as_number());
}

TypeOfResult type_of(Value value) {
  if (value.is_number()) return TypeOfResult::Number;
  if (value.is_boolean()) return TypeOfResult::Boolean;
  if (!value.is_cell()) return value.is_null() ? TypeOfResult::Object : TypeOfResult::Undefined;
  if (value.is_string()) return TypeOfResult::String;
  if (value.is_object()) return value.is_callable() ? TypeOfResult::Function : TypeOfResult::Object;
  return value.is_symbol() ? TypeOfResult::Symbol : TypeOfResult::BigInt;
}

String* type_name(Vm& vm, TypeOfResult type) {
  switch (type) {
    case TypeOfResult::Undefined: return vm.names.undefined.as_string();
    case TypeOfResult::Object: return vm.names.object.as_string();
    case TypeOfResult::Boolean: return vm.names.boolean.as_string();
    case TypeOfResult::Number: return vm.names.number.as_string();
    case TypeOfResult::String: return vm.names.string.as_string();
    case TypeOfResult::Symbol: return vm.names.symbol.as_string();
    case TypeOfResult::BigInt: return vm.names.bigint.as_string();
    case TypeOfResult::Function: return vm.names.function.as_string();
  }
  unreachable();
}

Completion<bool> ordinary_has_instance(Realm& realm, Value constructor, Value value) {
  if (!constructor.is_callable()) return false;
  if (auto* bound = constructor.try_as<BoundFunction>()) {
    TRY(check_stack(realm));
    return TRY(operators::instance_of(realm, value, bound->target)).is_true();
  }
  if (!value.is_object()) return false;
  Value prototype = TRY(get(realm, constructor.as_object(), realm.names.prototype));
  if (!prototype.is_object()) {
    return throw_type_error(
        realm, "Function has non-object prototype '" + describe_value(prototype) + "' in instanceof check");
  }
  for (Object* object = value.as_object(); (object = TRY(get_prototype_of(realm, object)));) {
    if (object == prototype.as_object()) return true;
    TRY(realm.vm.poll_interrupts());  // Proxies can make the chain endless.
  }
  return false;
}

Completion<String*> concat_strings(Realm& realm, String* left, String* right) {
  if (left->length() + right->length() > String::max_length) return throw_range_error(realm, "Invalid string length");
  return String::concat(realm.vm, left, right);
}

double number_power(double base, double exponent) {
  if (exponent == 2) return base * base;
  // C gives 1 for these.
  if (std::isnan(exponent) || (std::fabs(base) == 1 && std::isinf(exponent))) return Value::nan().as_double();
  return std::pow(base, exponent);
}

double number_remainder(double dividend, double divisor) {
  // Whole numbers are the usual case, and dividing them is much faster than fmod.
  if (dividend > 0 && dividend < 0x1p63 && divisor >= 1 && divisor < 0x1p63) {
    auto whole_dividend = static_cast<int64_t>(dividend);
    auto whole_divisor = static_cast<int64_t>(divisor);
    if (static_cast<double>(whole_dividend) == dividend && static_cast<double>(whole_divisor) == divisor) {
      return static_cast<double>(whole_dividend % whole_divisor);
    }
  }
  return std::fmod(dividend, divisor);
}

}  // namespace hunch
