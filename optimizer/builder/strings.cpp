#include "optimizer/builder/strings.h"

#include "runtime/number_text.h"

namespace hunch::ir {

Node* string_operand(Emitter& out, Node* value, Expected expected) {
  if (expected.is(Seen::string)) return guard_type(out, value, Type::String);
  Node* number = number_operand(out, value, expected);
  return out.call_pure(HELPER(number_to_string), {out.address(&out.vm), number}, Type::String);
}

Node* concatenate(Emitter& out, Node* left_string, Node* right_string) {
  // A null pointer has the bits of the hole.
  Node* joined = out.call_pure(HELPER(String::concat), {out.address(&out.vm), left_string, right_string},
                               Type::String | Type::Hole);
  return guard_not_hole(out, joined, DeoptReason::StringTooLong);
}

Node* string_length(Emitter& out, Node* string) {
  if (auto* known = constant_as<String>(string)) return out.int32(known->length());
  return out.load(string, field::string_length);
}

static Node* is_wide(Emitter& out, Node* string) {
  if (auto* known = constant_as<String>(string)) return out.boolean(known->is_wide());
  // This is the one flag that never changes.
  Node* flag = out.emit(Op::BitAnd, {out.load(string, field::string_flags), out.int32(String::wide)});
  return out.negate(out.emit(Op::Equal, {flag, out.int32(0)}));
}

Node* code_unit_at(Emitter& out, Node* string, Node* index_in_bounds) {
  Node* wide = is_wide(out, string);
  return out.emit(Op::LoadCodeUnit, {out.emit(Op::Characters, {string}), index_in_bounds, wide});
}

Node* only_code_unit(Emitter& out, Node* value) {
  if (auto* known = constant_as<String>(value); known && known->length() == 1) return out.int32(known->at(0));
  return origin(value)->op == Op::FromCodeUnit ? origin(value)->input(0) : nullptr;
}

}  // namespace hunch::ir
