// For a recorder: each loop counts its iterations in a register, and reports a long run as it ends.
// Nothing is added inside a loop but that count, so what could be vectorized still is.
#include "optimizer/passes/passes.h"
#include "runtime/work.h"

namespace hunch::ir {
namespace {

constexpr double share_of_long_runs = 0.001;  // Keeps the report out of line.

void report_loop(Vm& vm, int32_t work, int64_t iterations, Cell* data) {
  note_work(vm, static_cast<Work>(work), iterations, data);
}

// It leaves no trace but where it stopped.
bool is_search(const Loop& loop) { return loop.writes() == region::none && loop.header->phis.size() == 1; }

// The array that every run of the loop reads from the same index on. Null if there is none.
Node* find_walked_array(const Loop& loop) {
  auto starts_at_constant = [](const Node* phi) { return phi->rep == Rep::Int32 && phi->input(0)->is_constant(); };
  if (std::ranges::none_of(loop.header->phis, starts_at_constant)) return nullptr;
  for (const Block* block : loop.blocks) {
    for (const Node* node : block->nodes) {
      if (node->op != Op::LoadElement || loop.is_invariant(origin(node->index()))) continue;
      Node* owner = origin(node->owner());
      if (!loop.is_invariant(owner) && owner->op == Op::LoadField) owner = origin(owner->owner());
      if (loop.is_invariant(owner) && owner->rep == Rep::Tagged) return owner;
    }
  }
  return nullptr;
}

// The blocks to which the loop itself branches as it ends, and from which the code goes on.
std::vector<Block*> find_ends(const Loop& loop) {
  std::vector<Block*> ends;
  for (const Block* block : loop.blocks) {
    if (block->loop != &loop) continue;
    for (Block* successor : block->successors) {
      bool goes_on = successor->terminator()->op != Op::Deoptimize && successor->terminator()->op != Op::Unreachable;
      bool is_own = successor->predecessors.size() == 1 && successor->phis.empty();
      if (!loop.contains(successor) && goes_on && is_own) ends.push_back(successor);
    }
  }
  return ends;
}

class LoopCounter {
 public:
  LoopCounter(Graph& graph, const Loop& loop)
      : graph_(graph),
        loop_(loop),
        site_(loop.latch()->terminator()->site),
        work_(is_search(loop) ? Work::Search : Work::Loop),
        array_(find_walked_array(loop)),
        ends_(find_ends(loop)) {}

  void run() {
    if (ends_.empty()) return;
    Node* count = graph_.add_phi(loop_.header, Rep::Word, site_);
    Node* next = place(graph_.create(Op::IntAdd, {count, graph_.word(1)}), loop_.latch());
    std::vector<Node*>& nodes = loop_.latch()->nodes;
    nodes.insert(nodes.end() - 1, next);
    count->inputs = {graph_.word(0), next};
    for (Block* end : ends_) report_before(end, count);
  }

 private:
  Node* place(Node* node, Block* block) const {
    node->site = site_;
    node->block = block;
    return node;
  }

  Node* append(Block* block, Node* node) const {
    block->nodes.push_back(place(node, block));
    return node;
  }

  static void add_edge(Block* from, Block* to) {
    from->successors.push_back(to);
    to->predecessors.push_back(from);
  }

  void report_before(Block* end, Node* count) {
    Block* test = graph_.create_block(end->frequency);
    Block* skip = graph_.create_block(end->frequency * (1 - share_of_long_runs));
    Block* report = graph_.create_block(end->frequency * share_of_long_runs);
    Block* inside = end->predecessors[0];
    std::ranges::replace(inside->successors, end, test);
    test->predecessors.push_back(inside);
    end->predecessors.clear();

    Node* is_short = append(test, graph_.create(Op::Less, {count, graph_.word(fewest_reported_elements)}));
    append(test, graph_.create(Op::Branch, {is_short}));
    Node* vm = graph_.address(&graph_.code.vm());
    Node* data = array_ ? array_ : graph_.word(0);
    HelperRef helper = graph_.keep(HELPER(report_loop));
    append(report, graph_.create(Op::CallLeaf, {vm, graph_.int32(raw(work_)), count, data}, helper));
    for (Block* arm : {skip, report}) {
      append(arm, graph_.create(Op::Goto, {}));
      add_edge(test, arm);
      add_edge(arm, end);
    }
  }

  Graph& graph_;
  const Loop& loop_;
  const SiteId site_;
  const Work work_;
  Node* const array_;
  const std::vector<Block*> ends_;
};

}  // namespace

void count_loops(Graph& graph) {
  // Each looks at its loop before any of them changes the graph.
  std::vector<LoopCounter> counters;
  boost::unordered_flat_map<Block*, Node*> iterations_by_header;
  for (const Loop& loop : graph.loops) {
    counters.emplace_back(graph, loop);
    iterations_by_header[loop.header] = loop.iterations;
  }
  for (LoopCounter& counter : counters) counter.run();
  graph.analyze_control_flow();
  for (Loop& loop : graph.loops) loop.iterations = iterations_by_header[loop.header];
}

}  // namespace hunch::ir
