// Registers and scopes. A variable that can never change again becomes a constant.
#include "interpreter/slow_paths.h"
#include "optimizer/builder/allocation.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

enum class Writes : uint8_t { Once, Often };

constexpr Type any_variable = Type::Value | Type::Hole;

// Which scope it is, and so how many variables it has, follows from where the bytecode uses it.
Field variable(Emitter& out, uint32_t index, Type type = any_variable) {
  return field::pointer("variable", Type::Scope, Layout::variable(index), type, out.region_for(index));
}

Node* scope_at(Emitter& out, Node* innermost, uint32_t depth) {
  Node* scope = guard_type(out, innermost, Type::Scope);
  for (; depth > 0; depth--) {
    if (auto* known = constant_as<Scope>(scope)) return out.cell(known->ancestor(depth));
    Node* parent = out.facts().content_of(scope, Facts::Place{Layout::scope_parent});
    scope = parent ? parent : out.load(scope, field::scope_parent);
  }
  return scope;
}

Node* load_variable(Emitter& out, Node* scope, uint32_t index, Writes writes, Type type = any_variable) {
  auto* known = constant_as<Scope>(scope);
  bool is_set = known && !known->at(index).is_hole();
  if (writes == Writes::Once) {
    if (is_set && !known->at(index).is_undefined()) return out.constant(known->at(index));
    if (Node* value = out.facts().content_of(scope, Facts::Place{Layout::variable(index)})) return value;
  }
  // A variable never goes back to the hole.
  return out.load(scope, variable(out, index, is_set ? type - Type::Hole : type));
}

Node* allocate_scope(Emitter& out, Node* parent, uint32_t size, Values variables) {
  ObjectLayout layout{
      .kind = CellKind::Scope, .size = static_cast<uint32_t>(Scope::size_for(size)), .first_word = size};
  for (uint32_t i = 0; i < variables.size(); i++) layout.fields.push_back(out.graph.keep(variable(out, i, Type::Any)));
  layout.fields.push_back(&field::scope_parent);
  variables.push_back(parent);
  return out.allocate(std::move(layout), variables);
}

}  // namespace

#define LOAD(name, value)                                                                      \
  void build([[maybe_unused]] Builder& builder, Activation& frame, const bytecode::name& op) { \
    frame.set(op.result, value);                                                               \
  }
LOAD(Move, frame.get(op.value))
LOAD(LoadConstant, builder.out.constant(frame.constant_at(op.constant)))
LOAD(LoadInt, builder.out.int32(op.value))
LOAD(LoadUndefined, builder.out.undefined())
LOAD(LoadNull, builder.out.constant(Value::null()))
LOAD(LoadTrue, builder.out.boolean(true))
LOAD(LoadFalse, builder.out.boolean(false))
LOAD(LoadHole, builder.out.hole())

void build(Builder& builder, Activation& frame, const bytecode::CheckInitialized& op) {
  Emitter& out = builder.out;
  if (frame.caution() == 0) {
    guard_not_hole(out, frame.get(op.value), DeoptReason::Uninitialized);
    return;
  }
  Path initialized = out.split(has_type(out, frame.get(op.value), Type::Hole), 0.01);
  Node* name = out.constant(frame.constant_at(op.name));
  out.call(HELPER(slow::throw_uninitialized), {out.address(&frame.realm()), name}, region::none);
  out.terminate(Op::Unreachable);
  out.resume(std::move(initialized));
}

void build(Builder& builder, Activation& frame, const bytecode::CreateScope& op) {
  Emitter& out = builder.out;
  Node* parent = scope_at(out, frame.get(op.parent), 0);
  if (op.size <= most_inline_values) return frame.set(op.result, allocate_scope(out, parent, op.size, {}));
  Node* scope =
      out.call_leaf(HELPER(helpers::create_scope), {out.address(&out.vm), parent, out.int32(op.size)}, Type::Scope);
  out.facts().learn_content(scope, Facts::Place{Layout::scope_parent}, parent);
  frame.set(op.result, scope);
}

void build(Builder& builder, Activation& frame, const bytecode::CopyScope& op) {
  Emitter& out = builder.out;
  Node* original = scope_at(out, frame.get(op.scope), 0);
  if (op.size > most_inline_values)
    return frame.set(op.result, out.call_leaf(HELPER(helpers::copy_scope), {original}, Type::Scope));
  Values variables;
  for (uint32_t i = 0; i < op.size; i++) variables.push_back(load_variable(out, original, i, Writes::Often));
  frame.set(op.result, allocate_scope(out, scope_at(out, original, 1), op.size, std::move(variables)));
}

void build(Builder& builder, Activation& frame, const bytecode::GetScoped& op) {
  Node* scope = scope_at(builder.out, frame.get(op.scope), op.depth);
  frame.set(op.result, load_variable(builder.out, scope, op.index, Writes::Often));
}

void build(Builder& builder, Activation& frame, const bytecode::GetScopedConstant& op) {
  Node* scope = scope_at(builder.out, frame.get(op.scope), op.depth);
  frame.set(op.result, load_variable(builder.out, scope, op.index, Writes::Once));
}

void build(Builder& builder, Activation& frame, const bytecode::SetScoped& op) {
  Emitter& out = builder.out;
  Node* scope = scope_at(out, frame.get(op.scope), op.depth);
  Node* value = frame.get(op.value);
  out.store(scope, variable(out, op.index, Type::Any), out.tagged(value));
  // Only the load of a variable that is written once asks for this.
  if (origin(scope)->op == Op::Allocate && !may_be(value->type, Type::Undefined | Type::Hole))
    out.facts().learn_content(scope, Facts::Place{Layout::variable(op.index)}, value);
}

void build(Builder& builder, Activation& frame, const bytecode::GetImport& op) {
  Emitter& out = builder.out;
  Node* importer = scope_at(out, frame.get(op.scope), op.depth);
  Node* binding = load_variable(out, importer, op.index, Writes::Once, Type::Handle);
  if (auto* known = constant_as<ImportBinding>(binding)) {
    Writes writes = known->is_constant ? Writes::Once : Writes::Often;
    return frame.set(op.result, load_variable(out, out.cell(known->scope), known->index, writes));
  }
  Node* scope =
      out.load(binding, field::pointer("exporter", Type::Handle, offsetof(ImportBinding, scope), Type::Scope));
  Node* index = out.load(binding, field::integer("index", Type::Handle, offsetof(ImportBinding, index)));
  Node* size = out.load(scope, field::integer("size", Type::Scope, Layout::capacity));
  Field variables = field::pointer("variable", Type::Scope, Layout::variable(0), any_variable, region::named);
  frame.set(op.result, out.load(scope, out.emit(Op::InBounds, {index, size}), variables));
}

}  // namespace hunch::ir
