// Both efforts save the same: x0 to x30, the caller's stack pointer, and d0 to d31, which is the order of their
// numbers.
#include "codegen/aarch64/trampolines.h"

#include "codegen/quick/exits.h"
#include "codegen/target.h"
#include "codegen/thorough/register_exits.h"

namespace hunch::aarch64 {

extern "C" [[gnu::used, gnu::visibility("hidden")]] uint64_t hunch_take_quick_exit(const uint64_t* saved) {
  const auto* exits = reinterpret_cast<const lowered::QuickExits*>(saved[raw(holds_exits)]);
  auto departure = static_cast<uint32_t>(saved[raw(holds_departure)]);
  return exits->take(departure, {saved, saved[raw(frame_pointer)]}).bits();
}

extern "C" [[gnu::used, gnu::visibility("hidden")]] uint64_t hunch_take_register_exit(const uint64_t* saved) {
  const auto* exits = reinterpret_cast<const RegisterExits*>(saved[raw(x(0))]);
  return exits->take(saved, saved[raw(link_register)]).bits();
}

// x29 and x30 lie side by side among the saved registers, so they serve as this frame's record too.
// clang-format off
#define HUNCH_TRAMPOLINE(callee)                                                                 \
  "sub sp, sp, #512\n"                                                                           \
  ".cfi_adjust_cfa_offset 512\n"                                                                 \
  ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30\n"    \
  "str x\\number, [sp, #8 * \\number]\n"                                                         \
  ".endr\n"                                                                                      \
  ".cfi_rel_offset x29, 232\n"                                                                   \
  ".cfi_rel_offset x30, 240\n"                                                                   \
  "add x0, sp, #512\n"                                                                           \
  "str x0, [sp, #248]\n"                                                                         \
  ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" \
  "str d\\number, [sp, #256 + 8 * \\number]\n"                                                   \
  ".endr\n"                                                                                      \
  "add x29, sp, #232\n"                                                                          \
  "mov x0, sp\n"                                                                                 \
  "bl " callee "\n"                                                                              \
  "ldp x29, x30, [sp, #232]\n"                                                                   \
  "add sp, sp, #512\n"                                                                           \
  ".cfi_adjust_cfa_offset -512\n"                                                                \
  ".cfi_restore x29\n"                                                                           \
  ".cfi_restore x30\n"                                                                           \
  "ret\n"
// clang-format on

[[gnu::naked]] static void leave_quick_code() { asm(HUNCH_TRAMPOLINE("hunch_take_quick_exit")); }
[[gnu::naked]] static void leave_thorough_code() { asm(HUNCH_TRAMPOLINE("hunch_take_register_exit")); }

const void* quick_exit_trampoline() { return reinterpret_cast<const void*>(leave_quick_code); }

}  // namespace hunch::aarch64

namespace hunch::target {

const void* register_exit_trampoline() { return reinterpret_cast<const void*>(aarch64::leave_thorough_code); }

// DWARF numbers the integer registers as the processor does.
size_t saved_index(uint8_t dwarf_register) {
  constexpr uint8_t first_float = 64;
  return dwarf_register < first_float ? dwarf_register : raw(aarch64::d(dwarf_register - first_float));
}

}  // namespace hunch::target
