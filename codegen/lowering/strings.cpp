// The code units of strings.
#include "codegen/lowering/context.h"

namespace hunch::lowered {
namespace {

[[clang::preserve_most]] void join_rope(String* rope) {
  rope->visit([](auto) {});
}

[[clang::preserve_most]] String* create_wide_string(Vm& vm, int32_t unit) {
  return String::from_code_unit(vm, static_cast<char16_t>(unit));
}

Id characters_of(Writer& out, Id string) {
  Join join(out);
  Id flags = out.load(Width::Uint8, string, Layout::flags);
  join.arrive_if(out.test(Condition::NotSharesBits, flags, String::rope), Odds::Mostly);
  call_sparingly(out, Kind::None, join_rope, {string});
  join.finish();
  return out.load(Width::Int64, string, Layout::characters);
}

Id load_code_unit(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Id characters = context.input(node, 0);
  Id index = context.input(node, 1);
  Id narrow = out.load(access_in(*node.block, Width::Uint8), {characters, 0, index});
  Join join(out);
  join.arrive_if(!out.is_true(context.input(node, 2)), Odds::Unknown, narrow);
  return join.finish(out.load(access_in(*node.block, Width::Uint16), {characters, 0, index, sizeof(char16_t)}));
}

Id string_of_code_unit(Writer& out, Vm& vm, Id unit) {
  Id low_byte = out.with_constant(Op::And, unit, UINT8_MAX);
  Id narrow = out.load({Width::Int64}, {out.address(vm.latin1_strings), 0, low_byte, sizeof(String*)});
  Join join(out);
  join.arrive_if(out.test(Condition::BelowEqual, unit, UINT8_MAX), Odds::Mostly, narrow);
  return join.finish(call_sparingly(out, Kind::Int64, create_wide_string, {out.address(&vm), unit}));
}

}  // namespace

Id lower_string(Context& context, const ir::Node& node) {
  switch (node.op) {
    case ir::Op::Characters: return characters_of(context.out, context.input(node, 0));
    case ir::Op::LoadCodeUnit: return load_code_unit(context, node);
    case ir::Op::FromCodeUnit: return string_of_code_unit(context.out, context.vm, context.input(node, 0));
    default: unreachable();
  }
}

}  // namespace hunch::lowered
