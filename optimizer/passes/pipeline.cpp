// The order of the passes.
#include "optimizer/graph/verifier.h"
#include "optimizer/optimizer.h"
#include "optimizer/passes/claim_authors.h"
#include "optimizer/passes/passes.h"

#define HUNCH_OPTIONAL_PASSES(PASS) \
  PASS(simplify)                    \
  PASS(unbox_phis)                  \
  PASS(remove_redundancy)           \
  PASS(remove_allocations)          \
  PASS(thread_jumps)                \
  PASS(hoist_invariants)            \
  PASS(remove_truncated_checks)     \
  PASS(hoist_range_checks)          \
  PASS(remove_range_checks)         \
  PASS(defer_overflow_checks)       \
  PASS(remove_dead_stores)          \
  PASS(remove_dead_nodes)

namespace hunch {
namespace {

class Pipeline {
 public:
  Pipeline(ir::Graph& graph, const OptimizerOptions& options) : graph_(graph), options_(options) {}

  void run() {
    graph_.analyze_control_flow();
    finish("build");
    clean_up();
    remove_objects_and_merges();
    hoist();
    remove_truncated_checks();
    remove_checks_by_range();
    remove_dead_stores();
    drop_loop_states();
    remove_dead_nodes();

    if (options_.counts_loops && !graph_.loops.empty()) {
      ir::count_loops(graph_);
      finish("count_loops");
    }
    ir::purify_nans(graph_);
    finish("purify_nans");
    ir::add_barriers(graph_);
    finish("add_barriers");
    if (options_.checks_claims) {
      ir::add_assertions(graph_, authors_);
      finish("add_assertions");
    }
    ir::list_guards(graph_);
  }

 private:
  void clean_up() {
    // The builder has folded what it could, but for the phis of loops.
    if (is_thorough() || !graph_.loops.empty()) simplify();
    unbox_phis();
    remove_redundancy();
    simplify();
  }

  // Removing one object can free those that it held, and so can removing a merge.
  void remove_objects_and_merges() {
    constexpr int most_rounds = 5;
    for (int round = 0; round < most_rounds; round++) {
      if (!remove_allocations()) {
        if (!is_thorough()) return;
        remove_truncated_checks();
        if (!thread_jumps()) return;
      }
      clean_up();
    }
  }

  // A hoisted guard makes others redundant, which lets more be hoisted.
  void hoist() {
    for (int round = 0; round < (is_thorough() ? 2 : 1) && !graph_.loops.empty(); round++) {
      remove_truncated_checks();
      hoist_invariants();
      remove_redundancy();
    }
  }

  void remove_checks_by_range() {
    if (is_thorough() && !graph_.loops.empty()) {
      hoist_range_checks();
      remove_redundancy();
    }
    remove_range_checks();
    if (std::ranges::none_of(graph_.loops, &ir::Loop::is_counted)) return;
    remove_dead_nodes();
    defer_overflow_checks();
  }

  // Nothing is hoisted any more, so the frame states at the loops' starts can stop keeping values alive.
  void drop_loop_states() {
    for (ir::Block* block : graph_.blocks) {
      if (block->terminator()->op == ir::Op::Goto) block->terminator()->state = nullptr;
    }
  }

#define HUNCH_METHOD(name) \
  bool name() { return run_optional(#name, ir::name); }
  HUNCH_OPTIONAL_PASSES(HUNCH_METHOD)
#undef HUNCH_METHOD

  // Returns false if the pass was left out, or says that it changed nothing.
  template <class Outcome>
  bool run_optional(const char* name, Outcome (*pass)(ir::Graph&)) {
    if (std::ranges::count(options_.skipped_passes, name) != 0) return false;
    if constexpr (std::is_void_v<Outcome>) {
      pass(graph_);
    } else if (!pass(graph_)) {
      return false;
    }
    finish(name);
    return true;
  }

  void finish(const char* pass) {
    if (options_.after_pass) options_.after_pass(graph_, pass);
    if (options_.verifies_graph) ir::verify(graph_, pass);
    if (options_.checks_claims) authors_.note_changes(graph_, pass);
  }

  bool is_thorough() const { return graph_.code.effort == Effort::Thorough; }

  ir::Graph& graph_;
  const OptimizerOptions& options_;
  ir::ClaimAuthors authors_;
};

}  // namespace

void optimize_graph(ir::Graph& graph, const OptimizerOptions& options) { Pipeline(graph, options).run(); }

std::vector<std::string> optional_pass_names() {
#define HUNCH_NAME(name) #name,
  return {HUNCH_OPTIONAL_PASSES(HUNCH_NAME)};
#undef HUNCH_NAME
}

}  // namespace hunch
