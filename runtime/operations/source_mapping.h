// runtime/operations/source_mapping.h: lets the host say where generated code came from, for stacks and events.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "frontend/source.h"
#include "runtime/vm.h"

namespace hunch {

struct SourcePlace {
  std::shared_ptr<const Source> source;
  LineColumn position;
};

struct SourceMapping : CustomCell {
  // Empty if the host knows no source maps. It runs no JavaScript.
  std::function<std::optional<SourcePlace>(const SourcePlace& generated)> find_original;
};

// The place as its author knows it.
inline SourcePlace original_place(Vm& vm, SourcePlace generated) {
  const auto& find_original = vm.state<SourceMapping>().find_original;
  std::optional<SourcePlace> original = find_original ? find_original(generated) : std::nullopt;
  return original ? std::move(*original) : std::move(generated);
}

}  // namespace hunch
