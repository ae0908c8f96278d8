#include "frontend/shared_script.h"

#include "frontend/generator/heap_scope.h"

namespace hunch {

using Outline = std::shared_ptr<const FunctionOutline>;

static Outline with_shared_code(const FunctionOutline& outline, std::shared_ptr<const FunctionCode> code) {
  auto context = std::make_shared<ReparseData>(*outline.reparse);
  context->code = std::move(code);
  context->is_shared = true;
  auto result = std::make_shared<FunctionOutline>(outline);
  result->reparse = std::move(context);
  return result;
}

Compilation compile_shared_script(std::shared_ptr<const Source> source, StackLimit limit) {
  source->locate({});  // It finds its lines on first use.
  Compilation script = compile_script(std::move(source), {limit});
  if (script.error) return script;
  std::vector<Outline*> uncompiled{&script.outline};
  while (!uncompiled.empty()) {
    Outline& outline = *uncompiled.back();
    uncompiled.pop_back();
    Compilation function = compile_function(*outline, limit);
    if (function.error) return function;
    auto code = std::make_shared<FunctionCode>(*function.code);
    for (Outline& inner : code->functions) {
      bool describes_call_of_eval = inner->kind == FunctionKind::Eval;
      if (!describes_call_of_eval) uncompiled.push_back(&inner);
    }
    outline = with_shared_code(*outline, std::move(code));
  }
  return {.outline = std::move(script.outline)};
}

}  // namespace hunch
