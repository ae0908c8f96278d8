// Choosing the family, and the tests that belong to none.
#include "optimizer/builder/builtins/builtins.h"

#include "optimizer/builder/bigints.h"
#include "optimizer/builder/for_in.h"
#include "optimizer/builder/typed_arrays.h"
#include "optimizer/helpers/helpers.h"
#include "runtime/operations/operators.h"

namespace hunch::ir {
namespace {

using Known = KnownFunction;

Node* is_array(Emitter& out, Node* value) {
  out.guard(out.negate(has_type(out, value, Type::Proxy)), DeoptReason::UnexpectedType, value);
  return has_type(out, value, Type::Array);
}

Node* has_own_property(Emitter& out, Node* object, Node* key) {
  Label done;
  try_find_listed(out, object, key, done);
  Node* found = out.call_leaf(HELPER(helpers::try_has_own_property), {out.tagged(object), out.tagged(key)},
                              Type::Boolean | Type::Hole);
  out.guard(out.negate(has_type(out, found, Type::Hole)), DeoptReason::UnexpectedType, object);
  out.jump(done, {is_true(out, found)});
  return out.bind_value(done);
}

Node* is_nan(Emitter& out, Node* number) { return out.negate(out.emit(Op::Equal, {number, number})); }

Node* is_integer(Emitter& out, Node* number) {
  Node* fraction = out.emit(Op::FloatSubtract, {number, out.emit(Op::FloatTrunc, {number})});
  return out.emit(Op::Equal, {fraction, out.graph.float64(0)});
}

Node* is_same_value(Emitter& out, Node* left, Node* right) {
  return out.call_pure(HELPER(same_value), {guard_is_value(out, left), guard_is_value(out, right)}, Type::Boolean);
}

Node* try_test(Emitter& out, Known known, const CallArguments& call) {
  if (call.values.empty()) return nullptr;
  Node* first = call.values[0];
  Node* second = call.values.size() > 1 ? call.values[1] : out.undefined();
  switch (known) {
    case Known::ArrayIsArray: return is_array(out, first);
    case Known::ObjectHasOwnProperty: return has_own_property(out, call.receiver, first);
    case Known::ObjectHasOwn: return has_own_property(out, first, second);
    case Known::ObjectIs: return is_same_value(out, first, second);
    case Known::IsNaN:
    case Known::NumberIsNaN: return is_nan(out, to_float64(out, first));
    case Known::NumberIsInteger: return is_integer(out, to_float64(out, first));
    default: unreachable();
  }
}

}  // namespace

Node* try_guard_likely_shapes(Emitter& out, Node* value, Type type) {
  const Shapes* shapes = likely_shapes(out, value);
  return shapes && is(shapes->type, type) ? guard_shapes(out, value, shapes->ids) : nullptr;
}

Node* try_builtin(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call,
                  const CallSlot* slot) {
  Known known = native.known;
  if (call.new_target && known != Known::ArrayConstructor) return nullptr;
  switch (known) {
    case Known::MathAbs:
    case Known::MathCeil:
    case Known::MathFloor:
    case Known::MathRound:
    case Known::MathTrunc:
    case Known::MathSqrt:
    case Known::MathFround:
    case Known::MathMin:
    case Known::MathMax:
    case Known::MathImul:
    case Known::MathClz32:
    case Known::MathPow:
    case Known::MathAtan2:
    case Known::MathRandom:
    case Known::MathSign:
    case Known::MathUnary: return try_math(out, frame, native, call.values);
    case Known::StringFromCharCode: return try_from_char_code(out, call.values);
    case Known::StringCharCodeAt:
    case Known::StringCharAt:
    case Known::StringCodePointAt: return try_character_access(out, frame, known, call);
    case Known::StringSlice:
    case Known::StringSubstring:
    case Known::StringStartsWith:
    case Known::StringEndsWith:
    case Known::StringIncludes:
    case Known::StringIndexOf: return try_string_method(out, frame, known, call);
    case Known::ArrayConstructor: return try_array_constructor(out, frame, native, call, slot);
    case Known::ArrayPush:
    case Known::ArrayPop: return try_push_or_pop(out, frame, known, call);
    case Known::MapGet:
    case Known::MapHas:
    case Known::MapDelete:
    case Known::MapSize:
    case Known::MapSet: return try_collection_method(out, known, Type::Map, call);
    case Known::SetHas:
    case Known::SetDelete:
    case Known::SetSize:
    case Known::SetAdd: return try_collection_method(out, known, Type::Set, call);
    case Known::BigIntConstructor:
    case Known::BigIntAsIntN:
    case Known::BigIntAsUintN: return try_bigint_function(out, frame, known, call.values);
    case Known::DataViewGet:
    case Known::DataViewSet: return try_data_view_access(out, frame, native, call);
    case Known::TypedArrayLength:
      return frame.caution() == 0 ? typed_array_length(out, guard_type(out, call.receiver, Type::TypedArray)) : nullptr;
    case Known::ArrayIsArray:
    case Known::ObjectHasOwnProperty:
    case Known::ObjectHasOwn:
    case Known::ObjectIs:
    case Known::NumberIsInteger:
    case Known::NumberIsNaN:
    case Known::IsNaN: return frame.caution() == 0 ? try_test(out, known, call) : nullptr;
    case Known::HostCall:
    case Known::HostLoad:
    case Known::HostStore: return try_host_function(out, frame, native, call);
    case Known::None:
    case Known::FunctionCall:
    case Known::FunctionApply:
    case Known::FunctionHasInstance:
    case Known::GeneratorNext:
    case Known::Eval: return nullptr;
  }
  unreachable();
}

}  // namespace hunch::ir
