// Lets numbers and booleans stay unboxed through merges and around loops.
//
// Each phi starts out able to take any form, and loses those that one of its inputs cannot take. An unknown value that
// enters a loop is no obstacle if the loop would guard it anyway: that guard is copied to before the loop.
#include "optimizer/passes/folding.h"
#include "optimizer/passes/passes.h"

namespace hunch::ir {
namespace {

using Forms = uint8_t;
constexpr Forms as_int32 = 1;
constexpr Forms as_uint32 = 2;
constexpr Forms as_float64 = 4;
constexpr Forms as_bool = 8;
constexpr Forms any_form = 15;

Forms forms_of_number(double number) {
  Value value = Value::number(number);
  bool is_uint32 =
      value.is_int32() ? number >= 0 : number > 0 && number <= UINT32_MAX && number == static_cast<uint32_t>(number);
  return as_float64 | (value.is_int32() ? as_int32 : 0) | (is_uint32 ? as_uint32 : 0);
}

class PhiUnboxer {
 public:
  explicit PhiUnboxer(Graph& graph) : graph_(graph) {}

  void run() {
    survey();
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (Node* phi : phis_) {
        Forms forms = forms_[phi];
        for (size_t i = 0; i < phi->inputs.size(); i++) forms &= forms_of_input(phi, i);
        has_changed |= std::exchange(forms_[phi], forms) != forms;
      }
    }
    std::erase_if(phis_, [this](Node* phi) {
      return forms_[phi] == 0 || (phi->rep == Rep::Float64 && forms_[phi] == as_float64);
    });
    if (phis_.empty()) return;
    for (Node* phi : phis_) replace(phi);
    for (Node* phi : phis_) {
      for (size_t i = 0; i < phi->inputs.size(); i++) successors_[phi]->inputs.push_back(convert_input(phi, i));
    }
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
        if (node->op != Op::GuardInt32 && (node->op != Op::GuardNumber || node->detail == 1)) continue;
        guards_[node->input(0)].push_back(node);
        if (node->may_hoist) expectations_.try_emplace(node->input(0), node);
      }
    }
    // What is expected of a phi is expected of the phis that flow into it.
    for (auto phi = phis_.rbegin(); phi != phis_.rend(); ++phi) {
      Node* guard = expectation_of(*phi);
      for (Node* input : (*phi)->inputs) {
        if (guard && input->op == Op::Phi) expectations_.try_emplace(input, guard);
      }
    }
  }

  Node* expectation_of(Node* phi) const {
    auto found = expectations_.find(phi);
    return found == expectations_.end() ? nullptr : found->second;
  }

  // A guard that has unboxed `value` by the end of `block`.
  Node* earlier_guard(Node* value, Block* block) const {
    auto guards = guards_.find(value);
    if (guards == guards_.end()) return nullptr;
    auto found = std::ranges::find_if(guards->second, [block](Node* guard) { return guard->block->dominates(block); });
    return found == guards->second.end() ? nullptr : *found;
  }

  Forms forms_of(Node* value) const {
    value = unboxed(value);
    if (auto known = forms_.find(value); known != forms_.end() && known->second != 0) return known->second;
    if (value->is_constant() && is(value->type, Type::Number)) return forms_of_number(value->number());
    if (value->op == Op::Uint32ToFloat64) return as_uint32 | as_float64;
    if (value->op == Op::Int32ToFloat64 || value->type == Type::Int32) return as_int32 | as_float64;
    return is(value->type, Type::Number) ? as_float64 : value->type == Type::Boolean ? as_bool : 0;
  }

  Forms forms_of_input(Node* phi, size_t index) const {
    Node* value = phi->input(index);
    Block* from = phi->block->predecessors[index];
    if (Forms forms = forms_of(value)) return forms;
    Node* guard = earlier_guard(value, from);
    if (!guard && from->terminator()->state && may_be(value->type, Type::Number)) guard = expectation_of(phi);
    return guard ? forms_of(guard) : 0;
  }

  Forms chosen_form(Node* phi) const { return static_cast<Forms>(1 << std::countr_zero(forms_.at(phi))); }

  void replace(Node* phi) {
    Forms form = chosen_form(phi);
    Node* value = successors_[phi] = graph_.create(Op::Phi,
                                                   form == as_bool      ? Rep::Bool
                                                   : form == as_float64 ? Rep::Float64
                                                                        : Rep::Int32,
                                                   {});
    value->site = phi->site;
    value->block = phi->block;
    phi->block->phis.push_back(value);
    bool stays_double = phi->type == Type::Double && form != as_bool;  // A field may need that encoding.
    if (form == as_uint32 || (form == as_int32 && (phi->rep == Rep::Float64 || stays_double))) {
      value = graph_.create(form == as_int32 ? Op::Int32ToFloat64 : Op::Uint32ToFloat64, Rep::Float64, {value});
      value->site = phi->site;
      value->block = phi->block;
      phi->block->nodes.insert(phi->block->nodes.begin(), value);
    }
    phi->replacement = phi->rep == Rep::Float64 ? value
                       : stays_double           ? graph_.tagged_double(value)
                                                : graph_.tagged(value);
  }

  Node* convert_input(Node* phi, size_t index) {
    Block* from = phi->block->predecessors[index];
    Folder folder(graph_, from, phi->site);
    Forms form = chosen_form(phi);
    Node* value = phi->input(index);
    if (forms_of(value) == 0) {
      Node* guard = earlier_guard(value, from);
      value = guard ? guard : guard_before_loop(folder, phi, form);
    }
    value = unboxed(resolve(value));
    if (form == as_bool)
      return folder.emit(Op::Equal, Rep::Bool, {graph_.tagged(value), graph_.primitive(Value::boolean(true))});
    if (form == as_float64) return folder.to_float64(value);
    if (value->rep == Rep::Int32) return value;
    return value->op == Op::Int32ToFloat64 ? value->input(0)
                                           : folder.emit(Op::Truncate, Rep::Int32, {folder.to_float64(value)});
  }

  Node* guard_before_loop(Folder& folder, Node* phi, Forms form) {
    Node* guard = graph_.create(form == as_int32 ? Op::GuardInt32 : Op::GuardNumber,
                                form == as_int32 ? Rep::Int32 : Rep::Float64, {phi->input(0)});
    guard->reason = form == as_int32 ? DeoptReason::NotInt32 : DeoptReason::NotNumber;
    guard->site = expectation_of(phi)->site;
    guard->state = phi->block->predecessors[0]->terminator()->state;
    guard->may_hoist = guard->is_hoisted = true;
    return folder.append(guard);
  }

  Graph& graph_;
  std::vector<Node*> phis_;
  boost::unordered_flat_map<Node*, Forms> forms_;
  boost::unordered_flat_map<Node*, NodeList> guards_;
  boost::unordered_flat_map<Node*, Node*> expectations_;
  boost::unordered_flat_map<Node*, Node*> successors_;
};

}  // namespace

void unbox_phis(Graph& graph) { PhiUnboxer(graph).run(); }

}  // namespace hunch::ir
