// Values as runtime/value.h encodes them: constants, boxing, and the tests and guards of their types.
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
  return llvm::ConstantInt::get(type_for(node->rep), node->immediate, node->rep == Rep::Int32);
}

Lowering::Bits Lowering::equals(Bits value, uint64_t bits) {
  return builder_.CreateICmpEQ(value, llvm::ConstantInt::get(value->getType(), bits));
}

Lowering::Bits Lowering::box_double(Bits number) {
  if (graph_.reads_raw_floats)
    number = builder_.CreateSelect(builder_.CreateFCmpUNO(number, number), real(Value::nan().as_double()), number);
  return builder_.CreateAdd(builder_.CreateBitCast(number, word_), word(Value::double_offset));
}

Lowering::Bits Lowering::box(const Node& node) {
  Node* held = node.input(0);
  Bits value = get(held);
  auto tag = [this](Bits small, uint64_t bits) {
    return builder_.CreateOr(builder_.CreateZExt(small, word_), word(bits));
  };
  if (held->rep != Rep::Float64) return tag(value, held->rep == Rep::Bool ? Value::false_bits : Value::int32_tag);
  if (node.op == Op::BoxDouble) return box_double(value);
  if (held->op == Op::Int32ToFloat64) return tag(get(held->input(0)), Value::int32_tag);
  Bits whole = convert_if_small(value);
  Bits is_whole = builder_.CreateICmpEQ(builder_.CreateBitCast(builder_.CreateSIToFP(whole, double_), word_),
                                        builder_.CreateBitCast(value, word_));
  return builder_.CreateSelect(is_whole, tag(whole, Value::int32_tag), box_double(value));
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
  accept(Type::Int32, [&] { return may_be(wanted, Type::Double) ? is_number(value) : is_int32(value); });
  if (result) wanted = wanted - Type::Double;
  accept(Type::Double, [&] {
    return may_be(possible, Type::Int32) ? builder_.CreateAnd(is_number(value), builder_.CreateNot(is_int32(value)))
                                         : is_number(value);
  });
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
  wanted = wanted & possible;
  if (!may_be(wanted, Type::Cell)) return is_primitive_in(value, wanted, possible);
  if (is(possible & Type::Cell, wanted)) return builder_.CreateNot(is_primitive_in(value, possible - wanted, possible));
  Join join;
  if (may_be(possible, Type::Hole))
    leave_if(equals(value, Value::hole_bits), join, builder_.getInt1(may_be(wanted, Type::Hole)), Odds::Rarely);
  if (!is(possible, Type::Cell | Type::Hole))
    leave_if(builder_.CreateNot(is_cell_or_hole(value)), join, is_primitive_in(value, wanted - Type::Hole, possible));
  return finish(join, has_kind_in(value, wanted, possible));
}

// Only a test that was moved can meet the hole.
static Type possible_types(const Node& test) {
  bool asks_for_hole =
      (test.op == Op::HasType || test.op == Op::GuardType) && may_be(static_cast<Type>(test.detail), Type::Hole);
  return test.is_hoisted || asks_for_hole || test.input(0)->type != Type::Any ? test.input(0)->type
                                                                              : Type::Any - Type::Hole;
}

Lowering::Bits Lowering::is_cell_for(const Node& test) {
  if (test.immediate != 0 || is(test.input(0)->type, Type::Cell)) return nullptr;
  Bits value = get(test.input(0));
  Bits result = is_cell_or_hole(value);
  return test.is_hoisted && may_be(test.input(0)->type, Type::Hole)
             ? builder_.CreateAnd(result, builder_.CreateIsNotNull(value))
             : result;
}

Lowering::Bits Lowering::has_shape_for(const Node& test) {
  const ShapeSet& shapes = graph_.shape_sets[test.detail];
  Bits shape = load(int32_, get(test.input(0)), Layout::shape_id);
  if (shapes.size() > 1 && raw(shapes.back()) - raw(shapes.front()) + 1 == shapes.size()) {
    return builder_.CreateICmpULT(builder_.CreateSub(shape, builder_.getInt32(raw(shapes.front()))),
                                  builder_.getInt32(shapes.size()));
  }
  Bits matches = nullptr;
  for (ShapeId id : shapes)
    matches = matches ? builder_.CreateOr(matches, equals(shape, raw(id))) : equals(shape, raw(id));
  return matches;
}

Lowering::Bits Lowering::lower_to_boolean(const Node& node) {
  Bits value = get(node.input(0));
  if (node.input(0)->rep == Rep::Float64) return builder_.CreateFCmpONE(value, real(0));
  Type possible = node.input(0)->type - Type::Hole;
  Type expected = static_cast<Type>(node.detail) & possible;
  if (may_be(expected, Type::Oddball)) expected = expected | Type::Oddball;
  Join join;
  if (may_be(expected, Type::Object | Type::String)) {
    Join primitive;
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
  if (is(possible, Type::Oddball)) return equals(value, Value::true_bits);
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
  if (may_be(node.input(0)->type & node.input(1)->type, Type::Number)) {
    Bits are_numbers = builder_.CreateAnd(is_number(left), is_number(right));
    leave_if(is_int32(builder_.CreateAnd(left, right)), join, are_same);
    leave_if(are_numbers, general, nullptr);
  }
  leave_if(are_same, join, builder_.getTrue());
  if (!is(node.input(0)->type | node.input(1)->type, Type::Cell))
    leave_if(builder_.CreateNot(is_cell_or_hole(builder_.CreateOr(left, right))), join, builder_.getFalse());
  // Two different cells are equal only if they are strings that are not both interned, or BigInts.
  leave_if(has_kind_in(left, Type::Object, node.input(0)->type | Type::String), join, builder_.getFalse());
  Bits flags = builder_.CreateAnd(load(byte_, left, Layout::flags), load(byte_, right, Layout::flags));
  static_assert(String::interned > 1, "A BigInt's only flag is its sign");
  leave_if(builder_.CreateIsNotNull(builder_.CreateAnd(flags, String::interned)), join, builder_.getFalse());
  // Both keep their length in the same place, and every cell is large enough to be read there.
  leave_if(builder_.CreateICmpNE(load(int32_, left, Layout::string_length), load(int32_, right, Layout::string_length)),
           join, builder_.getFalse());
  finish(general, nullptr);
  return finish(join, call(builder_.getInt1Ty(), is_strictly_equal, {left, right}));
}

Lowering::Bits Lowering::lower_guard(const Node& node) {
  Bits value = get(node.input(0));
  switch (node.op) {
    case Op::Guard: exit_unless(value, node); return nullptr;
    case Op::GuardValue: exit_unless(builder_.CreateICmpEQ(value, get(node.input(1))), node); return nullptr;
    case Op::GuardBounds: exit_unless(builder_.CreateICmpULT(value, get(node.input(1))), node); return value;
    case Op::GuardInt32: exit_unless(is_int32(value), node); return builder_.CreateTrunc(value, int32_);
    case Op::HasType: return has_type(value, static_cast<Type>(node.detail), possible_types(node));
    case Op::GuardType: {
      auto wanted = static_cast<Type>(node.detail);
      Type possible = possible_types(node);
      if (is(wanted, Type::Cell) && !is(possible, Type::Cell | Type::Hole)) {
        exit_unless(is_cell_or_hole(value), node);
        possible = possible & (Type::Cell | Type::Hole);
      }
      exit_unless(has_type(value, wanted, possible), node);
      return nullptr;
    }
    case Op::GuardShape:
      if (Bits is_cell = is_cell_for(node)) exit_unless(is_cell, node);
      exit_unless(has_shape_for(node), node);
      return nullptr;
    case Op::HasShape: {
      Join join;
      if (Bits is_cell = is_cell_for(node))
        leave_if(builder_.CreateNot(is_cell), join, builder_.getFalse(), Odds::Rarely);
      return finish(join, has_shape_for(node));
    }
    case Op::GuardNumber: {
      if (node.detail == 0) return exit_unless(is_number(value), node), unbox_number(value);
      exit_unless(builder_.CreateNot(is_cell_or_hole(value)), node);
      Bits oddball =
          builder_.CreateSelect(equals(value, Value::undefined_bits), word(Value::nan().bits()),
                                builder_.CreateOr(builder_.CreateAnd(value, word(1)), word(Value::int32_tag)));
      return unbox_number(builder_.CreateSelect(is_number(value), value, oddball));
    }
    default: unreachable();
  }
}

}  // namespace hunch::ir
