// Loads and stores. None needs a barrier: JavaScript has one thread, and the marker beside it relies on no order.
#include <bit>

#include "codegen/aarch64/selector.h"

namespace hunch::aarch64 {

using enum Opcode;
using lowered::Width;

struct Selector::Address {
  Register base;
  int32_t offset;
  Register index = Register::None;
};

Selector::Address Selector::address(std::span<const Id> base_and_index) {
  const Instruction& base = code_[base_and_index[0]];
  Address found{frame_pointer, current().offset};
  if (base.op == Op::BufferAddress) {
    found.offset += out_.frame.offset_of(base.buffer);
  } else {
    found.base = allocator_.use(base_and_index[0]);
  }
  if (base_and_index.size() > 1) found.index = allocator_.use(base_and_index[1]);
  return found;
}

// An instruction takes an offset or an index, and scales the index by its own size or not at all.
void Selector::access(const AccessForms& forms, Register value, const Address& address) {
  if (address.index == Register::None) return out_.access(forms, value, address.base, address.offset);
  uint8_t scale = current().access.scale;
  if (address.offset == 0 && (scale == 1 || scale == forms.size)) {
    IndexUnit unit = scale == 1 ? IndexUnit::Byte : IndexUnit::Element;
    return out_.emit({access_by_index(forms, value, address.base, address.index, unit)});
  }
  out_.emit(ADDXrs, scratch, address.base, address.index, std::countr_zero(scale));
  out_.access(forms, value, scratch, address.offset);
}

void Selector::load() {
  Width width = current().access.width;
  Address source = address(inputs());
  Register result = allocator_.define_near(inputs().back());
  access(load_forms(width), result, source);
  if (width == Width::Float32) out_.emit(FCVTDSr, result, result);
}

void Selector::store() {
  Width width = current().access.width;
  Address destination = address(inputs().subspan(1));
  Register value = use_or_zero(input(0));
  if (width == Width::Float32) {
    out_.emit(FCVTSDr, float_scratch, value);
    value = float_scratch;
  }
  access(store_forms(width), value, destination);
}

}  // namespace hunch::aarch64
