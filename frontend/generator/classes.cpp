// frontend/generator/classes.cpp: class definitions, and the functions that initialize their fields.
#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

// The variables of a class's hidden scope.
constexpr uint32_t home_object_index = 0;
constexpr uint32_t field_initializer_index = 1;

bool is_function(const PropertyNode& member) { return member.property_kind != PropertyKind::Field; }

}  // namespace

// https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation
void Generator::evaluate_class(ClassNode& node, const Name& name, Register destination) {
  const RegisterScope registers(*this);
  const Override strict(class_depth_, class_depth_ + 1);
  const Register constructor = scratch_for(destination);
  const Register prototype = allocate();
  enter_scope(*node.name_scope);
  node.heritage ? evaluate(*node.heritage, prototype) : emit(LoadHole, {prototype});
  enter_scope(*node.body_scope);
  create_private_symbols(*node.body_scope);
  const std::optional<LiveScope> instance_scope = create_home_scope(node, false);
  const std::optional<LiveScope> static_scope = create_home_scope(node, true);
  auto scope_for = [&](bool is_static) {
    const std::optional<LiveScope>& scope = is_static ? static_scope : instance_scope;
    return scope ? &*scope : nullptr;
  };

  Atom* class_name = node.name ? node.name->name : name.text == names_.default_export ? names_.default_word : name.text;
  if (instance_scope) heap_scopes_.push_back(*instance_scope);
  create_constructor(node, class_name, constructor);
  if (instance_scope) heap_scopes_.pop_back();
  apply_computed_name(constructor, name);
  at(node.heritage ? node.heritage->start : node.start);
  call_runtime(Intrinsic::DefineClass, prototype, {constructor, prototype});
  if (instance_scope) emit(SetScoped, {prototype, instance_scope->id, 0, home_object_index});
  if (static_scope) emit(SetScoped, {constructor, static_scope->id, 0, home_object_index});
  for (Node* item : node.members) {
    auto& member = item->as<PropertyNode>();
    define_member(member, class_name, member.is_static ? constructor : prototype, scope_for(member.is_static));
  }

  const Register initializer = allocate();
  if (node.instance_initializer) {
    create_initializer(node, false, scope_for(false), initializer);
    emit(SetScoped, {initializer, instance_scope->id, 0, field_initializer_index});
  }
  if (node.name) initialize_binding(bind_to(*node.name->variable), constructor);
  if (node.static_initializer) {
    create_initializer(node, true, scope_for(true), initializer);
    emit(CallMethod, {initializer, initializer, constructor});
  }
  leave_scope(*node.body_scope);
  leave_scope(*node.name_scope);
  move(destination, constructor);
}

void Generator::create_private_symbols(const Scope& scope) {
  Atom* first_method = nullptr;
  for (const Variable* variable = scope.first_variable; variable; variable = variable->next) {
    // A brand is declared just after the first method that needs it, and borrows its name for messages.
    if (variable->kind > VariableKind::PrivateField) first_method = variable->name;
    const bool is_brand = variable->name == names_.brand || variable->name == names_.static_brand;
    if (!is_brand && variable->kind != VariableKind::PrivateField) continue;
    const RegisterScope registers(*this);
    const Register symbol = load_text(is_brand ? first_method : variable->name);
    call_runtime(Intrinsic::CreatePrivateSymbol, symbol, {symbol});
    initialize_binding(bind_to(*variable), symbol);
  }
}

// The scope that the functions of one side of the class share, if they need one.
std::optional<Generator::LiveScope> Generator::create_home_scope(const ClassNode& node, bool is_static) {
  if (!is_static && node.instance_initializer) {
    return create_hidden_scope({names_.home_object, names_.field_initializer}, node.start);
  }
  bool is_needed = is_static ? node.static_initializer && node.static_initializer->summary.uses_home_object
                             : node.constructor && node.constructor->summary->uses_home_object;
  for (Node* item : node.members) {
    const auto& member = item->as<PropertyNode>();
    if (member.is_static == is_static && is_function(member)) {
      is_needed |= member.value->as<FunctionNode>().summary->uses_home_object;
    }
  }
  if (!is_needed) return std::nullopt;
  return create_hidden_scope({names_.home_object}, node.start);
}

void Generator::create_constructor(const ClassNode& node, Atom* name, Register destination) {
  ReparseData context = inner_context(node.start);
  context.summary = node.constructor ? node.constructor->summary : nullptr;
  context.class_has_fields = node.instance_initializer != nullptr;
  const FunctionSummary summary{
      .head = {.syntax = node.heritage ? FunctionSyntax::DerivedConstructor : FunctionSyntax::BaseConstructor,
               .start = node.start},
      .permissions = {.is_strict = true},
      .length = node.constructor ? node.constructor->summary->length : uint16_t{0},
      .end = node.end};
  std::shared_ptr<FunctionOutline> outline = make_outline(summary, std::move(context));
  if (name) outline->name = name->text;
  at(node.start);
  emit_closure(std::move(outline), destination);
}

void Generator::define_member(PropertyNode& member, const Atom* class_name, Register home, const LiveScope* scope) {
  const RegisterScope registers(*this);
  if (member.property_kind == PropertyKind::StaticBlock) return;
  if (member.property_kind == PropertyKind::Field) {
    if (member.key_holder) initialize_binding(look_up(member.key_holder), key_register(evaluate_key(member)));
    return;
  }
  Name name = evaluate_key(member);
  if (member.property_kind == PropertyKind::Method) name.class_name = class_name;
  const Register function = allocate();
  evaluate_property_value(member, name, scope, function);
  at(member.position);
  if (member.is_private) {
    const bool is_setter = member.property_kind == PropertyKind::Setter;
    initialize_binding(look_up(is_setter ? atoms_.setter_name(name.text) : name.text), function);
  } else if (member.property_kind == PropertyKind::Method) {
    call_runtime(Intrinsic::DefineMethod, {home, key_register(name), function});
  } else {
    call_runtime(member.property_kind == PropertyKind::Getter ? Intrinsic::DefineGetter : Intrinsic::DefineSetter,
                 {home, key_register(name), function, load_flag(false)});
  }
}

void Generator::create_initializer(const ClassNode& node, bool is_static, const LiveScope* scope,
                                   Register destination) {
  FunctionTree& tree = is_static ? *node.static_initializer : *node.instance_initializer;
  std::vector<Node*> members;
  for (Node* member : node.members) {
    if (member->as<PropertyNode>().is_static == is_static) members.push_back(member);
  }
  tree.statements = members;
  if (scope) heap_scopes_.push_back(*scope);
  ReparseData context = inner_context(tree.summary.head.start);
  context.code = Generator(tree, context, {}, limit_).generate();
  std::shared_ptr<FunctionOutline> outline = make_outline(tree.summary, std::move(context));
  outline->display_name = is_static ? u"<static_initializer>" : u"<instance_members_initializer>";
  emit_closure(std::move(outline), destination);
  if (scope) heap_scopes_.pop_back();
}

void Generator::generate_initializer_body() {
  constexpr Register self = fixed_register::receiver;
  for (Node* item : tree_.statements) {
    const auto& member = item->as<PropertyNode>();
    if (!member.is_private || !is_function(member)) continue;
    const RegisterScope registers(*this);
    emit(DefinePrivate, {load_flag(true), self, load_private_key(look_up(member.key->as<TextNode>().text))});
    break;
  }
  for (Node* item : tree_.statements) {
    const RegisterScope registers(*this);
    auto& member = item->as<PropertyNode>();
    if (member.property_kind == PropertyKind::StaticBlock) {
      const Register block = value_of(*member.value);
      emit(CallMethod, {block, block, self});
    } else if (member.property_kind == PropertyKind::Field) {
      const Name name =
          member.key_holder ? Name{.key = load_binding(look_up(member.key_holder))} : evaluate_key(member);
      const Register value = allocate();
      member.value ? evaluate_named(*member.value, name, value) : emit(LoadUndefined, {value});
      at(member.position);
      member.is_private ? emit(DefinePrivate, {value, self, load_binding(look_up(name.text))})
                        : define_property(self, name, value);
    }
  }
}

}  // namespace hunch::generator
