// frontend/generator/variables.cpp: finds, reads and writes the variable that a name refers to.
#include <cmath>

#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

bool is_constant(const VariableFacts& facts) {
  switch (facts.kind) {
    case VariableKind::Var:
    case VariableKind::Function:
    case VariableKind::Parameter:
    case VariableKind::Arguments:
    case VariableKind::CatchParameter:
    case VariableKind::Let:
    case VariableKind::LexicalFunction:
    case VariableKind::SloppyBlockFunction: return facts.write_count <= 1;
    default: return true;
  }
}

}  // namespace

Generator::Binding Generator::bind_to(const Variable& variable) const {
  Binding binding{.name = variable.name, .facts = variable, .owner = variable.scope->heap_scope};
  binding.place = variable.is_captured ? Binding::Place::Heap : Binding::Place::Register;
  binding.id = variable.is_captured ? variable.scope->heap_register : Register(variable.location);
  binding.index = variable.location;
  return binding;
}

Generator::Binding Generator::slot_of(const HeapScope& owner, uint32_t index) const {
  Binding binding{.place = Binding::Place::Heap, .facts = owner.entries[index].facts, .owner = &owner, .index = index};
  size_t live = heap_scopes_.size() - 1;
  for (const HeapScope* scope = heap_scopes_.back().layout.get(); scope != &owner; scope = scope->parent.get()) {
    if (live > 0) {
      --live;
    } else if (++binding.depth == UINT16_MAX) {
      fail_for_stack(head().start);
    }
  }
  binding.id = heap_scopes_[live].id;
  return binding;
}

// Searches the heap scopes, outwards from the innermost or from `from`.
Generator::Binding Generator::look_up(Atom* name, uint32_t position, const HeapScope* from) const {
  for (const HeapScope* scope = from ? from : heap_scopes_.back().layout.get(); scope; scope = scope->parent.get()) {
    if (const std::optional<uint32_t> index = scope->find(*name)) {
      Binding binding = slot_of(*scope, *index);
      binding.name = name;
      binding.needs_check = binding.facts.may_be_uninitialized_at(position);
      return binding;
    }
    position = scope->position_in_parent;
  }
  return {.name = name};
}

template <class Visitor>
void Generator::for_each_dynamic_scope(const Binding& binding, Visitor&& visit) const {
  // A function expression's own name lies outside the variables that eval adds to the function.
  const bool is_outside_owner =
      binding.facts.kind == VariableKind::FunctionName && binding.place == Binding::Place::Heap;
  const HeapScope* end = is_outside_owner ? binding.owner->parent.get() : binding.owner;
  for (const HeapScope* scope = heap_scopes_.back().layout.get(); scope != end && scope->is_within_dynamic_scope;
       scope = scope->parent.get()) {
    if (scope->object_index) visit(*scope);
  }
}

Generator::Binding Generator::resolve(const IdentifierNode& node) const {
  Binding binding;
  if (node.variable) {
    binding = bind_to(*node.variable);
    binding.needs_check = node.variable->may_be_uninitialized_at(node.start);
    if (node.variable == this_variable_ && is_this_initialized_) binding.needs_check = false;
  } else {
    binding = look_up(node.name, position_in_heap_scope(node.start));
  }
  if (node.is(NodeKind::Identifier) && binding.facts.kind != VariableKind::ActiveFunction) {
    for_each_dynamic_scope(binding, [&](const HeapScope&) { binding.is_dynamic = true; });
  }
  return binding;
}

// Gives the innermost `with` object or variable object that has the name, or undefined. `receiver` gets `this`.
Register Generator::find_dynamic_object(const Binding& binding, MaybeRegister receiver) {
  const Register object = allocate();
  const RegisterScope registers(*this);
  const Register name = load_text(binding.name);
  const Register flag = allocate();
  Label found;
  for_each_dynamic_scope(binding, [&](const HeapScope& scope) {
    load_binding(slot_of(scope, *scope.object_index), object);
    if (receiver) scope.is_with ? move(*receiver, object) : emit(LoadUndefined, {*receiver});
    emit(scope.is_with ? LoadTrue : LoadFalse, {flag});
    call_runtime(Intrinsic::HasObjectBinding, flag, {object, name, flag});
    emit(JumpIfTruthy, {flag, When::True, found});
  });
  emit(LoadUndefined, {object});
  if (receiver) emit(LoadUndefined, {*receiver});
  bind(found);
  return object;
}

// If `node` names a variable that lives in a register: that register, checked to be initialized.
Generator::MaybeRegister Generator::register_of(Node& node) {
  if (!node.is(NodeKind::Identifier) && !node.is(NodeKind::This) && !node.is(NodeKind::NewTarget) &&
      !node.is(NodeKind::Super)) {
    return std::nullopt;
  }
  const auto& identifier = node.as<IdentifierNode>();
  if (!identifier.variable || identifier.variable->is_captured) return std::nullopt;
  const Binding binding = resolve(identifier);
  if (binding.is_dynamic) return std::nullopt;
  if (binding.needs_check) at(node.start);
  return load_binding(binding);
}

// The register that a store would simply write to.
Generator::MaybeRegister Generator::writable_register_of(const Reference& reference) const {
  const Binding& binding = reference.binding;
  const bool is_plain = reference.kind == Reference::Kind::Variable && binding.place == Binding::Place::Register &&
                        !binding.is_dynamic && !binding.needs_check && !binding.is_read_only();
  return is_plain ? MaybeRegister(binding.id) : std::nullopt;
}

void Generator::load_binding(const Binding& binding, Register destination, Opcode global_load) {
  if (binding.place == Binding::Place::Register) return move(destination, load_binding(binding));
  if (binding.place == Binding::Place::Global) {
    if (binding.name == names_.undefined) return emit(LoadUndefined, {destination});
    if (binding.name->text == u"NaN") return load_number(NAN, destination);
    if (binding.name->text == u"Infinity") return load_number(INFINITY, destination);
    return emit(global_load, {destination, constant(binding.name)});
  }
  const RegisterScope registers(*this);
  const Register value = binding.needs_check ? scratch_for(destination) : destination;
  const bool is_import = binding.facts.kind == VariableKind::Import;
  const Opcode opcode = is_import ? GetImport : is_constant(binding.facts) ? GetScopedConstant : GetScoped;
  emit(opcode, {value, binding.id, binding.depth, binding.index});
  if (binding.needs_check) emit(CheckInitialized, {value, constant(binding.name)});
  move(destination, value);
}

Register Generator::load_binding(const Binding& binding) {
  if (binding.place == Binding::Place::Register) {
    if (binding.needs_check) emit(CheckInitialized, {binding.id, constant(binding.name)});
    return binding.id;
  }
  const Register value = allocate();
  load_binding(binding, value);
  return value;
}

void Generator::load_variable(const Reference& reference, Register destination, Opcode global_load) {
  at(reference.position);
  if (!reference.binding.is_dynamic) return load_binding(reference.binding, destination, global_load);
  const RegisterScope registers(*this);
  Label is_static;
  Label done;
  emit(JumpIfUndefined, {reference.object, When::True, is_static});
  call_runtime(Intrinsic::GetObjectBinding, destination,
               {reference.object, load_text(reference.name), load_flag(is_strict())});
  jump(done);
  bind(is_static);
  load_binding(reference.binding, destination, global_load);
  bind(done);
}

void Generator::load_identifier(IdentifierNode& node, Register destination) {
  if (node.is(NodeKind::Identifier)) return load_variable(prepare(node, node.end), destination);
  const Binding binding = resolve(node);
  at(node.start);
  if (binding.place != Binding::Place::Global) return load_binding(binding, destination);
  // `this` outside any function.
  emit(LoadUndefined, {destination});
  if (!tree_.summary.permissions.has_undefined_this) emit(CoerceThis, {destination, destination});
}

void Generator::initialize_binding(const Binding& binding, Register value) {
  const RegisterScope registers(*this);
  switch (binding.place) {
    case Binding::Place::Register: return move(binding.id, value);
    case Binding::Place::Heap: return emit(SetScoped, {value, binding.id, binding.depth, binding.index});
    case Binding::Place::Global:
      return call_runtime(Intrinsic::InitializeGlobalLexical, {load_text(binding.name), value});
  }
}

void Generator::assign_binding(const Binding& binding, Register value) {
  if (binding.place == Binding::Place::Global) return emit(SetGlobal, {value, constant(binding.name)});
  const RegisterScope registers(*this);
  const VariableKind kind = binding.facts.kind;
  if (binding.needs_check && kind != VariableKind::Import) load_binding(binding);
  if (!binding.is_read_only()) return initialize_binding(binding, value);
  if (kind != VariableKind::FunctionName || is_strict()) {
    throw_error(Intrinsic::ThrowTypeError, u"Assignment to constant variable.");
  }
}

bool Generator::is_elided_arguments(Node& node) const {
  return elided_arguments_ && node.is(NodeKind::Identifier) && node.as<IdentifierNode>().variable == elided_arguments_;
}

}  // namespace hunch::generator
