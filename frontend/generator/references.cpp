// frontend/generator/references.cpp: reading, assigning to, updating and deleting variables and properties.
#include "frontend/generator/generator.h"
#include "frontend/syntax/characters.h"

namespace hunch::generator {
namespace {

using enum Opcode;

bool is_logical(TokenType operation) {
  return operation == TokenType::And || operation == TokenType::Or || operation == TokenType::Coalesce;
}

bool is_primitive(const Node& node) {
  return node.is(NodeKind::Number) || node.is(NodeKind::String) || node.is(NodeKind::Binary) ||
         node.is(NodeKind::Unary) || node.is(NodeKind::Update) || node.is(NodeKind::Template);
}

}  // namespace

// The key's text, if it is a string literal that cannot be an array index.
Atom* Generator::property_name_of(Node& key) {
  if (!key.is(NodeKind::String)) return nullptr;
  Atom* name = key.as<TextNode>().text;
  const bool is_all_digits = !name->text.empty() && name->text.find_first_not_of(u"0123456789") == name->text.npos;
  return is_all_digits ? nullptr : name;
}

// The reference stays valid while the source up to `until` is evaluated.
Generator::Reference Generator::prepare(Node& target, uint32_t until, MaybeRegister scratch) {
  Reference reference{.position = target.position};
  if (target.is(NodeKind::Identifier)) {
    reference.name = target.as<IdentifierNode>().name;
    reference.binding = resolve(target.as<IdentifierNode>());
    if (reference.binding.is_dynamic) reference.object = find_dynamic_object(reference.binding);
    return reference;
  }
  if (!target.is_member()) {
    discard(target);
    throw_error(Intrinsic::ThrowReferenceError, u"Invalid left-hand side in assignment");
    reference.kind = Reference::Kind::Invalid;
    return reference;
  }

  auto& member = target.as<MemberNode>();
  reference.receiver = reference.object = operand(*member.object, until, scratch);
  if (member.is_optional) emit(JumpIfNullish, {reference.object, When::True, *optional_chain_end_});
  reference.name = member.key ? property_name_of(*member.key) : member.name;
  if (!reference.name) reference.key = operand(*member.key, until);
  if (member.object->is(NodeKind::Super)) {
    reference.kind = reference.name ? Reference::Kind::SuperNamed : Reference::Kind::SuperKeyed;
    reference.object = load_binding(look_up(names_.home_object));
    emit(GetPrototype, {reference.object, reference.object});
  } else if (member.is(NodeKind::PrivateMember)) {
    reference.kind = Reference::Kind::Private;
    reference.binding = look_up(member.name);
  } else {
    reference.kind = reference.name ? Reference::Kind::Named : Reference::Kind::Keyed;
  }
  return reference;
}

// The reference is both read and written, but its key is converted only once.
Generator::Reference Generator::prepare_for_update(Node& target, uint32_t until) {
  Reference reference = prepare(target, until);
  const bool is_keyed = reference.kind == Reference::Kind::Keyed || reference.kind == Reference::Kind::SuperKeyed;
  if (!is_keyed || is_primitive(*target.as<MemberNode>().key)) return reference;
  Label converted;
  const Register key = scratch_for(reference.key);
  at(reference.position);
  move(key, reference.key);
  emit(JumpIfObject, {key, When::False, converted});
  emit(JumpIfNullish, {reference.object, When::True, converted});
  emit(ToKey, {key, key});
  bind(converted);
  reference.key = key;
  return reference;
}

void Generator::load_reference(const Reference& reference, Register destination) {
  at(reference.position);
  switch (reference.kind) {
    case Reference::Kind::Variable: return load_variable(reference, destination);
    case Reference::Kind::Named: return emit(GetProperty, {destination, reference.object, constant(reference.name)});
    case Reference::Kind::Keyed: return emit(GetKeyed, {destination, reference.object, reference.key});
    case Reference::Kind::Private: return load_private(reference, destination);
    case Reference::Kind::SuperNamed:
      return emit(GetSuperProperty, {destination, reference.receiver, reference.object, constant(reference.name)});
    case Reference::Kind::SuperKeyed:
      return call_runtime(Intrinsic::GetSuperKeyed, destination, {reference.object, reference.key, reference.receiver});
    case Reference::Kind::Invalid: return;
  }
}

void Generator::store_reference(const Reference& reference, Register value, Binds binds) {
  const RegisterScope registers(*this);
  at(reference.position);
  switch (reference.kind) {
    case Reference::Kind::Variable: break;
    case Reference::Kind::Named: return emit(SetProperty, {value, reference.object, constant(reference.name)});
    case Reference::Kind::Keyed: return emit(SetKeyed, {value, reference.object, reference.key});
    case Reference::Kind::Private: return store_private(reference, value);
    case Reference::Kind::SuperNamed:
    case Reference::Kind::SuperKeyed:
      return call_runtime(Intrinsic::SetSuperKeyed,
                          {reference.object, reference.name ? load_text(reference.name) : reference.key,
                           reference.receiver, value, load_flag(is_strict())});
    case Reference::Kind::Invalid: return;
  }
  if (binds == Binds::Initialization) return initialize_binding(reference.binding, value);
  Label done;
  if (reference.binding.is_dynamic) {
    Label is_static;
    emit(JumpIfUndefined, {reference.object, When::True, is_static});
    call_runtime(Intrinsic::SetObjectBinding,
                 {reference.object, load_text(reference.name), load_flag(is_strict()), value});
    jump(done);
    bind(is_static);
  }
  assign_binding(reference.binding, value);
  bind(done);
}

// The symbol that an object with this private member has: the field's own, or the class's brand.
// A builtin's private names are not declared, and their symbols are global.
Register Generator::load_private_key(const Binding& name) {
  if (name.place == Binding::Place::Global || name.facts.kind == VariableKind::PrivateField) return load_binding(name);
  return load_binding(look_up(name.facts.is_static ? names_.static_brand : names_.brand, 0, name.owner));
}

void Generator::load_private(const Reference& reference, Register destination) {
  const RegisterScope registers(*this);
  const Binding& name = reference.binding;
  const Register key = load_private_key(name);
  if (name.facts.kind <= VariableKind::PrivateField) return emit(GetPrivate, {destination, reference.object, key});
  emit(GetPrivate, {key, reference.object, key});
  if (name.facts.kind == VariableKind::PrivateMethod) return load_binding(name, destination);
  if (name.facts.kind == VariableKind::PrivateSetter) {
    return throw_error(Intrinsic::ThrowTypeError, std::u16string(name.name->text) + u" has no getter");
  }
  emit(CallMethod, {destination, load_binding(name), reference.object});
}

void Generator::store_private(const Reference& reference, Register value) {
  const Binding& name = reference.binding;
  const Register key = load_private_key(name);
  if (name.facts.kind <= VariableKind::PrivateField) return emit(SetPrivate, {value, reference.object, key});
  emit(GetPrivate, {key, reference.object, key});
  if (name.facts.kind == VariableKind::PrivateMethod || name.facts.kind == VariableKind::PrivateGetter) {
    return throw_error(Intrinsic::ThrowTypeError, std::u16string(name.name->text) + u" is not writable");
  }
  const Register setter = load_binding(look_up(atoms_.setter_name(name.name), 0, name.owner));
  emit(CallMethod, {setter, setter, reference.object}, {&value, 1});
}

void Generator::evaluate_member(MemberNode& node, Register destination) {
  if (!is_elided_arguments(*node.object)) return load_reference(prepare(node, node.end, destination), destination);
  if (!node.key) return emit(GetArgumentCount, {destination});
  const Register key = value_of(*node.key, destination);
  at(node.position);
  emit(GetArgument, {destination, key});
}

// Gives the register that holds the assigned value.
Register Generator::assign(BinaryNode& node, MaybeRegister scratch) {
  if (scratch && is_variable(*scratch)) scratch.reset();
  if (node.operation != TokenType::Assign) return assign_compound(node, scratch);
  if (!node.left->is_pattern()) {
    return assign_value(prepare(*node.left, node.end), *node.left, *node.right, Binds::Assignment, scratch);
  }
  const Register value = stabilize(value_of(*node.right, scratch), node.left->start, node.left->end);
  assign_to(*node.left, value, Binds::Assignment);
  return value;
}

Register Generator::assign_value(const Reference& reference, Node& target, Node& value, Binds binds,
                                 MaybeRegister scratch) {
  const bool gives_name = target.is(NodeKind::Identifier) && !target.is_parenthesized;
  const Name name{.text = gives_name ? reference.name : nullptr, .assigned_to = &target};
  const Binding& binding = reference.binding;
  if (binds == Binds::Initialization && binding.place == Binding::Place::Register) {
    // Until now nothing can see the variable, so its register is as good as a temporary.
    const bool is_unseen = !target.as<IdentifierNode>().variable->is_used_early;
    if (is_unseen) variable_names_[raw(binding.id)] = nullptr;
    evaluate_named(value, name, binding.id);
    variable_names_[raw(binding.id)] = binding.name;
    return binding.id;
  }
  if (const MaybeRegister variable = writable_register_of(reference)) {
    evaluate_named(value, name, *variable);
    return *variable;
  }
  Register result{};
  if (is_anonymous_function(value)) {
    result = scratch ? *scratch : allocate();
    evaluate_named(value, name, result);
  } else {
    result = value_of(value, scratch);
  }
  store_reference(reference, result, binds);
  return result;
}

Register Generator::assign_compound(BinaryNode& node, MaybeRegister scratch) {
  const Reference reference = prepare_for_update(*node.left, node.end);
  const MaybeRegister variable = writable_register_of(reference);
  const Register result = variable ? *variable : scratch ? *scratch : allocate();
  if (!variable) load_reference(reference, result);
  if (is_logical(node.operation)) {
    Label done;
    jump_if_short_circuit(node.operation, result, done);
    move(result, assign_value(reference, *node.left, *node.right, Binds::Assignment, result));
    bind(done);
    return result;
  }
  const RegisterScope registers(*this);
  apply_operator(node.operation, node.position, stabilize(result, node.left->end, node.end), *node.right, result);
  if (!variable) store_reference(reference, result);
  return result;
}

void Generator::update(UnaryNode& node, MaybeRegister destination) {
  const Opcode opcode = node.operation == TokenType::Increment ? Increment : Decrement;
  const Reference reference = prepare_for_update(*node.operand, node.end);
  const MaybeRegister variable = writable_register_of(reference);
  const Register value = variable ? *variable : allocate();
  if (!variable) load_reference(reference, value);
  at(node.position);
  Register result = value;
  if (destination && node.is_postfix) {
    result = scratch_for(*destination);
    emit(ToNumeric, {result, value});
  }
  emit(opcode, {value, result});
  if (!variable) store_reference(reference, value);
  if (destination) move(*destination, result);
}

void Generator::evaluate_delete(Node& target, Register destination) {
  if (target.is(NodeKind::OptionalChain)) {
    return in_optional_chain([&] { evaluate_delete(*target.as<UnaryNode>().operand, destination); }, LoadTrue,
                             destination);
  }
  if (!target.is(NodeKind::Identifier) && !target.is_member()) {
    discard(target);
    return emit(LoadTrue, {destination});
  }
  const Reference reference = prepare(target, target.end);
  at(reference.position);
  if (reference.kind == Reference::Kind::SuperNamed || reference.kind == Reference::Kind::SuperKeyed) {
    return throw_error(Intrinsic::ThrowReferenceError, u"A property of 'super' cannot be deleted");
  }
  const Register key = reference.name ? load_text(reference.name) : reference.key;
  auto delete_property = [&] {
    call_runtime(Intrinsic::DeleteProperty, destination, {reference.object, key, load_flag(is_strict())});
  };
  if (reference.kind != Reference::Kind::Variable) return delete_property();
  Label done;
  if (reference.binding.is_dynamic) {
    Label is_static;
    emit(JumpIfUndefined, {reference.object, When::True, is_static});
    delete_property();
    jump(done);
    bind(is_static);
  }
  if (reference.binding.place == Binding::Place::Global) {
    call_runtime(Intrinsic::DeleteGlobal, destination, {key});
  } else {
    emit(LoadFalse, {destination});
  }
  bind(done);
}

}  // namespace hunch::generator
