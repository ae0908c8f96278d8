#include "optimizer/builder/bigints.h"

#include "optimizer/builder/guards.h"
#include "optimizer/graph/layout.h"
#include "runtime/objects/bigint.h"

namespace hunch::ir {
namespace {

using Ring = BigInt::RingOperation;

// Each operation may double the length, so a longer chain has its operands measured again.
constexpr int deepest_unmeasured = 3;
constexpr size_t most_unmeasured_limbs = BigInt::most_short_limbs << deepest_unmeasured;
constexpr Field limb_count = field::word("limbs", Type::BigInt, Layout::limb_count);

BigInt* signed_bigint(Vm& vm, int64_t word) { return BigInt::from_int64(vm, word); }
BigInt* unsigned_bigint(Vm& vm, int64_t word) { return BigInt::from_uint64(vm, static_cast<uint64_t>(word)); }
int64_t low_bits(BigInt* value) { return value->to_int64(); }
// A pure call may be moved above the guards on its operands. If one of those is going to fail, nothing uses the result.
BigInt* combine_short(Vm& vm, int32_t operation, BigInt* left, BigInt* right) {
  if (std::max(left->limbs().size(), right->limbs().size()) > most_unmeasured_limbs) return left;
  return BigInt::combine_short(vm, static_cast<Ring>(operation), left, right);
}

struct RingOperator {
  BinaryOperator general;
  Op on_words;
};
// In the order of RingOperation.
const RingOperator ring_operators[] = {{operators::add, Op::IntAdd},           {operators::subtract, Op::IntSubtract},
                                       {operators::multiply, Op::IntMultiply}, {operators::bit_and, Op::BitAnd},
                                       {operators::bit_or, Op::BitOr},         {operators::bit_xor, Op::BitXor}};

bool is_call_of(const Node* node, const Helper& helper) {
  return node->op == Op::CallPure && node->helper().address == helper.address;
}

bool is_made_from_word(const Node* node) {
  return is_call_of(node, HELPER(signed_bigint)) || is_call_of(node, HELPER(unsigned_bigint));
}

struct Combination {
  explicit Combination(const Node* call)
      : on_words(ring_operators[call->input(1)->integer()].on_words), left(call->input(2)), right(call->input(3)) {}
  Op on_words;
  Node* left;
  Node* right;
};

std::optional<Combination> as_combination(Node* value) {
  if (!is_call_of(origin(value), HELPER(combine_short))) return {};
  return Combination(origin(value));
}

// Whether it comes from measured values in fewer than that many steps.
bool is_shallow(Node* value, int steps) {
  std::optional<Combination> parts = as_combination(value);
  return steps > 0 && (!parts || (is_shallow(parts->left, steps - 1) && is_shallow(parts->right, steps - 1)));
}

void guard_short(Emitter& out, Node* value) {
  bool is_short_constant = value->is_constant() && value->value().as_bigint()->is_short();
  if (is_short_constant || is_made_from_word(origin(value))) return;
  if (as_combination(value) && is_shallow(value, deepest_unmeasured)) return;
  Node* is_short = out.emit(Op::LessEqual, {out.load(value, limb_count), out.graph.word(BigInt::most_short_limbs)});
  out.guard(is_short, DeoptReason::UnexpectedType, value);
}

Node* low_word(Emitter& out, Node* value, int steps = deepest_unmeasured + 1) {
  if (value->is_constant()) return out.graph.word(value->value().as_bigint()->to_int64());
  if (is_made_from_word(origin(value))) return origin(value)->input(1);
  std::optional<Combination> parts = as_combination(value);
  if (!parts || steps == 0) return out.call_pure(HELPER(low_bits), {value}, Type::None);
  Node* left = low_word(out, parts->left, steps - 1);
  Node* right = low_word(out, parts->right, steps - 1);
  return out.emit(parts->on_words, {left, right});
}

Node* from_word(Emitter& out, const Helper& maker, Node* word) {
  return out.call_pure(maker, {out.address(&out.vm), word}, Type::BigInt);
}

bool is_mask(const Node* value) {
  if (!value->is_constant() || !value->value().is_bigint()) return false;
  const BigInt* mask = value->value().as_bigint();
  return !mask->is_negative() && mask->limbs().size() <= 1;
}

Node* try_wrap(Emitter& out, bool is_signed, Node* width, Node* value) {
  width = unboxed(width);
  if (!width->is_constant() || width->type != Type::Int32 || width->number() < 1 || width->number() > 64)
    return nullptr;
  uint64_t top_bit = uint64_t{1} << (static_cast<int>(width->number()) - 1);
  Node* mask = out.graph.word(static_cast<int64_t>(top_bit | (top_bit - 1)));
  Node* kept = out.emit(Op::BitAnd, {low_word(out, guard_type(out, value, Type::BigInt)), mask});
  if (!is_signed) return from_word(out, HELPER(unsigned_bigint), kept);
  Node* sign = out.graph.word(static_cast<int64_t>(top_bit));
  Node* extended = out.emit(Op::IntSubtract, {out.emit(Op::BitXor, {kept, sign}), sign});
  return from_word(out, HELPER(signed_bigint), extended);
}

}  // namespace

Node* build_bigint_operator(Emitter& out, Activation& frame, BinaryOperator general, Node* left, Node* right,
                            const ArithmeticSlot& slot) {
  left = guard_type(out, left, Type::BigInt);
  right = guard_type(out, right, Type::BigInt);
  if (!out.is_reachable()) return out.undefined();
  if (general == operators::bit_and && (is_mask(left) || is_mask(right))) {
    Node* left_word = low_word(out, left);
    Node* right_word = low_word(out, right);
    return from_word(out, HELPER(unsigned_bigint), out.emit(Op::BitAnd, {left_word, right_word}));
  }
  const RingOperator* ring = std::ranges::find(ring_operators, general, &RingOperator::general);
  // This one can throw. But it runs no JavaScript, so what is known of the heap stays known.
  if (ring == std::end(ring_operators) || slot.has_seen_long_bigint || frame.caution() > 0)
    return out.call({general, "bigint"}, {out.address(&frame.realm()), left, right}, region::none, Type::BigInt);
  guard_short(out, left);
  guard_short(out, right);
  Node* operation = out.int32(static_cast<int32_t>(ring - ring_operators));
  return out.call_pure(HELPER(combine_short), {out.address(&out.vm), operation, left, right}, Type::BigInt);
}

Node* try_bigint_function(Emitter& out, const Activation& frame, KnownFunction known, const Values& arguments) {
  if (frame.caution() > 0 || arguments.empty()) return nullptr;
  if (known == KnownFunction::BigIntConstructor) {
    if (unboxed(arguments[0])->rep != Rep::Int32) return nullptr;
    return from_word(out, HELPER(signed_bigint), out.emit(Op::Int32ToWord, {unboxed(arguments[0])}));
  }
  if (arguments.size() < 2 || !may_be(arguments[1]->type, Type::BigInt)) return nullptr;
  return try_wrap(out, known == KnownFunction::BigIntAsIntN, arguments[0], arguments[1]);
}

}  // namespace hunch::ir
