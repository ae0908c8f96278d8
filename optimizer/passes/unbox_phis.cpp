// Lets numbers and booleans stay unboxed through merges and around loops.
//
// Each phi starts out able to take any form, and loses those that one of its inputs cannot take. An unknown value that
// enters a loop is no obstacle if the loop would guard it anyway: that guard is copied to before the loop.
#include "optimizer/folding/folder.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

// A set. The best form comes first.
using Forms = uint8_t;
constexpr Forms no_form = 0;
constexpr Forms as_int32 = 1;
constexpr Forms as_uint32 = 2;
constexpr Forms as_float64 = 4;
constexpr Forms as_bool = 8;
constexpr Forms any_form = as_int32 | as_uint32 | as_float64 | as_bool;

Forms best_of(Forms forms) { return static_cast<Forms>(1 << std::countr_zero(forms)); }

Rep rep_of(Forms form) {
  if (form == as_bool) return Rep::Bool;
  return form == as_float64 ? Rep::Float64 : Rep::Int32;
}

Forms forms_of_type(Type type) {
  if (type == Type::Int32) return as_int32 | as_float64;
  if (type == Type::Boolean) return as_bool;
  return is(type, Type::Number) ? as_float64 : no_form;
}

bool is_uint32(double number) {
  return !std::signbit(number) && number <= UINT32_MAX && number == static_cast<uint32_t>(number);
}

class PhiUnboxer {
 public:
  explicit PhiUnboxer(Graph& graph) : graph_(graph) {}

  void run() {
    survey();
    settle_forms();
    std::erase_if(phis_, [this](Node* phi) {
      return forms_[phi] == no_form || (phi->rep == Rep::Float64 && forms_[phi] == as_float64);
    });
    if (phis_.empty()) return;
    // Each input is chosen while the old phis still stand, and converted once the new ones do.
    std::vector<NodeList> sources;
    for (Node* phi : phis_) sources.push_back(choose_sources(phi));
    std::vector<Node*> successors;
    for (Node* phi : phis_) successors.push_back(replace(phi));
    for (size_t i = 0; i < phis_.size(); i++) convert_inputs(phis_[i], sources[i], successors[i]);
    graph_.apply_replacements();
    simplify(graph_);
  }

 private:
  void survey() {
    for (Block* block : graph_.blocks) {
      for (Node* phi : block->phis) {
        if (phi->rep != Rep::Tagged && phi->rep != Rep::Float64) continue;
        phis_.push_back(phi);
        forms_[phi] = any_form;
      }
      for (Node* node : block->nodes) {
        bool wants_number = node->op == Op::GuardNumber && node->oddballs() == Oddballs::Fail;
        if (node->op != Op::GuardInt32 && !wants_number) continue;
        guards_[origin(node->input(0))].push_back(node);
        if (node->may_hoist) expectations_.try_emplace(origin(node->input(0)), node);
      }
    }
    // What is expected of a phi is expected of the phis that flow into it.
    for (auto phi = phis_.rbegin(); phi != phis_.rend(); ++phi) {
      Node* guard = expectation_of(*phi);
      for (Node* input : (*phi)->inputs) {
        if (guard && origin(input)->op == Op::Phi) expectations_.try_emplace(origin(input), guard);
      }
    }
  }

  void settle_forms() {
    bool has_changed = true;
    while (has_changed) {
      has_changed = false;
      for (Node* phi : phis_) {
        Forms forms = forms_[phi];
        for (size_t i = 0; i < phi->inputs.size(); i++) forms &= forms_of_input(phi, i);
        has_changed |= forms != forms_[phi];
        forms_[phi] = forms;
      }
    }
  }

  Node* expectation_of(Node* phi) const {
    auto found = expectations_.find(phi);
    return found == expectations_.end() ? nullptr : found->second;
  }

  // A guard that has unboxed `value` by the end of `block`.
  Node* earlier_guard(Node* value, Block* block) const {
    auto guards = guards_.find(origin(value));
    if (guards == guards_.end()) return nullptr;
    auto found = std::ranges::find_if(guards->second, [block](Node* guard) { return guard->block->dominates(block); });
    return found == guards->second.end() ? nullptr : *found;
  }

  // Of a value that is unboxed, or about to be.
  Forms own_forms(Node* value) const {
    value = unboxed(origin(value));
    if (auto known = forms_.find(value); known != forms_.end()) return known->second;
    if (value->op == Op::Uint32ToFloat64) return as_uint32 | as_float64;
    if (value->is_constant() && is(value->type, Type::Number) && is_uint32(value->number()))
      return as_uint32 | forms_of_type(value->type);
    return value->rep != Rep::Tagged || value->is_constant() ? forms_of_type(value->type) : no_form;
  }

  // The guard that has unboxed an input, or that could be copied to do so.
  Node* guard_for_input(Node* phi, size_t index) const {
    Block* from = phi->block->predecessors[index];
    if (Node* guard = earlier_guard(phi->input(index), from)) return guard;
    bool enters_loop = from->terminator()->state != nullptr;
    return enters_loop && may_be(phi->input(index)->type, Type::Number) ? expectation_of(phi) : nullptr;
  }

  Forms forms_of_input(Node* phi, size_t index) const {
    // Code that never runs may refine a number to an object, and the phi's users may rely on that.
    if (!may_be(phi->input(index)->type, Type::Number | Type::Boolean)) return no_form;
    if (Forms forms = own_forms(phi->input(index))) return forms;
    Node* guard = guard_for_input(phi, index);
    return forms_of_type(phi->input(index)->type) | (guard ? forms_of_type(guard->type) : no_form);
  }

  Node* choose_source(Node* phi, size_t index) {
    Node* value = phi->input(index);
    if (own_forms(value) != no_form) return origin(value);
    Forms form = best_of(forms_[phi]);
    Node* guard = earlier_guard(value, phi->block->predecessors[index]);
    if (guard && (forms_of_type(guard->type) & form) != 0) return guard;
    return (forms_of_type(value->type) & form) != 0 ? value : guard_before_loop(phi, form);
  }

  NodeList choose_sources(Node* phi) {
    NodeList sources;
    for (size_t i = 0; i < phi->inputs.size(); i++) sources.push_back(choose_source(phi, i));
    return sources;
  }

  Node* guard_before_loop(Node* phi, Forms form) {
    Block* preheader = phi->block->predecessors[0];
    Node* guard = graph_.create(form == as_int32 ? Op::GuardInt32 : Op::GuardNumber, {phi->input(0)});
    guard->reason = form == as_int32 ? DeoptReason::NotInt32 : DeoptReason::NotNumber;
    guard->site = expectation_of(phi)->site;
    guard->state = preheader->terminator()->state;
    guard->may_hoist = true;
    guard->is_hoisted = true;
    return Folder(graph_, preheader, guard->site).append(guard);
  }

  // Gives the new phi.
  Node* replace(Node* phi) {
    Forms form = best_of(forms_[phi]);
    Node* successor = graph_.add_phi(phi->block, rep_of(form), phi->site);
    Node* value = successor;
    if (form == as_uint32 || (form == as_int32 && phi->rep == Rep::Float64)) {
      value = graph_.create(form == as_int32 ? Op::Int32ToFloat64 : Op::Uint32ToFloat64, {successor});
      value->site = phi->site;
      value->block = phi->block;
      phi->block->nodes.insert(phi->block->nodes.begin(), value);
    }
    phi->replacement = phi->rep == Rep::Float64 ? value : graph_.tagged(value);
    return successor;
  }

  Node* convert(Folder& folder, Node* value, Forms form) {
    if (form == as_bool) return folder.emit(Op::Equal, {graph_.tagged(value), graph_.primitive(Value::boolean(true))});
    if (form == as_float64) return folder.to_float64(value);
    if (value->rep == Rep::Int32) return value;
    if (value->op == Op::Int32ToFloat64) return value->input(0);
    return folder.emit(Op::Truncate, {folder.to_float64(value)});
  }

  void convert_inputs(Node* phi, const NodeList& sources, Node* successor) {
    for (size_t i = 0; i < sources.size(); i++) {
      Folder folder(graph_, phi->block->predecessors[i], phi->site);
      successor->inputs.push_back(convert(folder, unboxed(resolve(sources[i])), best_of(forms_[phi])));
    }
  }

  Graph& graph_;
  std::vector<Node*> phis_;
  boost::unordered_flat_map<Node*, Forms> forms_;
  boost::unordered_flat_map<Node*, NodeList> guards_;     // By the origin of what they unbox.
  boost::unordered_flat_map<Node*, Node*> expectations_;  // Likewise.
};

}  // namespace

void unbox_phis(Graph& graph) { PhiUnboxer(graph).run(); }

}  // namespace hunch::ir
