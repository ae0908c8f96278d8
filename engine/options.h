// engine/options.h: how one engine is set up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "deopt/effort.h"

namespace hunch {

struct EngineOptions {
  bool has_jit = true;
  // Compile on the JavaScript thread at fixed counts, hold feedback strongly and seed Math.random.
  bool is_deterministic = false;
  bool stresses_jit = false;       // Compile, on the JavaScript thread, whatever has run twice.
  uint32_t stress_deopt = 0;       // Fail every Nth guard. 0 for none.
  uint32_t stress_gc = 0;          // Collect at every Nth allocation. 0 for none.
  bool exposes_internals = false;  // Define `$hunch`.
  bool verifies = false;           // Check the claims of optimized code as it runs, and the heap at each collection.
  std::optional<Effort> only_effort;
  std::vector<std::string> skipped_passes;
  size_t max_heap_bytes = 0;  // 0 for the default.
};

}  // namespace hunch
