// Laying out a function's instructions, so that every jump reaches its mark.
//
// A conditional jump reaches 1 MB, and a plain one 128 MB. A function that is longer than the first is laid out again,
// with each conditional jump going over a plain one. A function that is longer than the second is refused. Whatever
// lies outside the function is reached through a register, and so at any distance.
#include "codegen/aarch64/assembly.h"

namespace hunch::aarch64 {

constexpr size_t conditional_reach = size_t{1} << 20;
constexpr size_t plain_reach = size_t{128} << 20;

class Assembly::Layouter final : lowered::Layouter {
 public:
  enum class Reach : uint8_t { Near, Far };

  Layouter(const Assembly& assembly, Encoder& encoder, QuickCompiler::Positions positions, Reach reach)
      : lowered::Layouter(assembly, positions), assembly_(assembly), encoder_(encoder), reach_(reach) {}

  // No bytes if the function is too long for that reach.
  lowered::Encoded run() {
    add_all_items();
    if (here() >= (reach_ == Reach::Near ? conditional_reach : plain_reach)) return {};
    for (const Jump& jump : jumps_) fill_in(jump);
    return std::move(encoded_);
  }

 private:
  struct Jump {
    uint32_t start;
    std::optional<Flag> condition;
    Mark target;
  };

  void add(const MachineInstruction& instruction) { encoder_.encode(instruction, encoded_.bytes); }

  void add_instruction(uint32_t index) override {
    const Chosen& chosen = assembly_.chosen_[index];
    if (const auto* instruction = std::get_if<MachineInstruction>(&chosen)) return add(*instruction);
    const auto& access = std::get<FrameAccess>(chosen);
    int32_t offset = access.slot == Id::None ? access.offset : assembly_.frame.offset_of(access.slot);
    // An instruction reaches much further up from the stack pointer than down from the frame pointer.
    int32_t height = offset + assembly_.frame.size();
    for (const MachineInstruction& each : access_at(*access.forms, access.value, stack_pointer, height)) add(each);
  }

  void add_jump(std::optional<Flag> condition, Mark target) override {
    if (condition && reach_ == Reach::Far) {
      constexpr int32_t past_the_next = 2;
      add({Opcode::Bcc, opposite(*condition), past_the_next});
      condition.reset();
    }
    jumps_.push_back({here(), condition, target});
    encoded_.bytes.append(instruction_size, 0);
  }

  void fill_in(const Jump& jump) {
    int32_t distance = static_cast<int32_t>(offset_of(jump.target) - jump.start) / instruction_size;
    one_jump_.clear();
    if (jump.condition) {
      encoder_.encode({Opcode::Bcc, *jump.condition, distance}, one_jump_);
    } else {
      encoder_.encode({Opcode::B, distance}, one_jump_);
    }
    std::ranges::copy(one_jump_, &encoded_.bytes[jump.start]);
  }

  const Assembly& assembly_;
  Encoder& encoder_;
  const Reach reach_;
  std::vector<Jump> jumps_;
  Bytes one_jump_;
};

lowered::Encoded Assembly::encode(Encoder& encoder, QuickCompiler::Positions positions) const {
  lowered::Encoded encoded = Layouter(*this, encoder, positions, Layouter::Reach::Near).run();
  if (!encoded.bytes.empty()) return encoded;
  return Layouter(*this, encoder, positions, Layouter::Reach::Far).run();
}

}  // namespace hunch::aarch64
