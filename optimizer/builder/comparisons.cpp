// Comparisons and tests, as values and as conditional jumps.
#include "feedback/call_cache.h"
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"

namespace hunch::ir {

static Type type_for(uint8_t seen) {
  static constexpr Type types[] = {Type::Int32,  Type::Double, Type::Boolean, Type::Nullish,
                                   Type::String, Type::Symbol, Type::BigInt,  Type::Object};
  Type type = Type::None;
  for (size_t i = 0; i < std::size(types); i++) type = type | (seen >> i & 1 ? types[i] : Type::None);
  return type;
}

static Type type_for(TypeOfResult result) {
  static constexpr Type types[] = {Type::Undefined, Type::Null | Type::Array | Type::OtherObject,
                                   Type::Boolean,   Type::Number,
                                   Type::String,    Type::Symbol,
                                   Type::BigInt,    Type::Callable};
  return types[raw(result)];
}

// Gives null if it needs the general operator.
Node* Builder::build_equality(Relation relation, Node* left, uint8_t left_types, Node* right, uint8_t right_types) {
  uint8_t both = left_types | right_types;
  if (relation == Relation::Equal) {
    // Between values of one type, `==` is `===`.
    bool is_one_type = both == Seen::string || both == Seen::boolean || both == Seen::object || both == Seen::symbol;
    if (!is_one_type && !only(both, Seen::object | Seen::nullish)) return nullptr;
    guard_type(left, type_for(left_types));
    guard_type(right, type_for(right_types));
    if (!is_one_type) {
      Node* are_nullish = emit(Op::BitAnd, Rep::Bool, {has_type(left, Type::Nullish), has_type(right, Type::Nullish)});
      return emit(Op::BitOr, Rep::Bool, {is_same(left, right), are_nullish});
    }
  }
  if (!is(type_of(left), Type::Identity) && !is(type_of(right), Type::Identity)) {
    if (is(type_for(right_types), Type::Identity)) {
      guard_type(right, type_for(right_types));
    } else if (is(type_for(left_types), Type::Identity)) {
      guard_type(left, type_for(left_types));
    } else {
      return test(Op::StrictEqual, tagged(left), tagged(right));
    }
  }
  return is_same(left, right);
}

Node* Builder::build_comparison(Relation relation, Node* left, Node* right, ArithmeticSlot& slot) {
  bool is_decided = left->is_constant() && right->is_constant();
  if (leave_out_if(slot.left.is_empty() && !is_decided)) return graph_.boolean(false);
  bool is_equality = relation <= Relation::StrictEqual;
  bool is_reversed = relation >= Relation::Greater;
  Op op = is_equality                                                   ? Op::Equal
          : relation == Relation::Less || relation == Relation::Greater ? Op::Less
                                                                        : Op::LessEqual;
  auto compare = [&](Node* a, Node* b) { return is_reversed ? test(op, b, a) : test(op, a, b); };

  if (only_code_unit(left) && only_code_unit(right)) return compare(only_code_unit(left), only_code_unit(right));
  uint8_t left_types = types_to_expect(left, slot.left);
  uint8_t right_types = types_to_expect(right, slot.right);
  uint8_t both = left_types | right_types;
  if (both == Seen::int32 && left->rep != Rep::Float64 && right->rep != Rep::Float64) {
    Node* a = to_int32(left);
    return compare(a, to_int32(right));
  }
  uint8_t as_numbers =
      is_equality ? Seen::number | (relation == Relation::Equal ? Seen::boolean : 0) : Seen::number_or_oddball;
  if (only(both, as_numbers) && (both != Seen::boolean || !is_equality)) {
    for (auto [value, types] : {std::pair(left, left_types), std::pair(right, right_types)}) {
      if (is_equality && Seen{types}.has(Seen::boolean)) guard_type(value, Type::Number | Type::Boolean);
    }
    Node* a = number_operand(left, left_types);
    return compare(a, number_operand(right, right_types));
  }
  if (is_equality) {
    if (Node* result = build_equality(relation, left, left_types, right, right_types)) return result;
  } else if (both == Seen::string) {
    guard_type(left, Type::String);
    guard_type(right, Type::String);
    return compare(call_pure(HELPER(helpers::compare_strings), Rep::Int32, Type::Int32, {left, right}),
                   graph_.int32(0));
  }
  static constexpr BinaryOperator general[] = {operators::equal,      slow::strict_equal, operators::less,
                                               operators::less_equal, operators::greater, operators::greater_equal};
  return is_same(call_operator(general[raw(relation)], left, right, slot), graph_.boolean(true));
}

#define RELATION(name)                                                                                         \
  void Builder::visit(const bytecode::name& op) {                                                              \
    set(op.result, build_comparison(Relation::name, get(op.left), get(op.right), feedback(op)));               \
  }                                                                                                            \
  void Builder::visit(const bytecode::JumpIf##name& op) {                                                      \
    branch(op, build_comparison(Relation::name, get(op.left), get(op.right), feedback(op).operands));          \
  }                                                                                                            \
  void Builder::visit(const bytecode::JumpIf##name##Int& op) {                                                 \
    branch(op, build_comparison(Relation::name, get(op.left), graph_.int32(op.right), feedback(op).operands)); \
  }
RELATION(Equal)
RELATION(StrictEqual)
RELATION(Less)
RELATION(LessEqual)
RELATION(Greater)
RELATION(GreaterEqual)

Node* Builder::to_boolean(Node* value, Seen seen) {
  Type type = type_of(value);
  if (is(type, Type::Object | Type::Symbol)) return graph_.boolean(true);
  if (is(type, Type::Object | Type::Nullish)) return negate(has_type(value, Type::Nullish));
  if (auto* string = constant_as<String>(value)) return graph_.boolean(string->length() != 0);
  if (seen.bits == Seen::int32 && caution() == 0 && may_be(type, Type::Int32) && value->rep == Rep::Tagged)
    value = to_int32(value);
  return emit(Op::ToBoolean, Rep::Bool, {unboxed(value)},
              raw(seen.is_empty() ? Type::Oddball | Type::Object : type_for(seen.bits)));
}

void Builder::visit(const bytecode::JumpIfTruthy& op) {
  branch(op, to_boolean(get(op.value), feedback(op).operands.left));
}
void Builder::visit(const bytecode::JumpIfNullish& op) { branch(op, has_type(get(op.value), Type::Nullish)); }
void Builder::visit(const bytecode::JumpIfUndefined& op) { branch(op, has_type(get(op.value), Type::Undefined)); }
void Builder::visit(const bytecode::JumpIfNull& op) { branch(op, has_type(get(op.value), Type::Null)); }
void Builder::visit(const bytecode::JumpIfHole& op) { branch(op, has_type(get(op.value), Type::Hole)); }
void Builder::visit(const bytecode::JumpIfObject& op) { branch(op, has_type(get(op.value), Type::Object)); }
void Builder::visit(const bytecode::JumpIfTypeOf& op) { branch(op, has_type(get(op.value), type_for(op.type))); }
void Builder::visit(const bytecode::Not& op) { set(op.result, negate(to_boolean(get(op.value)))); }
void Builder::visit(const bytecode::IsTypeOf& op) { set(op.result, has_type(get(op.value), type_for(op.type))); }
void Builder::visit(const bytecode::IsNullish& op) { set(op.result, has_type(get(op.value), Type::Nullish)); }

void Builder::visit(const bytecode::TypeOf& op) {
  for (uint16_t each = 0; each <= raw(TypeOfResult::Function); each++) {
    if (is(type_of(get(op.value)), type_for(TypeOfResult{each})))
      return set(op.result, cell(type_name(vm_, TypeOfResult{each})));
  }
  set(op.result,
      call_pure(HELPER(helpers::type_name_of), Rep::Tagged, Type::String, {address(&vm_), tagged(get(op.value))}));
}

void Builder::visit(const bytecode::JumpIfPlainArray& op) {
  // The general protocol is right for any value, so "no" is always a safe answer.
  Assumption* untouched = may_assume(BreakReason::PrototypeChanged) ? realm().untouched_array_iteration() : nullptr;
  if (!untouched) return branch(op, graph_.boolean(false));
  assume(untouched);
  Node* value = get(op.value);
  const uint32_t* outcomes = feedback(op).outcomes;
  if (outcomes[1] == 0) return branch(op, graph_.boolean(false));
  if (outcomes[0] == 0 && caution() == 0) guard_shapes(value, plain_array_shapes());
  branch(op, has_shapes(value, plain_array_shapes()));
}

void Builder::visit(const bytecode::InstanceOf& op) {
  CallSlot& slot = feedback(op);
  if (leave_out_if(slot.count == 0)) return;
  Node* value = tagged(get(op.value));
  Node* constructor = tagged(get(op.constructor));
  auto* seen = static_cast<InstanceOfCache*>(slot.target);
  Object* function = constant_object(constructor);
  if (!function && seen) function = seen->constructor;
  bool may_specialize = function && caution() == 0 && may_assume(BreakReason::PrototypeChanged) &&
                        may_assume(BreakReason::ConstantChanged);
  InstanceOfCache* cache = may_specialize ? InstanceOfCache::create(realm(), function) : nullptr;
  if (!cache || !cache->prototype->is_constant() || !cache->prototype->value().is_object()) {
    return set(op.result, is_same(call(HELPER(instance_of), {vector_address(), address(&slot), value, constructor}),
                                  graph_.boolean(true)));
  }
  guard_value(constructor, function, DeoptReason::UnexpectedTarget);
  assume(cache->validity);
  assume(cache->prototype->assumption());
  set(op.result, build_inherits_from(value, cache->prototype->value().as_object(), seen));
}

// The shapes that the site has met decide the answer by themselves, for as long as their prototypes stay as they are.
Node* Builder::build_inherits_from(Node* value, Object* prototype, InstanceOfCache* seen) {
  ShapeSet candidates = known_shapes(value).value_or(ShapeSet());
  for (size_t i = 0; seen && !known_shapes(value) && i < std::size(seen->shapes) && seen->shapes[i]; i++)
    candidates.push_back(seen->shapes[i]->id());
  ShapeSet by_answer[2];
  for (ShapeId id : candidates) {
    Object* first = id >= ShapeId::FirstObject ? vm_.shapes[id]->prototype() : nullptr;
    if (!first) continue;
    Value answer = first == prototype ? Value::boolean(true) : has_in_prototype_chain(vm_, first, prototype);
    if (answer.is_hole()) continue;
    if (first != prototype) assume(first->chain_validity());
    by_answer[answer.is_true()].push_back(id);
  }
  Label done;
  auto answer_if = [&](Node* condition, bool answer) {
    jump_unless(negate(condition), done, 0.3, {graph_.boolean(answer)});
  };
  if (!by_answer[true].empty()) answer_if(has_shapes(value, by_answer[true]), true);
  answer_if(negate(has_type(value, Type::Object)), false);
  if (!by_answer[false].empty()) answer_if(has_shapes(value, by_answer[false]), false);
  Node* found = call_pure(HELPER(has_in_prototype_chain), Rep::Tagged, Type::Boolean | Type::Hole,
                          {address(&vm_), value, cell(prototype)}, region::engine);
  guard(negate(has_type(found, Type::Hole)), DeoptReason::UnexpectedType, value);
  jump(done, {is_same(found, graph_.boolean(true))});
  return bind_value(done);
}

}  // namespace hunch::ir
