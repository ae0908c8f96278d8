// optimizer/helpers/helpers.h: small functions that only optimized code calls. Each parameter is one machine register.
#pragma once

#include "feedback/feedback_vector.h"

namespace hunch {
class CallTargets;
class OrderedTable;
class RegExpPattern;
class RegExpState;
}  // namespace hunch

namespace hunch::helpers {

Completion<Value> throw_value(Vm& vm, Value value);
// Throws on if the script is being terminated.
Completion<Value> take_exception(Vm& vm);
// The value as an int32, or `none`.
int32_t switch_key(Value value, int32_t none);

// Gives the hole if the result would be too long.
int32_t compare_strings(String* left, String* right);
Value substring(String* string, uint32_t start, uint32_t end);
Value type_name_of(Vm& vm, Value value);
int32_t seek_entry(OrderedTable& table, uint32_t index);
Value prototype_of(Object* object);

ValueArray* grow_elements(Object* object, uint32_t index);
bool may_grow_densely(Object* object, uint32_t index);
void grow_slots(Object* object, uint32_t count);
bool has_no_holes(ValueArray* elements, int64_t start, int64_t end);
// For an extensible object with dense elements, whose prototypes have none. May widen their kind.
Completion<Value> store_element(Object* object, uint32_t index, Value value);
Value create_array_of_length(Realm& realm, uint32_t length, uint32_t packed_kind);
Value create_array_with_room(Realm& realm, uint32_t capacity);
Completion<Value> create_regexp(Realm& realm, RegExpState& state, RegExpPattern* pattern);
Value sample_call(CallTargets& targets, Value callee);
Value copy_scope(Scope* scope);
Value create_scope(Vm& vm, Scope* parent, uint32_t size);
Completion<Value> create_closure(FunctionInfo& function, Scope* scope);
Completion<Value> create_object(FeedbackVector& vector, const uint8_t* instruction, const Value* values);
Completion<Value> create_array(FeedbackVector& vector, LiteralSlot& slot, const Value* values, uint32_t count);
// Gives the hole where that could run JavaScript or break an assumption.
Value try_create_receiver(Value new_target);
// Has the signature of an Entry, so that one call can go to either.
ENTRY_CONVENTION Value call_non_closure(Value callee, Value receiver, CallSlot& slot, uint32_t count, Value first,
                                        Value second, Value third, Value fourth, const Value* all,
                                        FeedbackVector& vector);
// Also stands in for an Entry, where the number of arguments is known only at run time.
ENTRY_CONVENTION Value enter_with_list(Closure* callee, Value receiver, Value new_target, uint32_t count,
                                       const Value* arguments);
// Gives the hole where that could run JavaScript or break an assumption.
Value try_has_own_property(Value object, Value key);
// The loads of a megamorphic site, with a hit in the stub cache as their only quick path.
Completion<Value> load_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object);
Completion<Value> load_keyed_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object, Value key);
Completion<Value> store_megamorphic(FeedbackVector& vector, PropertySlot& slot, Value object, Value value);

}  // namespace hunch::helpers
