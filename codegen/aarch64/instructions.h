// codegen/aarch64/instructions.h: the Armv8.0 instructions that quick code is made of, by the names that LLVM has for
// them.
#pragma once

#include <array>

#include "codegen/quick/assembly.h"

// W and X stand for integers of 32 and 64 bits, S and D for floats. An instruction's operands are in LLVM's order,
// which is the assembler's with each shift spelled out. There is no fused multiply-add of floats here, as JavaScript
// rounds the product. Nor is there TBZ, which reaches only 32 KB, or an instruction that loads from the code, which
// reaches 1 MB.
// clang-format off
#define HUNCH_AARCH64_BOTH_SIZES(ROW, name, form) ROW(name##W##form) ROW(name##X##form)
#define HUNCH_AARCH64_ARITHMETIC(ROW, name)                                                                 \
  HUNCH_AARCH64_BOTH_SIZES(ROW, name, rs) HUNCH_AARCH64_BOTH_SIZES(ROW, name, ri)
#define HUNCH_AARCH64_LOAD(ROW, size) ROW(LDR##size##ui) ROW(LDUR##size##i) ROW(LDR##size##roX)
#define HUNCH_AARCH64_STORE(ROW, size) ROW(STR##size##ui) ROW(STUR##size##i) ROW(STR##size##roX)
#define HUNCH_AARCH64_ACCESS(ROW, size) HUNCH_AARCH64_LOAD(ROW, size) HUNCH_AARCH64_STORE(ROW, size)

#define HUNCH_AARCH64_INSTRUCTIONS(ROW)                                                                     \
  ROW(MOVZXi) ROW(MOVNXi) ROW(MOVNWi) ROW(MOVKXi)                                                           \
  HUNCH_AARCH64_ARITHMETIC(ROW, ADD) HUNCH_AARCH64_ARITHMETIC(ROW, ADDS)                                    \
  HUNCH_AARCH64_ARITHMETIC(ROW, SUB) HUNCH_AARCH64_ARITHMETIC(ROW, SUBS)                                    \
  HUNCH_AARCH64_ARITHMETIC(ROW, AND) HUNCH_AARCH64_ARITHMETIC(ROW, ANDS)                                    \
  HUNCH_AARCH64_ARITHMETIC(ROW, ORR) HUNCH_AARCH64_ARITHMETIC(ROW, EOR)                                     \
  ROW(ADDXrx64) ROW(SUBSXrx) ROW(SMADDLrrr) ROW(SMULHrr) ROW(CLZWr)                                         \
  HUNCH_AARCH64_BOTH_SIZES(ROW, MADD, rrr) HUNCH_AARCH64_BOTH_SIZES(ROW, MSUB, rrr)                         \
  HUNCH_AARCH64_BOTH_SIZES(ROW, SDIV, r) HUNCH_AARCH64_BOTH_SIZES(ROW, REV, r)                              \
  HUNCH_AARCH64_BOTH_SIZES(ROW, LSLV, r) HUNCH_AARCH64_BOTH_SIZES(ROW, ASRV, r)                             \
  HUNCH_AARCH64_BOTH_SIZES(ROW, LSRV, r)                                                                    \
  HUNCH_AARCH64_BOTH_SIZES(ROW, UBFM, ri) HUNCH_AARCH64_BOTH_SIZES(ROW, SBFM, ri)                           \
  ROW(CSELXr) ROW(CSINCXr) ROW(FCSELDrrr) ROW(FCMPDrr)                                                      \
  HUNCH_AARCH64_ACCESS(ROW, BB) HUNCH_AARCH64_ACCESS(ROW, HH) HUNCH_AARCH64_ACCESS(ROW, W)                  \
  HUNCH_AARCH64_ACCESS(ROW, X) HUNCH_AARCH64_ACCESS(ROW, S) HUNCH_AARCH64_ACCESS(ROW, D)                    \
  HUNCH_AARCH64_LOAD(ROW, SBW) HUNCH_AARCH64_LOAD(ROW, SHW) ROW(STPXpre) ROW(LDPXpost)                      \
  ROW(FADDDrr) ROW(FSUBDrr) ROW(FMULDrr) ROW(FDIVDrr) ROW(FMINDrr) ROW(FMAXDrr)                             \
  ROW(FNEGDr) ROW(FABSDr) ROW(FSQRTDr) ROW(FRINTMDr) ROW(FRINTPDr) ROW(FRINTZDr) ROW(FRINTNDr)              \
  ROW(FMOVDr) ROW(FMOVXDr) ROW(FMOVDXr) ROW(FMOVWSr) ROW(FMOVSWr) ROW(FCVTDSr) ROW(FCVTSDr)                 \
  ROW(FCVTZSUWDr) ROW(FCVTZSUXDr) ROW(SCVTFUWDri) ROW(SCVTFUXDri)                                           \
  ROW(B) ROW(Bcc) ROW(BR) ROW(BLR) ROW(RET) ROW(ADR) ROW(BRK)
// clang-format on

namespace hunch::aarch64 {

using lowered::Flag;
using lowered::Register;

enum class Opcode : uint8_t {
#define HUNCH_ENUMERATOR(name) name,
  HUNCH_AARCH64_INSTRUCTIONS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

inline constexpr int32_t instruction_size = 4;

// Numbered as the processor does, with the float registers after them.
inline constexpr size_t bank_size = 32;
inline constexpr size_t register_count = 2 * bank_size;
constexpr Register x(uint8_t number) { return Register{number}; }
constexpr Register d(uint8_t number) { return Register(bank_size + number); }
constexpr bool is_float(Register each) { return raw(each) >= bank_size; }

inline constexpr Register frame_pointer = x(29);
inline constexpr Register link_register = x(30);
// Which of the two this number means is up to the operand. It is the stack pointer as the base of an address, and in a
// sum or difference with a number.
inline constexpr Register stack_pointer = x(31);
inline constexpr Register zero = x(31);

// These are never handed out. Any few instructions may use the first two. The third is for an offset that is too large
// for its instruction.
inline constexpr Register scratch = x(16);
inline constexpr Register float_scratch = d(31);
inline constexpr Register offset_scratch = x(17);

// As the processor numbers them.
namespace flags {
inline constexpr Flag equal{0}, not_equal{1}, higher_or_same{2}, lower{3}, minus{4}, plus{5}, overflow{6};
inline constexpr Flag no_overflow{7}, higher{8}, lower_or_same{9}, greater_equal{10}, less{11}, greater{12};
inline constexpr Flag less_equal{13};
}  // namespace flags

// What may be done to the last operand first, as LLVM writes it. A shift to the left is just its count.
inline constexpr int32_t unshifted = 0;
constexpr int32_t shifted_right_with_sign(int32_t count) { return 2 << 6 | count; }
inline constexpr int32_t as_whole_word = 3 << 3;
inline constexpr int32_t as_signed_low_half = 6 << 3;

struct Operand {
  Operand() = default;
  Operand(Register each) : number(raw(each) % bank_size) {}
  Operand(Flag flag) : number(raw(flag)) {}
  Operand(int32_t number) : number(number) {}

  int32_t number = 0;
};

struct MachineInstruction {
  static constexpr size_t most_operands = 5;
  template <std::convertible_to<Operand>... Operands>
  MachineInstruction(Opcode opcode, Operands... given) : opcode(opcode), count(sizeof...(given)), operands{given...} {}

  Opcode opcode;
  uint8_t count;
  std::array<Operand, most_operands> operands;
};

}  // namespace hunch::aarch64
