// Merging paths: phis for the values that differ, and a refinement for what all paths have proved in their own ways.
#include "optimizer/builder/state/emitter.h"

namespace hunch::ir {
namespace {

constexpr size_t most_shapes = 6;

using FactList = boost::container::small_vector<Fact, 4>;

bool is_refinement_of(Node* node, const Node* ancestor) {
  while (node != ancestor && node->is_refinement()) node = node->input(0);
  return node == ancestor;
}

// The latest refinement that all paths have been through.
Node* common_refinement(std::span<const Fact> arriving) {
  Node* common = arriving.front().refined;
  for (const Fact& fact : arriving) {
    while (!is_refinement_of(fact.refined, common)) common = common->input(0);
  }
  return common;
}

// Null if any is, or if there are too many.
template <class ShapesOf>
const Shapes* union_of(Assumptions& assumptions, std::span<const Fact> arriving, ShapesOf shapes_of) {
  const Shapes* all = shapes_of(arriving.front());
  for (const Fact& fact : arriving.subspan(1)) {
    if (!all || !shapes_of(fact)) return nullptr;
    all = assumptions.either(*all, *shapes_of(fact));
    if (all != shapes_of(fact) && all->ids.size() > most_shapes) return nullptr;
  }
  return all;
}

}  // namespace

// `base` stands for the value on all paths.
void Emitter::add_merged_fact(Node* base, std::span<const Fact> arriving) {
  Type type = Type::None;
  for (const Fact& fact : arriving) type = type | fact.refined->type;
  const Shapes* likely = union_of(assumptions, arriving, [](const Fact& fact) { return fact.likely_shapes; });
  const Shapes* known = union_of(
      assumptions, arriving, [](const Fact& fact) { return fact.has_shapes_now() ? fact.refined->shapes : nullptr; });
  // If the base's shapes have lasted to the end of one path, they held where the paths parted.
  auto is_base = [base](const Fact& fact) { return fact.refined == base && fact.has_shapes_now(); };
  bool is_base_fresh = known && std::ranges::any_of(arriving, is_base) && base->shapes->includes(*known);
  if (is(base->type, type) && (!known || is_base_fresh)) {
    if (base != origin(base) || likely) facts_.add({origin(base), base, likely, is_base_fresh});
    return;
  }
  Node* refined = graph.create(Op::Refine, {base});
  refined->type = narrowed(base->type, type);
  refined->shapes = known;
  facts_.add({origin(base), append(refined), likely, true});
}

void Emitter::merge_fact(const Label& label, const Fact& first) {
  FactList arriving{first};
  for (const Path& path : std::span(label).subspan(1)) {
    const Fact* fact = path.facts.find(first.value);
    if (!fact) return;
    arriving.push_back(*fact);
  }
  add_merged_fact(common_refinement({arriving.data(), arriving.size()}), {arriving.data(), arriving.size()});
}

Node* Emitter::merge_values(const Label& label, size_t index) {
  Node* first = label[0].values[index];
  auto all = [&](auto predicate) {
    return std::ranges::all_of(label, [&](const Path& path) { return predicate(path.values[index]); });
  };
  if (!all([](Node* value) { return value != nullptr; })) return nullptr;
  if (all([first](Node* value) { return value == first; })) return first;
  if (all([first](Node* value) { return origin(value) == origin(first); })) return origin(first);

  bool has_one_rep = all([first](Node* value) { return value->rep == first->rep; });
  Node* phi = graph.add_phi(block_, has_one_rep ? first->rep : Rep::Tagged, activations_.top().site());
  FactList arriving;
  Type type = Type::None;
  for (const Path& path : label) {
    Fact fact = path.facts.about(path.values[index]);
    phi->inputs.push_back(has_one_rep ? fact.refined : graph.tagged(fact.refined));
    type = type | fact.refined->type;
    arriving.push_back(fact);
  }
  if (phi->rep != Rep::Tagged) return phi;
  phi->type = type;
  add_merged_fact(phi, {arriving.data(), arriving.size()});
  return phi;
}

Values Emitter::bind(Label& waiting) {
  Label label = std::exchange(waiting, {});
  if (label.empty()) return {};
  if (label.size() == 1) {
    Values values = std::move(label[0].values);
    resume(std::move(label[0]));
    return values;
  }
  Block* merge = graph.create_block(0);
  Node* checkpoint = label[0].checkpoint;
  std::vector<const Facts*> all_facts;
  for (Path& path : label) {
    block_ = path.block;
    go_to(merge, graph.create(Op::Goto, {}));
    merge->frequency += path.block->frequency;
    if (path.checkpoint != checkpoint) checkpoint = nullptr;
    all_facts.push_back(&path.facts);
  }
  resume({merge, label[0].facts.shared_with(std::span(all_facts).subspan(1)), checkpoint, {}});
  for (const Fact& fact : label[0].facts.all()) merge_fact(label, fact);
  Values values(label[0].values.size());
  for (size_t i = 0; i < values.size(); i++) values[i] = merge_values(label, i);
  return values;
}

Node* Emitter::bind_value(Label& label) {
  Values values = bind(label);
  return values.empty() ? undefined() : values[0];
}

}  // namespace hunch::ir
