// frontend/syntax/errors.h: how the front end gives up. The C++ exception is caught in compiler.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "frontend/compiler.h"

namespace hunch::syntax {

[[noreturn]] void fail(uint32_t position, const char* message);
// `message` has one `{}`, which stands for `name`.
[[noreturn]] void fail(uint32_t position, const char* message, std::u16string_view name);
[[noreturn]] void fail_at_end(uint32_t position, const char* message);
[[noreturn]] void fail_for_stack(uint32_t position);

inline void check_stack(const StackLimit& limit, uint32_t position) {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < limit.lowest_address ||
      (limit.interrupts && (__atomic_load_n(limit.interrupts, __ATOMIC_RELAXED) & limit.stop_bits))) [[unlikely]]
    fail_for_stack(position);
}

}  // namespace hunch::syntax
