#include "codegen/machine/listings.h"

#include <fmt/core.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "codegen/target.h"

namespace hunch {
namespace {

MachineCode::Position position_from(uint32_t offset, uint32_t line, uint32_t column) {
  return {offset, static_cast<SiteId>(line - 1), line != 0 && column != 0 ? std::optional(column - 1) : std::nullopt};
}

// Notes on which line of the text each instruction lands.
struct LineNoter final : llvm::AssemblyAnnotationWriter {
  void emitInstructionAnnot(const llvm::Instruction*, llvm::formatted_raw_ostream& stream) override {
    lines.push_back(stream.getLine());
  }
  std::vector<size_t> lines;
};

}  // namespace

Listing list_llvm(const llvm::Function& function) {
  std::unique_ptr<llvm::Module> copy = llvm::CloneModule(*function.getParent());
  llvm::StripDebugInfo(*copy);
  std::string text;
  llvm::raw_string_ostream stream(text);
  LineNoter noter;
  copy->print(stream, &noter);

  Listing listing;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(text).rtrim(), '\n')) listing.push_back({.text = line.str()});
  size_t index = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    ListingLine& line = listing[noter.lines[index++]];
    if (!instruction.getDebugLoc()) continue;
    MachineCode::Position position =
        position_from(0, instruction.getDebugLoc().getLine(), instruction.getDebugLoc().getCol());
    line.site = position.site;
    line.guard = position.guard;
  }
  return listing;
}

std::vector<MachineCode::Position> read_positions(const llvm::object::ObjectFile& object) {
  std::vector<MachineCode::Position> positions;
  std::unique_ptr<llvm::DWARFContext> dwarf = llvm::DWARFContext::create(object);
  for (const auto& unit : dwarf->compile_units()) {
    for (const llvm::DWARFDebugLine::Row& row : dwarf->getLineTableForUnit(unit.get())->Rows) {
      if (!row.EndSequence) positions.push_back(position_from(row.Address.Address, row.Line, row.Column));
    }
  }
  return positions;
}

Listing disassemble(const MachineCode& code, const llvm::TargetMachine& machine) {
  target::ListingStyle style = target::listing_style();
  const llvm::MCSubtargetInfo& processor = *machine.getMCSubtargetInfo();
  llvm::MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(), machine.getMCRegisterInfo(), &processor);
  std::unique_ptr<llvm::MCDisassembler> decoder(machine.getTarget().createMCDisassembler(processor, context));
  std::unique_ptr<llvm::MCInstPrinter> printer(
      machine.getTarget().createMCInstPrinter(machine.getTargetTriple(), style.syntax, *machine.getMCAsmInfo(),
                                              *machine.getMCInstrInfo(), *machine.getMCRegisterInfo()));
  printer->setPrintImmHex(true);
  printer->setPrintBranchImmAsAddress(true);

  Listing listing;
  llvm::ArrayRef bytes(reinterpret_cast<const uint8_t*>(code.entry), code.size);
  for (uint64_t offset = 0, size = 0; offset < code.size; offset += size) {
    llvm::MCInst instruction;
    if (decoder->getInstruction(instruction, size, bytes.drop_front(offset), offset, llvm::nulls()) !=
        llvm::MCDisassembler::Success)
      break;
    std::string text;
    llvm::raw_string_ostream stream(text);
    uint64_t branch_base = style.branch_base == target::ListingStyle::BranchBase::Instruction ? offset : offset + size;
    printer->printInst(&instruction, branch_base, "", processor, stream);
    std::ranges::replace(text, '\t', ' ');
    ListingLine& line = listing.emplace_back(ListingLine{.text = fmt::format("{:#6x} {}", offset, text)});
    auto after = std::ranges::upper_bound(code.positions, offset, {}, &MachineCode::Position::offset);
    if (after == code.positions.begin()) continue;
    line.site = after[-1].site;
    line.guard = after[-1].guard;
  }
  return listing;
}

}  // namespace hunch
