// frontend/generator/literals.cpp: arrays, objects and templates.
#include <algorithm>

#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

// The most values that one instruction takes.
constexpr size_t longest_run = 64;

bool is_method(const PropertyNode& property) {
  const PropertyKind kind = property.property_kind;
  return kind == PropertyKind::Method || kind == PropertyKind::Getter || kind == PropertyKind::Setter;
}

bool uses_home_object(Node* item) {
  return item->is(NodeKind::Property) && is_method(item->as<PropertyNode>()) &&
         item->as<PropertyNode>().value->as<FunctionNode>().summary->uses_home_object;
}

}  // namespace

void Generator::evaluate_array(Nodes items, const Node& whole, Register destination) {
  auto take_run = [&](bool allows_holes) {
    size_t count = 0;
    while (count < std::min(items.size(), longest_run) && !items[count]->is(NodeKind::Spread) &&
           (allows_holes || !items[count]->is(NodeKind::Elision))) {
      ++count;
    }
    const Nodes run = items.first(count);
    items = items.subspan(count);
    return run;
  };
  const Nodes leading = take_run(false);
  const Register array = items.empty() ? destination : scratch_for(destination);
  {
    const RegisterScope registers(*this);
    const Registers values = operands_of(leading, whole.end);
    at(whole.start);
    emit(CreateArray, {array}, all(values));
  }
  while (!items.empty()) {
    const RegisterScope registers(*this);
    if (items[0]->is(NodeKind::Spread)) {
      const Register iterable = value_of(*items[0]->as<UnaryNode>().operand);
      at(items[0]->start);
      call_runtime(Intrinsic::AppendSpread, {array, iterable});
      items = items.subspan(1);
    } else {
      Registers arguments = operands_of(take_run(true), whole.end);
      arguments.insert(arguments.begin(), array);
      emit(CallRuntime, {allocate(), Intrinsic::AppendElements}, all(arguments));
    }
  }
  move(destination, array);
}

Generator::Name Generator::evaluate_key(PropertyNode& property) {
  Name name;
  if (property.property_kind == PropertyKind::Getter) name.prefix = u"get";
  if (property.property_kind == PropertyKind::Setter) name.prefix = u"set";
  if (property.key->is(NodeKind::String)) name.text = property.key->as<TextNode>().text;
  if (property_name_of(*property.key)) return name;
  name.key = allocate();
  if (name.text || property.key->is(NodeKind::Number)) {
    evaluate(*property.key, *name.key);
  } else {
    const RegisterScope registers(*this);
    const Register value = value_of(*property.key, name.key);
    at(property.position);
    emit(ToKey, {*name.key, value});
  }
  return name;
}

void Generator::evaluate_property_value(PropertyNode& property, Name name, const LiveScope* home,
                                        Register destination) {
  const bool has_home = home && is_method(property);
  if (has_home) heap_scopes_.push_back(*home);
  evaluate_named(*property.value, name, destination);
  if (has_home) heap_scopes_.pop_back();
}

void Generator::define_property(Register object, const Name& name, Register value) {
  name.key ? emit(DefineKeyed, {value, object, *name.key}) : emit(DefineProperty, {value, object, constant(name.text)});
}

void Generator::add_to_object(Register object, Node& item, const LiveScope* home) {
  const RegisterScope registers(*this);
  if (item.is(NodeKind::Spread)) {
    const Register source = value_of(*item.as<UnaryNode>().operand);
    at(item.start);
    return emit(SpreadObject, {object, source});
  }
  auto& property = item.as<PropertyNode>();
  if (property.property_kind == PropertyKind::Prototype) {
    return call_runtime(Intrinsic::SetLiteralPrototype, {object, value_of(*property.value)});
  }
  const Name name = evaluate_key(property);
  const bool is_named = is_anonymous_function(*property.value);
  const Register value = is_named ? allocate() : value_of(*property.value);
  if (is_named) evaluate_property_value(property, name, home, value);
  at(property.position);
  if (!name.prefix) return define_property(object, name, value);
  call_runtime(property.property_kind == PropertyKind::Getter ? Intrinsic::DefineGetter : Intrinsic::DefineSetter,
               {object, key_register(name), value, load_flag(true)});
}

void Generator::evaluate_object(ListNode& node, Register destination) {
  boost::container::small_vector<Atom*, 16> keys;
  for (Node* item : node.items.first(std::min(node.items.size(), longest_run))) {
    if (!item->is(NodeKind::Property) || item->as<PropertyNode>().property_kind > PropertyKind::Method) break;
    Atom* name = property_name_of(*item->as<PropertyNode>().key);
    if (!name || std::ranges::find(keys, name) != keys.end()) break;
    keys.push_back(name);
  }
  std::optional<LiveScope> home;
  if (std::ranges::any_of(node.items, uses_home_object)) home = create_hidden_scope({names_.home_object}, node.start);
  const LiveScope* home_scope = home ? &*home : nullptr;
  const bool is_complete = keys.size() == node.items.size();
  const Register object = is_complete ? destination : scratch_for(destination);
  {
    const RegisterScope registers(*this);
    Registers values;
    std::vector<ConstantIndex> key_list;
    for (size_t index = 0; index < keys.size(); ++index) {
      auto& property = node.items[index]->as<PropertyNode>();
      const bool is_named = is_anonymous_function(*property.value);
      values.push_back(is_named ? allocate() : operand(*property.value, node.end));
      if (is_named) evaluate_property_value(property, {.text = keys[index]}, home_scope, values.back());
      key_list.push_back(constant(keys[index]));
    }
    // An empty object, or one with a spread, is likely to get more properties.
    constexpr size_t spare_room = 4;
    const size_t expected = node.items.size() + (is_complete && !keys.empty() ? 0 : spare_room);
    at(node.start);
    emit(CreateObject, {object, code_->key_lists.size(), std::min(expected, longest_run)}, all(values));
    code_->key_lists.push_back(std::move(key_list));
  }
  if (home) emit(SetScoped, {object, home->id, 0, 0});
  for (Node* item : node.items.subspan(keys.size())) add_to_object(object, *item, home_scope);
  move(destination, object);
}

void Generator::evaluate_template(TemplateNode& node, Register destination) {
  if (!node.raw_strings.empty()) return evaluate_template_object(node, destination);
  if (node.parts.size() == 1) return evaluate(*node.parts[0], destination);
  const Register text = scratch_for(destination);
  bool is_first = true;
  for (Node* part : node.parts) {
    const bool is_string = part->is(NodeKind::String);
    if (is_string && part->as<TextNode>().text->text.empty()) continue;
    const RegisterScope registers(*this);
    const Register piece = is_first ? text : allocate();
    const Register value = value_of(*part, piece);
    at(part->start);
    if (!is_string) emit(ToString, {piece, value});
    if (!is_first) emit(Add, {text, text, piece});
    is_first = false;
  }
  if (is_first) evaluate(*node.parts[0], text);
  move(destination, text);
}

void Generator::evaluate_template_object(TemplateNode& node, Register destination) {
  Label done;
  const Register position = allocate();
  load_number(node.start, position);
  call_runtime(Intrinsic::FindTemplateObject, destination, {position});
  emit(JumpIfUndefined, {destination, When::False, done});
  const Register cooked = allocate();
  const Register raw_strings = allocate();
  emit(CreateArray, {cooked});
  for (size_t index = 0; index < node.parts.size(); index += 2) {
    const RegisterScope registers(*this);
    Node& part = *node.parts[index];
    call_runtime(Intrinsic::AppendElements, {cooked, part.is(NodeKind::Null) ? load(LoadUndefined) : value_of(part)});
  }
  evaluate_array(node.raw_strings, node, raw_strings);
  call_runtime(Intrinsic::CreateTemplateObject, destination, {position, cooked, raw_strings});
  bind(done);
}

}  // namespace hunch::generator
