// runtime/operations/operators.h: the language's operators for any operands. Both tiers fall back on these.
#pragma once

#include "frontend/bytecode/operands.h"
#include "runtime/realm.h"

namespace hunch {

// One signature, so that generated code can call any of them.
using BinaryOperator = Completion<Value> (*)(Realm&, Value, Value);
using UnaryOperator = Completion<Value> (*)(Realm&, Value);

namespace operators {
Completion<Value> add(Realm& realm, Value left, Value right);
Completion<Value> subtract(Realm& realm, Value left, Value right);
Completion<Value> multiply(Realm& realm, Value left, Value right);
Completion<Value> divide(Realm& realm, Value left, Value right);
Completion<Value> remainder(Realm& realm, Value left, Value right);
Completion<Value> power(Realm& realm, Value left, Value right);
Completion<Value> bit_and(Realm& realm, Value left, Value right);
Completion<Value> bit_or(Realm& realm, Value left, Value right);
Completion<Value> bit_xor(Realm& realm, Value left, Value right);
Completion<Value> shift_left(Realm& realm, Value left, Value right);
Completion<Value> shift_right(Realm& realm, Value left, Value right);
Completion<Value> shift_right_unsigned(Realm& realm, Value left, Value right);
Completion<Value> equal(Realm& realm, Value left, Value right);  // ==
Completion<Value> less(Realm& realm, Value left, Value right);
Completion<Value> less_equal(Realm& realm, Value left, Value right);
Completion<Value> greater(Realm& realm, Value left, Value right);
Completion<Value> greater_equal(Realm& realm, Value left, Value right);
Completion<Value> instance_of(Realm& realm, Value value, Value constructor);
Completion<Value> negate(Realm& realm, Value value);
Completion<Value> bit_not(Realm& realm, Value value);
Completion<Value> increment(Realm& realm, Value value);
Completion<Value> decrement(Realm& realm, Value value);
}  // namespace operators

bool is_strictly_equal(Value left, Value right);
bool same_value(Value left, Value right);
bool same_value_zero(Value left, Value right);
TypeOfResult type_of(Value value);
String* type_name(Vm& vm, TypeOfResult type);
Completion<bool> ordinary_has_instance(Realm& realm, Value constructor, Value value);
Completion<String*> concat_strings(Realm& realm, String* left, String* right);  // Checks the length.

double number_power(double base, double exponent);
double number_remainder(double dividend, double divisor);

}  // namespace hunch
