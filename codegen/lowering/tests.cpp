#include "codegen/lowering/tests.h"

#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

namespace hunch::lowered {
namespace {

using ir::Type;

// A test for each part of `wanted` that the bits alone decide. It may also accept what is not `possible`.
boost::container::small_vector<Test, 4> tests_of_bits(Writer& out, Id value, Type wanted, Type possible) {
  wanted = wanted & possible;
  auto equals_with = [&](uint64_t set_bits, uint64_t bits) {
    return out.equals(out.with_constant(Op::Or, value, set_bits), bits);
  };
  boost::container::small_vector<Test, 4> tests;
  if (may_be(wanted, Type::Number)) tests.push_back(is_number(out, value));
  if (may_be(wanted, Type::Boolean)) tests.push_back(equals_with(1, Value::true_bits));
  if (is(Type::Nullish, wanted)) {
    tests.push_back(equals_with(Value::undefined_bits ^ Value::null_bits, Value::undefined_bits));
  } else if (may_be(wanted, Type::Nullish)) {
    tests.push_back(out.equals(value, may_be(wanted, Type::Null) ? Value::null_bits : Value::undefined_bits));
  }
  if (may_be(wanted, Type::Hole)) tests.push_back(is_hole(out, value));
  return tests;
}

// The answer is `answer` if any of them holds.
Id decide_by_any(Decision& decision, std::span<const Test> tests, bool answer) {
  if (tests.empty()) return decision.finish(!answer);
  for (Test test : tests.first(tests.size() - 1)) decision.answer_if(test, answer);
  return decision.finish(answer ? tests.back() : !tests.back());
}

Test has_kind_in(Writer& out, Id cell, Type wanted, Type possible) {
  Type cells = possible & Type::Cell;
  if (is(cells, wanted) || !may_be(cells, wanted)) return out.is_true(out.boolean(may_be(cells, wanted)));
  uint64_t kinds = 0;
  for (size_t kind = 0; kind < cell_kind_count; kind++) {
    if (may_be(wanted, ir::type_of_kind(static_cast<CellKind>(kind)))) kinds |= uint64_t{1} << kind;
  }
  Id kind = out.load(Width::Uint8, cell, Layout::kind);
  int first = std::countr_zero(kinds);
  int count = std::popcount(kinds);
  if (count == 1) return out.equals(kind, first);
  bool is_one_run = std::countr_one(kinds >> first) == count;
  if (is_one_run && first + count == cell_kind_count) return out.test(Condition::NotBelow, kind, first);
  if (is_one_run) return out.test(Condition::Below, out.with_constant(Op::Subtract, kind, first), count);
  Id shifted = out.binary(Op::ShiftRightUnsigned, out.word(kinds), with_zeros(out, kind));
  return out.test(Condition::SharesBits, shifted, 1);
}

void refuse_all_but_cells(Decision& decision, Id value, Type possible, Odds odds) {
  if (!is(possible, Type::Cell | Type::Hole)) decision.answer_if(!is_cell_or_hole(decision.out, value), false, odds);
  if (may_be(possible, Type::Hole)) decision.answer_if(is_hole(decision.out, value), false, Odds::Rarely);
}

Id decide_truth(Decision& decision, Id value, Type expected, Type possible) {
  Writer& out = decision.out;
  if (out.kind_of(value) == Kind::Float64)
    return decision.finish({Condition::Less, out.real(0), out.unary(Op::FloatAbs, value)});
  if (out.kind_of(value) != Kind::Int64) return decision.finish(!out.equals(value, 0));
  if (is(possible, Type::Oddball | Type::Hole)) return decision.finish(out.equals(value, Value::true_bits));
  expected = expected & possible;
  if (may_be(expected, Type::Object | Type::String)) {
    Join other(out);
    other.arrive_if(!is_cell_or_hole(out, value), Odds::Unknown);
    if (may_be(possible, Type::Hole)) other.arrive_if(is_hole(out, value), Odds::Rarely);
    if (may_be(expected, Type::Object)) decision.answer_if(has_kind_in(out, value, Type::Object, possible), true);
    if (may_be(expected, Type::String)) {
      other.arrive_if(!has_kind_in(out, value, Type::String, possible), Odds::Rarely);
      decision.answer_by(!out.equals(out.load(Width::Int32, value, Layout::string_length), 0));
    }
    other.finish();
  }
  if (may_be(expected, Type::Int32)) {
    Join other(out);
    other.arrive_if(!is_int32(out, value), Odds::Unknown);
    decision.answer_by(!out.equals(low_half(out, value), 0));
    other.finish();
  }
  Label rare = out.add_label(true);
  out.jump_if(out.test(Condition::NotBelowEqual, value, Value::undefined_bits), rare, Odds::Rarely);
  decision.answer_by(out.equals(value, Value::true_bits));
  out.bind(rare);
  return decision.finish(out.is_true(call_helper(out, Kind::Bool, to_boolean_slow, {value})));
}

// Two different cells are equal only if they are strings that are not both interned, or BigInts.
void refuse_unlike_cells(Decision& decision, Id left, Type left_type, Id right) {
  Writer& out = decision.out;
  decision.answer_if(!has_kind_in(out, left, Type::String | Type::Symbol | Type::BigInt, left_type), false);
  Id left_flags = out.load(Width::Uint8, left, Layout::flags);
  Id flags = out.binary(Op::And, left_flags, out.load(Width::Uint8, right, Layout::flags));
  static_assert(String::interned > 1, "A BigInt's only flag is its sign");
  decision.answer_if(out.test(Condition::SharesBits, flags, String::interned), false);
  // Both keep their length in the same place, and every cell is large enough to be read there.
  Id length = out.load(Width::Int32, left, Layout::string_length);
  decision.answer_if({Condition::NotEqual, length, out.load(Width::Int32, right, Layout::string_length)}, false);
}

Id decide_equality(Decision& decision, Id left, Type left_type, Id right, Type right_type) {
  Writer& out = decision.out;
  Test are_same{Condition::Equal, left, right};
  Label general = out.add_label(true);
  if (may_be(left_type, Type::Number) && may_be(right_type, Type::Number)) {
    Join not_both_numbers(out);
    not_both_numbers.arrive_if(!is_number(out, left), Odds::Unknown);
    not_both_numbers.arrive_if(!is_number(out, right), Odds::Unknown);
    out.jump_if(!is_int32(out, out.binary(Op::And, left, right)), general);
    decision.answer_by(are_same);
    not_both_numbers.finish();
  }
  decision.answer_if(are_same, true);
  if (!is(left_type | right_type, Type::Cell))
    decision.answer_if(!is_cell_or_hole(out, out.binary(Op::Or, left, right)), false);
  if (may_be(left_type, Type::Hole)) decision.answer_if(is_hole(out, left), false, Odds::Rarely);
  if (may_be(right_type, Type::Hole)) decision.answer_if(is_hole(out, right), false, Odds::Rarely);
  refuse_unlike_cells(decision, left, left_type, right);
  out.jump(general);
  out.bind(general);
  return decision.finish(out.is_true(call_helper(out, Kind::Bool, is_strictly_equal, {left, right})));
}

}  // namespace

Id decide_type(Decision& decision, Id value, Type wanted, Type possible) {
  Writer& out = decision.out;
  if (!may_be(wanted & possible, Type::Cell)) {
    auto tests = tests_of_bits(out, value, wanted, possible);
    return decide_by_any(decision, {tests.data(), tests.size()}, true);
  }
  bool wants_only_cells = is(wanted & possible, Type::Cell);
  if (is(possible & Type::Cell, wanted)) {
    if (wants_only_cells && may_be(possible, Type::Number) && !may_be(possible, Type::Hole))
      return decision.finish(is_cell_or_hole(out, value));
    if (!wants_only_cells || !may_be(possible, Type::Number)) {
      auto tests = tests_of_bits(out, value, possible - wanted, possible);
      return decide_by_any(decision, {tests.data(), tests.size()}, false);
    }
  }
  for (Test test : tests_of_bits(out, value, wanted, possible)) decision.answer_if(test, true);
  refuse_all_but_cells(decision, value, possible - (wanted - Type::Cell), Odds::Unknown);
  return decision.finish(has_kind_in(out, value, wanted, possible));
}

Id decide_shape(Decision& decision, Id value, const ir::Shapes& shapes, Type possible) {
  Writer& out = decision.out;
  refuse_all_but_cells(decision, value, possible, Odds::Rarely);
  if (may_be(possible, Type::Internal))
    decision.answer_if(has_kind_in(out, value, Type::Internal, possible), false, Odds::Rarely);
  const ir::ShapeIds& ids = shapes.ids;
  Id shape = out.load(Width::Int32, value, Layout::shape_id);
  bool are_consecutive = ids.size() > 1 && raw(ids.back()) - raw(ids.front()) + 1 == ids.size();
  if (are_consecutive)
    return decision.finish(
        out.test(Condition::Below, out.with_constant(Op::Subtract, shape, raw(ids.front())), ids.size()));
  boost::container::small_vector<Test, 4> tests;
  for (ShapeId id : ids) tests.push_back(out.equals(shape, raw(id)));
  return decide_by_any(decision, {tests.data(), tests.size()}, true);
}

bool is_stepwise_test(const ir::Node& node) {
  return node.op == ir::Op::HasType || node.op == ir::Op::HasShape || node.op == ir::Op::ToBoolean ||
         node.op == ir::Op::StrictEqual;
}

Id decide(Context& context, Decision& decision, const ir::Node& stepwise_test) {
  const ir::Node& node = stepwise_test;
  Id value = context.input(node, 0);
  Type possible = node.input(0)->type;
  switch (node.op) {
    case ir::Op::HasType: return decide_type(decision, value, node.tested_type(), possible);
    case ir::Op::HasShape: return decide_shape(decision, value, node.tested_shapes(), possible);
    case ir::Op::ToBoolean: return decide_truth(decision, value, node.tested_type(), possible);
    case ir::Op::StrictEqual:
      return decide_equality(decision, value, possible, context.input(node, 1), node.input(1)->type);
    default: unreachable();
  }
}

}  // namespace hunch::lowered
