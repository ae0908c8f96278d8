// In a counted loop that only reads, an integer sum is kept in 64 bits and checked once, after the loop.
// If that check fails, the interpreter runs the whole loop again. Without an exit in it, LLVM can vectorize the loop.
#include <boost/unordered/unordered_flat_set.hpp>

#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

class SumWidener {
 public:
  SumWidener(Graph& graph, Loop& loop) : graph_(graph), loop_(loop) {}

  void run() {
    std::vector<Node*> sums;
    for (Node* phi : loop_.header->phis) {
      std::vector<Node*> parts;
      if (!is_sum_of(phi, phi->input(1), parts) || std::ranges::none_of(parts, &Node::state)) continue;
      sums.push_back(phi);
      for (Node* part : parts) sum_of_[part] = phi;
      sum_of_[phi] = phi;
    }
    for (auto [part, sum] : sum_of_) {
      Node* term = part->state ? part->input(1) : nullptr;
      if (term && term->op == Op::CheckedMultiply && term->may_hoist && !loop_.is_invariant(term) &&
          term->block != loop_.header && term->block->dominates(loop_.latch()))
        products_.insert(term);
    }
    if (sums.empty() || !is_worthwhile()) return;
    for (Node* sum : sums) widen(sum);
    if (!products_.empty()) widen_products();
  }

 private:
  // Whether `value` is `phi` plus some terms, on every path.
  bool is_sum_of(Node* phi, Node* value, std::vector<Node*>& parts) const {
    if (value == phi || std::ranges::count(parts, value) != 0) return true;
    if (loop_.is_invariant(value) || value->block == loop_.header) return false;
    parts.push_back(value);
    if (value->op == Op::Phi)
      return std::ranges::all_of(value->inputs, [&](Node* input) { return is_sum_of(phi, input, parts); });
    if ((value->op != Op::CheckedAdd && value->op != Op::CheckedSubtract) || !value->may_hoist) return false;
    if (value->op == Op::CheckedAdd && value->input(1) == phi) std::swap(value->inputs[0], value->inputs[1]);
    return is_sum_of(phi, value->input(0), parts);
  }

  // Nothing else may look at a partial sum, have an effect, or leave the loop.
  bool is_worthwhile() const {
    auto is_harmless = [this](Node* node) {
      if (node->category() == Category::Effect) return false;
      if (node->state && !sum_of_.contains(node) && !products_.contains(node)) return false;
      // Only a sum cannot tell a product of -0 from 0.
      auto is_product = [this](Node* input) { return products_.contains(unboxed(input)); };
      if (!sum_of_.contains(node) && std::ranges::any_of(node->inputs, is_product)) return false;
      size_t partial_sums = !sum_of_.contains(node) ? 0 : node->op == Op::Phi ? node->inputs.size() : 1;
      return std::ranges::none_of(std::span(node->inputs).subspan(partial_sums),
                                  [this](Node* input) { return sum_of_.contains(unboxed(input)); });
    };
    return loop_.only_exit() && loop_.only_exit()->predecessors[0] == loop_.header &&
           std::ranges::all_of(loop_.blocks, [&](Block* block) {
             return std::ranges::all_of(block->phis, is_harmless) && std::ranges::all_of(block->nodes, is_harmless);
           });
  }

  void widen(Node* sum) {
    Node* wide = graph_.clone(*sum);
    wide->rep = Rep::Word;
    wide->inputs[0] = Folder(graph_, loop_.preheader(), sum->site).emit(Op::Int32ToWord, Rep::Word, {sum->input(0)});
    SiteId site = sum->site;
    auto widen_part = [&](Node* part) {
      part->rep = Rep::Word;
      std::ranges::replace(part->inputs, sum, wide);
    };
    auto is_part = [&](Node* node) { return node != sum && sum_of_.contains(node) && sum_of_.at(node) == sum; };
    for (Block* block : loop_.blocks) {
      for (Node* phi : block->phis) {
        if (is_part(phi)) widen_part(phi);
      }
      for (Node* node : std::exchange(block->nodes, {})) {
        if (is_part(node)) {
          site = node->site;
          node->inputs[1] = Folder(graph_, block, site).emit(Op::Int32ToWord, Rep::Word, {node->input(1)});
          node->become_unchecked();
          widen_part(node);
        }
        block->nodes.push_back(node);
      }
    }
    loop_.header->phis.push_back(wide);

    check_after_loop(site, [&](Folder& folder) {
      sum->replacement = folder.emit(Op::WordToInt32, Rep::Int32, {wide});
      return folder.emit(Op::Equal, Rep::Bool, {folder.emit(Op::Int32ToWord, Rep::Word, {sum->replacement}), wide});
    });
  }

  // A product fits if, plus 2^31, it has no bit in the upper half. The loop gathers those bits.
  void widen_products() {
    Node* gathered = graph_.create(Op::Phi, Rep::Word, {graph_.word(0)});
    gathered->block = loop_.header;
    loop_.header->phis.push_back(gathered);
    Node* bits = gathered;
    for (Block* block : loop_.blocks) {
      for (Node* node : std::exchange(block->nodes, {})) {
        if (!products_.contains(node)) {
          block->nodes.push_back(node);
          continue;
        }
        Folder folder(graph_, block, gathered->site = node->site);
        auto word = [&](Op op, std::initializer_list<Node*> inputs) { return folder.emit(op, Rep::Word, inputs); };
        Node* product =
            word(Op::IntMultiply, {word(Op::Int32ToWord, {node->input(0)}), word(Op::Int32ToWord, {node->input(1)})});
        bits = word(Op::BitOr, {bits, word(Op::IntSubtract, {product, graph_.word(INT32_MIN)})});
        node->replacement = folder.emit(Op::WordToInt32, Rep::Int32, {product});
      }
    }
    gathered->inputs.push_back(bits);
    check_after_loop(gathered->site, [&](Folder& folder) {
      return folder.emit(Op::UnsignedLess, Rep::Bool, {gathered, graph_.word(int64_t{1} << 32)});
    });
  }

  void check_after_loop(SiteId site, auto make_condition) {
    Block* after = loop_.only_exit();
    std::vector<Node*> rest = std::exchange(after->nodes, {});
    Folder folder(graph_, after, site);
    folder.hoisted_guard(make_condition(folder), DeoptReason::Int32Overflow, loop_);
    after->nodes.insert(after->nodes.end(), rest.begin(), rest.end());
  }

  Graph& graph_;
  Loop& loop_;
  boost::unordered_flat_map<Node*, Node*> sum_of_;  // The header's phi, for each partial sum.
  boost::unordered_flat_set<Node*> products_;       // The terms that may overflow themselves.
};

}  // namespace

void defer_overflow_checks(Graph& graph) {
  for (Loop& loop : graph.loops) {
    if (!loop.is_counted) continue;
    SumWidener(graph, loop).run();
    graph.apply_replacements();
  }
}

}  // namespace hunch::ir
