// runtime/regexp/compiler.h: turns a pattern into a program.
#pragma once

#include <variant>

#include "frontend/regexp/parser.h"
#include "runtime/regexp/program.h"

namespace hunch::regexp {

std::variant<Program, SyntaxError> compile(std::u16string_view pattern, Flags flags, uintptr_t stack_limit,
                                           const MayGoOn& may_go_on = {});

}  // namespace hunch::regexp
