// codegen/backend.h: turns an optimized graph into machine code. One backend serves one thread at a time.
#pragma once

#include <memory>

#include "deopt/listing.h"
#include "optimizer/graph/graph.h"

namespace hunch {

namespace regexp {
struct Translation;
}

struct CodegenOptions {
  // Records positions, names the site of every call in the frame, and passes a failed guard's value to its exit.
  bool is_observed = false;
  bool verifies_module = false;
  DeoptClient* stress = nullptr;  // If every guard is to count down its `stress_countdown`.
  Listing* llvm = nullptr;
  Listing* assembly = nullptr;
};

class Backend {
 public:
  virtual ~Backend() = default;
  // Fills in the exits and the machine code of `graph.code`. That stays empty if there is no memory for code.
  virtual void compile(const ir::Graph& graph, const CodegenOptions& options) = 0;
  virtual void translate(regexp::Translation& translation) = 0;
};

std::unique_ptr<Backend> make_llvm_backend();

}  // namespace hunch
