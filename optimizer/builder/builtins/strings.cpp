// The functions of String and its prototype.
#include "optimizer/builder/strings.h"

#include "optimizer/builder/builtins/builtins.h"
#include "optimizer/helpers/helpers.h"
#include "runtime/builtins/text.h"

namespace hunch::ir {
namespace {

using Known = KnownFunction;

Node* result_beyond_end(Emitter& out, Known known) {
  if (known == Known::StringCharAt) return out.cell(out.vm.empty_string);
  return known == Known::StringCodePointAt ? out.undefined() : out.constant(Value::nan());
}

Node* is_lead_surrogate(Emitter& out, Node* unit) {
  constexpr int32_t first = 0xD800;
  constexpr int32_t count = 0x400;
  return out.emit(Op::UnsignedLess, {out.emit(Op::IntSubtract, {unit, out.int32(first)}), out.int32(count)});
}

// The argument, held between 0 and the length.
Node* position(Emitter& out, Known known, Node* argument, Node* length) {
  Node* index = to_int32(out, argument);
  if (known == Known::StringSlice) {
    Node* from_end = out.emit(Op::IntAdd, {index, length});
    index = out.emit(Op::Select, {out.emit(Op::Less, {index, out.int32(0)}), from_end, index});
  }
  return out.emit(Op::IntMin, {out.emit(Op::IntMax, {index, out.int32(0)}), length});
}

Node* cut(Emitter& out, Known known, Node* string, const Values& arguments) {
  Node* length = string_length(out, string);
  Node* first = position(out, known, arguments[0], length);
  Node* second = arguments.size() > 1 ? position(out, known, arguments[1], length) : length;
  Node* start = known == Known::StringSlice ? first : out.emit(Op::IntMin, {first, second});
  return out.call_pure(HELPER(helpers::substring), {string, start, out.emit(Op::IntMax, {first, second})},
                       Type::String);
}

Node* search(Emitter& out, Known known, Node* string, const Values& arguments) {
  Node* length = string_length(out, string);
  Node* part = guard_type(out, arguments[0], Type::String);
  Node* at = known == Known::StringEndsWith ? length : out.int32(0);
  if (arguments.size() > 1) at = position(out, known, arguments[1], length);
  if (known == Known::StringIndexOf || known == Known::StringIncludes) {
    Node* found = out.call_pure(HELPER(find_text), {string, part, at}, Type::Int32);
    return known == Known::StringIndexOf ? found : out.emit(Op::LessEqual, {out.int32(0), found});
  }
  if (known == Known::StringEndsWith) at = out.emit(Op::IntSubtract, {at, string_length(out, part)});
  return out.call_pure(HELPER(has_text_at), {string, part, at}, Type::Boolean);
}

}  // namespace

Node* try_from_char_code(Emitter& out, const Values& arguments) {
  if (arguments.size() != 1) return nullptr;
  Node* code = out.emit(Op::Truncate, {to_float64(out, arguments[0])});
  return out.emit(Op::FromCodeUnit, {out.emit(Op::BitAnd, {code, out.int32(UINT16_MAX)})});
}

Node* try_character_access(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call) {
  Node* string = guard_type(out, call.receiver, Type::String);
  Node* index = call.values.empty() ? out.int32(0) : call.values[0];
  if (frame.caution() > 0 && out.type_of(index) != Type::Int32) index = to_float64(out, index);
  index = to_int32(out, index);
  Node* length = string_length(out, string);
  Label done;
  index = frame.caution() == 0 ? guard_bounds(out, index, length)
                               : jump_unless_in_bounds(out, index, length, done, 0.99, {result_beyond_end(out, known)});
  Node* unit = code_unit_at(out, string, index);
  if (known == Known::StringCodePointAt)
    out.guard(out.negate(is_lead_surrogate(out, unit)), DeoptReason::UnexpectedType, unit);
  out.jump(done, {known == Known::StringCharAt ? out.emit(Op::FromCodeUnit, {unit}) : unit});
  return out.bind_value(done);
}

// These stay calls, but without a frame state, and nothing has to be loaded again after them.
Node* try_string_method(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call) {
  if (frame.caution() > 0 || call.values.empty()) return nullptr;
  bool cuts = known == Known::StringSlice || known == Known::StringSubstring;
  if (!may_be(out.type_of(call.values[0]), cuts ? Type::Number : Type::String)) return nullptr;
  Node* string = guard_type(out, call.receiver, Type::String);
  return cuts ? cut(out, known, string, call.values) : search(out, known, string, call.values);
}

}  // namespace hunch::ir
