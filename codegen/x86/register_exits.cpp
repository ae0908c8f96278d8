#include "codegen/x86/register_exits.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Object/StackMapParser.h>

// What the trampoline saves: the general registers in DWARF's order, then xmm0 to xmm31, then a word that aligns the
// stack.
constexpr size_t saved_words = 16 + 32 + 1;

extern "C" [[gnu::used, gnu::visibility("hidden")]] uint64_t hunch_take_register_exit(const hunch::RegisterExits* exits,
                                                                                      const uint64_t* saved) {
  return exits->take(saved, saved[saved_words]).bits();
}

// clang-format off
#define HUNCH_TRAMPOLINE(save_more)                                               \
  "sub $392, %rsp\n"                                                              \
  ".cfi_adjust_cfa_offset 392\n"                                                  \
  ".set hunch_offset, 0\n"                                                        \
  ".irp name, rax,rdx,rcx,rbx,rsi,rdi,rbp,rsp,r8,r9,r10,r11,r12,r13,r14,r15\n"    \
  "mov %\\name, hunch_offset(%rsp)\n"                                             \
  ".set hunch_offset, hunch_offset + 8\n"                                         \
  ".endr\n"                                                                       \
  "addq $400, 56(%rsp)\n" /* The caller's rsp */                                  \
  ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"                          \
  "movq %xmm\\number, 128 + 8 * \\number(%rsp)\n"                                 \
  ".endr\n"                                                                       \
  save_more                                                                       \
  "mov %rsp, %rsi\n"                                                              \
  "call hunch_take_register_exit\n"                                               \
  "add $392, %rsp\n"                                                              \
  ".cfi_adjust_cfa_offset -392\n"                                                 \
  "ret\n"

[[gnu::naked]] static void trampoline_for_sse() { asm(HUNCH_TRAMPOLINE("")); }
[[gnu::naked, gnu::target("avx512f")]] static void trampoline_for_avx512() {
  asm(HUNCH_TRAMPOLINE(".irp number, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                       "vmovq %xmm\\number, 128 + 8 * \\number(%rsp)\n"
                       ".endr\n"
                       "vzeroupper\n"));
}
// clang-format on

namespace hunch {

const void* RegisterExits::trampoline() {
  return reinterpret_cast<const void*>(__builtin_cpu_supports("avx512f") ? trampoline_for_avx512 : trampoline_for_sse);
}

static size_t saved_index(uint8_t dwarf_register) {
  constexpr uint8_t xmm0 = 17;
  constexpr uint8_t xmm16 = 67;
  return dwarf_register >= xmm16  ? dwarf_register - xmm16 + 32
         : dwarf_register >= xmm0 ? dwarf_register - xmm0 + 16
                                  : dwarf_register;
}

void RegisterExits::read_stack_map(std::span<const uint8_t> section) {
  using Parser = llvm::StackMapParser<llvm::endianness::little>;
  Parser parser({section.data(), section.size()});
  for (const auto& constant : parser.constants()) constants_.push_back(constant.getValue());
  for (const auto& record : parser.records()) {
    records_.push_back({record.getInstructionOffset() + call_size, static_cast<uint32_t>(record.getID()),
                        static_cast<uint32_t>(locations_.size())});
    for (const auto& location : record.locations()) {
      Location& added = locations_.emplace_back(
          Location{Location::Kind::Constant, static_cast<uint8_t>(location.getDwarfRegNum()), 0});
      switch (location.getKind()) {
        case Parser::LocationKind::Register: added.kind = Location::Kind::Register; break;
        case Parser::LocationKind::Direct:
          added = {Location::Kind::Address, added.dwarf_register, location.getOffset()};
          break;
        case Parser::LocationKind::Indirect:
          added = {Location::Kind::Memory, added.dwarf_register, location.getOffset()};
          break;
        case Parser::LocationKind::ConstantIndex:
          added.offset = static_cast<int32_t>(location.getConstantIndex());
          break;
        case Parser::LocationKind::Constant:
          added.offset = static_cast<int32_t>(constants_.size());
          constants_.push_back(static_cast<int32_t>(location.getSmallConstant()));
          break;
      }
    }
  }
  std::ranges::sort(records_, {}, &Record::return_offset);
}

Value RegisterExits::take(const uint64_t* saved_registers, uintptr_t return_address) const {
  uintptr_t offset = return_address - reinterpret_cast<uintptr_t>(code_.machine_code->entry);
  const Record& record = *std::ranges::lower_bound(records_, offset, {}, &Record::return_offset);
  // This copy may be hidden from the collector, but the saved registers and the stack are not.
  llvm::SmallVector<uint64_t, 32> live;
  for (const Location& location :
       std::span(locations_).subspan(record.first_location, code_.exits[record.exit].live_count)) {
    uint64_t bits = location.kind == Location::Kind::Constant
                        ? constants_[location.offset]
                        : saved_registers[saved_index(location.dwarf_register)] + location.offset;
    if (location.kind == Location::Kind::Memory) std::memcpy(&bits, reinterpret_cast<const void*>(bits), sizeof(bits));
    live.push_back(bits);
  }
  return take_exit(&code_, record.exit, live.data());
}

}  // namespace hunch
