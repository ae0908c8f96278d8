// Calls: finding out the target, from the graph or from feedback behind a guard, and then inlining or calling it.
#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"

namespace hunch::ir {

// Sizes are in bytes of bytecode. LLVM's time grows faster than the graph, so the budget is what keeps it short.
constexpr size_t tiny_function = 160;
constexpr size_t largest_inlined_function = 2000;
constexpr size_t inlining_budget = 6000;
constexpr size_t quick_inlining_budget = 1200;
constexpr size_t deepest_inlining = 8;
constexpr double lowest_inlined_frequency = 0.08;

Builder::CallArguments Builder::own_arguments(Node* receiver, Node* new_target) {
  return {receiver, frame_->caller ? frame_->arguments : Values(), new_target, !frame_->caller};
}

// Gives the address of the arguments, and their count.
std::pair<Node*, Node*> Builder::pass_arguments(const CallArguments& arguments) {
  if (arguments.forwards) return {frame_->arguments.end()[-2], frame_->arguments.back()};
  return {value_list(arguments.values), graph_.int32(static_cast<int32_t>(arguments.values.size()))};
}

const char* Builder::inlining_refusal(FunctionInfo& function, const CallArguments& arguments) {
  FeedbackVector* vector = FeedbackVector::of(function);
  if (!vector || vector->call_count == 0) return "it had never run";
  if (function.outline().is_generator || function.outline().is_async) return "it can suspend";
  if (arguments.forwards) return "the number of arguments is not known";
  size_t size = function.code()->bytecode.size();
  if (size > largest_inlined_function) return "it is too large";
  size_t depth = 0;
  size_t recursion = 0;
  for (Activation* frame = frame_; frame; frame = frame->caller, depth++) recursion += &frame->vector == vector;
  if (depth > deepest_inlining) return "the call is nested too deeply";
  if (recursion > (size <= 2 * tiny_function ? 1 : 0)) return "it is recursive";
  if (vm_.is_stack_full()) return "the stack was nearly full";
  size_t budget = graph_.code.effort == Effort::Quick ? quick_inlining_budget : inlining_budget;
  if (size <= tiny_function) return inlined_bytes_ > 2 * budget ? "the caller's inlining budget is used up" : nullptr;
  if (block_->frequency < lowest_inlined_frequency) return "the call is rare";
  // Calls in loops may use all of the budget, and others part of it.
  if (inlined_bytes_ + size > (block_->frequency > 1.5 ? budget : budget * 2 / 3))
    return "the caller's inlining budget is used up";
  return nullptr;
}

Node* Builder::inline_call(FunctionInfo& function, Node* closure, const CallArguments& arguments) {
  Activation frame(*FeedbackVector::of(function), frame_);
  frame.call_site = current_site();
  frame.caller_state = state_during_call();
  frame.frequency = block_->frequency;
  frame.constructs = arguments.new_target != nullptr;
  frame.arguments = arguments.values;
  frame.registers.assign(frame.code.register_count, undefined());
  std::copy_n(arguments.values.begin(), std::min<size_t>(arguments.values.size(), frame.code.parameter_count),
              frame.registers.begin() + raw(fixed_register::first_parameter));
  inlined_bytes_ += frame.code.bytecode.size();
  cell(&frame.vector);

  frame_ = &frame;
  auto known = closures_.find(closure);
  set_up_registers(closure, known != closures_.end() ? known->second.scope : nullptr, arguments.receiver,
                   arguments.new_target ? arguments.new_target : undefined());
  walk({});
  frame_ = frame.caller;
  return bind_value(frame.returns);
}

// Gives null if it takes the general path.
Node* Builder::create_receiver(Node* new_target) {
  auto* known = constant_as<Closure>(new_target);
  if (known && known->prototype_cell()->is_constant() && may_assume(BreakReason::ConstantChanged)) {
    Shape* shape = known->instance_shape();
    assume(known->prototype_cell()->assumption());
    return allocate_object(*shape);
  }
  if (!may_bet()) return nullptr;
  Node* receiver = call_leaf(HELPER(helpers::try_create_receiver), Rep::Tagged, Type::OtherObject | Type::Hole,
                             {tagged(new_target)});
  guard(negate(has_type(receiver, Type::Hole)), DeoptReason::UnexpectedTarget, new_target);
  return receiver;
}

Node* Builder::call_closure(FunctionInfo& function, Node* closure, CallArguments arguments) {
  if (arguments.new_target) {
    if (!function.is_constructor) return nullptr;
    arguments.receiver = function.is_derived_constructor ? hole() : create_receiver(arguments.new_target);
    if (!arguments.receiver) return nullptr;
  }
  if (!is_reachable()) return undefined();
  const char* refusal = inlining_refusal(function, arguments);
  cell(&function);
  graph_.inlining.push_back({current_site(), &function, refusal, block_->frequency});
  if (!refusal) return inline_call(function, closure, arguments);

  Node* entry = load(cell(&function), Layout::entry, Rep::Word, Type::None, region::engine, "entry");
  auto [list, count] = pass_arguments(arguments);
  Node* result = call(
      entry, "closure",
      {closure, tagged(arguments.receiver), arguments.new_target ? arguments.new_target : undefined(), list, count});
  if (arguments.new_target) {
    result->detail = 1;
    result->type = Type::Object;
  }
  return result;
}

Node* Builder::call_native(NativeFunction& native, CallArguments& arguments, CallSlot* slot) {
  if (native.known == KnownFunction::FunctionCall && !arguments.new_target && !arguments.forwards && slot) {
    Node* callee = arguments.receiver;
    CallArguments passed{arguments.values.empty() ? undefined() : arguments.values[0]};
    if (!arguments.values.empty()) passed.values.assign(arguments.values.begin() + 1, arguments.values.end());
    CallSlot forwarded = *slot;
    forwarded.is_forwarded = !slot->is_forwarded;
    if (Node* result = try_known_call(callee, passed, &forwarded)) return result;
    if (caution() == 0 && is_reachable()) {
      guard_type(callee, Type::Callable);
      return call_unknown(callee, passed, *slot);
    }
  }
  if (arguments.new_target && !native.is_constructor) return nullptr;
  if (Node* result = arguments.forwards || !may_bet() ? nullptr : try_builtin(native, arguments)) return result;
  auto [list, count] = pass_arguments(arguments);
  static_assert(sizeof(Arguments) == 5 * sizeof(Value));
  Values record{cell(&native), arguments.new_target ? undefined() : arguments.receiver,
                arguments.new_target ? arguments.new_target : undefined(), list,
                emit(Op::Int32ToWord, Rep::Word, {count})};
  return call(Helper(native.code, "native"), {address(&native.realm), value_list(record, 1)});
}

Node* Builder::call_each_target(Node* callee, const MethodDispatch& methods, const CallArguments& arguments) {
  uint64_t remaining = 0;
  for (const auto& [target, arm] : methods.targets) remaining += arm.hits;
  // The method tells the receiver's shape only if nothing can have changed that since the method was found.
  bool tells_shape = known_shapes(methods.receiver).has_value();
  Label done;
  for (const auto& [target, arm] : methods.targets) {
    Path otherwise;
    if (remaining != arm.hits) {
      Node* matches = tells_shape ? has_shapes(methods.receiver, arm.shapes) : is_same(callee, target);
      otherwise = split(matches, static_cast<double>(arm.hits) / static_cast<double>(remaining));
    } else if (tells_shape) {
      learn_shapes(methods.receiver, arm.shapes);
    }
    remaining -= arm.hits;
    if (is_reachable()) jump(done, {build_call(target, arguments, nullptr)});
    resume(std::move(otherwise));
  }
  return bind_value(done);
}

// Gives null if the target cannot be known.
Node* Builder::try_known_call(Node* callee, CallArguments& arguments, CallSlot* slot) {
  if (auto methods = method_dispatches_.find(callee); methods != method_dispatches_.end() && !arguments.new_target) {
    MethodDispatch copy = methods->second;
    bool are_simple = std::ranges::all_of(copy.targets, [](const auto& each) {
      auto* native = constant_as<NativeFunction>(each.first);
      return each.second.shapes[0] >= ShapeId::String && (native || each.first->type == Type::Closure);
    });
    if (are_simple) return call_each_target(callee, copy, arguments);
  }
  if (auto known = closures_.find(callee); known != closures_.end())
    return call_closure(*known->second.function, callee, arguments);

  Node* original = callee;
  if (!callee->is_constant() && callee->rep == Rep::Tagged && slot && slot->target && !slot->is_forwarded &&
      caution() == 0) {
    if (auto* body = slot->target->try_as<FunctionInfo>()) {
      guard_type(callee, Type::Closure, DeoptReason::UnexpectedTarget);
      guard_value(load(callee, Layout::closure_info, Rep::Tagged, Type::Internal, region::none, "function"), body,
                  DeoptReason::UnexpectedTarget);
      return call_closure(*body, callee, arguments);
    }
    guard_value(callee, slot->target, DeoptReason::UnexpectedTarget);
    callee = cell(slot->target);
  }
  if (arguments.new_target == original) arguments.new_target = callee;
  if (auto* closure = constant_as<Closure>(callee)) return call_closure(*closure->info(), callee, arguments);
  if (auto* native = constant_as<NativeFunction>(callee)) return call_native(*native, arguments, slot);
  auto* bound = constant_as<BoundFunction>(callee);
  if (!bound || arguments.new_target || arguments.forwards || !Value(bound->target).is(CellKind::Closure))
    return nullptr;
  CallArguments passed{constant(bound->receiver)};
  for (Value value : bound->arguments->values()) passed.values.push_back(constant(value));
  passed.values.insert(passed.values.end(), arguments.values.begin(), arguments.values.end());
  return build_call(cell(bound->target), std::move(passed), nullptr);
}

Node* Builder::call_unknown(Node* callee, const CallArguments& arguments, CallSlot& slot) {
  callee = tagged(callee);
  Node* receiver = tagged(arguments.new_target ? arguments.new_target : arguments.receiver);
  if (arguments.new_target || slot.count == 0) {
    auto [list, count] = pass_arguments(arguments);
    return call(arguments.new_target ? HELPER(slow::construct) : HELPER(slow::call),
                {vector_address(), address(&slot), callee, receiver, list, count});
  }
  Label chosen;
  Helper other = HELPER(helpers::call_non_closure);
  jump_unless(has_type(callee, Type::Closure), chosen, 0.9, {graph_.word(other.address), address(&slot)});
  Node* function = load(callee, Layout::closure_info, Rep::Tagged, Type::Internal, region::none, "function");
  jump(chosen, {load(function, Layout::entry, Rep::Word, Type::None, region::engine, "entry"),
                graph_.word(Value::undefined_bits)});
  Values target = bind(chosen);
  if (target.empty()) return undefined();
  auto [list, count] = pass_arguments(arguments);
  return call(target[0], "unknown", {callee, receiver, target[1], list, count, vector_address()});
}

// Without a slot, `callee` is a constant closure or native function.
Node* Builder::build_call(Node* callee, CallArguments arguments, CallSlot* slot) {
  if (slot && leave_out_if(slot->count == 0)) return undefined();
  Node* result = try_known_call(callee, arguments, slot);
  return result ? result : call_unknown(callee, arguments, *slot);
}

void Builder::visit(const bytecode::Call& op) {
  set(op.result, build_call(get(op.callee), {undefined(), get_list(op)}, &feedback(op)));
}

void Builder::visit(const bytecode::CallMethod& op) {
  set(op.result, build_call(get(op.callee), {get(op.receiver), get_list(op)}, &feedback(op)));
}

void Builder::visit(const bytecode::Construct& op) {
  set(op.result, build_call(get(op.callee), {nullptr, get_list(op), tagged(get(op.new_target))}, &feedback(op)));
}

void Builder::visit(const bytecode::ConstructForward& op) {
  set(op.result, build_call(get(op.callee), own_arguments(nullptr, tagged(get(op.new_target))), &feedback(op)));
}

void Builder::visit(const bytecode::ApplyArguments& op) {
  CallArguments arguments = own_arguments(get(op.receiver), nullptr);
  auto* apply = constant_as<NativeFunction>(get(op.apply));
  if (apply && apply->known == KnownFunction::FunctionApply)
    return set(op.result, build_call(get(op.callee), arguments, &feedback(op)));
  auto [list, count] = pass_arguments(arguments);
  Node* operands = value_list(Values{frame_->callee, get(op.apply), get(op.callee), get(op.receiver)}, 1);
  set(op.result,
      call(HELPER(slow::apply_arguments), {vector_address(), address(&feedback(op)), operands, list, count}));
}

void Builder::visit(const bytecode::GetArgumentCount& op) {
  set(op.result, pass_arguments(own_arguments(nullptr, nullptr)).second);
}

void Builder::visit(const bytecode::GetArgument& op) {
  CallArguments arguments = own_arguments(nullptr, nullptr);
  Node* key = get(op.key);
  if (key->is_constant() && key->rep == Rep::Int32 && static_cast<uint64_t>(key->integer()) < arguments.values.size()) {
    return set(op.result, arguments.values[key->integer()]);
  }
  const ArithmeticSlot& slot = feedback(op);
  auto [list, count] = pass_arguments(arguments);
  if (slot.left.bits != Seen::int32 || slot.has_left_int32 || caution() > 0) {
    return set(op.result, call(HELPER(slow::get_argument), {frame_->callee, tagged(key), list, count}));
  }
  Node* index = guard_bounds(to_int32(key), count);
  Node* base = emit(Op::IntSubtract, Rep::Word, {list, graph_.word(Layout::element(0))});
  set(op.result, emit(Op::LoadElement, Rep::Tagged, {base, index}));
}

}  // namespace hunch::ir
