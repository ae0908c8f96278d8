// frontend/compiler.h: turns source text into bytecode, one function at a time.
// Invariant: once a source has compiled, compiling one of its functions can fail only for want of stack or registers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "frontend/bytecode/function_code.h"
#include "frontend/module_description.h"
#include "frontend/source.h"

namespace hunch {

// When to give up, with an error that says `is_stack_overflow`.
struct StackLimit {
  uintptr_t lowest_address = 0;  // That the native stack may reach.
  // A word that another thread changes atomically, and the bits of it that mean "stop". May be null.
  const uint32_t* interrupts = nullptr;
  uint32_t stop_bits = 0;
};

namespace syntax {
class AtomTable;
}

// What one engine brings to each compilation of a new source.
struct CompilerState {
  StackLimit limit;
  // Where small sources find the table of names that they share. Null gives the source a table of its own.
  std::weak_ptr<syntax::AtomTable>* shared_names = nullptr;
};

struct SyntaxError {
  std::string message;  // UTF-8
  SourceOffset position{};
  bool is_stack_overflow = false;  // Scripts see a RangeError.
  bool is_at_end = false;          // The text ended too early, so more input could complete it.
};

// Either `error` is set, or `code` is.
struct Compilation {
  std::shared_ptr<const FunctionOutline> outline;  // May be null from compile_function, whose caller has it.
  std::shared_ptr<const FunctionCode> code;
  std::shared_ptr<const ModuleDescription> module;  // From compile_module only.
  std::optional<SyntaxError> error;
};

// The code is run by calling a closure that has no scope, and returns the completion value. It ignores `this`.
Compilation compile_script(std::shared_ptr<const Source> source, CompilerState state);
Compilation compile_indirect_eval(std::shared_ptr<const Source> source, CompilerState state);

// `site` is the outline of the closure that the DirectEval intrinsic receives. The code runs in that closure's scope.
Compilation compile_direct_eval(std::shared_ptr<const Source> source, const FunctionOutline& site, CompilerState state);

// The code runs in the module's scope. With top-level await it is an async function.
Compilation compile_module(std::shared_ptr<const Source> source, CompilerState state);

// The whole of `source` is the body of a sloppy function with these parameters, as a CommonJS file is.
Compilation compile_function_body(std::shared_ptr<const Source> source, std::span<const std::u16string_view> parameters,
                                  CompilerState state);

// For the Function constructors. `source` reads `[async ]function[*] anonymous(PARAMETERS\n) {\nBODY\n}`, and
// `body_start` is the offset of that `{`, which keeps the parameters and the body from reaching into each other.
Compilation compile_dynamic_function(std::shared_ptr<const Source> source, SourceOffset body_start,
                                     CompilerState state);

// Makes an outline's bytecode. Without `reparse` it is a builtin, whose whole source is one strict function.
Compilation compile_function(const FunctionOutline& outline, StackLimit limit);

// The script or module that `import()` in this function is relative to. Direct eval inherits its caller's.
const Source& referrer_of(const FunctionOutline& outline);

}  // namespace hunch
