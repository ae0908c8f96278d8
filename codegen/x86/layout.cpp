// Laying out a function's bytes: its instructions, its constants and its tables, and the distances between them.
#include <llvm/Support/Endian.h>

#include "codegen/x86/assembly.h"

namespace hunch::x86 {

class Assembly::Layouter final : lowered::Layouter {
 public:
  Layouter(const Assembly& assembly, Encoder& encoder, QuickCompiler::Positions positions)
      : lowered::Layouter(assembly, positions), assembly_(assembly), encoder_(encoder) {}

  lowered::Encoded run() {
    encoder_.prepare();
    add_all_items();
    add_data();
    for (const Reference& reference : references_) {
      auto distance = static_cast<int32_t>(target_of(reference) - reference.end);
      llvm::support::endian::write32le(&encoded_.bytes[reference.end - sizeof(distance)], distance);
    }
    return std::move(encoded_);
  }

 private:
  // An instruction whose last four bytes are the distance to a mark, a constant or a table.
  struct Reference {
    uint32_t end;
    Operand::Kind kind;  // Plain for a mark.
    uint32_t which;
  };

  uint32_t target_of(const Reference& reference) const {
    if (reference.kind == Operand::Kind::Constant) return constants_start_ + reference.which * sizeof(uint64_t);
    return reference.kind == Operand::Kind::Table ? table_starts_[reference.which] : offset_of(Mark{reference.which});
  }

  void add_jump(std::optional<Flag> condition, Mark target) override {
    encoder_.encode_jump(condition, encoded_.bytes);
    references_.push_back({here(), Operand::Kind::Plain, raw(target)});
  }

  void add_instruction(uint32_t index) override {
    auto [instruction, operand, which] = assembly_.chosen_[index];
    if (operand == Operand::Kind::Slot)
      instruction.memory = {.base = rbp, .offset = assembly_.frame.offset_of(Id{which})};
    encoder_.encode(instruction, encoded_.bytes);
    if (operand == Operand::Kind::Constant || operand == Operand::Kind::Table)
      references_.push_back({here(), operand, which});
  }

  template <class Number>
  void add_number(Number number) {
    auto* start = reinterpret_cast<const char*>(&number);
    encoded_.bytes.append(start, start + sizeof(number));
  }

  void add_data() {
    while (here() % sizeof(uint64_t) != 0) encoded_.bytes.push_back(0);
    constants_start_ = here();
    for (uint64_t bits : assembly_.constants_) add_number(bits);
    for (const std::vector<Mark>& table : assembly_.tables_) {
      table_starts_.push_back(here());
      for (Mark target : table) add_number(static_cast<int32_t>(offset_of(target) - table_starts_.back()));
    }
  }

  const Assembly& assembly_;
  Encoder& encoder_;
  std::vector<Reference> references_;
  uint32_t constants_start_ = 0;
  std::vector<uint32_t> table_starts_;
};

lowered::Encoded Assembly::encode(Encoder& encoder, QuickCompiler::Positions positions) const {
  return Layouter(*this, encoder, positions).run();
}

}  // namespace hunch::x86
