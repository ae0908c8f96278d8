// tests/frontend/compiled.h: compiles source text for the front end's tests.
#pragma once

#include <string>
#include <vector>

#include "frontend/compiler.h"

namespace hunch::testing {

StackLimit stack_limit();
Compilation script(const std::string& text);
Compilation module(const std::string& text);

// The code of `compilation` and of every function inside it, outermost first.
std::vector<std::shared_ptr<const FunctionCode>> all_functions(const Compilation& compilation);

// The first of the invariants in bytecodes.h that `code` breaks, or an empty string.
std::string broken_invariant(const FunctionCode& code);

}  // namespace hunch::testing
