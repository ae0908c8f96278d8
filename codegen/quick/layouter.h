// codegen/quick/layouter.h: goes through an assembly in its final order, and notes where each mark and site lands.
// Each target derives from this, and supplies the bytes.
#pragma once

#include "codegen/machine/mc_target.h"
#include "codegen/quick/assembly.h"
#include "codegen/quick/compiler.h"

namespace hunch::lowered {

struct Encoded {
  Bytes bytes;  // The instructions, and then any data.
  size_t instruction_bytes = 0;
  std::vector<MachineCode::Position> positions;
};

class Layouter {
 protected:
  Layouter(const Assembly& assembly, QuickCompiler::Positions positions);
  ~Layouter() = default;

  void add_all_items();
  uint32_t here() const { return static_cast<uint32_t>(encoded_.bytes.size()); }
  uint32_t offset_of(Mark mark) const { return marks_[raw(mark)]; }

  Encoded encoded_;

 private:
  virtual void add_instruction(uint32_t index) = 0;
  virtual void add_jump(std::optional<Flag> condition, Mark target) = 0;

  void add(std::span<const Assembly::Item> items);
  void note_position(Id origin);

  const Assembly& order_;
  const QuickCompiler::Positions positions_;
  std::vector<uint32_t> marks_;
};

}  // namespace hunch::lowered
