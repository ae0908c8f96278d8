// codegen/thorough/register_exits.h: exits that cost no code to prepare. Each is a patchpoint that calls a trampoline,
// which saves all registers. LLVM's stack map says in which register, or where on the stack, each live value is.
#pragma once

#include <span>

#include "deopt/optimized_code.h"

namespace hunch {

class RegisterExits {
 public:
  explicit RegisterExits(OptimizedCode& code) : code_(code) {}
  // A patchpoint's id is the index of its Exit.
  void read_stack_map(std::span<const uint8_t> section);
  Value take(const uint64_t* saved_registers, uintptr_t return_address) const;

 private:
  struct Location {
    enum class Kind : uint8_t { Register, Address, Memory, Constant };
    Kind kind;
    uint8_t dwarf_register;
    int32_t offset;  // For a constant, its index.
  };
  struct Record {
    uint32_t return_offset;  // LLVM may copy a patchpoint, so its id is no key.
    uint32_t exit;
    uint32_t first_location;
  };

  OptimizedCode& code_;
  std::vector<Record> records_;
  std::vector<Location> locations_;
  std::vector<uint64_t> constants_;
};

}  // namespace hunch
