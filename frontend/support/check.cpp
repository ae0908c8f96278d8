#include "frontend/support/check.h"

#include <cstdio>
#include <cstdlib>

namespace hunch {

void internal_error(const char* what, const char* file, int line) {
  constexpr int internal_error_status = 70;
  std::fflush(stdout);
  std::fprintf(stderr, "hunch: internal error at %s:%d: %s\n", file, line, what);
  std::_Exit(internal_error_status);
}

}  // namespace hunch
