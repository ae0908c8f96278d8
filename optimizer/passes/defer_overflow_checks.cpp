// In a counted loop that only reads, an integer sum is kept in 64 bits and checked once, after the loop.
// If that check fails, the interpreter runs the whole loop again. Without an exit in it, LLVM can vectorize the loop.
//
// The sum may leave int32 and come back. The language would add doubles meanwhile, which are exact only below 2^53. So
// a guard before the loop makes sure that there are too few iterations to get that far.
#include <boost/unordered/unordered_flat_set.hpp>

#include "optimizer/folding/folder.h"
#include "optimizer/folding/range.h"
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
      if (!is_sum_of(phi, phi->input(1), parts) || std::ranges::none_of(parts, &Node::is_check)) continue;
      sums.push_back(phi);
      for (Node* part : parts) sum_of_[part] = phi;
      sum_of_[phi] = phi;
    }
    for (auto [part, sum] : sum_of_) {
      if (part->is_check() && is_deferrable_product(part->input(1))) products_.insert(part->input(1));
    }
    if (sums.empty() || !is_worthwhile()) return;
    for (Node* sum : sums) guard_exactness(sum);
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

  bool is_deferrable_product(Node* term) const {
    return term->op == Op::CheckedMultiply && term->may_hoist && !loop_.is_invariant(term) &&
           term->block != loop_.header && term->block->dominates(loop_.latch());
  }

  bool is_part_of(Node* sum, Node* node) const {
    return node != sum && sum_of_.contains(node) && sum_of_.at(node) == sum;
  }

  // Nothing else may look at a partial sum, have an effect, or leave the loop.
  bool is_harmless(Node* node) const {
    bool is_part = sum_of_.contains(node);
    if (node->category() == Category::Effect || (node->state && !is_part && !products_.contains(node))) return false;
    // Only a sum cannot tell a product of -0 from 0.
    auto is_product = [this](Node* input) { return products_.contains(unboxed(input)); };
    if (!is_part && std::ranges::any_of(node->inputs, is_product)) return false;
    if (is_part && node->op == Op::Phi) return true;
    auto is_partial_sum = [this](Node* input) { return sum_of_.contains(unboxed(input)); };
    return std::ranges::none_of(std::span(node->inputs).subspan(is_part ? 1 : 0), is_partial_sum);
  }

  bool is_worthwhile() const {
    if (!loop_.only_exit() || loop_.only_exit()->predecessors[0] != loop_.header) return false;
    auto harmless = [this](Node* node) { return is_harmless(node); };
    return std::ranges::all_of(loop_.blocks, [&](Block* block) {
      return std::ranges::all_of(block->phis, harmless) && std::ranges::all_of(block->nodes, harmless);
    });
  }

  // A term that is a deferred product counts as an int32: if it is none, the loop's result is thrown away anyway.
  void guard_exactness(Node* sum) {
    constexpr int64_t room = (int64_t{1} << 53) + INT32_MIN;  // The sum starts as an int32.
    int64_t largest_step = 1;
    SiteId site = sum->site;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (!is_part_of(sum, node)) continue;
        largest_step += local_range(node->input(1)).magnitude();
        site = node->site;
      }
    }
    Folder folder(graph_, loop_.preheader(), site);
    Node* is_short = folder.emit(Op::Less, {loop_.iterations, graph_.word(room / largest_step)});
    folder.hoisted_guard(is_short, DeoptReason::Int32Overflow, loop_);
  }

  static void make_wide(Node* node) {
    node->rep = Rep::Word;
    node->type = widest_type(Rep::Word);
  }

  void widen(Node* sum) {
    Node* wide = graph_.clone(*sum);
    make_wide(wide);
    wide->inputs[0] = Folder(graph_, loop_.preheader(), sum->site).emit(Op::Int32ToWord, {sum->input(0)});
    SiteId site = sum->site;
    auto widen_part = [&](Node* part) {
      make_wide(part);
      std::ranges::replace(part->inputs, sum, wide);
    };
    for (Block* block : loop_.blocks) {
      for (Node* phi : block->phis) {
        if (is_part_of(sum, phi)) widen_part(phi);
      }
      for (Node* node : block->take_nodes()) {
        if (is_part_of(sum, node)) {
          site = node->site;
          node->inputs[1] = Folder(graph_, block, site).emit(Op::Int32ToWord, {node->input(1)});
          node->become_unchecked();
          widen_part(node);
        }
        block->nodes.push_back(node);
      }
    }
    loop_.header->phis.push_back(wide);

    check_after_loop(site, [&](Folder& folder) {
      sum->replacement = folder.emit(Op::WordToInt32, {wide});
      return folder.emit(Op::Equal, {folder.emit(Op::Int32ToWord, {sum->replacement}), wide});
    });
  }

  // A product fits if, plus 2^31, it has no bit in the upper half. The loop gathers those bits.
  void widen_products() {
    Node* gathered = graph_.add_phi(loop_.header, Rep::Word, loop_.header->terminator()->site);
    Node* bits = gathered;
    for (Block* block : loop_.blocks) {
      for (Node* node : block->take_nodes()) {
        if (!products_.contains(node)) {
          block->nodes.push_back(node);
          continue;
        }
        gathered->site = node->site;
        Folder folder(graph_, block, node->site);
        Node* left = folder.emit(Op::Int32ToWord, {node->input(0)});
        Node* right = folder.emit(Op::Int32ToWord, {node->input(1)});
        Node* product = folder.emit(Op::IntMultiply, {left, right});
        Node* biased = folder.emit(Op::IntSubtract, {product, graph_.word(INT32_MIN)});
        bits = folder.emit(Op::BitOr, {bits, biased});
        node->replacement = folder.emit(Op::WordToInt32, {product});
      }
    }
    gathered->inputs = {graph_.word(0), bits};
    check_after_loop(gathered->site, [&](Folder& folder) {
      return folder.emit(Op::UnsignedLess, {gathered, graph_.word(int64_t{1} << 32)});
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
    if (!loop.is_counted()) continue;
    SumWidener(graph, loop).run();
    graph.apply_replacements();
  }
}

}  // namespace hunch::ir
