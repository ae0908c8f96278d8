// Laying out a function's bytes: its instructions, its constants and its tables, and the distances between them.
#include <llvm/Support/Endian.h>

#include "codegen/x86/assembly.h"

namespace hunch::x86 {

class Assembly::Layouter {
 public:
  Layouter(const Assembly& assembly, Encoder& encoder, const lowered::Allocator& allocator, const FrameLayout& frame,
           bool keeps_positions)
      : assembly_(assembly),
        encoder_(encoder),
        allocator_(allocator),
        frame_(frame),
        keeps_positions_(keeps_positions),
        marks_(assembly.mark_count_) {}

  Encoded run() {
    encoder_.prepare();
    constexpr size_t usual_bytes_per_item = 5;
    bytes_.reserve((assembly_.hot_.size() + assembly_.cold_.size()) * usual_bytes_per_item);
    std::span<const Item> hot = assembly_.hot_;
    add(hot.subspan(assembly_.prologue_start_.value()));
    add(hot.first(*assembly_.prologue_start_));
    add(assembly_.cold_);
    size_t instruction_bytes = bytes_.size();
    add_data();
    for (const Reference& reference : references_) {
      auto distance = static_cast<int32_t>(offset_of(reference) - reference.end);
      llvm::support::endian::write32le(&bytes_[reference.end - sizeof(distance)], distance);
    }
    return {std::move(bytes_), instruction_bytes, std::move(positions_)};
  }

 private:
  // An instruction whose last four bytes are the distance to a mark, a constant or a table.
  struct Reference {
    uint32_t end;
    Operand::Kind kind;  // Plain for a mark.
    uint32_t which;
  };

  uint32_t here() const { return static_cast<uint32_t>(bytes_.size()); }

  uint32_t offset_of(const Reference& reference) const {
    if (reference.kind == Operand::Kind::Constant) return constants_start_ + reference.which * sizeof(uint64_t);
    return reference.kind == Operand::Kind::Table ? table_starts_[reference.which] : marks_[reference.which];
  }

  void note_position(Id origin) {
    MachineCode::Position position{here(), SiteId::None, {}};
    if (origin != Id::None) position = {here(), assembly_.code_[origin].site, assembly_.code_[origin].guard};
    bool is_same =
        !positions_.empty() && positions_.back().site == position.site && positions_.back().guard == position.guard;
    if (!is_same) positions_.push_back(position);
  }

  void add(std::span<const Item> items) {
    for (const Item& item : items) {
      if (item.kind == Item::Kind::Bind) {
        marks_[item.which] = here();
      } else if (item.kind != Item::Kind::Spill || allocator_.has_slot(Id{item.which})) {
        add(item);
      }
    }
  }

  void add(const Item& item) {
    if (keeps_positions_) note_position(item.origin);
    if (item.kind == Item::Kind::Jump || item.kind == Item::Kind::JumpIf) {
      encoder_.encode_jump(item.kind == Item::Kind::JumpIf ? std::optional(item.flag) : std::nullopt, bytes_);
      references_.push_back({here(), Operand::Kind::Plain, item.which});
      return;
    }
    MachineInstruction instruction = item.instruction;
    if (item.operand == Operand::Kind::Slot) instruction.memory = frame_.slot(Id{item.which});
    encoder_.encode(instruction, bytes_);
    if (item.operand == Operand::Kind::Constant || item.operand == Operand::Kind::Table)
      references_.push_back({here(), item.operand, item.which});
  }

  template <class Number>
  void add_number(Number number) {
    auto* start = reinterpret_cast<const char*>(&number);
    bytes_.append(start, start + sizeof(number));
  }

  void add_data() {
    while (bytes_.size() % sizeof(uint64_t) != 0) bytes_.push_back(0);
    constants_start_ = here();
    for (uint64_t bits : assembly_.constants_) add_number(bits);
    for (const std::vector<Mark>& table : assembly_.tables_) {
      table_starts_.push_back(here());
      for (Mark target : table) add_number(static_cast<int32_t>(marks_[raw(target)] - table_starts_.back()));
    }
  }

  const Assembly& assembly_;
  Encoder& encoder_;
  const lowered::Allocator& allocator_;
  const FrameLayout& frame_;
  const bool keeps_positions_;
  Bytes bytes_;
  std::vector<MachineCode::Position> positions_;
  std::vector<uint32_t> marks_;
  std::vector<Reference> references_;
  uint32_t constants_start_ = 0;
  std::vector<uint32_t> table_starts_;
};

Assembly::Encoded Assembly::encode(Encoder& encoder, const lowered::Allocator& allocator, const FrameLayout& frame,
                                   bool keeps_positions) {
  return Layouter(*this, encoder, allocator, frame, keeps_positions).run();
}

}  // namespace hunch::x86
