// codegen/x86/encoder.h: instructions to bytes, through LLVM's MC layer.
#pragma once

#include <memory>

#include "codegen/machine/mc_target.h"
#include "codegen/x86/instructions.h"

namespace hunch::x86 {

class Encoder {
 public:
  virtual ~Encoder() = default;
  // Call before each function.
  virtual void prepare() = 0;
  virtual void encode(const MachineInstruction& instruction, Bytes& bytes) = 0;
  // The last four bytes are for the distance.
  virtual void encode_jump(std::optional<Flag> condition, Bytes& bytes) = 0;
};

std::unique_ptr<Encoder> make_encoder();

}  // namespace hunch::x86
