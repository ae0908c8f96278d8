// The walk over a graph's blocks, with each loop in one piece, and what ends them.
#include "codegen/lowering/lower.h"

#include "codegen/lowering/tests.h"

namespace hunch::lowered {
namespace {

// Relative to its loop, or to the function.
constexpr double highest_cold_frequency = 0.01;

bool is_cold(const ir::Block& block) {
  return block.frequency < highest_cold_frequency * (block.loop ? block.loop->header->frequency : 1) &&
         block.frequency < highest_cold_frequency;
}

float probability_of(const ir::Block& block, size_t successor) {
  constexpr double smallest = 1e-30;
  return static_cast<float>(
      std::clamp(block.successors[successor]->frequency / (block.frequency + smallest), 0.0, 1.0));
}

class Lowering {
 public:
  Lowering(const ir::Graph& graph, const CodegenOptions& options, Code& code)
      : graph_(graph), context_(graph, options, code), out_(context_.out), use_counts_(graph.node_count()) {}

  void run() {
    for (const ir::Block* block : graph_.blocks) {
      labels_.push_back(out_.add_label(is_cold(*block)));
      for (const ir::Node* phi : block->phis) count_uses(*phi);
      for (const ir::Node* node : block->nodes) count_uses(*node);
    }
    context_.frame.enter();
    out_.jump(labels_[0]);
    lower_blocks(graph_.blocks, nullptr);
  }

 private:
  void count_uses(const ir::Node& user) {
    auto count = [this](const ir::Node* used) {
      bool is_first = use_counts_[used->id] == 0;
      use_counts_[used->id]++;
      if (is_first && used->category() == ir::Category::Floating) count_uses(*used);
    };
    std::ranges::for_each(user.inputs, count);
    if (user.state) count(user.state);
  }

  void lower_blocks(std::span<ir::Block* const> blocks, const ir::Loop* loop) {
    for (const ir::Block* block : blocks) {
      if (block->loop == loop) {
        lower(*block);
      } else if (block->is_loop_header() && block->loop->parent == loop) {
        lower_blocks(block->loop->blocks, block->loop);
      }
    }
  }

  // How many of the first nodes only feed the branch or the guard that follows them, starting with a stepwise test.
  size_t length_of_condition(std::span<ir::Node* const> nodes) const {
    if (!is_stepwise_test(*nodes[0])) return 0;
    for (size_t i = 1; use_counts_[nodes[i - 1]->id] == 1; i++) {
      if (nodes[i]->inputs.empty() || nodes[i]->input(0) != nodes[i - 1]) return 0;
      if (nodes[i]->op == ir::Op::Branch || nodes[i]->op == ir::Op::Guard) return i;
      if (nodes[i]->op != ir::Op::Not) return 0;
    }
    return 0;
  }

  void lower(const ir::Block& block) {
    out_.bind(labels_[block.index]);
    if (!out_.is_reachable()) return;
    for (size_t i = 0; i < block.phis.size(); i++)
      context_.values.set(*block.phis[i], out_.phi(labels_[block.index], i));
    for (std::span<ir::Node* const> rest = block.nodes; !rest.empty() && out_.is_reachable();) {
      size_t skipped = length_of_condition(rest);
      const ir::Node& node = *rest[skipped];
      out_.set_origin(node.site, node.is_guarding() ? std::optional(node.guard) : std::nullopt);
      if (node.is_check()) context_.exits.begin_check(node);
      // These call a helper for a long string.
      if (rest[0]->category() == ir::Category::Pure && rest[0]->may_collect()) context_.frame.note_call(*rest[0]);
      if (node.op == ir::Op::Branch || node.op == ir::Op::Guard) {
        lower_condition(node, rest.first(skipped));
      } else {
        context_.values.set(node, lower(node));
      }
      rest = rest.subspan(skipped + 1);
    }
  }

  Decision decision_for(const ir::Node& user) {
    if (user.op == ir::Op::Guard) return Decision::as_guard(out_, context_.exits.for_check(user));
    const ir::Block& block = *user.block;
    // Without a probability, a choice in a counted loop becomes a select, which the vectorizer understands.
    bool may_be_vectorized = block.loop && block.loop->is_counted() && !block.is_loop_header();
    return Decision::as_branch(out_, labels_[block.successors[0]->index], labels_[block.successors[1]->index],
                               may_be_vectorized ? std::nullopt : std::optional(probability_of(block, 0)));
  }

  // `steps` are a test and its negations, which have not been lowered.
  void lower_condition(const ir::Node& user, std::span<ir::Node* const> steps) {
    Decision decision = decision_for(user);
    if (steps.empty()) {
      decision.finish(out_.is_true(context_.input(user, 0)));
      return;
    }
    for (size_t negation = 1; negation < steps.size(); negation++) decision.negate();
    decide(context_, decision, *steps.front());
  }

  Id lower(const ir::Node& node) {
    if (is_stepwise_test(node)) {
      Decision decision = Decision::as_value(out_);
      return decide(context_, decision, node);
    }
    switch (node.op) {
      case ir::Op::Parameter: return context_.frame.parameter(node.parameter());
      case ir::Op::Argument: return context_.frame.argument(node.argument_index());
      case ir::Op::HasThrown: return out_.to_boolean(out_.equals(context_.input(node, 0), Value::exception_bits));
      case ir::Op::Refine:
      case ir::Op::RefineBy:
      case ir::Op::OfFunction:
      case ir::Op::InBounds: return context_.input(node, 0);
      case ir::Op::Characters:
      case ir::Op::LoadCodeUnit:
      case ir::Op::FromCodeUnit: return lower_string(context_, node);
      case ir::Op::LoadTyped:
      case ir::Op::StoreTyped: return lower_typed_access(context_, node);
      case ir::Op::ProbeStubCache: return lower_probe(context_, node);
      case ir::Op::ValueList:
      case ir::Op::CallPure:
      case ir::Op::CallLeaf:
      case ir::Op::Call:
      case ir::Op::CallEntry:
      case ir::Op::ConstructEntry:
      case ir::Op::Assert:
      case ir::Op::CountHotness:
      case ir::Op::PollInterrupt: return lower_call(context_, node);
      default: return lower_by_category(node);
    }
  }

  Id lower_by_category(const ir::Node& node) {
    switch (node.category()) {
      case ir::Category::Floating:
      case ir::Category::Pinned: unreachable();
      case ir::Category::Pure: return lower_arithmetic(context_, node);
      case ir::Category::Checked: return lower_checked(context_, node);
      case ir::Category::Guard: return lower_guard(context_, node);
      case ir::Category::Reads:
      case ir::Category::Fresh:
      case ir::Category::Effect: return lower_memory(context_, node);
      case ir::Category::Terminator: lower_terminator(node); return Id::None;
    }
    unreachable();
  }

  void lower_goto(const ir::Block& block) {
    const ir::Block& next = *block.successors[0];
    size_t position = std::ranges::find(next.predecessors, &block) - next.predecessors.begin();
    boost::container::small_vector<Id, 16> values;
    for (const ir::Node* phi : next.phis) values.push_back(context_.input(*phi, position));
    out_.jump(labels_[next.index], {values.data(), values.size()});
  }

  void lower_switch(const ir::Node& node) {
    SwitchTable table;
    for (size_t i = 0; i < node.block->successors.size(); i++)
      table.targets.push_back({labels_[node.block->successors[i]->index], probability_of(*node.block, i)});
    for (ir::SwitchCase each : node.cases()) table.cases.push_back({each.value, each.successor});
    out_.jump_by(context_.input(node, 0), std::move(table));
  }

  void lower_terminator(const ir::Node& node) {
    switch (node.op) {
      case ir::Op::Goto: return lower_goto(*node.block);
      case ir::Op::Switch: return lower_switch(node);
      case ir::Op::Return: return context_.frame.return_value(context_.input(node, 0));
      case ir::Op::Deoptimize: return out_.leave(context_.exits.for_check(node));
      case ir::Op::Unreachable: return out_.end(Op::Unreachable);
      default: unreachable();
    }
  }

  const ir::Graph& graph_;
  Context context_;
  Writer& out_;
  std::vector<Label> labels_;         // By block.
  std::vector<uint32_t> use_counts_;  // By node.
};

}  // namespace
}  // namespace hunch::lowered

namespace hunch {

lowered::Code lower(const ir::Graph& graph, const CodegenOptions& options) {
  constexpr size_t usual_instructions_per_node = 3;
  lowered::Code code;
  code.instructions.reserve(graph.node_count() * usual_instructions_per_node);
  code.inputs.reserve(code.instructions.capacity() * 2);
  code.has_counted_loop = std::ranges::any_of(graph.loops, &ir::Loop::is_counted);
  lowered::Lowering(graph, options, code).run();
  return code;
}

}  // namespace hunch
