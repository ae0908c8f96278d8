// interpreter/slow_paths.h: the general case of each instruction that feedback/ does not cover.
// Optimized code calls these too, so both tiers give the same answer and keep the same feedback.
// Every parameter fits one machine register.
#pragma once

#include "feedback/feedback_vector.h"
#include "runtime/operations/operators.h"

namespace hunch::slow {

Completion<Value> binary(FeedbackVector& vector, ArithmeticSlot& slot, BinaryOperator operation, Value left,
                         Value right);
Completion<Value> unary(FeedbackVector& vector, ArithmeticSlot& slot, UnaryOperator operation, Value value);
Completion<Value> strict_equal(Realm& realm, Value left, Value right);
Completion<Value> to_number(Realm& realm, Value value);
Completion<Value> to_string(Realm& realm, Value value);
Completion<Value> to_key(Realm& realm, Value value);
Completion<Value> coerce_this(Realm& realm, Value value);
Completion<Value> throw_uninitialized(Realm& realm, Value name);

Completion<Value> call(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver, const Value* arguments,
                       uint32_t count);
Completion<Value> construct(FeedbackVector& vector, CallSlot& slot, Value callee, Value new_target,
                            const Value* arguments, uint32_t count);
Completion<Value> call_with_array(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver, Value array);
Completion<Value> construct_with_array(FeedbackVector& vector, CallSlot& slot, Value callee, Value new_target,
                                       Value array);
// `operands` holds the running function, `apply`, the callee and the receiver.
Completion<Value> apply_arguments(FeedbackVector& vector, CallSlot& slot, const Value* operands, const Value* arguments,
                                  uint32_t count);
Completion<Value> get_argument(Closure* function, Value key, const Value* arguments, uint32_t count);
Value create_arguments(Realm& realm, const Value* arguments, uint32_t count);
Value create_mapped_arguments(Closure* function, Scope* scope, const Value* arguments, uint32_t count);
Value create_rest(Realm& realm, uint32_t start, const Value* arguments, uint32_t count);

bool is_plain_array(Realm& realm, Value value);

}  // namespace hunch::slow
