#include "frontend/generator/assembler.h"

#include <cstring>

#include "frontend/support/check.h"

namespace hunch::generator {
namespace {

struct Field {
  enum class Role : uint8_t { End, Given, Slot, List };
  Role role = Role::End;
  uint8_t size = 0;
  SlotKind slot{};
};

template <class T>
constexpr Field field_of{Field::Role::Given, sizeof(T)};
template <SlotKind Kind>
constexpr Field field_of<Slot<Kind>>{Field::Role::Slot, sizeof(Slot<Kind>), Kind};
template <>
constexpr Field field_of<RegisterList>{Field::Role::List, sizeof(RegisterList)};

constexpr size_t most_fields = 7;
#define HUNCH_FIELD(type, name) field_of<type>,
#define HUNCH_LAYOUT(name, operands) {operands},
constexpr Field layouts[][most_fields + 1] = {HUNCH_BYTECODES(HUNCH_LAYOUT, HUNCH_FIELD)};
#undef HUNCH_LAYOUT
#undef HUNCH_FIELD

bool ends_block(Opcode opcode) {
  return opcode == Opcode::Jump || opcode == Opcode::Loop || opcode == Opcode::Return || opcode == Opcode::Throw ||
         opcode == Opcode::Suspend;
}

}  // namespace

uint32_t Assembler::allot_slots(SlotKind kind, uint32_t count) {
  const uint32_t alignment = slot_alignment(kind);
  const uint32_t start = (code_.feedback_size + alignment - 1) & ~(alignment - 1);
  code_.feedback_size = start + slot_size(kind) * count;
  return start;
}

void Assembler::emit(Opcode opcode, std::initializer_list<Operand> operands, std::span<const Register> list) {
  if (!is_reachable_) return;
  const uint32_t start = size_;
  if (positions_.empty() || positions_.back().position != position_) {
    positions_.push_back({offset(), position_});
  }
  const size_t room = start + sizeof(uint32_t) * (most_fields + 1) + list.size_bytes();
  if (bytes_.size() < room) bytes_.resize(std::max(room, bytes_.capacity()), boost::container::default_init);
  uint8_t* bytes = bytes_.data();
  // Four bytes are always written, low ones first. The next operand overwrites any excess.
  auto write = [&](uint32_t bits, uint32_t size) {
    std::memcpy(bytes + size_, &bits, sizeof bits);
    size_ += size;
  };

  write(raw(opcode), sizeof(uint16_t));  // With form 0.
  const Operand* operand = operands.begin();
  for (const Field* field = layouts[raw(opcode)]; field->role != Field::Role::End; ++field) {
    if (field->role == Field::Role::Slot) {
      const uint32_t slot = field->slot == SlotKind::Case ? 0 : allot_slots(field->slot, 1);
      if (field->slot != SlotKind::Case) slots_.push_back({field->slot, slot, BytecodeOffset(start)});
      write(slot, field->size);
    } else if (field->role == Field::Role::List) {
      write(list.size(), field->size);
      for (Register id : list) write(raw(id), sizeof id);
    } else {
      HUNCH_CHECK(operand != operands.end());
      if (Label* label = operand->label) {
        jumps_.push_back({start, size_, label->last_jump_});
        label->last_jump_ = jumps_.size();
        label->is_used_ = true;
      }
      write((operand++)->bits, field->size);
    }
  }
  HUNCH_CHECK(operand == operands.end());
  is_reachable_ = !ends_block(opcode);
}

void Assembler::bind(Label& label) {
  label.offset_ = offset();
  is_reachable_ |= label.is_used_;
  for (uint32_t index = label.last_jump_; index != 0; index = jumps_[index - 1].previous) {
    const ForwardJump& jump = jumps_[index - 1];
    const uint32_t distance = size_ - jump.instruction;
    std::memcpy(&bytes_[jump.operand], &distance, sizeof distance);
  }
}

ConstantIndex Assembler::add_constant(Constant constant) {
  constants_.push_back(std::move(constant));
  return ConstantIndex(constants_.size() - 1);
}

BytecodeOffset Assembler::begin_loop() {
  if (offset() == last_loop_header_) {
    Label next;
    emit(Opcode::Jump, {next});
    bind(next);
  }
  return last_loop_header_ = offset();
}

void Assembler::end_loop(BytecodeOffset header) { emit(Opcode::Loop, {raw(header) - size_}); }

PendingSwitch Assembler::begin_switch(Register value) {
  if (!is_reachable_) return {};
  const BytecodeOffset instruction = offset();
  emit(Opcode::Switch, {value, code_.jump_tables.size()});
  code_.jump_tables.emplace_back();
  return {instruction};
}

void Assembler::end_switch(PendingSwitch pending, JumpTable table) {
  if (!pending.instruction) return;
  auto& instruction = reinterpret_cast<bytecode::Switch&>(bytes_[raw(*pending.instruction)]);
  instruction.slot = {allot_slots(SlotKind::Case, table.targets.size() + 1)};
  code_.jump_tables[raw(instruction.table)] = std::move(table);
}

void Assembler::begin_handler(BytecodeOffset start, BytecodeOffset end, Register exception) {
  HUNCH_CHECK(!is_reachable_);
  if (start == end) return;
  code_.handlers.push_back({start, end, offset(), exception});
  is_reachable_ = true;
}

void Assembler::finish() {
  HUNCH_CHECK(!is_reachable_);
  code_.bytecode.assign(bytes_.data(), bytes_.data() + size_);
  code_.positions.assign(positions_.begin(), positions_.end());
  code_.slots.assign(slots_.begin(), slots_.end());
  code_.constants.assign(std::make_move_iterator(constants_.begin()), std::make_move_iterator(constants_.end()));
  code_.feedback_size = (code_.feedback_size + 7) & ~7U;
}

}  // namespace hunch::generator
