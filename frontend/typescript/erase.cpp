#include "frontend/typescript/erase.h"

#include "frontend/typescript/eraser.h"

namespace hunch::typescript {

Erased erase_types(std::u16string text, StackLimit limit) {
  Output output(text);
  try {
    Tokens tokens(std::move(text), limit);
    Eraser(tokens, output).program();
    return {.javascript = output.take_text()};
  } catch (const Unsupported& unsupported) {
    return {.error = SyntaxError{unsupported.message, SourceOffset(unsupported.position)}, .is_unsupported = true};
  } catch (const SyntaxError& error) {
    // The lexer knows no `@`.
    bool is_decorator = !error.is_stack_overflow && output.take_text()[static_cast<size_t>(error.position)] == '@';
    if (!is_decorator) return {.error = error};
    return {.error = SyntaxError{"Decorators are not supported", error.position}, .is_unsupported = true};
  }
}

}  // namespace hunch::typescript
