#include "codegen/thorough/register_exits.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Object/StackMapParser.h>

#include "codegen/target.h"

namespace hunch {

void RegisterExits::read_stack_map(std::span<const uint8_t> section) {
  using Parser = llvm::StackMapParser<llvm::endianness::little>;
  Parser parser({section.data(), section.size()});
  for (const auto& constant : parser.constants()) constants_.push_back(constant.getValue());
  for (const auto& record : parser.records()) {
    records_.push_back({record.getInstructionOffset() + target::patchpoint_size(),
                        static_cast<uint32_t>(record.getID()), static_cast<uint32_t>(locations_.size())});
    for (const auto& location : record.locations()) {
      Location& added = locations_.emplace_back(
          Location{Location::Kind::Constant, static_cast<uint8_t>(location.getDwarfRegNum()), 0});
      switch (location.getKind()) {
        case Parser::LocationKind::Register: added.kind = Location::Kind::Register; break;
        case Parser::LocationKind::Direct:
          added = {Location::Kind::Address, added.dwarf_register, location.getOffset()};
          break;
        case Parser::LocationKind::Indirect:
          added = {Location::Kind::Memory, added.dwarf_register, location.getOffset()};
          break;
        case Parser::LocationKind::ConstantIndex:
          added.offset = static_cast<int32_t>(location.getConstantIndex());
          break;
        case Parser::LocationKind::Constant:
          added.offset = static_cast<int32_t>(constants_.size());
          constants_.push_back(static_cast<int32_t>(location.getSmallConstant()));
          break;
      }
    }
  }
  std::ranges::sort(records_, {}, &Record::return_offset);
}

Value RegisterExits::take(const uint64_t* saved_registers, uintptr_t return_address) const {
  uintptr_t offset = return_address - reinterpret_cast<uintptr_t>(code_.machine_code->entry);
  const Record& record = *std::ranges::lower_bound(records_, offset, {}, &Record::return_offset);
  // This copy may be hidden from the collector, but the saved registers and the stack are not.
  llvm::SmallVector<uint64_t, 32> live;
  for (const Location& location :
       std::span(locations_).subspan(record.first_location, code_.exits[record.exit].live_count)) {
    uint64_t bits = location.kind == Location::Kind::Constant
                        ? constants_[location.offset]
                        : saved_registers[target::saved_index(location.dwarf_register)] + location.offset;
    if (location.kind == Location::Kind::Memory) std::memcpy(&bits, reinterpret_cast<const void*>(bits), sizeof(bits));
    live.push_back(bits);
  }
  return take_exit(&code_, record.exit, live.data());
}

}  // namespace hunch
