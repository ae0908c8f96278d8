// The code units of strings.
#include "codegen/lowering/lowering.h"

namespace hunch::ir {

[[clang::preserve_most]] static void join_rope(String* rope) {
  rope->visit([](auto) {});
}

[[clang::preserve_most]] static String* create_wide_string(Vm& vm, int32_t unit) {
  return String::from_code_unit(vm, static_cast<char16_t>(unit));
}

Lowering::Bits Lowering::lower_characters(const Node& node) {
  Bits string = get(node.input(0));
  Join join;
  leave_if(equals(builder_.CreateAnd(load(byte_, string, Layout::flags), String::rope), 0), join, nullptr,
           Odds::Mostly);
  sparing_registers(call(builder_.getVoidTy(), join_rope, {string}));
  finish(join, nullptr);
  return load(word_, string, Layout::characters);
}

Lowering::Bits Lowering::lower_code_unit(const Node& node) {
  auto load_unit = [&](llvm::Type* type) {
    return builder_.CreateZExt(builder_.CreateLoad(type, element(node, type, node.input(0), node.input(1))), int32_);
  };
  Join join;
  Bits is_narrow = builder_.CreateNot(get(node.input(2)));
  leave_if(is_narrow, join, load_unit(byte_));
  return finish(join, load_unit(builder_.getInt16Ty()));
}

Lowering::Bits Lowering::lower_from_code_unit(const Node& node) {
  Bits unit = get(node.input(0));
  Bits low_byte = builder_.CreateZExt(builder_.CreateTrunc(unit, byte_), word_);
  Bits narrow = builder_.CreateLoad(word_, builder_.CreateGEP(word_, pointer(address(vm_.latin1_strings)), low_byte));
  Join join;
  leave_if(builder_.CreateICmpULE(unit, builder_.getInt32(UINT8_MAX)), join, narrow, Odds::Mostly);
  return finish(join, sparing_registers(call(word_, create_wide_string, {address(&vm_), unit})));
}

}  // namespace hunch::ir
