// frontend/support/check.h: stops the process when one of Hunch's own invariants is broken.
// Nothing that a script or a user does may reach these; their mistakes get errors.
#pragma once

namespace hunch {

// Prints the broken invariant and exits with status 70.
[[noreturn]] void internal_error(const char* what, const char* file = __builtin_FILE(), int line = __builtin_LINE());

[[noreturn]] inline void unreachable(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  internal_error("unreachable code was reached", file, line);
}

}  // namespace hunch

// Checked in every build.
#define HUNCH_CHECK(condition) (__builtin_expect(!(condition), 0) ? ::hunch::internal_error(#condition) : void())

// Checked in debug builds only, for hot paths.
#ifdef NDEBUG
#define HUNCH_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#else
#define HUNCH_ASSERT(condition) HUNCH_CHECK(condition)
#endif
