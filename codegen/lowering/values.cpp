// Values as runtime/value.h encodes them: constants, boxing, and tests of type and shape.
// A test relies on the type of its input, and on nothing else.
#include "codegen/lowering/lowering.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

namespace hunch::ir {

llvm::Type* Lowering::type_for(Rep rep) {
  switch (rep) {
    case Rep::None: return builder_.getVoidTy();
    case Rep::Tagged:
    case Rep::Word: return word_;
    case Rep::Int32: return int32_;
    case Rep::Float64: return double_;
    case Rep::Bool: return builder_.getInt1Ty();
  }
  unreachable();
}

Lowering::Bits Lowering::get(Node* node) {
  if (node->is_box()) return box(*node);
  if (!node->is_constant()) return values_[node->id];
  if (node->rep == Rep::Float64) return real(node->real());
  return llvm::ConstantInt::get(type_for(node->rep), node->bits(), node->rep == Rep::Int32);
}

Lowering::Bits Lowering::equals(Bits value, uint64_t bits) {
  return builder_.CreateICmpEQ(value, llvm::ConstantInt::get(value->getType(), bits));
}

Lowering::Bits Lowering::box_int32(Bits integer) {
  return builder_.CreateOr(builder_.CreateZExt(integer, word_), word(Value::int32_tag));
}

Lowering::Bits Lowering::box_double(Bits number) {
  return builder_.CreateAdd(builder_.CreateBitCast(number, word_), word(Value::double_offset));
}

// A whole number becomes an int32.
Lowering::Bits Lowering::box(const Node& node) {
  Node* held = node.input(0);
  Bits value = get(held);
  if (held->rep == Rep::Bool) return builder_.CreateOr(builder_.CreateZExt(value, word_), word(Value::false_bits));
  if (held->rep == Rep::Int32) return box_int32(value);
  Bits whole = convert_if_small(value);
  Bits is_whole = builder_.CreateICmpEQ(builder_.CreateBitCast(builder_.CreateSIToFP(whole, double_), word_),
                                        builder_.CreateBitCast(value, word_));
  return builder_.CreateSelect(is_whole, box_int32(whole), box_double(value));
}

Lowering::Bits Lowering::unbox_int32(Bits value) {
  Join join;
  leave_if(is_int32(value), join, builder_.CreateTrunc(value, int32_), Odds::Mostly);
  return finish(join, convert_if_small(unbox_double(value)));
}

Lowering::Bits Lowering::unbox_double(Bits value) {
  return builder_.CreateBitCast(builder_.CreateSub(value, word(Value::double_offset)), double_);
}

Lowering::Bits Lowering::unbox_number(Bits value) {
  Bits converted = builder_.CreateSIToFP(builder_.CreateTrunc(value, int32_), double_);
  return builder_.CreateSelect(is_int32(value), converted, unbox_double(value));
}

Lowering::Bits Lowering::is_int32(Bits value) { return builder_.CreateICmpUGE(value, word(Value::int32_tag)); }
Lowering::Bits Lowering::is_number(Bits value) { return builder_.CreateICmpUGE(value, word(Value::double_offset)); }
Lowering::Bits Lowering::is_cell_or_hole(Bits value) {
  return equals(builder_.CreateAnd(value, word(Value::not_cell_mask)), 0);
}

// For types that the bits alone decide. A test may also accept what is not `possible`.
Lowering::Bits Lowering::is_primitive_in(Bits value, Type wanted, Type possible) {
  Bits result = nullptr;
  auto accept = [&](Type set, auto test) {
    if (!may_be(wanted, set) || !is(set & possible, wanted)) return;
    result = result ? builder_.CreateOr(result, test()) : test();
    wanted = wanted - set;
  };
  accept(Type::Number, [&] { return is_number(value); });
  accept(Type::Boolean, [&] { return equals(builder_.CreateOr(value, word(1)), Value::true_bits); });
  if (is(Type::Nullish, wanted))
    accept(Type::Nullish, [&] {
      return equals(builder_.CreateOr(value, word(Value::undefined_bits ^ Value::null_bits)), Value::undefined_bits);
    });
  accept(Type::Undefined, [&] { return equals(value, Value::undefined_bits); });
  accept(Type::Null, [&] { return equals(value, Value::null_bits); });
  accept(Type::Hole, [&] { return equals(value, Value::hole_bits); });
  return result ? result : builder_.getFalse();
}

Lowering::Bits Lowering::has_kind_in(Bits cell, Type wanted, Type possible) {
  if (is(possible & Type::Cell, wanted)) return builder_.getTrue();
  if (!may_be(possible & Type::Cell, wanted)) return builder_.getFalse();
  uint64_t kinds = 0;
  for (size_t kind = 0; kind < cell_kind_count; kind++)
    kinds |= uint64_t{may_be(wanted, type_of_kind(static_cast<CellKind>(kind)))} << kind;
  Bits kind = load(byte_, cell, Layout::kind);
  int first = std::countr_zero(kinds);
  int count = std::popcount(kinds);
  if (count == 1) return equals(kind, first);
  if (std::countr_one(kinds >> first) == count)
    return builder_.CreateICmpULT(builder_.CreateSub(kind, builder_.getInt8(first)), builder_.getInt8(count));
  return builder_.CreateTrunc(builder_.CreateLShr(word(kinds), builder_.CreateZExt(kind, word_)), builder_.getInt1Ty());
}

Lowering::Bits Lowering::has_type(Bits value, Type wanted, Type possible) {
  if (!may_be(wanted & possible, Type::Cell)) return is_primitive_in(value, wanted & possible, possible);
  if (is(possible & Type::Cell, wanted)) {
    bool wants_only_cells = is(wanted & possible, Type::Cell) && !may_be(possible, Type::Hole);
    if (wants_only_cells && may_be(possible, Type::Number)) return is_cell_or_hole(value);
    return builder_.CreateNot(is_primitive_in(value, possible - wanted, possible));
  }
  Join join;
  if (may_be(possible, Type::Hole))
    leave_if(equals(value, Value::hole_bits), join, builder_.getInt1(may_be(wanted, Type::Hole)), Odds::Rarely);
  if (!is(possible, Type::Cell | Type::Hole))
    leave_if(builder_.CreateNot(is_cell_or_hole(value)), join,
             is_primitive_in(value, (wanted & possible) - Type::Hole, possible));
  return finish(join, has_kind_in(value, wanted, possible));
}

Lowering::Bits Lowering::has_shape_in(Bits cell, const Shapes& shapes) {
  const ShapeIds& ids = shapes.ids;
  Bits shape = load(int32_, cell, Layout::shape_id);
  bool are_consecutive = ids.size() > 1 && raw(ids.back()) - raw(ids.front()) + 1 == ids.size();
  if (are_consecutive) {
    return builder_.CreateICmpULT(builder_.CreateSub(shape, builder_.getInt32(raw(ids.front()))),
                                  builder_.getInt32(ids.size()));
  }
  Bits matches = nullptr;
  for (ShapeId id : ids)
    matches = matches ? builder_.CreateOr(matches, equals(shape, raw(id))) : equals(shape, raw(id));
  return matches;
}

Lowering::Bits Lowering::lower_has_shape(const Node& node) {
  Bits value = get(node.input(0));
  Join join;
  if (!is(node.input(0)->type, Type::Shaped)) {
    Bits is_shaped = has_type(value, Type::Shaped, node.input(0)->type);
    leave_if(builder_.CreateNot(is_shaped), join, builder_.getFalse(), Odds::Rarely);
  }
  return finish(join, has_shape_in(value, node.tested_shapes()));
}

Lowering::Bits Lowering::lower_to_boolean(const Node& node) {
  Bits value = get(node.input(0));
  if (node.input(0)->rep == Rep::Float64) return builder_.CreateFCmpONE(value, real(0));
  if (node.input(0)->rep != Rep::Tagged) return builder_.CreateIsNotNull(value);
  Type possible = node.input(0)->type;
  if (is(possible, Type::Oddball | Type::Hole)) return equals(value, Value::true_bits);
  Type expected = node.tested_type() & possible;
  Join join;
  if (may_be(expected, Type::Object | Type::String)) {
    Join primitive;
    if (may_be(possible, Type::Hole)) leave_if(equals(value, Value::hole_bits), primitive, nullptr, Odds::Rarely);
    leave_if(builder_.CreateNot(is_cell_or_hole(value)), primitive, nullptr);
    if (may_be(expected, Type::Object)) leave_if(has_kind_in(value, Type::Object, possible), join, builder_.getTrue());
    if (may_be(expected, Type::String)) {
      leave_if(builder_.CreateNot(has_kind_in(value, Type::String, possible)), primitive, nullptr, Odds::Rarely);
      leave_if(builder_.getTrue(), join, builder_.CreateIsNotNull(load(int32_, value, Layout::string_length)));
    }
    finish(primitive, nullptr);
  }
  if (may_be(expected, Type::Int32))
    leave_if(is_int32(value), join, builder_.CreateIsNotNull(builder_.CreateTrunc(value, int32_)));
  leave_if(builder_.CreateICmpULE(value, word(Value::undefined_bits)), join, equals(value, Value::true_bits),
           Odds::Mostly);
  return finish(join, call(builder_.getInt1Ty(), to_boolean_slow, {value}));
}

Lowering::Bits Lowering::lower_strict_equal(const Node& node) {
  Bits left = get(node.input(0));
  Bits right = get(node.input(1));
  Bits are_same = builder_.CreateICmpEQ(left, right);
  Join join;
  Join general;
  Type left_type = node.input(0)->type;
  Type right_type = node.input(1)->type;
  if (may_be(left_type, Type::Number) && may_be(right_type, Type::Number)) {
    Bits are_numbers = builder_.CreateAnd(is_number(left), is_number(right));
    leave_if(is_int32(builder_.CreateAnd(left, right)), join, are_same);
    leave_if(are_numbers, general, nullptr);
  }
  leave_if(are_same, join, builder_.getTrue());
  if (!is(left_type | right_type, Type::Cell))
    leave_if(builder_.CreateNot(is_cell_or_hole(builder_.CreateOr(left, right))), join, builder_.getFalse());
  if (may_be(left_type, Type::Hole)) leave_if(equals(left, Value::hole_bits), join, builder_.getFalse(), Odds::Rarely);
  if (may_be(right_type, Type::Hole))
    leave_if(equals(right, Value::hole_bits), join, builder_.getFalse(), Odds::Rarely);
  // Two different cells are equal only if they are strings that are not both interned, or BigInts.
  Bits has_contents = has_kind_in(left, Type::String | Type::Symbol | Type::BigInt, left_type);
  leave_if(builder_.CreateNot(has_contents), join, builder_.getFalse());
  Bits flags = builder_.CreateAnd(load(byte_, left, Layout::flags), load(byte_, right, Layout::flags));
  static_assert(String::interned > 1, "A BigInt's only flag is its sign");
  leave_if(builder_.CreateIsNotNull(builder_.CreateAnd(flags, String::interned)), join, builder_.getFalse());
  // Both keep their length in the same place, and every cell is large enough to be read there.
  leave_if(builder_.CreateICmpNE(load(int32_, left, Layout::string_length), load(int32_, right, Layout::string_length)),
           join, builder_.getFalse());
  finish(general, nullptr);
  return finish(join, call(builder_.getInt1Ty(), is_strictly_equal, {left, right}));
}

}  // namespace hunch::ir
