// The builder only bets that such an array is as it was made, and reads it behind guards. The passes then find that
// nothing has changed it, and remove guards, loads and array.
#include "optimizer/builder/spread.h"

#include "frontend/bytecode/intrinsics.h"
#include "interpreter/slow_paths.h"
#include "optimizer/builder/allocation.h"
#include "optimizer/builder/calls.h"
#include "optimizer/builder/dense_elements.h"
#include "optimizer/folding/folder.h"

namespace hunch::ir {
namespace {

constexpr int32_t most_spread_values = 12;

struct Literal {
  ElementsKind kind;
  Values values;
};

// Empty unless the array is new, short and packed.
std::optional<Literal> read_new_array(Emitter& out, const Activation& frame, Node* array) {
  Node* allocation = origin(array);
  if (allocation->op != Op::Allocate || allocation->type != Type::Array || frame.caution() > 0) return {};
  ShapeId shape{allocation->object().first_word};
  Node* length = initial_content(*allocation, Layout::array_length);
  Literal literal{out.vm.shapes[shape]->elements_kind(), {}};
  if (!is_packed(literal.kind) || length->integer() > most_spread_values) return {};
  DenseElements elements(out, guard_shapes(out, array, {shape}), {shape});
  Node* length_now = elements.length();
  out.guard(out.emit(Op::Equal, {length_now, length}), DeoptReason::OutOfBounds);
  for (int32_t i = 0; i < length->integer(); i++)
    literal.values.push_back(elements.load(out.emit(Op::InBounds, {out.int32(i), length_now})));
  return literal;
}

std::optional<Literal> read_spread(Emitter& out, const Activation& frame, Node* iterable) {
  if (!out.assumptions.may_assume(BreakReason::PrototypeChanged)) return {};
  Assumption* untouched = frame.realm().untouched_array_iteration();
  const Shapes* shapes = likely_shapes(out, iterable);
  bool is_of_this_realm = shapes && shapes->type == Type::Array &&
                          out.vm.shapes[shapes->ids[0]]->prototype() == frame.realm().builtin(Builtin::ArrayPrototype);
  std::optional<Literal> literal = untouched && is_of_this_realm ? read_new_array(out, frame, iterable) : std::nullopt;
  if (literal) out.assumptions.assume(untouched);
  return literal;
}

// The kind has to be the one that the interpreter would come to, or the sites that read the array would see both.
std::optional<Literal> as_literal(Emitter& out, Values values, ElementsKind kind_so_far) {
  ElementsKind kind = ElementsKind::PackedInt32;
  bool are_int32 = true;
  for (Node* value : values) {
    Type type = out.type_of(value);
    if (may_be(type, Type::Hole)) return {};
    if (!may_be(type, Type::Number)) kind = ElementsKind::PackedAny;
    are_int32 &= type == Type::Int32;
  }
  if (!are_int32 && join(kind_so_far, kind) != ElementsKind::PackedAny) return {};
  return Literal{kind, std::move(values)};
}

}  // namespace

std::optional<Values> try_read_new_array(Emitter& out, const Activation& frame, Node* array) {
  std::optional<Literal> literal = read_new_array(out, frame, array);
  if (!literal) return {};
  return std::move(literal->values);
}

// The front end builds a spread's result in a fresh array that no script can see yet, so it can be swapped for a
// longer.
Node* try_append(Emitter& out, const Activation& frame, Intrinsic intrinsic, const Values& arguments) {
  std::optional<Literal> result = read_new_array(out, frame, arguments[0]);
  if (!result || result->values.size() + arguments.size() > most_spread_values) return nullptr;
  std::optional<Literal> more = intrinsic == Intrinsic::AppendSpread
                                    ? read_spread(out, frame, arguments[1])
                                    : as_literal(out, Values(arguments.begin() + 1, arguments.end()), result->kind);
  if (!more) return nullptr;
  if (!more->values.empty()) result->kind = join(result->kind, more->kind);
  result->values.insert(result->values.end(), more->values.begin(), more->values.end());
  return allocate_array(out, frame.realm(), result->kind, result->values);
}

void build(Builder& builder, Activation& frame, const bytecode::CallWithArray& op) {
  Emitter& out = builder.out;
  Node* callee = frame.get(op.callee);
  Node* receiver = frame.get(op.receiver);
  CallSlot& slot = frame.feedback(op);
  if (std::optional<Literal> literal = read_new_array(out, frame, frame.get(op.array)))
    return frame.set(op.result, build_call(builder, callee, {receiver, literal->values}, &slot));
  Inputs arguments = {out.address(&frame.vector), out.address(&slot), out.tagged(callee), out.tagged(receiver),
                      frame.get(op.array)};
  frame.set(op.result, out.call(HELPER(slow::call_with_array), arguments));
}

void build(Builder& builder, Activation& frame, const bytecode::ConstructWithArray& op) {
  Emitter& out = builder.out;
  Node* callee = frame.get(op.callee);
  Node* new_target = out.tagged(frame.get(op.new_target));
  CallSlot& slot = frame.feedback(op);
  if (std::optional<Literal> literal = read_new_array(out, frame, frame.get(op.array)))
    return frame.set(op.result, build_call(builder, callee, {nullptr, literal->values, new_target}, &slot));
  Inputs arguments = {out.address(&frame.vector), out.address(&slot), out.tagged(callee), new_target,
                      frame.get(op.array)};
  frame.set(op.result, out.call(HELPER(slow::construct_with_array), arguments));
}

}  // namespace hunch::ir
