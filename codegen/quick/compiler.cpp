#include "codegen/quick/compiler.h"

#include "codegen/quick/exits.h"
#include "codegen/quick/layouter.h"

namespace hunch {
namespace {

struct QuickCode final : MachineCode {
  explicit QuickCode(OptimizedCode& code) : exits(code) {}
  lowered::QuickExits exits;
  std::unique_ptr<CodeArena::Piece> memory;
};

}  // namespace

std::unique_ptr<MachineCode> QuickCompiler::compile(const lowered::Code& lowered, OptimizedCode& code,
                                                    Positions positions) {
  auto result = std::make_unique<QuickCode>(code);
  lowered::Encoded encoded = encode(lowered, result->exits, positions);
  if (encoded.bytes.empty()) return nullptr;
  result->memory = arena_.allocate(encoded.bytes.size());
  if (!result->memory) return nullptr;
  std::ranges::copy(encoded.bytes, result->memory->writable);
  result->memory->publish();
  result->entry = reinterpret_cast<Entry>(result->memory->executable);
  result->size = encoded.instruction_bytes;
  result->positions = std::move(encoded.positions);
  return result;
}

}  // namespace hunch
