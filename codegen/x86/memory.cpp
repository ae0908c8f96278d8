// Loads and stores.
#include "codegen/x86/selector.h"

namespace hunch::x86 {

using enum Opcode;
using lowered::Width;

static Opcode load_for(Width width) {
  switch (width) {
    case Width::Int8: return MOVSX32rm8;
    case Width::Uint8: return MOVZX32rm8;
    case Width::Int16: return MOVSX32rm16;
    case Width::Uint16: return MOVZX32rm16;
    case Width::Int32: return MOV32rm;
    case Width::Int64: return MOV64rm;
    case Width::Float32: return MOVSSrm;
    case Width::Float64: return MOVSDrm;
  }
  unreachable();
}

static Opcode store_for(Width width) {
  switch (width) {
    case Width::Int8:
    case Width::Uint8: return MOV8mr;
    case Width::Int16:
    case Width::Uint16: return MOV16mr;
    case Width::Int32: return MOV32mr;
    case Width::Int64: return MOV64mr;
    case Width::Float32: return MOVSSmr;
    case Width::Float64: return MOVSDmr;
  }
  unreachable();
}

Memory Selector::address(const Instruction& access, std::span<const Id> base_and_index) {
  const Instruction& base = code_[base_and_index[0]];
  Memory memory = base.op == Op::BufferAddress ? out_.buffer(base.buffer) : Memory{allocator_.use(base_and_index[0])};
  memory.offset += access.offset;
  if (base_and_index.size() == 1) return memory;
  memory.index = allocator_.use(base_and_index[1]);
  memory.scale = access.access.scale;
  return memory;
}

void Selector::load() {
  Width width = current().access.width;
  Memory memory = address(current(), inputs());
  Register result = allocator_.define_near(inputs().back());
  out_.emit(load_for(width), result, memory);
  if (width == Width::Float32) out_.emit(CVTSS2SDrr, result, result);
}

void Selector::store() {
  Width width = current().access.width;
  Memory memory = address(current(), inputs().subspan(1));
  std::optional<int32_t> number = as_number(input(0));
  if (number && (width == Width::Int32 || width == Width::Int64))
    return out_.emit(width == Width::Int32 ? MOV32mi : MOV64mi32, Register::None, memory, *number);
  Register value = allocator_.use(input(0));
  if (width == Width::Float32) {
    out_.move(float_scratch, value);
    out_.emit(CVTSD2SSrr, float_scratch, float_scratch);
    value = float_scratch;
  }
  out_.emit(store_for(width), value, memory);
}

}  // namespace hunch::x86
