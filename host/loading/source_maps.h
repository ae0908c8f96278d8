// host/loading/source_maps.h: reads source maps (https://tc39.es/ecma426/), so that stacks and reports show original
// lines.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frontend/source.h"

namespace hunch {

class Vm;

struct SourceMap {
  struct Original {
    std::string url;
    std::optional<std::string> text;
  };
  // All count from 0. A segment holds up to the next on its line.
  struct Segment {
    static constexpr uint32_t no_original = UINT32_MAX;
    uint32_t generated_line;
    uint32_t generated_column;
    uint32_t original;
    uint32_t line;
    uint32_t column;
  };

  static SourceMap parse(std::string_view json);
  // Null if the map says nothing about that place.
  const Segment* find(LineColumn generated) const;

  std::vector<Original> originals;
  std::vector<Segment> segments;  // In order.
  std::string problem;            // If there is one, the rest is empty.
};

// From now on, a source's map is read when a place in it is first asked for.
void install_source_maps(Vm& vm);

}  // namespace hunch
