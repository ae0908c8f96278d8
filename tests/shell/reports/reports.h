// tests/shell/reports/reports.h: a workspace with a slow program in it, for the tests of the reports.
#pragma once

#include "tests/shell/workspace.h"

namespace hunch {

// It has a dictionary, and a deopt in an inlined function.
inline constexpr const char* slow_program = R"(function box(width) {
  const result = { scratch: 0, width };
  delete result.scratch;
  return result;
}
function widthOf(shape) { return shape.width; }
function add(a, b) { return a + b; }
function twice(value) { return add(value, value); }
const shape = box(1);
for (let i = 0; i < 1000000; i++) widthOf(shape);
for (let i = 0; i < 30000; i++) Reflect.apply(twice, null, [i]);
console.log(Reflect.apply(twice, null, ["ab"]));
)";

class Reports : public Workspace {
 protected:
  Reports() { write("slow.js", slow_program); }

  // The value of a JavaScript expression, in which `it` is the parsed JSON.
  std::string query(const std::string& json, const std::string& expression) const {
    write("query.json", json);
    return output_of("-", "const it = require(\"./query.json\"); print(" + expression + ")");
  }
  void record(const std::string& log = "run.jsonl", const std::string& program = "slow.js") const {
    output_of("--deterministic --log " + log + " " + program);
  }
};

}  // namespace hunch
