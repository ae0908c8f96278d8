// codegen/x86/assembly.h: the instructions that have been chosen for one function, waiting to be encoded.
//
// They wait because the frame is known only at the end: which values have slots, and where those are. Cold code is a
// second list, which goes after the first. Then come the constants that are too wide for an instruction.
// Invariant: a register that holds an Int32 or a Bool has zeros above it.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "codegen/quick/slots.h"
#include "codegen/x86/encoder.h"

namespace hunch::x86 {

using lowered::Id;
using lowered::Place;

enum class Mark : uint32_t {};  // A place in the machine code.
enum class Section : uint8_t { Hot, Cold };

// Memory, or something that is memory once the frame and the code are laid out.
struct Operand {
  enum class Kind : uint8_t { Plain, Slot, Constant, Table };
  Operand() = default;
  Operand(Memory memory) : memory(memory) {}
  Operand(Kind kind, uint32_t which) : kind(kind), which(which) {}

  Memory memory;
  Kind kind = Kind::Plain;
  uint32_t which = 0;
};

// Where the parts of a frame are. Below the frame pointer: the buffers, then the slots. At the bottom is room for the
// registers that a cold call saves.
struct FrameLayout {
  Memory slot(Id value) const { return word(buffer_words + slots->by_value[raw(value)]); }
  static Memory word(uint32_t index) {
    return {.base = rbp, .offset = -static_cast<int32_t>((index + 1) * sizeof(uint64_t))};
  }

  uint32_t buffer_words = 0;
  const lowered::Slots* slots = nullptr;
};

class Assembly final : public lowered::Mover {
 public:
  explicit Assembly(const lowered::Code& code);

  // For what follows.
  void set_origin(Id instruction) { origin_ = instruction; }
  void switch_to(Section section) { section_ = section; }
  Section section() const { return section_; }

  void emit(Opcode opcode, Register first = Register::None, Register second = Register::None, int64_t number = 0) {
    add({.instruction = {opcode, first, second, {}, number}});
  }
  void emit(Opcode opcode, Register first, Operand operand, int64_t number = 0) {
    add({.instruction = {opcode, first, Register::None, operand.memory, number},
         .operand = operand.kind,
         .which = operand.which});
  }
  void emit_with_number(Opcode opcode, Register first, int64_t number) { emit(opcode, first, Register::None, number); }

  Operand constant(uint64_t bits);
  Operand table(std::vector<Mark> targets);  // Of 32-bit distances from the table's start.
  Memory buffer(lowered::BufferId id) const { return buffers_[raw(id)]; }
  uint32_t buffer_words() const { return buffer_words_; }
  // A place that is no register.
  Operand home_of(Id value);
  void move(Place to, Place from) override;
  void move(Register to, Register from);
  void spill_if_needed(Id value, Register held_in) override;

  Mark add_mark();
  static Mark mark_of(lowered::Label label) { return Mark{raw(label)}; }
  void bind(Mark mark);
  void jump(Mark mark) { add({.kind = Item::Kind::Jump, .which = raw(mark)}); }
  void jump_if(Flag flag, Mark mark) { add({.kind = Item::Kind::JumpIf, .flag = flag, .which = raw(mark)}); }
  // What is emitted after this goes to the start of the code.
  void begin_prologue();

  struct Encoded {
    Bytes bytes;
    size_t instruction_bytes = 0;
    std::vector<MachineCode::Position> positions;
  };
  Encoded encode(Encoder& encoder, const lowered::Allocator& allocator, const FrameLayout& frame, bool keeps_positions);

 private:
  struct Item {
    enum class Kind : uint8_t { Instruction, Spill, Bind, Jump, JumpIf };
    MachineInstruction instruction{};
    Kind kind = Kind::Instruction;
    Operand::Kind operand = Operand::Kind::Plain;
    Flag flag{};
    uint32_t which = 0;  // The mark, or what the operand is.
    Id origin = Id::None;
  };
  class Layouter;

  void add(Item item);
  void load_constant(Register to, const lowered::Instruction& constant);

  const lowered::Code& code_;
  std::vector<Memory> buffers_;
  uint32_t buffer_words_ = 0;
  Section section_ = Section::Hot;
  Id origin_ = Id::None;
  std::vector<Item> hot_;
  std::vector<Item> cold_;
  std::optional<size_t> prologue_start_;  // In the hot list.
  uint32_t mark_count_;
  std::vector<uint64_t> constants_;
  boost::unordered_flat_map<uint64_t, uint32_t> constant_indexes_;
  std::vector<std::vector<Mark>> tables_;
};

}  // namespace hunch::x86
