// runtime/evaluate.h: runs source text: scripts, eval, and the functions that are made from text.
#pragma once

#include "frontend/compiler.h"
#include "runtime/realm.h"

namespace hunch {

// Gives the completion value. Runs no jobs.
Completion<Value> run_script(Realm& realm, std::shared_ptr<const Source> source);

// A sloppy function whose body is the whole of `source`, as a CommonJS file is. `import()` is relative to its name.
Completion<Closure*> create_function_from_body(Realm& realm, std::shared_ptr<const Source> source,
                                               std::span<const std::u16string_view> parameters);

// For source text that a script has made.
Completion<> require_memory_to_parse(Realm& realm, size_t characters);
// The running function, if `text` may use `import()`, which is relative to the file that made it. Otherwise null.
// Code that has such a maker is not shared through the source cache.
FunctionInfo* maker_for_imports(Vm& vm, std::u16string_view text);
Completion<Value> indirect_eval(Realm& realm, Value text);
// `site` is the closure that describes the call: see compile_direct_eval.
Completion<Value> direct_eval(Realm& realm, Closure& site, Value text);

// Makes a closure for what was compiled from `source`, or throws its error.
Completion<Closure*> instantiate(Realm& realm, std::shared_ptr<const Source> source, Compilation compilation,
                                 Scope* scope, Cell* referrer = nullptr);
inline StackLimit stack_limit_of(const Vm& vm) {
  return {vm.native_stack_limit, &vm.interrupts, ~raw(Interrupt::Service)};
}
CompilerState compiler_state_of(Vm& vm);

// Where an error from the parser or the linker was found. Its stack cannot say, because that code never ran.
struct SyntaxErrorLocation : CustomCell {
  SyntaxErrorLocation(std::shared_ptr<const Source> source, SyntaxError error)
      : source(std::move(source)), error(std::move(error)) {}
  const std::shared_ptr<const Source> source;
  const SyntaxError error;
};
[[gnu::cold]] Thrown throw_syntax_error_at(Realm& realm, std::shared_ptr<const Source> source, SyntaxError error);
// Gives the pending error that place, unless it has one: for an import that could not be loaded.
void locate_pending_error(Realm& realm, std::shared_ptr<const Source> source, SourceOffset position);
// Null for any other value.
const SyntaxErrorLocation* location_of_syntax_error(Vm& vm, Value thrown);

}  // namespace hunch
