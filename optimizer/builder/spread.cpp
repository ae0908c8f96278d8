// Spreading. `f(...rest)` and `[...pair, x]` become plain calls and literals where the arrays were made in this graph.
//
// The front end builds the spread's result in a fresh array that no script can see yet. So the builder knows its
// elements, and can swap it for a longer one.
#include "frontend/bytecode/intrinsics.h"
#include "optimizer/builder/builder.h"

namespace hunch::ir {

constexpr size_t most_spread_values = 12;

// Bets that `iterable` is a plain array with the length that it started with.
std::optional<Builder::Literal> Builder::read_spread(Node* iterable) {
  auto made = literals_.find(iterable);
  if (made == literals_.end() || !may_assume(BreakReason::PrototypeChanged)) return {};
  Assumption* untouched = realm().untouched_array_iteration();
  Literal now{made->second.kind, Values(made->second.values.size())};
  if (!untouched || !is_packed(now.kind) || now.values.size() > most_spread_values) return {};
  assume(untouched);
  Arm arm{{realm().array_shape(now.kind)->id()}, Handler::Kind::ArrayElement};
  guard_shapes(iterable, arm.shapes);
  auto count = static_cast<int32_t>(now.values.size());
  guard(test(Op::Equal, array_length(iterable), graph_.int32(count)), DeoptReason::OutOfBounds);
  for (int32_t i = 0; i < count; i++) now.values[i] = load_present_element(arm, iterable, graph_.int32(i));
  return now;
}

// For AppendSpread and AppendElements. Returns false if it takes a call.
bool Builder::try_append(const bytecode::CallRuntime& op, const Values& arguments) {
  auto known = literals_.find(arguments[0]);
  if (known == literals_.end()) return false;
  Literal result = known->second;
  literals_.erase(known);
  if (caution() > 0 || result.values.size() + arguments.size() > most_spread_values) return false;

  Literal more{ElementsKind::PackedInt32, Values(arguments.begin() + 1, arguments.end())};
  if (op.intrinsic == Intrinsic::AppendSpread) {
    std::optional<Literal> spread = read_spread(arguments[1]);
    if (!spread) return false;
    more = *spread;
  } else {
    // The kind has to be the one that the interpreter would come to, or the sites that read the array would see both.
    for (Node* value : more.values) {
      if (may_be(type_of(value), Type::Hole)) return false;
      if (!may_be(type_of(value), Type::Number)) more.kind = ElementsKind::PackedAny;
    }
    bool are_int32 = std::ranges::all_of(more.values, [this](Node* value) { return is(type_of(value), Type::Int32); });
    if (!are_int32 && join(result.kind, more.kind) < ElementsKind::PackedAny) return false;
  }
  if (!more.values.empty()) result.kind = join(result.kind, more.kind);
  result.values.insert(result.values.end(), more.values.begin(), more.values.end());
  for (Node*& value : result.values) value = admit_to_elements(result.kind, value);
  set(Out{bytecode::register_list(op).front()}, allocate_array(result.kind, result.values));
  set(op.result, undefined());
  return true;
}

std::optional<Builder::Values> Builder::spread_arguments(Node* array) {
  auto known = literals_.find(array);
  if (known == literals_.end()) return {};
  Values values = known->second.values;
  for (Node*& value : values) value = unboxed(value);
  return values;
}

void Builder::visit(const bytecode::CallWithArray& op) {
  if (std::optional<Values> values = spread_arguments(get(op.array)))
    return set(op.result, build_call(get(op.callee), {get(op.receiver), *values}, &feedback(op)));
  set(op.result, call(HELPER(slow::call_with_array), {vector_address(), address(&feedback(op)), tagged(get(op.callee)),
                                                      tagged(get(op.receiver)), get(op.array)}));
}

void Builder::visit(const bytecode::ConstructWithArray& op) {
  Node* new_target = tagged(get(op.new_target));
  if (std::optional<Values> values = spread_arguments(get(op.array)))
    return set(op.result, build_call(get(op.callee), {nullptr, *values, new_target}, &feedback(op)));
  set(op.result, call(HELPER(slow::construct_with_array),
                      {vector_address(), address(&feedback(op)), tagged(get(op.callee)), new_target, get(op.array)}));
}

}  // namespace hunch::ir
