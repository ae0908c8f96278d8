#include "tests/frontend/compiled.h"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "frontend/bytecode/bytecodes.h"
#include "frontend/support/text.h"

namespace hunch::testing {
namespace {

struct Step {
  std::vector<uint16_t> reads;
  std::vector<uint16_t> writes;
  std::vector<uint32_t> jumps;
  bool falls_through = true;
};

Step decode(const FunctionCode& code, uint32_t offset) {
  Step step;
  visit_instruction(&code.bytecode[offset], [&](const auto& instruction) {
    for_each_operand(instruction, [&]<class T>(const char*, T operand) {
      if constexpr (std::is_same_v<T, In> || std::is_same_v<T, InOut>) step.reads.push_back(raw(operand.id));
      if constexpr (std::is_same_v<T, Out>) step.writes.push_back(raw(operand.id));
      if constexpr (std::is_same_v<T, JumpDistance>) step.jumps.push_back(offset + raw(operand));
      if constexpr (std::is_same_v<T, JumpTableIndex>) {
        for (BytecodeOffset target : code.jump_tables[raw(operand)].targets) step.jumps.push_back(raw(target));
      }
    });
    if constexpr (requires { instruction.arguments; } || requires { instruction.values; }) {
      for (Register id : bytecode::register_list(instruction)) step.reads.push_back(raw(id));
    }
  });
  using enum Opcode;
  const Opcode opcode = opcode_at(&code.bytecode[offset]);
  step.falls_through = opcode != Jump && opcode != Loop && opcode != Return && opcode != Throw && opcode != Suspend;
  return step;
}

// Walks forwards, knowing which registers every path has written.
class Verifier {
 public:
  explicit Verifier(const FunctionCode& code) : code_(code) {}

  void run() {
    for (; offset_ < code_.bytecode.size(); offset_ += instruction_size(&code_.bytecode[offset_])) {
      if (opcode_at(&code_.bytecode[offset_]) != Opcode::Loop) continue;
      const uint32_t header = decode(code_, offset_).jumps[0];
      require(header > 0 && header <= offset_ && loop_ends_.emplace(header, offset_).second, "a bad loop header");
    }
    Written& entry = arriving_[0] = Written(code_.register_count);
    std::fill_n(entry.begin(), code_.variable_end, true);
    for (offset_ = 0; offset_ < code_.bytecode.size(); offset_ += instruction_size(&code_.bytecode[offset_])) visit();
    require(arriving_.empty(), "control goes where no instruction starts");
  }

 private:
  using Written = std::vector<bool>;

  void require(bool condition, const char* problem) const {
    if (!condition) throw std::runtime_error(fmt::format("{} at {}", problem, offset_));
  }

  void flow(uint32_t target, const Written& written) {
    require(target > offset_, "a backward jump");
    for (auto loop = loop_ends_.upper_bound(offset_); loop != loop_ends_.end() && loop->first < target; ++loop) {
      require(target > loop->second, "a jump into a loop");
    }
    Written& known = arriving_.try_emplace(target, written).first->second;
    for (size_t index = 0; index < known.size(); ++index) known[index] = known[index] && written[index];
  }

  void visit() {
    auto state = arriving_.extract(offset_);
    const ExceptionHandler* handler = code_.handler_for(BytecodeOffset(offset_));
    require(!state.empty(), "unreachable code");
    Written& written = state.mapped();
    const Step step = decode(code_, offset_);
    for (uint16_t id : step.reads) require(written.at(id), "a read before any write");
    if (handler) {
      Written caught = written;
      caught.at(raw(handler->exception)) = true;
      flow(raw(handler->target), caught);
    }
    if (opcode_at(&code_.bytecode[offset_]) == Opcode::Loop) return;
    for (uint32_t target : step.jumps) flow(target, written);
    for (uint16_t id : step.writes) {
      require(Register(id) != fixed_register::callee, "a write to the callee");
      written.at(id) = true;
    }
    if (step.falls_through) flow(offset_ + instruction_size(&code_.bytecode[offset_]), written);
  }

  const FunctionCode& code_;
  uint32_t offset_ = 0;
  std::map<uint32_t, uint32_t> loop_ends_;
  std::map<uint32_t, Written> arriving_;
};

std::shared_ptr<const Source> source_of(const std::string& text) {
  return std::make_shared<Source>("test.js", to_utf16(text));
}

}  // namespace

StackLimit stack_limit() { return StackLimit{reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - (1 << 20)}; }
Compilation script(const std::string& text) { return compile_script(source_of(text), {stack_limit()}); }
Compilation module(const std::string& text) { return compile_module(source_of(text), {stack_limit()}); }

std::vector<std::shared_ptr<const FunctionCode>> all_functions(const Compilation& compilation) {
  auto code_of = [](const Compilation& result) {
    if (result.error) throw std::runtime_error(result.error->message);
    return result.code;
  };
  std::vector functions{code_of(compilation)};
  if (compilation.module) functions.push_back(code_of(compile_function(*compilation.module->hoisting, stack_limit())));
  for (size_t index = 0; index < functions.size(); ++index) {
    for (const auto& outline : functions[index]->functions) {
      if (outline->kind != FunctionKind::Eval) functions.push_back(code_of(compile_function(*outline, stack_limit())));
    }
  }
  return functions;
}

std::string broken_invariant(const FunctionCode& code) {
  try {
    Verifier(code).run();
  } catch (const std::exception& problem) {
    return problem.what();
  }
  return {};
}

}  // namespace hunch::testing
