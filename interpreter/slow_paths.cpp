#include "interpreter/slow_paths.h"

#include "feedback/array_sites.h"
#include "feedback/call_cache.h"
#include "frontend/bytecode/function_code.h"
#include "frontend/support/text.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/dense_arrays.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::slow {

static bool is_long_bigint(Value value) { return value.is_bigint() && !value.as_bigint()->is_short(); }

Completion<Value> binary(FeedbackVector& vector, ArithmeticSlot& slot, BinaryOperator operation, Value left,
                         Value right) {
  slot.add(Seen::bit_for(left), Seen::bit_for(right));
  if (is_long_bigint(left) || is_long_bigint(right)) slot.has_seen_long_bigint = true;
  Value result = TRY(operation(vector.realm, left, right));
  if (result.is_double() && left.is_int32() && right.is_int32()) slot.has_left_int32 = true;
  return result;
}

Completion<Value> unary(FeedbackVector& vector, ArithmeticSlot& slot, UnaryOperator operation, Value value) {
  slot.left.add(value);
  Value result = TRY(operation(vector.realm, value));
  if (result.is_double() && value.is_int32()) slot.has_left_int32 = true;
  return result;
}

Completion<Value> strict_equal(Realm&, Value left, Value right) {
  return Value::boolean(is_strictly_equal(left, right));
}

Completion<Value> to_number(Realm& realm, Value value) {
  return value.is_number() ? value : Value::number(TRY(hunch::to_number(realm, value)));
}

Completion<Value> to_string(Realm& realm, Value value) { return hunch::to_string(realm, value); }

Completion<Value> to_key(Realm& realm, Value value) {
  return value.is_object() ? TRY(to_property_key(realm, value)).to_value(realm.vm) : value;
}

Completion<Value> coerce_this(Realm& realm, Value value) {
  return value.is_nullish() ? realm.global.get() : TRY(to_object(realm, value));
}

Completion<Value> throw_uninitialized(Realm& realm, Value name) {
  if (name.as_string()->equals("this")) {
    return throw_reference_error(
        realm,
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor");
  }
  return throw_reference_error(realm, "Cannot access '" + name.as_string()->to_utf8() + "' before initialization");
}

// The dotted name at a call site, such as `point.move`, or else a description of the value.
static std::string describe_callee(FeedbackVector& vector, CallSlot& slot, Value callee) {
  const Source& source = *vector.function.outline().source;
  if (source.is_builtin()) return describe_value(callee);
  auto is_name_part = [](char16_t unit) {
    return unit >= 0x80 || std::isalnum(unit) || unit == '_' || unit == '$' || unit == '#';
  };
  constexpr size_t reach = 200;
  size_t position = raw(vector.function.code()->position_of(vector.site_of(&slot)));
  size_t start = std::min(position, reach);
  std::u16string text = source.text(position - start, 2 * reach);
  if (text.substr(start).starts_with(u"new ")) start += 4;
  size_t end = start;
  while (end < text.size() && (is_name_part(text[end]) || text[end] == '.')) end++;
  while (start > 0 && (is_name_part(text[start - 1]) || text[start - 1] == '.')) start--;
  if (start == end) return describe_value(callee);
  return (text[start] == '.' ? "(intermediate value)" : "") + to_utf8(text.substr(start, end - start));
}

Completion<Value> call(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver, const Value* arguments,
                       uint32_t count) {
  record_call(vector, slot, callee, receiver);
  if (!callee.is_callable())
    return throw_type_error(vector.realm, describe_callee(vector, slot, callee) + " is not a function");
  return hunch::call(vector.realm, callee, receiver, std::span(arguments, count));
}

Completion<Value> construct(FeedbackVector& vector, CallSlot& slot, Value callee, Value new_target,
                            const Value* arguments, uint32_t count) {
  record_call(vector, slot, callee, callee);
  if (!is_constructor(callee)) {
    return throw_type_error(vector.realm, describe_callee(vector, slot, callee) + " is not a constructor");
  }
  Object* made = TRY(hunch::construct(vector.realm, callee, std::span(arguments, count), new_target));
  auto* native = callee.try_as<NativeFunction>();
  bool has_no_elements = count == 0 || (count == 1 && arguments[0].is_number());
  if (native && native->known == KnownFunction::ArrayConstructor && has_no_elements)
    return adapt_to_site(vector, slot, static_cast<Array*>(made));
  return made;
}

Completion<Value> call_with_array(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver, Value array) {
  auto* list = array.as<Array>();
  if (list->length() > max_arguments) return throw_stack_overflow(vector.realm);
  return call(vector, slot, callee, receiver, list->dense_elements()->values().data(), list->length());
}

Completion<Value> construct_with_array(FeedbackVector& vector, CallSlot& slot, Value callee, Value new_target,
                                       Value array) {
  auto* list = array.as<Array>();
  if (list->length() > max_arguments) return throw_stack_overflow(vector.realm);
  return construct(vector, slot, callee, new_target, list->dense_elements()->values().data(), list->length());
}

// The object that the front end saved making, because its aliasing of the parameters could not be observed.
static Object* arguments_object(Closure* function, std::span<const Value> values) {
  FunctionInfo& info = *function->info();
  return info.outline().is_strict ? create_unmapped_arguments(info.realm, values)
                                  : hunch::create_mapped_arguments(function, nullptr, values);
}

Completion<Value> apply_arguments(FeedbackVector& vector, CallSlot& slot, const Value* operands, const Value* arguments,
                                  uint32_t count) {
  auto* apply = operands[1].try_as<NativeFunction>();
  if (apply && apply->known == KnownFunction::FunctionApply)
    return call(vector, slot, operands[2], operands[3], arguments, count);
  Value passed[] = {operands[3], arguments_object(operands[0].as<Closure>(), {arguments, count})};
  slot.is_forwarded = true;
  return call(vector, slot, operands[1], operands[2], passed, 2);
}

Completion<Value> get_argument(Closure* function, Value key, const Value* arguments, uint32_t count) {
  if (key.is_int32() && static_cast<uint32_t>(key.as_int32()) < count) return arguments[key.as_int32()];
  Realm& realm = function->info()->realm;
  if (key.is_int32() && key.as_int32() >= 0 && realm.builtin(Builtin::ObjectPrototype)->chain_has_no_elements()) {
    return Value::undefined();
  }
  PropertyKey name = TRY(to_property_key(realm, key));
  return get(realm, arguments_object(function, {arguments, count}), name);
}

Value create_arguments(Realm& realm, const Value* arguments, uint32_t count) {
  return create_unmapped_arguments(realm, {arguments, count});
}

Value create_mapped_arguments(Closure* function, Scope* scope, const Value* arguments, uint32_t count) {
  return hunch::create_mapped_arguments(function, scope, {arguments, count});
}

Value create_rest(Realm& realm, uint32_t start, const Value* arguments, uint32_t count) {
  std::span<const Value> rest = std::span(arguments, count).subspan(std::min(start, count));
  auto length = static_cast<uint32_t>(rest.size());
  ValueArray* elements = rest.empty() ? realm.vm.no_values : ValueArray::create(realm.heap, rest, length | 1);
  return realm.heap.make<Array>(realm.array_shape(ElementsKind::PackedAny), elements, length);
}

bool is_plain_array(Realm& realm, Value value) { return is_plainly_iterable(realm, value); }

}  // namespace hunch::slow
