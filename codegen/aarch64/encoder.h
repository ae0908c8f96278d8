// codegen/aarch64/encoder.h: instructions to bytes, through LLVM's MC layer.
#pragma once

#include "codegen/aarch64/instructions.h"
#include "codegen/machine/mc_target.h"

namespace hunch::aarch64 {

class Encoder {
 public:
  Encoder();
  void encode(const MachineInstruction& instruction, Bytes& bytes);

 private:
  // LLVM's numbers for the registers of one of its classes, by the processor's.
  using Bank = std::array<uint16_t, bank_size>;

  McTarget target_{"aarch64-unknown-linux-gnu", "generic"};
  std::vector<unsigned> opcodes_;
  std::vector<Bank> banks_;  // By class.
};

}  // namespace hunch::aarch64
