// Registers, scopes and global variables. What can never change again becomes a constant.
#include "feedback/property_cache.h"
#include "optimizer/builder/builder.h"

namespace hunch::ir {

void Builder::visit(const bytecode::Move& op) { set(op.result, get(op.value)); }
void Builder::visit(const bytecode::LoadConstant& op) { set(op.result, constant_at(op.constant)); }
void Builder::visit(const bytecode::LoadInt& op) { set(op.result, graph_.int32(op.value)); }
void Builder::visit(const bytecode::LoadUndefined& op) { set(op.result, undefined()); }
void Builder::visit(const bytecode::LoadNull& op) { set(op.result, constant(Value::null())); }
void Builder::visit(const bytecode::LoadTrue& op) { set(op.result, graph_.boolean(true)); }
void Builder::visit(const bytecode::LoadFalse& op) { set(op.result, graph_.boolean(false)); }
void Builder::visit(const bytecode::LoadHole& op) { set(op.result, hole()); }

void Builder::visit(const bytecode::CheckInitialized& op) {
  Node* is_initialized = negate(has_type(get(op.value), Type::Hole));
  if (caution() == 0) return guard(is_initialized, DeoptReason::Uninitialized);
  Path initialized = split(negate(is_initialized), 0.01);
  call(HELPER(slow::throw_uninitialized), {address(&realm()), constant_at(op.name)}, region::none);
  terminate(graph_.create(Op::Unreachable, Rep::None, {}));
  resume(std::move(initialized));
}

Node* Builder::scope_at(Node* scope, uint32_t depth) {
  for (; depth > 0; depth--) {
    if (auto* known = constant_as<Scope>(scope)) return cell(known->ancestor(depth));
    auto parent = scope_parents_.find(scope);
    scope = parent != scope_parents_.end()
                ? parent->second
                : load(scope, Layout::scope_parent, Rep::Tagged, Type::Internal, region::none, "parent");
  }
  return scope;
}

Node* Builder::load_variable(Node* scope, uint32_t index, bool is_constant) {
  auto* known = constant_as<Scope>(scope);
  bool is_set = known && !known->at(index).is_hole();
  if (is_constant && is_set && !known->at(index).is_undefined()) return constant(known->at(index));
  if (auto first = first_variable_values_.find({scope, index}); is_constant && first != first_variable_values_.end())
    return first->second;
  // A variable never goes back to the hole.
  return load(scope, Layout::variable(index), Rep::Tagged, is_set ? Type::Any - Type::Hole : Type::Any,
              region_for(index), "variable");
}

void Builder::visit(const bytecode::GetScoped& op) {
  set(op.result, load_variable(scope_at(get(op.scope), op.depth), op.index, false));
}

void Builder::visit(const bytecode::GetScopedConstant& op) {
  set(op.result, load_variable(scope_at(get(op.scope), op.depth), op.index, true));
}

void Builder::visit(const bytecode::SetScoped& op) {
  Node* scope = scope_at(get(op.scope), op.depth);
  Node* value = get(op.value);
  if (scope->op == Op::Allocate && scope->block == block_ && !may_be(value->type, Type::Undefined | Type::Hole)) {
    first_variable_values_.try_emplace({scope, uint32_t{op.index}}, value);
  }
  store(scope, Layout::variable(op.index), tagged(value), region_for(op.index), "variable");
}

void Builder::visit(const bytecode::GetImport& op) {
  Node* binding = load_variable(scope_at(get(op.scope), op.depth), op.index, true);
  if (auto* known = constant_as<ImportBinding>(binding)) {
    return set(op.result, load_variable(cell(known->scope), known->index, known->is_constant));
  }
  Node* scope = load(binding, offsetof(ImportBinding, scope), Rep::Tagged, Type::Internal, region::none, "exporter");
  Node* index = load(binding, offsetof(ImportBinding, index), Rep::Int32, Type::Int32, region::none, "index");
  // A scope's variables start one slot later than a ValueArray's values.
  Node* value = graph_.create(Op::LoadElement, Rep::Tagged, Type::Any,
                              Values{scope, emit(Op::IntAdd, Rep::Int32, {index, graph_.int32(1)})});
  value->reads = region::named;
  set(op.result, append(value));
}

static Type type_of_cell(PropertyCell& property) {
  Representation representation = property.type().representation;
  return representation == Representation::Int32    ? Type::Int32
         : representation == Representation::Number ? Type::Number
                                                    : Type::Value;
}

static bool may_assume_cells(FunctionHistory& history) {
  return history.may_assume(BreakReason::GlobalChanged) && history.may_assume(BreakReason::ConstantChanged) &&
         history.may_assume(BreakReason::PrototypeChanged);
}

// Gives null if the cell has changed too often to be relied on.
Node* Builder::load_cell(PropertyCell& property, PropertyKey name) {
  bool is_trusted = may_assume_cells(history_);
  if (!is_trusted && !may_bet()) return nullptr;
  if (is_trusted) assume(property.assumption());
  if (is_trusted && property.is_constant()) return constant(property.value());
  Node* value = load(cell(&property), Layout::cell_value, Rep::Tagged,
                     is_trusted ? type_of_cell(property) : Type::Value | Type::Hole,
                     region_for(reinterpret_cast<uintptr_t>(&property)));
  value->name = name;
  guard(negate(has_type(value, Type::Hole)), DeoptReason::Uninitialized);
  return unbox_if_known(value);
}

bool Builder::try_store_cell(PropertyCell& property, Node* value) {
  if (property.is_constant() || !may_assume_cells(history_) || !may_bet()) return false;
  assume(property.assumption());
  if (type_of_cell(property) == Type::Int32) value = to_int32(value, DeoptReason::UnexpectedFieldValue);
  guard_type(value, type_of_cell(property), DeoptReason::UnexpectedFieldValue);
  store(cell(&property), Layout::cell_value, tagged(value), region_for(reinterpret_cast<uintptr_t>(&property)), "cell");
  return true;
}

Node* Builder::try_load_global(GlobalSlot& slot, ConstantIndex name) {
  // The cell can be found even if this site has never run.
  PropertyKey key = PropertyKey::from_string(frame_->vector.constants[raw(name)].as_string());
  PropertyCell* property = realm().find_global_lexical(key);
  if (!property) property = realm().global->find_cell(key);
  if (property && !property->value().is_hole() && !property->attributes().is_accessor())
    return load_cell(*property, key);
  return leave_out_if(!slot.cell) ? undefined() : nullptr;
}

void Builder::visit(const bytecode::GetGlobal& op) {
  Node* value = try_load_global(feedback(op), op.name);
  set(op.result,
      value ? value : call(HELPER(load_global), {vector_address(), address(&feedback(op)), constant_at(op.name)}));
}

void Builder::visit(const bytecode::GetGlobalOrUndefined& op) {
  Node* value = try_load_global(feedback(op), op.name);
  set(op.result,
      value ? value
            : call(HELPER(load_global_or_undefined), {vector_address(), address(&feedback(op)), constant_at(op.name)}));
}

void Builder::visit(const bytecode::SetGlobal& op) {
  GlobalSlot& slot = feedback(op);
  if (leave_out_if(!slot.cell)) return;
  if (slot.cell && !slot.cell->value().is_hole() && try_store_cell(*slot.cell, get(op.value))) return;
  call(HELPER(store_global), {vector_address(), address(&slot), constant_at(op.name), tagged(get(op.value))});
}

}  // namespace hunch::ir
