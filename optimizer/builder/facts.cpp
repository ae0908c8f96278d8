// What the assembler knows about values on the current path, and what it assumes about the heap.
#include <algorithm>

#include "optimizer/builder/assembler.h"

namespace hunch::ir {

Assembler::Fact* Assembler::find_fact(Node* value) {
  auto found = std::ranges::find(facts_, value, &Fact::node);
  return found == facts_.end() ? nullptr : &*found;
}

Assembler::Fact& Assembler::fact_for(Node* value) {
  constexpr size_t most_facts = 96;  // Each branch copies them. A forgotten one costs a guard, which a pass may remove.
  if (Fact* fact = find_fact(value)) return *fact;
  if (facts_.size() == most_facts) facts_.erase(facts_.begin() + most_facts / 4, facts_.begin() + most_facts / 2);
  return facts_.emplace_back(Fact{.node = value});
}

Type Assembler::type_of(Node* value) {
  Fact* fact = value->rep == Rep::Tagged ? find_fact(value) : nullptr;
  return fact ? value->type & fact->type : value->type;
}

void Assembler::learn_type(Node* value, Type type) {
  // An empty type would pass for any other. It means that this path is never taken, so anything may be believed.
  if (value->rep != Rep::Tagged || is(value->type, type) || !may_be(type_of(value), type)) return;
  Fact& fact = fact_for(value);
  fact.type = fact.type & type;
}

void Assembler::learn_shapes(Node* value, const ShapeSet& shapes) {
  static constexpr Type primitives[] = {Type::None,   Type::Number, Type::Boolean,
                                        Type::String, Type::Symbol, Type::BigInt};
  Type type = Type::None;
  for (ShapeId id : shapes) {
    type = type | (id < ShapeId::FirstObject ? primitives[raw(id)] : type_of_kind(vm_.shapes[id]->object_kind()));
    if (id >= ShapeId::FirstObject) cell(vm_.shapes[id]);
  }
  learn_type(value, type);
  uint32_t set = graph_.shape_set(shapes);
  Fact& fact = fact_for(value);
  fact.shapes = set;
  fact.is_stale = false;
}

void Assembler::learn(Node* condition, bool is_true) {
  if (condition->op == Op::Not) return learn(condition->input(0), !is_true);
  if (condition->op == Op::HasType) {
    auto type = static_cast<Type>(condition->detail);
    learn_type(condition->input(0), is_true ? type : Type::Any - type);
  } else if (condition->op == Op::HasShape && is_true) {
    learn_shapes(condition->input(0), ShapeSet(graph_.shape_sets[condition->detail]));
  } else if (condition->op == Op::ToBoolean && is_true) {
    learn_type(condition->input(0), Type::Any - Type::Nullish);
  }
}

std::optional<ShapeSet> Assembler::known_shapes(Node* value) {
  Fact* fact = find_fact(value);
  if (fact && fact->shapes != Fact::no_shapes && !fact->is_stale) return graph_.shape_sets[fact->shapes];
  if (Object* object = constant_object(value); object && assume_stable(object->shape_id()))
    return ShapeSet{object->shape_id()};
  if (type_of(value) == Type::String) return ShapeSet{ShapeId::String};
  return {};
}

std::optional<ShapeSet> Assembler::likely_shapes(Node* value) {
  if (std::optional<ShapeSet> known = known_shapes(value)) return known;
  if (Object* object = constant_object(value)) return ShapeSet{object->shape_id()};
  Fact* fact = find_fact(value);
  if (fact && fact->shapes != Fact::no_shapes) return graph_.shape_sets[fact->shapes];
  return {};
}

Node* Assembler::has_type(Node* value, Type type) {
  Type known = type_of(value);
  if (is(known, type) || !may_be(known, type)) return graph_.boolean(may_be(known, type));
  return emit(Op::HasType, Rep::Bool, {tagged(value)}, raw(type));
}

Node* Assembler::has_shapes(Node* value, const ShapeSet& shapes) {
  uint32_t set = graph_.shape_set(shapes);
  if (std::optional<ShapeSet> known = known_shapes(value);
      known && std::ranges::includes(graph_.shape_sets[set], *known)) {
    return graph_.boolean(true);
  }
  if (!may_be(type_of(value), Type::Cell)) return graph_.boolean(false);
  Node* node = graph_.create(Op::HasShape, Rep::Bool, {value});
  node->detail = set;
  node->immediate = is(type_of(value), Type::Cell);
  node->reads = region::object_shapes | region::array_shapes;  // An object may come to have even a stable shape.
  regions_read_by_guard(shapes);
  return append(node);
}

void Assembler::assume(Assumption* assumption) {
  graph_.code.reliances.push_back({assumption, current_site()});
  if (std::ranges::find(graph_.assumptions, assumption) != graph_.assumptions.end()) return;
  graph_.assumptions.push_back(assumption);
  graph_.code.keep_alive(assumption);
}

bool Assembler::assume_stable(ShapeId id) {
  if (id < ShapeId::FirstObject) return true;
  Shape* shape = vm_.shapes[id];
  if (!shape->is_stable() || !may_assume(BreakReason::ShapeLeft)) return false;
  cell(shape);
  assume(shape->stability_assumption());
  return true;
}

Regions Assembler::region_of_shape(ShapeId id) const {
  return vm_.shapes[id]->object_kind() == CellKind::Array ? region::array_shapes : region::object_shapes;
}

// A guard for stable shapes reads nothing that can change, so it need never be repeated.
Regions Assembler::regions_read_by_guard(const ShapeSet& shapes) {
  Regions reads = region::none;
  for (ShapeId id : shapes) {
    if (id >= ShapeId::FirstObject) cell(vm_.shapes[id]);
    if (!assume_stable(id)) reads |= region_of_shape(id);
  }
  return reads;
}

void Assembler::note_side_effect(Regions writes, Node* only_on) {
  checkpoint_ = nullptr;
  if ((writes & (region::object_shapes | region::array_shapes)) == 0) return;
  auto is_private = [](Node* node) { return node->op == Op::Allocate && !node->is_published; };
  if (only_on && is_private(only_on)) return;
  for (Fact& fact : facts_) {
    if (fact.shapes == Fact::no_shapes || fact.is_stale || is_private(fact.node)) continue;
    fact.is_stale = (regions_read_by_guard(graph_.shape_sets[fact.shapes]) & writes) != 0;
  }
}

void Assembler::forget_what_a_loop_may_change() {
  for (Fact& fact : facts_) fact.node->is_published = true;
  note_side_effect(region::all);
}

void Assembler::merge_facts(Label& label) {
  constexpr size_t most_shapes = 6;
  facts_ = std::move(label[0].facts);
  for (const Path& path : std::span(label).subspan(1)) {
    std::erase_if(facts_, [&](Fact& fact) {
      auto other = std::ranges::find(path.facts, fact.node, &Fact::node);
      if (other == path.facts.end()) return true;
      fact.type = fact.type | other->type;
      fact.is_stale |= other->is_stale;
      if (fact.shapes == other->shapes || fact.shapes == Fact::no_shapes) return false;
      ShapeSet both;
      if (other->shapes != Fact::no_shapes) {
        std::ranges::set_union(graph_.shape_sets[fact.shapes], graph_.shape_sets[other->shapes],
                               std::back_inserter(both));
      }
      fact.shapes = both.empty() || both.size() > most_shapes ? Fact::no_shapes : graph_.shape_set(both);
      return false;
    });
  }
}

}  // namespace hunch::ir
