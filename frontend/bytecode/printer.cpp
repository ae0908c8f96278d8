#include "frontend/bytecode/printer.h"

#include <fmt/format.h>

#include "frontend/bytecode/bytecodes.h"
#include "frontend/bytecode/intrinsics.h"
#include "frontend/support/text.h"

namespace hunch {
namespace {

std::string print_constant(const Constant& constant) {
  constexpr size_t longest = 40;
  if (constant.kind == Constant::Kind::Number) return fmt::format("{}", constant.number);
  std::string text = to_utf8(std::u16string_view(constant.text).substr(0, longest));
  if (constant.text.size() > longest) text += "...";
  return constant.kind == Constant::Kind::BigInt ? text + "n" : fmt::format("{:?}", text);
}

struct OperandPrinter {
  const FunctionCode& code;
  BytecodeOffset offset;

  static std::string print(Register id) { return fmt::format("r{}", raw(id)); }
  static std::string print(In operand) { return print(operand.id); }
  static std::string print(Out operand) { return print(operand.id); }
  static std::string print(InOut operand) { return print(operand.id); }
  static std::string print(int64_t value) { return std::to_string(value); }
  static std::string print(When when) { return when == When::True ? "true" : "false"; }
  static std::string print(Intrinsic intrinsic) { return name_of(intrinsic); }
  static std::string print(RegisterList) { return {}; }
  template <SlotKind Kind>
  static std::string print(Slot<Kind>) {
    return {};
  }
  static std::string print(TypeOfResult type) {
    constexpr const char* names[] = {"undefined", "object", "boolean", "number",
                                     "string",    "symbol", "bigint",  "function"};
    return names[raw(type)];
  }
  std::string print(JumpDistance distance) const { return fmt::format("@{}", raw(offset) + raw(distance)); }
  std::string print(ConstantIndex index) const { return print_constant(code.constants[raw(index)]); }
  std::string print(FunctionIndex index) const {
    const FunctionOutline& outline = *code.functions[raw(index)];
    return fmt::format("<{}>", outline.name.empty() ? "anonymous" : to_utf8(outline.name));
  }
  std::string print(KeyListIndex index) const {
    std::string text;
    for (ConstantIndex key : code.key_lists[raw(index)]) text += (text.empty() ? "" : ", ") + print(key);
    return "{" + text + "}";
  }
  std::string print(JumpTableIndex index) const {
    const JumpTable& table = code.jump_tables[raw(index)];
    std::string text;
    int64_t value = table.low;
    for (BytecodeOffset target : table.targets) {
      text += fmt::format("{}{}: @{}", text.empty() ? "" : ", ", value++, raw(target));
    }
    return "{" + text + "}";
  }
};

}  // namespace

std::string print_instruction(const FunctionCode& code, BytecodeOffset offset) {
  std::string operands;
  auto append = [&](const std::string& text) {
    if (!text.empty()) operands += (operands.empty() ? " " : ", ") + text;
  };
  const OperandPrinter printer{code, offset};
  visit_instruction(code.at(offset), [&](const auto& instruction) {
    for_each_operand(instruction, [&](const char*, auto operand) { append(printer.print(operand)); });
    if constexpr (requires { instruction.arguments; } || requires { instruction.values; }) {
      std::string list;
      for (Register id : bytecode::register_list(instruction)) list += (list.empty() ? "" : ", ") + printer.print(id);
      append("(" + list + ")");
    }
  });
  return name_of(opcode_at(code.at(offset))) + operands;
}

std::string print_bytecode(const FunctionCode& code) {
  std::string text;
  for (size_t offset = 0; offset < code.bytecode.size(); offset += instruction_size(&code.bytecode[offset])) {
    text += fmt::format("{:4} {}\n", offset, print_instruction(code, BytecodeOffset(offset)));
  }
  for (const ExceptionHandler& handler : code.handlers) {
    text += fmt::format("catch @{}..@{} into r{} at @{}\n", raw(handler.start), raw(handler.end),
                        raw(handler.exception), raw(handler.target));
  }
  return text;
}

}  // namespace hunch
