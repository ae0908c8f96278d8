// codegen/machine/listings.h: LLVM IR and machine code as text, and which site each part of them came from.
// Sites travel through LLVM as debug locations: the line is the site, and the column the guard, both counted from 1.
#pragma once

#include "deopt/listing.h"

namespace llvm {
class Function;
class TargetMachine;
namespace object {
class ObjectFile;
}
}  // namespace llvm

namespace hunch {

Listing list_llvm(const llvm::Function& function);
std::vector<MachineCode::Position> read_positions(const llvm::object::ObjectFile& object);
Listing disassemble(const MachineCode& code, const llvm::TargetMachine& machine);

}  // namespace hunch
