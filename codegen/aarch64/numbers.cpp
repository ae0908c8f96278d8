#include "codegen/aarch64/numbers.h"

#include <bit>

namespace hunch::aarch64 {
namespace {

using enum Opcode;

constexpr int32_t bits_per_part = 16;

uint16_t part_of(uint64_t bits, int32_t shift) { return static_cast<uint16_t>(bits >> shift); }

int count_nonzero_parts(uint64_t bits) {
  int count = 0;
  for (int32_t shift = 0; shift < 64; shift += bits_per_part) count += part_of(bits, shift) != 0;
  return count;
}

// The operand is a run of ones, and a rotation of it to the right. The processor could also repeat a short pattern.
template <class Bits>
std::optional<int32_t> encode_run(Bits bits) {
  constexpr int size = std::numeric_limits<Bits>::digits;
  Bits starts_of_runs = bits & ~std::rotl(bits, 1);
  if (!std::has_single_bit(starts_of_runs)) return {};
  int is_wide = size == 64;
  int rotation = (size - std::countr_zero(starts_of_runs)) % size;
  int last_one = std::popcount(bits) - 1;
  return is_wide << 12 | rotation << 6 | last_one;
}

}  // namespace

std::optional<int32_t> encode_mask(uint64_t bits, lowered::Kind kind) {
  return kind == lowered::Kind::Int64 ? encode_run(bits) : encode_run(static_cast<uint32_t>(bits));
}

// The first instruction sets one part, and fills the others with zeros or with ones, whichever leaves less to do.
Sequence set_to(Register result, uint64_t bits) {
  constexpr uint64_t upper_part_of_low_half = 0xFFFF'0000;
  if ((bits & ~uint64_t{UINT16_MAX}) == upper_part_of_low_half) return {{MOVNWi, result, part_of(~bits, 0), unshifted}};
  bool fills_with_ones = count_nonzero_parts(~bits) < count_nonzero_parts(bits);
  uint64_t differences = fills_with_ones ? ~bits : bits;
  int32_t first = differences == 0 ? 0 : std::countr_zero(differences) / bits_per_part * bits_per_part;
  Sequence sequence{{fills_with_ones ? MOVNXi : MOVZXi, result, part_of(differences, first), first}};
  for (int32_t shift = first + bits_per_part; shift < 64; shift += bits_per_part) {
    if (part_of(differences, shift) != 0) sequence.emplace_back(MOVKXi, result, result, part_of(bits, shift), shift);
  }
  return sequence;
}

Sequence add_offset(Register result, Register base, int32_t offset) {
  if (fits_sum(offset)) return {{ADDXri, result, base, offset, unshifted}};
  if (fits_sum(-int64_t{offset})) return {{SUBXri, result, base, -offset, unshifted}};
  Sequence sequence = set_to(offset_scratch, offset);
  sequence.emplace_back(ADDXrx64, result, base, offset_scratch, as_whole_word);
  return sequence;
}

#define LOAD(name, size) {LDR##name##ui, LDUR##name##i, LDR##name##roX, size}
#define STORE(name, size) {STR##name##ui, STUR##name##i, STR##name##roX, size}
struct FormsOfWidth {
  AccessForms load;
  AccessForms store;
};

static const FormsOfWidth& forms_of(lowered::Width width) {
  static constexpr FormsOfWidth int8{LOAD(SBW, 1), STORE(BB, 1)};
  static constexpr FormsOfWidth uint8{LOAD(BB, 1), STORE(BB, 1)};
  static constexpr FormsOfWidth int16{LOAD(SHW, 2), STORE(HH, 2)};
  static constexpr FormsOfWidth uint16{LOAD(HH, 2), STORE(HH, 2)};
  static constexpr FormsOfWidth int32{LOAD(W, 4), STORE(W, 4)};
  static constexpr FormsOfWidth int64{LOAD(X, 8), STORE(X, 8)};
  static constexpr FormsOfWidth float32{LOAD(S, 4), STORE(S, 4)};
  static constexpr FormsOfWidth float64{LOAD(D, 8), STORE(D, 8)};
  switch (width) {
    case lowered::Width::Int8: return int8;
    case lowered::Width::Uint8: return uint8;
    case lowered::Width::Int16: return int16;
    case lowered::Width::Uint16: return uint16;
    case lowered::Width::Int32: return int32;
    case lowered::Width::Int64: return int64;
    case lowered::Width::Float32: return float32;
    case lowered::Width::Float64: return float64;
  }
  unreachable();
}
#undef LOAD
#undef STORE

const AccessForms& load_forms(lowered::Width width) { return forms_of(width).load; }
const AccessForms& store_forms(lowered::Width width) { return forms_of(width).store; }

Sequence access_at(const AccessForms& forms, Register value, Register base, int32_t offset) {
  constexpr int32_t small_reach = 256;
  int32_t elements = offset / forms.size;
  if (offset % forms.size == 0 && fits_sum(elements)) return {{forms.with_scaled_offset, value, base, elements}};
  if (offset >= -small_reach && offset < small_reach) return {{forms.with_small_offset, value, base, offset}};
  Sequence sequence = set_to(offset_scratch, offset);
  sequence.push_back(access_by_index(forms, value, base, offset_scratch, IndexUnit::Byte));
  return sequence;
}

MachineInstruction access_by_index(const AccessForms& forms, Register value, Register base, Register index,
                                   IndexUnit unit) {
  constexpr int32_t extends_sign = 0;
  int32_t is_scaled = unit == IndexUnit::Element;
  return {forms.with_index, value, base, index, extends_sign, is_scaled};
}

}  // namespace hunch::aarch64
