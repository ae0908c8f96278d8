// The handlers of calls and `new`.
#include "feedback/call_cache.h"
#include "frontend/bytecode/intrinsics.h"
#include "interpreter/direct_call.h"
#include "interpreter/slow_paths.h"
#include "runtime/intrinsics/intrinsics.h"
#include "runtime/operations/call.h"

// Finishes a call that was made through native code, with its arguments gathered on the stack.
#define FINISH_CALL(...)                                      \
  REGISTER(result) = CHECKED(Completion<Value>(__VA_ARGS__)); \
  vm.stack_top = registers + vector.register_count;           \
  NEXT()

namespace hunch {
namespace {

using bytecode::Call;
using bytecode::CallMethod;
using bytecode::Construct;

// A call of a closure has a form for each number of arguments below this, and one for any number.
constexpr uint32_t any_count = 5;

enum class CallForm : uint8_t {
  OneBody = 1,                        // Plus the number of arguments.
  Several = OneBody + any_count + 1,  // Likewise.
  Native = Several + any_count + 1,
  FunctionCall,
  GeneratorNext,
  CharCodeAt,
  Push,
};

uint32_t with_count(CallForm form, uint32_t count) { return raw(form) + std::min(count, any_count); }

template <uint32_t known_count>
auto count_of(const auto& op) {
  if constexpr (known_count == any_count) {
    return uint32_t{op.arguments.count};
  } else {
    return std::integral_constant<uint32_t, known_count>();
  }
}

Value receiver_of(const Value*, const Call&) { return Value::undefined(); }
Value receiver_of(const Value* registers, const CallMethod& op) { return REGISTER(receiver); }

[[gnu::always_inline]] inline bool is_known(Value callee, KnownFunction function) {
  return has_kind(callee, CellKind::NativeFunction) && callee.as<NativeFunction>()->known == function;
}

// The same pointer, about which the compiler knows nothing, so that it cannot swap it for an equal one.
template <class T>
[[gnu::always_inline]] inline T* opaque(T* pointer) {
  asm("" : "+r"(pointer));
  return pointer;
}

template <class Instruction>
void pick_form(const uint8_t* pc, CallSlot& slot, Value callee) {
  OPERANDS_OF(Instruction);
  if (Closure* closure = as_closure(callee)) {
    if (!closure->info()->feedback) return;
    slot.likely_vector = closure->info()->feedback;
    return set_form(
        pc, with_count(slot.state == CallState::Several ? CallForm::Several : CallForm::OneBody, op.arguments.count));
  }
  if (!has_kind(callee, CellKind::NativeFunction) || std::is_same_v<Instruction, Construct>) return;
  KnownFunction known = callee.as<NativeFunction>()->known;
  if (known == KnownFunction::FunctionApply) return;
  CallForm form = CallForm::Native;
  if (std::is_same_v<Instruction, CallMethod> && op.arguments.count > 0) {
    bool is_simple = op.arguments.count == 1 && slot.state != CallState::Several;
    if (known == KnownFunction::FunctionCall) form = CallForm::FunctionCall;
    if (known == KnownFunction::StringCharCodeAt && is_simple) form = CallForm::CharCodeAt;
    if (known == KnownFunction::ArrayPush && is_simple) form = CallForm::Push;
  }
  if (std::is_same_v<Instruction, CallMethod> && known == KnownFunction::GeneratorNext) form = CallForm::GeneratorNext;
  set_form(pc, form);
}

// A few arguments go straight from the frame to the machine's registers.
template <uint32_t known_count>
[[gnu::always_inline]] inline Value enter_with_listed(Vm& vm, const Value* registers, std::span<const Register> list,
                                                      Closure* callee, Value receiver, Value new_target) {
  static_assert(any_count == arguments_in_registers + 1);
  if constexpr (known_count == any_count) {
    return callee->enter(receiver, new_target, gather(vm, registers, list));
  } else {
    auto at = [&](uint32_t index) { return index < known_count ? registers[raw(list[index])] : Value::undefined(); };
    return callee->info()->entry(callee, receiver, new_target, known_count, at(0), at(1), at(2), at(3), nullptr);
  }
}

// For a closure whose call has been recorded, but cannot be direct.
template <class Instruction, uint32_t known_count = any_count>
LOCAL_HANDLER(call_through_entry) {
  OPERANDS_OF(Instruction);
  auto* callee = REGISTER(callee).template as<Closure>();
  FINISH_CALL(enter_with_listed<known_count>(vm, registers, bytecode::register_list(op), callee,
                                             receiver_of(registers, op), Value::undefined()));
}

template <class Instruction>
LOCAL_HANDLER(call_anything) {
  OPERANDS_OF(Instruction);
  CallSlot& slot = vector[op.slot];
  std::span<const Register> list = bytecode::register_list(op);
  Value receiver = receiver_of(registers, op);
  Closure* callee = as_closure(REGISTER(callee));
  if (callee) record_call(vector, slot, callee);
  pick_form<Instruction>(pc, slot, REGISTER(callee));
  if (!callee) {
    FINISH_CALL(slow::call(vector, slot, REGISTER(callee), receiver, gather(vm, registers, list).data(), list.size()));
  }
  TRY_DIRECT_CALL(RETURN_HERE(Value), callee, receiver, Value::undefined(), list.size(),
                  listed_arguments(registers, list.data()))
  CONTINUE_WITH(call_through_entry<Instruction>);
}

// Declares `callee`, its `function` and its vector `target`, and records the call.
// Closure, function, vector and bytecode are a chain of loads that may each miss the cache. The slot's guess at the
// vector lets the processor run on, and check the guess on the side.
#define EXPECT_CLOSURE(has_several_targets)                    \
  CallSlot& slot = vector[op.slot];                            \
  EXPECT(has_kind(REGISTER(callee), CellKind::Closure));       \
  auto* callee = REGISTER(callee).template as<Closure>();      \
  FunctionInfo& function = *callee->info();                    \
  FeedbackVector* target = nullptr;                            \
  if constexpr (has_several_targets) {                         \
    target = FeedbackVector::of(function);                     \
    EXPECT(target && !is_sampled_call(slot.count + 1));        \
  } else {                                                     \
    target = static_cast<FeedbackVector*>(slot.likely_vector); \
    EXPECT(function.feedback == opaque(target));               \
    EXPECT(slot.target == callee || slot.target == &function); \
  }

template <class Instruction, uint32_t known_count, bool has_several_targets>
LOCAL_HANDLER(call_closure) {
  OPERANDS_OF(Instruction);
  EXPECT_CLOSURE(has_several_targets)
  slot.count++;
  if (!begin_direct_call(vm, function, *target)) [[unlikely]]
    CONTINUE_WITH(call_through_entry<Instruction, known_count>);
  auto count = count_of<known_count>(op);
  const Register* names = bytecode::register_list(op).data();
  Value receiver = receiver_of(registers, op);
  const uint8_t* start = target->bytecode;
  if (is_object(receiver)) [[likely]]
    start = target->start_with_object;
  ReturnTo return_to{reinterpret_cast<const uint8_t*>(names + count), op.result.id, ReturnKind::Value};
  InterpreterFrame& frame = push_call_frame(vm, *target, return_to, callee, receiver, Value::undefined(), count,
                                            listed_arguments(registers, names));
  DISPATCH_IN(start, frame.registers(), *target);
}

template <class Instruction>
LOCAL_HANDLER(call_native) {
  OPERANDS_OF(Instruction);
  CallSlot& slot = vector[op.slot];
  auto* native = REGISTER(callee).template as<NativeFunction>();
  EXPECT(has_kind(REGISTER(callee), CellKind::NativeFunction) &&
         (slot.target == native || slot.state == CallState::Several));
  slot.count++;
  FINISH_CALL(native->code(native->realm, {native, receiver_of(registers, op), Value::undefined(),
                                           gather(vm, registers, bytecode::register_list(op))}));
}

// `function.call(receiver, ...)`
LOCAL_HANDLER(call_through_function_call) {
  OPERANDS(CallMethod);
  EXPECT(is_known(REGISTER(callee), KnownFunction::FunctionCall));
  CallSlot& slot = vector[op.slot];
  std::span<const Register> list = bytecode::register_list(op).subspan(1);
  Value receiver = registers[raw(list.data()[-1])];
  if (Closure* callee = as_closure(REGISTER(receiver))) {
    record_call(vector, slot, callee);
    TRY_DIRECT_CALL(RETURN_HERE(Value), callee, receiver, Value::undefined(), list.size(),
                    listed_arguments(registers, list.data()))
  } else {
    EXPECT(Value(slot.target) == REGISTER(receiver) || slot.state == CallState::Several);
    slot.count++;
  }
  FINISH_CALL(call(vector.realm, REGISTER(receiver), receiver, gather(vm, registers, list)));
}

LOCAL_HANDLER(call_generator_next) {
  OPERANDS(CallMethod);
  CallSlot& slot = vector[op.slot];
  SuspendedFrame* generator = SuspendedFrame::as_waiting_generator(REGISTER(receiver));
  EXPECT(is_known(REGISTER(callee), KnownFunction::GeneratorNext) && generator && slot.has_resumed);
  std::span<const Register> list = bytecode::register_list(op);
  Closure* callee = generator->closure;
  record_call(vector, slot, callee);
  generator->mode = ResumeMode::Next;
  generator->sent.set(generator, list.empty() ? Value::undefined() : registers[raw(list.front())]);
  TRY_DIRECT_CALL(RETURN_HERE(Value), callee, Value::undefined(), generator, 0U, stored_arguments(registers))
  FINISH_CALL(callee->enter(Value::undefined(), generator, {}));
}

// Declares `argument`, the only one, if the callee is that builtin.
#define EXPECT_BUILTIN(name)                                                                         \
  OPERANDS(CallMethod);                                                                              \
  CallSlot& slot = vector[op.slot];                                                                  \
  EXPECT(Value(slot.target) == REGISTER(callee) && is_known(REGISTER(callee), KnownFunction::name)); \
  Value argument = registers[raw(bytecode::register_list(op).front())]

LOCAL_HANDLER(call_char_code_at) {
  EXPECT_BUILTIN(StringCharCodeAt);
  String* string = REGISTER(receiver).as_string();
  EXPECT_OR(call_native<CallMethod>, has_kind(REGISTER(receiver), CellKind::String) && !string->is_rope() &&
                                         argument.is_int32() &&
                                         static_cast<uint32_t>(argument.as_int32()) < string->length());
  slot.count++;
  REGISTER(result) = Value::int32(string->at(argument.as_int32()));
  DISPATCH(pc + sizeof(op) + sizeof(Register));
}

LOCAL_HANDLER(call_push) {
  EXPECT_BUILTIN(ArrayPush);
  auto* array = REGISTER(receiver).as<Array>();
  EXPECT_OR(call_native<CallMethod>, REGISTER(receiver).is_cell_or_hole() && vector.realm.is_plain_array(array) &&
                                         vector.realm.untouched_array_iteration());
  slot.count++;
  array->push(argument);
  REGISTER(result) = Value::integer(array->length());
  DISPATCH(pc + sizeof(op) + sizeof(Register));
}

[[gnu::always_inline]] inline Value create_this(Vm& vm, Closure* callee, Closure* new_target) {
  if (callee->info()->is_derived_constructor) return Value::hole();
  return Object::create(vm.heap, new_target->instance_shape());
}

template <uint32_t known_count>
LOCAL_HANDLER(construct_through_entry) {
  OPERANDS(Construct);
  auto* callee = REGISTER(callee).as<Closure>();
  auto* new_target = REGISTER(new_target).as<Closure>();
  Value receiver = create_this(vm, callee, new_target);
  Value result =
      enter_with_listed<known_count>(vm, registers, bytecode::register_list(op), callee, receiver, new_target);
  FINISH_CALL(result.is_exception() || result.is_object() ? result : receiver);
}

template <uint32_t known_count, bool has_several_targets>
LOCAL_HANDLER(construct_closure) {
  OPERANDS(Construct);
  EXPECT_CLOSURE(has_several_targets)
  EXPECT(function.is_constructor && has_kind(REGISTER(new_target), CellKind::Closure));
  slot.count++;
  EXPECT_OR(construct_through_entry<known_count>, begin_direct_call(vm, function, *target));
  auto* new_target = REGISTER(new_target).as<Closure>();
  Value receiver = create_this(vm, callee, new_target);
  auto count = count_of<known_count>(op);
  const Register* names = bytecode::register_list(op).data();
  ReturnTo return_to{reinterpret_cast<const uint8_t*>(names + count), op.result.id, ReturnKind::Constructed};
  InterpreterFrame& frame =
      push_call_frame(vm, *target, return_to, callee, receiver, new_target, count, listed_arguments(registers, names));
  DISPATCH_IN(target->start_with_object, frame.registers(), *target);
}

}  // namespace

HANDLER(Call) { CONTINUE_WITH(call_anything<Call>); }
HANDLER(CallMethod) { CONTINUE_WITH(call_anything<CallMethod>); }

HANDLER(Construct) {
  OPERANDS(Construct);
  CallSlot& slot = vector[op.slot];
  Closure* callee = as_closure(REGISTER(callee));
  Closure* new_target = as_closure(REGISTER(new_target));
  if (!callee || !new_target || !callee->info()->is_constructor) {
    std::span<const Value> arguments = gather(vm, registers, bytecode::register_list(op));
    FINISH_CALL(
        slow::construct(vector, slot, REGISTER(callee), REGISTER(new_target), arguments.data(), arguments.size()));
  }
  record_call(vector, slot, callee);
  pick_form<Construct>(pc, slot, callee);
  CONTINUE_WITH(construct_through_entry<any_count>);
}

HANDLER(CallWithArray) {
  OPERANDS(CallWithArray);
  auto* list = REGISTER(array).as<Array>();
  if (Closure* callee = as_closure(REGISTER(callee)); callee && list->length() <= max_arguments) [[likely]] {
    const Value* values = list->dense_elements()->values().data();
    record_call(vector, vector[op.slot], callee);
    TRY_DIRECT_CALL(RETURN_HERE(Value), callee, REGISTER(receiver), Value::undefined(), list->length(),
                    stored_arguments(values))
    FINISH_CALL(callee->enter(REGISTER(receiver), Value::undefined(), {values, list->length()}));
  }
  FINISH_CALL(slow::call_with_array(vector, vector[op.slot], REGISTER(callee), REGISTER(receiver), REGISTER(array)));
}

HANDLER(ConstructWithArray) {
  OPERANDS(ConstructWithArray);
  FINISH_CALL(
      slow::construct_with_array(vector, vector[op.slot], REGISTER(callee), REGISTER(new_target), REGISTER(array)));
}

HANDLER(ApplyArguments) {
  OPERANDS(ApplyArguments);
  InterpreterFrame& frame = InterpreterFrame::of(registers);
  Closure* callee = as_closure(REGISTER(callee));
  if (callee && is_known(REGISTER(apply), KnownFunction::FunctionApply)) [[likely]] {
    record_call(vector, vector[op.slot], callee);
    TRY_DIRECT_CALL(RETURN_HERE(Value), callee, REGISTER(receiver), Value::undefined(), frame.argument_count,
                    stored_arguments(frame.base))
    FINISH_CALL(callee->enter(REGISTER(receiver), Value::undefined(), frame.arguments()));
  }
  const Value* operands = vm.stack_top;
  for (Register id : {fixed_register::callee, op.apply.id, op.callee.id, op.receiver.id}) *vm.stack_top++ = frame[id];
  FINISH_CALL(slow::apply_arguments(vector, vector[op.slot], operands, frame.base, frame.argument_count));
}

HANDLER(ConstructForward) {
  OPERANDS(ConstructForward);
  InterpreterFrame& frame = InterpreterFrame::of(registers);
  FINISH_CALL(slow::construct(vector, vector[op.slot], REGISTER(callee), REGISTER(new_target), frame.base,
                              frame.argument_count));
}

LOCAL_HANDLER(call_intrinsic) {
  OPERANDS(CallRuntime);
  FINISH_CALL(code_of(op.intrinsic)(vector.realm, vector.function, gather(vm, registers, bytecode::register_list(op))));
}

// The conversions with which the array methods begin, which seldom have anything to do.
HANDLER(CallRuntime) {
  OPERANDS(CallRuntime);
  EXPECT_OR(call_intrinsic, op.intrinsic == Intrinsic::ToObject || op.intrinsic == Intrinsic::ToLength);
  Value value = registers[raw(bytecode::register_list(op).front())];
  EXPECT_OR(call_intrinsic,
            op.intrinsic == Intrinsic::ToObject ? is_object(value) : value.is_int32() && value.as_int32() >= 0);
  REGISTER(result) = value;
  NEXT();
}

void add_call_forms(HandlerTable& table) {
  for_each_constant<2 * (any_count + 1)>([&]<size_t i> {
    constexpr bool has_several_targets = i % 2;
    uint32_t form = with_count(has_several_targets ? CallForm::Several : CallForm::OneBody, i / 2);
    table.add(Opcode::Call, form, call_closure<Call, i / 2, has_several_targets>);
    table.add(Opcode::CallMethod, form, call_closure<CallMethod, i / 2, has_several_targets>);
    table.add(Opcode::Construct, form, construct_closure<i / 2, has_several_targets>);
  });
  table.add(Opcode::Call, CallForm::Native, call_native<Call>);
  table.add(Opcode::CallMethod, CallForm::Native, call_native<CallMethod>);
  table.add(Opcode::CallMethod, CallForm::FunctionCall, call_through_function_call);
  table.add(Opcode::CallMethod, CallForm::GeneratorNext, call_generator_next);
  table.add(Opcode::CallMethod, CallForm::CharCodeAt, call_char_code_at);
  table.add(Opcode::CallMethod, CallForm::Push, call_push);
}

}  // namespace hunch
