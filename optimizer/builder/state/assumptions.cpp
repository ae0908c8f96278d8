#include "optimizer/builder/state/assumptions.h"

namespace hunch::ir {

static Type type_of_shape(Vm& vm, ShapeId id) {
  if (id == ShapeId::Number) return Type::Number;
  if (id == ShapeId::Boolean) return Type::Boolean;
  if (id == ShapeId::String) return Type::String;
  if (id == ShapeId::Symbol) return Type::Symbol;
  if (id == ShapeId::BigInt) return Type::BigInt;
  return type_of_kind(vm.shapes[id]->object_kind());
}

Assumptions::Assumptions(Graph& graph, Activations& activations)
    : graph_(graph),
      vm_(graph.code.vm()),
      activations_(activations),
      history_(FunctionHistory::of(graph.code.vector)) {}

void Assumptions::assume(Assumption* assumption) {
  graph_.code.reliances.push_back({assumption, activations_.top().site()});
  if (std::ranges::find(graph_.assumptions, assumption) != graph_.assumptions.end()) return;
  graph_.assumptions.push_back(assumption);
  graph_.code.keep_alive(assumption);
}

bool Assumptions::is_stable(ShapeId id) const {
  return id < ShapeId::FirstObject || (vm_.shapes[id]->is_stable() && may_assume(BreakReason::ShapeLeft));
}

bool Assumptions::assume_stable(const ShapeIds& shapes) {
  if (!std::ranges::all_of(shapes, [this](ShapeId id) { return is_stable(id); })) return false;
  for (ShapeId id : shapes) {
    if (id < ShapeId::FirstObject) continue;
    cell(vm_.shapes[id]);
    assume(vm_.shapes[id]->stability_assumption());
  }
  return true;
}

bool Assumptions::assume_no_inherited_elements(const ShapeIds& shapes) {
  Realm& realm = activations_.top().realm();
  for (ShapeId id : shapes) {
    Object* prototype = id == ShapeId::String ? realm.builtin(Builtin::StringPrototype) : vm_.shapes[id]->prototype();
    if (id == ShapeId::String) {
      // String.prototype is itself a string object, without characters.
      if (prototype->elements_kind() != ElementsKind::None || !prototype->shape()->watch()) return false;
      assume(prototype->chain_validity());
      prototype = prototype->prototype();
    }
    if (!prototype) continue;
    if (!prototype->chain_has_no_elements() || !may_assume(BreakReason::PrototypeChanged)) return false;
    assume(prototype->chain_validity());
  }
  return true;
}

Node* Assumptions::cell(const Cell* cell) {
  size_t count = graph_.node_count();
  Node* node = graph_.constant(Rep::Tagged, Value(cell).bits(), type_of_kind(cell->kind()));
  if (graph_.node_count() != count) graph_.code.keep_alive(const_cast<Cell*>(cell));
  return node;
}

Regions Assumptions::region_of(ShapeId id) const {
  if (id < ShapeId::FirstObject) return region::none;
  return vm_.shapes[id]->object_kind() == CellKind::Array ? region::array_shapes : region::object_shapes;
}

const Shapes* Assumptions::intern(ShapeIds ids, Regions left_by) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  const Shapes*& shapes = shapes_[{ids, left_by}];
  if (shapes) return shapes;
  Type type = Type::None;
  for (ShapeId id : ids) {
    type = type | type_of_shape(vm_, id);
    if (id >= ShapeId::FirstObject) cell(vm_.shapes[id]);
  }
  shapes = graph_.keep(Shapes{std::move(ids), type, left_by});
  return shapes;
}

const Shapes* Assumptions::tested_shapes(ShapeIds ids) {
  // Assuming allocates, and until it is kept a shape may be collected.
  for (ShapeId id : ids) {
    if (id >= ShapeId::FirstObject) cell(vm_.shapes[id]);
  }
  Regions left_by = region::none;
  for (ShapeId id : ids) {
    if (!assume_stable(id)) left_by |= region_of(id);
  }
  return intern(std::move(ids), left_by);
}

const Shapes* Assumptions::shapes(ShapeIds ids) {
  Regions left_by = region::none;
  for (ShapeId id : ids) left_by |= region_of(id);
  return intern(std::move(ids), left_by);
}

const Shapes* Assumptions::either(const Shapes& one, const Shapes& other) {
  if (&one == &other) return &one;
  ShapeIds ids = one.ids;
  ids.insert(ids.end(), other.ids.begin(), other.ids.end());
  return intern(std::move(ids), one.left_by | other.left_by);
}

}  // namespace hunch::ir
