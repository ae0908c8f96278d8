// frontend/bytecode/printer.h: bytecode as text.
#pragma once

#include <string>

#include "frontend/bytecode/function_code.h"

namespace hunch {

// Such as `GetProperty r5, r4, "x"`. Feedback slots are left out.
std::string print_instruction(const FunctionCode& code, BytecodeOffset offset);

// Every instruction on its own line after its offset, then the exception handlers.
std::string print_bytecode(const FunctionCode& code);

}  // namespace hunch
