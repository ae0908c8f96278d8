#include "frontend/bytecode/function_code.h"

#include <algorithm>

namespace hunch {

SourceOffset FunctionCode::position_of(BytecodeOffset offset) const {
  if (positions.empty()) return {};
  auto after = std::ranges::upper_bound(positions, offset, {}, &PositionEntry::offset);
  return after == positions.begin() ? after->position : after[-1].position;
}

const ExceptionHandler* FunctionCode::handler_for(BytecodeOffset offset) const {
  for (const ExceptionHandler& handler : handlers) {
    if (handler.start <= offset && offset < handler.end) return &handler;
  }
  return nullptr;
}

}  // namespace hunch
