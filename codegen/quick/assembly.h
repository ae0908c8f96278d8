// codegen/quick/assembly.h: the order of one function's instructions and jumps, while they wait to be encoded.
//
// They wait because the frame is known only at the end: which values have slots, and where those are. Cold code is a
// second list, which goes after the first. Each target derives from this, and keeps the instructions themselves.
// Invariant: a register that holds an Int32 or a Bool has zeros above it.
#pragma once

#include "codegen/quick/frame_layout.h"

namespace hunch::lowered {

enum class Mark : uint32_t {};  // A place in the machine code.
enum class Section : uint8_t { Hot, Cold };

// A test of the processor's flags, by the number that it has there. Each processor has a test beside its opposite.
enum class Flag : uint8_t {};
constexpr Flag opposite(Flag flag) { return Flag(raw(flag) ^ 1); }

class Assembly : public Mover {
 public:
  // For what follows.
  void set_origin(Id instruction) { origin_ = instruction; }
  void switch_to(Section section) { section_ = section; }
  Section section() const { return section_; }
  // What is emitted after this goes to the start of the code.
  void begin_prologue();

  Mark add_mark();
  static Mark mark_of(Label label) { return Mark{raw(label)}; }
  void bind(Mark mark);
  void jump(Mark mark) { add({.kind = Item::Kind::Jump, .which = raw(mark)}); }
  void jump_if(Flag flag, Mark mark) { add({.kind = Item::Kind::JumpIf, .flag = flag, .which = raw(mark)}); }

  const Code& code;
  FrameLayout frame;

 protected:
  explicit Assembly(const Code& code);
  ~Assembly() = default;

  // By the target's number for it. One that spills a value is left out if that value gets no slot.
  void add_instruction(size_t index, Id spilled = Id::None) {
    add({.which = static_cast<uint32_t>(index), .spilled = spilled});
  }

 private:
  friend class Layouter;
  struct Item {
    enum class Kind : uint8_t { Instruction, Bind, Jump, JumpIf };
    Kind kind = Kind::Instruction;
    Flag flag{};
    uint32_t which = 0;  // The instruction, or the mark.
    Id spilled = Id::None;
    Id origin = Id::None;
  };

  std::vector<Item>& items() { return section_ == Section::Hot ? hot_ : cold_; }
  void add(Item item) {
    item.origin = origin_;
    items().push_back(item);
  }

  Section section_ = Section::Hot;
  Id origin_ = Id::None;
  std::vector<Item> hot_;
  std::vector<Item> cold_;
  std::optional<size_t> prologue_start_;  // In the hot list.
  uint32_t mark_count_;
};

}  // namespace hunch::lowered
