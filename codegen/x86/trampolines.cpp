#include "codegen/x86/trampolines.h"

#include "codegen/quick/exits.h"
#include "codegen/target.h"
#include "codegen/thorough/register_exits.h"
#include "codegen/x86/instructions.h"

// The saved registers, a word that aligns the stack, the return address, and the two that were pushed.
struct HunchQuickExitStack {
  uint64_t registers[hunch::x86::register_count];
  uint64_t padding;
  uint64_t return_address;
  const hunch::lowered::QuickExits* exits;
  uint64_t departure;
};

extern "C" [[gnu::used, gnu::visibility("hidden")]] uint64_t hunch_take_quick_exit(const HunchQuickExitStack* stack) {
  uintptr_t frame_pointer = stack->registers[hunch::raw(hunch::x86::rbp)];
  return stack->exits->take(static_cast<uint32_t>(stack->departure), {stack->registers, frame_pointer}).bits();
}

[[gnu::naked]] static void save_registers_and_exit() {
  asm("sub $264, %rsp\n"
      ".cfi_adjust_cfa_offset 264\n"
      ".set hunch_offset, 0\n"
      ".irp name, rax,rcx,rdx,rbx,rsp,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15\n"
      "mov %\\name, hunch_offset(%rsp)\n"
      ".set hunch_offset, hunch_offset + 8\n"
      ".endr\n"
      ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n"
      "movq %xmm\\number, 128 + 8 * \\number(%rsp)\n"
      ".endr\n"
      "mov %rsp, %rdi\n"
      "call hunch_take_quick_exit\n"
      "add $264, %rsp\n"
      ".cfi_adjust_cfa_offset -264\n"
      "ret\n");
}

// What the trampoline of thorough code saves: the general registers in DWARF's order, then xmm0 to xmm31, then a word
// that aligns the stack.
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

const void* x86::quick_exit_trampoline() { return reinterpret_cast<const void*>(save_registers_and_exit); }

const void* target::register_exit_trampoline() {
  return reinterpret_cast<const void*>(__builtin_cpu_supports("avx512f") ? trampoline_for_avx512 : trampoline_for_sse);
}

size_t target::saved_index(uint8_t dwarf_register) {
  constexpr uint8_t xmm0 = 17;
  constexpr uint8_t xmm16 = 67;
  return dwarf_register >= xmm16  ? dwarf_register - xmm16 + 32
         : dwarf_register >= xmm0 ? dwarf_register - xmm0 + 16
                                  : dwarf_register;
}

}  // namespace hunch
