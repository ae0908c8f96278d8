#include "frontend/syntax/errors.h"

#include <fmt/core.h>

#include "frontend/support/text.h"

namespace hunch::syntax {

void fail(uint32_t position, const char* message) {
  throw SyntaxError{.message = message, .position = SourceOffset(position)};
}

void fail(uint32_t position, const char* message, std::u16string_view name) {
  throw SyntaxError{.message = fmt::format(fmt::runtime(message), to_utf8(name)), .position = SourceOffset(position)};
}

void fail_at_end(uint32_t position, const char* message) {
  throw SyntaxError{.message = message, .position = SourceOffset(position), .is_at_end = true};
}

void fail_for_stack(uint32_t position) {
  throw SyntaxError{
      .message = "Maximum call stack size exceeded", .position = SourceOffset(position), .is_stack_overflow = true};
}

}  // namespace hunch::syntax
