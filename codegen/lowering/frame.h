// codegen/lowering/frame.h: the function around the nodes: its entry, its record on the stack, its arguments and
// buffers.
#pragma once

#include "codegen/backend.h"
#include "codegen/lowered/writer.h"

namespace hunch::lowered {

class Frame {
 public:
  Frame(const ir::Graph& graph, const CodegenOptions& options, Writer& out);

  void enter();
  void return_value(Id value);

  Id parameter(ir::Parameter which);
  Id argument(uint32_t index);
  // The address of at least that many words.
  Id list(ir::ListBuffer which, size_t words);
  // Keeps a cell alive until this node runs again, although only memory that it owns is in use.
  void hold(Id cell);

  // Tells a walk of the stack, or the sampler, where this frame is.
  void note_call(const ir::Node& call);
  Id lowest_failure();
  OptimizedCode& code() const { return code_; }

 private:
  static constexpr size_t count_parameter = 3;

  void check_stack_and_interrupts();
  void link();
  void note_site(SiteId site);
  Id list_arguments();
  Address field(size_t offset) { return {out_.address_of(record_), static_cast<int64_t>(offset)}; }

  OptimizedCode& code_;
  const CodegenOptions& options_;
  Writer& out_;
  bool may_collect_ = false;
  std::array<Id, count_parameter + 1 + arguments_in_registers + 1> parameters_{};  // Of an Entry.
  const BufferId record_;                                                          // An OptimizedFrame.
  const BufferId lists_[2];
};

}  // namespace hunch::lowered
