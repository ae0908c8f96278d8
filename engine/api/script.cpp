// engine/api/script.cpp: the public Script, which belongs to no engine.
#include "engine/api/core.h"
#include "frontend/shared_script.h"
#include "runtime/evaluate.h"
#include "runtime/native_stack.h"
#include "runtime/operations/call.h"

namespace hunch::v1 {

struct Script::Compiled {
  std::shared_ptr<const FunctionOutline> outline;
};

static StackLimit limit_for_this_thread() {
  constexpr size_t most_bytes = 2 << 20;
  uintptr_t end = NativeStack::of_this_thread().end;
  auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return {here - std::min((here - end) / 2, most_bytes)};
}

Script::Script(std::string_view text, const std::string& name) {
  if (text.size() > String::max_length) throw Error("RangeError", detail::too_large(name));
  std::shared_ptr<const Source> source = detail::decode_source(name, text);
  Compilation script = compile_shared_script(source, limit_for_this_thread());
  if (script.error) detail::Core::throw_syntax_error(*source, *script.error);
  compiled_ = std::make_shared<Compiled>(Compiled{std::move(script.outline)});
}

Value Engine::evaluate(const Script& script) {
  return core_->run_for_value([&](Realm& realm) -> Completion<detail::RawValue> {
    const std::shared_ptr<const FunctionOutline>& outline = script.compiled_->outline;
    Compilation own_copy = compile_function(*outline, stack_limit_of(realm.vm));
    own_copy.outline = outline;
    Closure* code = TRY(instantiate(realm, outline->source, std::move(own_copy), realm.vm.empty_scope));
    return call(realm, code, detail::RawValue::undefined());
  });
}

}  // namespace hunch::v1
