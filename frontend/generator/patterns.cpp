// frontend/generator/patterns.cpp: destructuring.
#include "frontend/generator/generator.h"

namespace hunch::generator {
namespace {

using enum Opcode;

Node& target_of(Node& element) {
  if (element.is(NodeKind::Spread)) return *element.as<UnaryNode>().operand;
  return element.is(NodeKind::Assignment) ? *element.as<BinaryNode>().left : element;
}

}  // namespace

// `value` must not change while the target is assigned to.
void Generator::assign_to(Node& target, Register value, Binds binds) {
  check_stack(limit_, target.start);
  const RegisterScope registers(*this);
  if (target.is(NodeKind::Object)) return destructure_object(target.as<ListNode>(), value, binds);
  if (target.is(NodeKind::Array)) return destructure_array(target.as<ListNode>(), value, binds);
  store_reference(prepare(target, target.end), value, binds);
}

// A target that is no pattern is evaluated before its value is fetched.
std::optional<Generator::Reference> Generator::prepare_element(Node& element) {
  Node& target = target_of(element);
  if (target.is_pattern()) return std::nullopt;
  return prepare(target, element.end);
}

// Where to fetch an element's value to: if nothing comes between, straight into its variable.
Register Generator::destination_for(Node& element, const std::optional<Reference>& reference, Binds binds) {
  if (reference && binds == Binds::Initialization && reference->binding.place == Binding::Place::Register &&
      !target_of(element).as<IdentifierNode>().variable->is_used_early) {
    return reference->binding.id;
  }
  return allocate();
}

// Overwrites `value` with the default, if that is needed.
void Generator::finish_element(Node& element, const std::optional<Reference>& reference, Register value, Binds binds) {
  Node& target = target_of(element);
  if (element.is(NodeKind::Assignment)) {
    Label has_value;
    emit(JumpIfUndefined, {value, When::False, has_value});
    const bool gives_name = target.is(NodeKind::Identifier) && !target.is_parenthesized;
    evaluate_named(*element.as<BinaryNode>().right, {.text = gives_name ? target.as<IdentifierNode>().name : nullptr},
                   value);
    bind(has_value);
  }
  reference ? store_reference(*reference, value, binds) : assign_to(target, value, binds);
}

void Generator::destructure_object(ListNode& pattern, Register value, Binds binds) {
  // Reading a property fails on null and undefined by itself, provided that nothing observable happens first.
  bool starts_with_read = !pattern.items.empty() && pattern.items[0]->is(NodeKind::Property);
  if (starts_with_read) {
    const auto& first = pattern.items[0]->as<PropertyNode>();
    starts_with_read = !first.is_computed && !target_of(*first.value).is_member();
  }
  at(pattern.start);
  if (!starts_with_read) {
    Label is_coercible;
    emit(JumpIfNullish, {value, When::False, is_coercible});
    call_runtime(Intrinsic::ThrowNotDestructurable, {value});
    bind(is_coercible);
  }

  const bool has_rest = !pattern.items.empty() && pattern.items.back()->is(NodeKind::Spread);
  Registers rest_arguments{Register{}, value};
  for (Node* item : pattern.items) {
    if (item->is(NodeKind::Spread)) {
      const std::optional<Reference> reference = prepare_element(*item);
      const Register rest = rest_arguments[0] = allocate();
      at(item->start);
      emit(CreateObject, {rest, code_->key_lists.size(), 4});
      code_->key_lists.emplace_back();
      emit(CallRuntime, {allocate(), Intrinsic::CopyDataProperties}, all(rest_arguments));
      return finish_element(*item, reference, rest, binds);
    }
    auto& property = item->as<PropertyNode>();
    std::optional<RegisterScope> registers;
    if (!has_rest) registers.emplace(*this);
    const Name name = evaluate_key(property);
    if (has_rest) {
      rest_arguments.push_back(key_register(name));
      registers.emplace(*this);
    }
    const std::optional<Reference> reference = prepare_element(*property.value);
    const Register element = destination_for(*property.value, reference, binds);
    at(property.position);
    name.key ? emit(GetKeyed, {element, value, *name.key}) : emit(GetProperty, {element, value, constant(name.text)});
    finish_element(*property.value, reference, element, binds);
  }
}

// Whether storing the elements can neither throw nor run any code.
bool Generator::has_only_plain_names(const ListNode& pattern, Binds binds) {
  for (Node* item : pattern.items) {
    if (item->is(NodeKind::Elision)) continue;
    if (!item->is(NodeKind::Identifier)) return false;
    const Binding binding = resolve(item->as<IdentifierNode>());
    if (binds == Binds::Initialization) continue;
    if (binding.is_dynamic || binding.needs_check || binding.place == Binding::Place::Global ||
        binding.is_read_only()) {
      return false;
    }
  }
  return true;
}

// The common case in one instruction for each element. Falls through if the value is no plain array.
void Generator::destructure_plain_array(const ListNode& pattern, Register array, Binds binds, Label& done) {
  const RegisterScope registers(*this);
  Label is_other;
  emit(JumpIfPlainArray, {array, When::False, is_other});
  const Register index = allocate();
  load_number(0, index);
  std::vector<Label> exhausted(pattern.items.size());
  for (size_t step = 0; step < pattern.items.size(); ++step) {
    const RegisterScope temporaries(*this);
    Node& item = *pattern.items[step];
    const std::optional<Reference> reference = item.is(NodeKind::Elision) ? std::nullopt : prepare_element(item);
    const Register element = destination_for(item, reference, binds);
    emit(ArrayNext, {element, array, index, exhausted[step]});
    if (reference) store_reference(*reference, element, binds);
  }
  jump(done);
  for (size_t step = 0; step < pattern.items.size(); ++step) {
    const RegisterScope temporaries(*this);
    bind(exhausted[step]);
    if (!pattern.items[step]->is(NodeKind::Elision)) assign_to(*pattern.items[step], load(LoadUndefined), binds);
  }
  jump(done);
  bind(is_other);
}

void Generator::destructure_array(ListNode& pattern, Register value, Binds binds) {
  Label done;
  at(pattern.start);
  const bool is_simple = has_only_plain_names(pattern, binds);
  if (is_simple) destructure_plain_array(pattern, value, binds, done);
  const Register object = allocate();
  move(object, value);
  Iterator iterator = open_iterator(object, false, !is_simple);
  iterator.done = load(LoadFalse);

  Control region;
  begin_region(region);
  for (Node* item : pattern.items) {
    const RegisterScope registers(*this);
    if (item->is(NodeKind::Elision)) {
      step_pattern_iterator(iterator, std::nullopt);
      continue;
    }
    const std::optional<Reference> reference = prepare_element(*item);
    const Register element = allocate();
    at(item->start);
    item->is(NodeKind::Spread) ? collect_rest(iterator, element) : step_pattern_iterator(iterator, element);
    finish_element(*item, reference, element, binds);
  }
  end_region(region);
  close_iterator(iterator);
  if (!is_simple) {
    jump(done);
    close_iterator_on_exits(region, iterator);
  }
  bind(done);
}

// An iterator that throws is not closed, so `done` is true while it runs.
void Generator::step_pattern_iterator(const Iterator& iterator, MaybeRegister destination) {
  Label exhausted;
  Label stepped;
  emit(JumpIfTruthy, {*iterator.done, When::True, exhausted});
  emit(LoadTrue, {*iterator.done});
  step_iterator(iterator, destination, exhausted);
  emit(LoadFalse, {*iterator.done});
  jump(stepped);
  bind(exhausted);
  if (destination) emit(LoadUndefined, {*destination});
  bind(stepped);
}

void Generator::collect_rest(const Iterator& iterator, Register destination) {
  const RegisterScope registers(*this);
  Label exhausted;
  emit(CreateArray, {destination});
  emit(JumpIfTruthy, {*iterator.done, When::True, exhausted});
  emit(LoadTrue, {*iterator.done});
  const Register count = allocate();
  const Register element = allocate();
  load_number(0, count);
  const ActiveLoop loop = begin_loop(false);
  step_iterator(iterator, element, exhausted);
  emit(DefineKeyed, {element, destination, count});
  emit(Increment, {count, count});
  end_loop(loop);
  bind(exhausted);
}

}  // namespace hunch::generator
