// Builtin functions that become graph operations. Each first bets on the usual argument types; see `caution`.
#include "runtime/builtins/builtins.h"

#include <cmath>

#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"
#include "runtime/builtins/text.h"

namespace hunch::ir {

using Known = KnownFunction;

// Most rounded numbers are used as integers.
Node* Builder::whole_number(Node* float64) {
  return caution() == 0 ? to_int32(float64, DeoptReason::Int32Overflow) : float64;
}

Node* Builder::try_math(NativeFunction& native, const Values& arguments) {
  Known known = native.known;
  if (known == Known::MathRandom)
    return call_leaf(HELPER(next_random), Rep::Float64, Type::Number, {address(&vm_)}, region::tables);
  bool is_binary = known == Known::MathImul || known == Known::MathPow || known == Known::MathAtan2 ||
                   known == Known::MathMin || known == Known::MathMax;
  if (arguments.size() < (is_binary ? 2 : 1)) return nullptr;
  bool are_int32 = std::ranges::all_of(arguments, [this](Node* value) { return is(type_of(value), Type::Int32); });
  auto number = [&](size_t i) { return to_float64(arguments[i], DeoptReason::NotNumber, caution() > 0); };
  auto integer = [&](size_t i) { return emit(Op::Truncate, Rep::Int32, {number(i)}); };

  if (known == Known::MathMin || known == Known::MathMax) {
    // The passes turn these into integer operations if both sides prove to be int32s.
    Node* result = number(0);
    for (size_t i = 1; i < arguments.size(); i++)
      result = emit(known == Known::MathMin ? Op::FloatMin : Op::FloatMax, Rep::Float64, {result, number(i)});
    return are_int32 ? to_int32(result) : result;
  }
  if (known == Known::MathImul) return emit(Op::IntMultiply, Rep::Int32, {integer(0), integer(1)});
  if (known == Known::MathClz32) return emit(Op::CountLeadingZeros, Rep::Int32, {integer(0)});
  if (known == Known::MathPow) {
    Node* base = number(0);
    Node* exponent = number(1);
    if (exponent->is_constant() && exponent->real() == 2) return emit(Op::FloatMultiply, Rep::Float64, {base, base});
    return call_pure(HELPER(number_power), Rep::Float64, Type::Number, {base, exponent});
  }
  if (known == Known::MathAtan2) {
    Node* y = number(0);
    double (*atan2)(double, double) = std::atan2;
    return call_pure({atan2, "atan2"}, Rep::Float64, Type::Number, {y, number(1)});
  }
  if (known == Known::MathSign) {
    Node* value = number(0);
    Node* zero = graph_.float64(0);
    Node* rest = emit(Op::Select, Rep::Float64, {test(Op::Less, value, zero), graph_.float64(-1), value});
    return whole_number(emit(Op::Select, Rep::Float64, {test(Op::Less, zero, value), graph_.float64(1), rest}));
  }
  if (known == Known::MathUnary)
    return call_pure({unary_math_function(native), "math"}, Rep::Float64, Type::Number, {number(0)});
  if (known == Known::MathSqrt) return emit(Op::FloatSqrt, Rep::Float64, {number(0)});
  if (known == Known::MathFround) return emit(Op::RoundToFloat32, Rep::Float64, {number(0)});
  if (known == Known::MathAbs) {
    Node* magnitude = emit(Op::FloatAbs, Rep::Float64, {number(0)});
    return are_int32 ? whole_number(magnitude) : magnitude;
  }
  if (are_int32) return arguments[0];
  Op op = known == Known::MathFloor   ? Op::FloatFloor
          : known == Known::MathCeil  ? Op::FloatCeil
          : known == Known::MathTrunc ? Op::FloatTrunc
                                      : Op::FloatRound;
  return whole_number(emit(op, Rep::Float64, {number(0)}));
}

Node* Builder::try_string_builtin(KnownFunction known, Node* receiver, const Values& arguments) {
  if (known == Known::StringFromCharCode) {
    if (arguments.size() != 1) return nullptr;
    Node* code = emit(Op::Truncate, Rep::Int32, {to_float64(arguments[0])});
    return string_from_code_unit(emit(Op::BitAnd, Rep::Int32, {code, graph_.int32(0xFFFF)}));
  }
  guard_type(receiver, Type::String);
  Node* index = arguments.empty() ? graph_.int32(0) : arguments[0];
  if (caution() > 0 && !is(type_of(index), Type::Int32)) index = to_float64(index);
  index = to_int32(index);
  Node* length = element_count({.handler = Handler::Kind::StringElement}, receiver);
  Label done;
  if (caution() == 0) {
    index = guard_bounds(index, length);
  } else {
    Node* beyond = known == Known::StringCharAt        ? cell(vm_.empty_string)
                   : known == Known::StringCodePointAt ? undefined()
                                                       : constant(Value::nan());
    jump_unless(test(Op::UnsignedLess, index, length), done, 0.99, {beyond});
  }
  Node* unit = code_unit_at(receiver, index);
  if (known == Known::StringCodePointAt) {
    Node* is_lead_surrogate =
        test(Op::Equal, emit(Op::ShiftRight, Rep::Int32, {unit, graph_.int32(10)}), graph_.int32(0xD800 >> 10));
    guard(negate(is_lead_surrogate), DeoptReason::UnexpectedType, unit);
  }
  jump(done, {known == Known::StringCharAt ? string_from_code_unit(unit) : unit});
  return bind_value(done);
}

// These stay calls, but without a frame state, and nothing has to be loaded again after them.
Node* Builder::try_string_method(KnownFunction known, Node* receiver, const Values& arguments) {
  bool cuts = known == Known::StringSlice || known == Known::StringSubstring;
  if (caution() > 0 || arguments.empty() || !may_be(type_of(arguments[0]), cuts ? Type::Number : Type::String))
    return nullptr;
  guard_type(receiver, Type::String);
  Node* string = tagged(receiver);
  Node* length = element_count({.handler = Handler::Kind::StringElement}, string);
  Node* zero = graph_.int32(0);
  auto position = [&](size_t i, Node* if_missing) {
    if (i >= arguments.size()) return if_missing;
    Node* index = to_int32(arguments[i]);
    if (known == Known::StringSlice) {
      Node* from_end = emit(Op::IntAdd, Rep::Int32, {index, length});
      index = emit(Op::Select, Rep::Int32, {test(Op::Less, index, zero), from_end, index});
    }
    return emit(Op::IntMin, Rep::Int32, {emit(Op::IntMax, Rep::Int32, {index, zero}), length});
  };
  if (cuts) {
    Node* first = position(0, zero);
    Node* second = position(1, length);
    Node* start = known == Known::StringSlice ? first : emit(Op::IntMin, Rep::Int32, {first, second});
    return call_pure(HELPER(helpers::substring), Rep::Tagged, Type::String,
                     {string, start, emit(Op::IntMax, Rep::Int32, {first, second})});
  }
  guard_type(arguments[0], Type::String);
  Node* part = tagged(arguments[0]);
  Node* at = position(1, known == Known::StringEndsWith ? length : zero);
  if (known == Known::StringIndexOf || known == Known::StringIncludes) {
    Node* found = call_pure(HELPER(find_text), Rep::Int32, Type::Int32, {string, part, at});
    return known == Known::StringIndexOf ? found : test(Op::LessEqual, zero, found);
  }
  if (known == Known::StringEndsWith)
    at = emit(Op::IntSubtract, Rep::Int32, {at, element_count({.handler = Handler::Kind::StringElement}, part)});
  return call_pure(HELPER(has_text_at), Rep::Bool, Type::Boolean, {string, part, at});
}

Node* Builder::try_array_builtin(KnownFunction known, Node* receiver, const Values& arguments) {
  ShapeSet shapes = caution() == 0 ? likely_shapes(receiver).value_or(plain_array_shapes()) : plain_array_shapes();
  for (ShapeId id : shapes) {
    if (!compute_element_handler(vm_, id, Access::Store).is(Handler::Kind::ArrayElement)) return nullptr;
  }
  if (arguments.size() != (known == Known::ArrayPush ? 1 : 0) || !assume_no_inherited_elements(shapes)) return nullptr;
  guard_shapes(receiver, shapes);
  if (known == Known::ArrayPush) {
    bool may_widen = caution() > 0 || shapes.size() > 1;
    store_dense_element(shapes, receiver, nullptr, arguments[0], true, may_widen);
    return array_length(receiver);
  }
  Label done;
  Node* length = array_length(receiver);
  if (caution() > 0) jump_unless(test(Op::Less, graph_.int32(0), length), done, 0.9, {undefined()});
  Node* last = guard_bounds(emit(Op::IntSubtract, Rep::Int32, {length, graph_.int32(1)}, 1), length);
  Node* element = load_present_element({shapes, Handler::Kind::ArrayElement}, receiver, last);
  guard(negate(has_type(element, Type::Hole)), DeoptReason::Hole);
  write_element(dense_elements(receiver), last, hole(), region_of_elements(shapes));
  store(receiver, Layout::array_length, last, region::array_lengths, "length");
  jump(done, {unbox_if_known(element)});
  return bind_value(done);
}

// Returns false, without a guard, unless the shapes that `value` is likely to have are all of that kind.
bool Builder::guard_kind(Node* value, CellKind kind) {
  std::optional<ShapeSet> shapes = likely_shapes(value);
  auto is_of_kind = [&](ShapeId id) { return id >= ShapeId::FirstObject && vm_.shapes[id]->object_kind() == kind; };
  if (!shapes || !std::ranges::all_of(*shapes, is_of_kind)) return false;
  guard_shapes(value, *shapes);
  return true;
}

Node* Builder::try_collection_builtin(KnownFunction known, Node* receiver, const Values& arguments) {
  bool is_size = known == Known::MapSize || known == Known::SetSize;
  if (!is_size && arguments.size() < (known == Known::MapSet ? 2 : 1)) return nullptr;
  if (!guard_kind(receiver, known >= Known::SetHas ? CellKind::Set : CellKind::Map)) return nullptr;
  if (is_size) {
    Node* table = load(receiver, Layout::table, Rep::Tagged, Type::Internal, region::tables, "table");
    return load(table, Layout::table_count, Rep::Int32, Type::Int32, region::tables, "size");
  }
  Node* key = tagged(arguments[0]);
  if (known == Known::MapDelete || known == Known::SetDelete)
    return call_leaf(HELPER(collection_delete), Rep::Bool, Type::Boolean, {receiver, key}, region::tables);
  if (known == Known::MapGet)
    return call_pure(HELPER(map_get), Rep::Tagged, Type::Value, {receiver, key}, region::tables);
  if (known == Known::MapHas || known == Known::SetHas) {
    return call_pure(HELPER(collection_has), Rep::Bool, Type::Boolean, {receiver, key}, region::tables);
  }
  if (known == Known::MapSet)
    call_leaf(HELPER(map_set), Rep::None, Type::None, {receiver, key, tagged(arguments[1])}, region::tables);
  if (known == Known::SetAdd) call_leaf(HELPER(set_add), Rep::None, Type::None, {receiver, key}, region::tables);
  return receiver;
}

Node* Builder::try_builtin(NativeFunction& native, const CallArguments& call) {
  Known known = native.known;
  const Values& arguments = call.values;
  if (known == Known::ArrayConstructor && &native.realm == &realm() &&
      (!call.new_target || call.new_target == cell(&native))) {
    constexpr int32_t longest_inline_array = 1 << 24;
    if (arguments.empty()) return allocate_array(ElementsKind::PackedInt32, {});
    if (arguments.size() > 1 || caution() > 0) return nullptr;
    Node* length = guard_bounds(to_int32(arguments[0]), graph_.int32(longest_inline_array));
    return call_leaf(HELPER(helpers::create_array_of_length), Rep::Tagged, Type::Array, {address(&realm()), length});
  }
  if (call.new_target) return nullptr;
  if (known >= Known::MathAbs && known <= Known::MathUnary) return try_math(native, arguments);
  if (known >= Known::StringCharCodeAt && known <= Known::StringFromCharCode)
    return try_string_builtin(known, call.receiver, arguments);
  if (known >= Known::StringSlice && known <= Known::StringIndexOf)
    return try_string_method(known, call.receiver, arguments);
  if (known == Known::DataViewGet || known == Known::DataViewSet) return try_data_view_access(native, call);
  if (known == Known::ArrayPush || known == Known::ArrayPop) return try_array_builtin(known, call.receiver, arguments);
  if (known >= Known::MapGet && known <= Known::SetAdd) return try_collection_builtin(known, call.receiver, arguments);
  if (known == Known::TypedArrayLength) {
    if (caution() > 0) return nullptr;
    guard(has_kind(call.receiver, CellKind::TypedArray), DeoptReason::UnexpectedType, call.receiver);
    return typed_array_length(tagged(call.receiver));
  }
  if (arguments.empty() || caution() > 0) return nullptr;
  Node* first = arguments[0];
  if (known == Known::ArrayIsArray) {
    Label done;
    jump_unless(negate(has_type(first, Type::Array)), done, 0.5, {graph_.boolean(true)});
    jump_unless(has_type(first, Type::OtherObject), done, 0.5, {graph_.boolean(false)});
    guard(negate(test(Op::Equal, load_byte(tagged(first), Layout::kind, "kind"), graph_.int32(raw(CellKind::Proxy)))),
          DeoptReason::UnexpectedType, first);
    jump(done, {graph_.boolean(false)});
    return bind_value(done);
  }
  if (known == Known::ObjectHasOwnProperty || (known == Known::ObjectHasOwn && arguments.size() > 1)) {
    Node* object = known == Known::ObjectHasOwn ? first : call.receiver;
    Node* key = arguments[known == Known::ObjectHasOwn ? 1 : 0];
    Label done;
    try_find_listed(object, key, done);
    Node* found = call_leaf(HELPER(helpers::try_has_own_property), Rep::Tagged, Type::Boolean | Type::Hole,
                            {tagged(object), tagged(key)});
    guard(negate(has_type(found, Type::Hole)), DeoptReason::UnexpectedType, object);
    jump(done, {is_same(found, graph_.boolean(true))});
    return bind_value(done);
  }
  if (known == Known::IsNaN || known == Known::NumberIsNaN) {
    Node* number = to_float64(first);
    return negate(test(Op::Equal, number, number));
  }
  if (known == Known::NumberIsInteger) {
    Node* number = to_float64(first);
    Node* fraction = emit(Op::FloatSubtract, Rep::Float64, {number, emit(Op::FloatTrunc, Rep::Float64, {number})});
    return test(Op::Equal, fraction, graph_.float64(0));
  }
  if (known == Known::ObjectIs && arguments.size() > 1) {
    return call_pure(HELPER(same_value), Rep::Bool, Type::Boolean, {tagged(first), tagged(arguments[1])});
  }
  return nullptr;
}

}  // namespace hunch::ir
