// codegen/x86/instructions.h: the x86-64 instructions that quick code is made of, by the names that LLVM has for them.
#pragma once

#include "codegen/quick/assembly.h"

// After each name come its operands in LLVM's order. The first register: B, W, D, Q for 8 to 64 bits, X for a float.
// The second: the same in small letters. Then m for memory, and i for a number.
// clang-format off
#define HUNCH_X86_ARITHMETIC(ROW, name, result32, result64)                                             \
  ROW(name##32rr, result32 "Dd") ROW(name##32rm, result32 "Dm")                                         \
  ROW(name##32ri, result32 "Di") ROW(name##32ri8, result32 "Di")                                        \
  ROW(name##64rr, result64 "Qq") ROW(name##64rm, result64 "Qm")                                         \
  ROW(name##64ri32, result64 "Qi") ROW(name##64ri8, result64 "Qi")
#define HUNCH_X86_SHIFT(ROW, name)                                                                      \
  ROW(name##32ri, "DDi") ROW(name##64ri, "QQi") ROW(name##32rCL, "DD") ROW(name##64rCL, "QQ")
#define HUNCH_X86_FLOAT(ROW, name) ROW(name##SDrr, "XXx") ROW(name##SDrm, "XXm")

#define HUNCH_X86_INSTRUCTIONS(ROW)                                                                     \
  ROW(MOV64rr, "Qq") ROW(MOV32rr, "Dd") ROW(MOV32ri, "Di") ROW(MOV64ri, "Qi") ROW(MOV64ri32, "Qi")      \
  ROW(MOV64rm, "Qm") ROW(MOV32rm, "Dm") ROW(MOVZX32rr8, "Db") ROW(MOVSX64rr32, "Qd")                    \
  ROW(MOVZX32rm8, "Dm") ROW(MOVZX32rm16, "Dm") ROW(MOVSX32rm8, "Dm") ROW(MOVSX32rm16, "Dm")             \
  ROW(MOVSX64rm32, "Qm") ROW(LEA64r, "Qm") ROW(LEA64_32r, "Dm")                                         \
  ROW(MOV64mr, "mQ") ROW(MOV32mr, "mD") ROW(MOV16mr, "mW") ROW(MOV8mr, "mB")                            \
  ROW(MOV64mi32, "mi") ROW(MOV32mi, "mi")                                                               \
  HUNCH_X86_ARITHMETIC(ROW, ADD, "D", "Q") HUNCH_X86_ARITHMETIC(ROW, SUB, "D", "Q")                     \
  HUNCH_X86_ARITHMETIC(ROW, AND, "D", "Q") HUNCH_X86_ARITHMETIC(ROW, OR, "D", "Q")                      \
  HUNCH_X86_ARITHMETIC(ROW, XOR, "D", "Q") HUNCH_X86_ARITHMETIC(ROW, CMP, "", "")                       \
  ROW(TEST32rr, "Dd") ROW(TEST32mr, "mD") ROW(TEST32ri, "Di")                                           \
  ROW(TEST64rr, "Qq") ROW(TEST64mr, "mQ") ROW(TEST64ri32, "Qi")                                         \
  ROW(IMUL32rr, "DDd") ROW(IMUL32rm, "DDm") ROW(IMUL32rri, "DDi") ROW(IMUL32rri8, "DDi")                \
  ROW(IMUL64rr, "QQq") ROW(IMUL64rm, "QQm") ROW(IMUL64rri32, "QQi") ROW(IMUL64rri8, "QQi")              \
  HUNCH_X86_SHIFT(ROW, SHL) HUNCH_X86_SHIFT(ROW, SAR) HUNCH_X86_SHIFT(ROW, SHR)                         \
  ROW(CDQ, "") ROW(CQO, "") ROW(IDIV32r, "D") ROW(IDIV64r, "Q")                                         \
  ROW(BSR32rr, "DDd") ROW(BSWAP32r, "DD") ROW(BSWAP64r, "QQ") ROW(SETCCr, "Bi") ROW(CMOV64rr, "QQqi")   \
  ROW(MOVAPSrr, "Xx") ROW(MOVSDrm, "Xm") ROW(MOVSDmr, "mX") ROW(MOVSSrm, "Xm") ROW(MOVSSmr, "mX")       \
  ROW(MOV64toPQIrr, "Xq") ROW(MOVPQIto64rr, "Qx") ROW(MOVDI2PDIrr, "Xd") ROW(MOVPDI2DIrr, "Dx")         \
  ROW(CVTSS2SDrr, "Xx") ROW(CVTSD2SSrr, "Xx") ROW(CVTSI2SDrr, "Xd") ROW(CVTSI642SDrr, "Xq")             \
  ROW(CVTTSD2SIrr, "Dx") ROW(CVTTSD2SI64rr, "Qx")                                                       \
  HUNCH_X86_FLOAT(ROW, ADD) HUNCH_X86_FLOAT(ROW, SUB) HUNCH_X86_FLOAT(ROW, MUL)                         \
  HUNCH_X86_FLOAT(ROW, DIV)                                                                             \
  ROW(MINSDrr, "XXx") ROW(MAXSDrr, "XXx") ROW(SQRTSDr, "Xx") ROW(ROUNDSDri, "Xxi")                      \
  ROW(XORPSrr, "XXx") ROW(ANDPSrr, "XXx") ROW(ORPSrr, "XXx")                                            \
  ROW(UCOMISDrr, "Xx") ROW(UCOMISDrm, "Xm") ROW(CMPSDrri, "XXxi")                                       \
  ROW(PUSH64r, "Q") ROW(PUSH64rmm, "m") ROW(CALL64r, "Q") ROW(CALL64m, "m") ROW(JMP64r, "Q")            \
  ROW(JMP64m, "m")                                                                                      \
  ROW(JMP_4, "i") ROW(JCC_4, "ii") ROW(LEAVE64, "") ROW(RET64, "") ROW(TRAP, "")
// clang-format on

namespace hunch::x86 {

using lowered::Flag;
using lowered::Register;

enum class Opcode : uint8_t {
#define HUNCH_ENUMERATOR(name, operands) name,
  HUNCH_X86_INSTRUCTIONS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

// Numbered as the processor does, with the sixteen float registers after them.
inline constexpr Register rax{0}, rcx{1}, rdx{2}, rbx{3}, rsp{4}, rbp{5}, rsi{6}, rdi{7};
inline constexpr Register r8{8}, r9{9}, r10{10}, r11{11}, r12{12}, r13{13}, r14{14}, r15{15};
inline constexpr size_t integer_register_count = 16;
inline constexpr size_t register_count = 32;
constexpr Register xmm(uint8_t number) { return Register(integer_register_count + number); }
constexpr bool is_float(Register each) { return raw(each) >= integer_register_count; }

// These two are never handed out, so any few instructions may use them.
inline constexpr Register scratch = r11;
inline constexpr Register float_scratch = xmm(15);

// As the processor numbers them.
namespace flags {
inline constexpr Flag overflow{0}, below{2}, above_equal{3}, equal{4}, not_equal{5}, below_equal{6}, above{7};
inline constexpr Flag parity{10}, no_parity{11}, less{12}, greater_equal{13}, less_equal{14}, greater{15};
}  // namespace flags
inline constexpr size_t flag_count = 16;

// Without a base, it is relative to the next instruction.
struct Memory {
  bool operator==(const Memory&) const = default;

  Register base = Register::None;
  Register index = Register::None;
  uint8_t scale = 1;
  int32_t offset = 0;
};

struct MachineInstruction {
  bool operator==(const MachineInstruction&) const = default;

  Opcode opcode;
  Register first = Register::None;
  Register second = Register::None;
  Memory memory{};
  int64_t number = 0;
};

}  // namespace hunch::x86
