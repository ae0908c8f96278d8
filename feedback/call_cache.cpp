#include "feedback/call_cache.h"

#include "runtime/objects/proxy.h"
#include "runtime/operations/operators.h"

namespace hunch {

FunctionInfo* body_of(Cell* target) {
  auto* closure = target->try_as<Closure>();
  return closure ? closure->info() : target->try_as<FunctionInfo>();
}

static void report_target(FeedbackVector& vector, CallSlot& slot, Cell* target) {
  FeedbackClient& client = FeedbackClient::of(vector.realm.vm);
  if (client.observes_megamorphic_sites && target) client.megamorphic_call(vector, slot, target);
}

static void sample_target(FeedbackVector& vector, CallSlot& slot, Value callee) {
  if (!slot.target) {
    bool is_strong = FeedbackClient::of(vector.realm.vm).holds_feedback_strongly;
    slot.target =
        vector.realm.heap.make<CallTargets>(is_strong ? CallTargets::Hold::Strongly : CallTargets::Hold::Weakly);
    vector.write_barrier();
  }
  static_cast<CallTargets*>(slot.target)->add(callee);
}

void record_new_target(FeedbackVector& vector, CallSlot& slot, Value callee) {
  Cell* target = callee.is_callable() ? callee.as_cell() : nullptr;
  FunctionInfo* body = target ? body_of(target) : nullptr;
  if (slot.state == CallState::Several) {
    report_target(vector, slot, target);
    return sample_target(vector, slot, callee);
  }
  if (target && slot.state == CallState::Uninitialized) {
    slot.target = target;
    slot.state = CallState::OneTarget;
  } else if (body && slot.target && body_of(slot.target) == body) {
    slot.target = body;
    slot.state = CallState::OneBody;
  } else {
    report_target(vector, slot, slot.target);
    report_target(vector, slot, target);
    slot.target = nullptr;
    slot.state = CallState::Several;
    return sample_target(vector, slot, callee);
  }
  vector.write_barrier();
}

void record_call(FeedbackVector& vector, CallSlot& slot, Value callee, Value receiver) {
  auto* native = callee.try_as<NativeFunction>();
  bool is_forwarded =
      native && (native->known == KnownFunction::FunctionCall || native->known == KnownFunction::FunctionApply);
  if (is_forwarded) {
    slot.is_forwarded = true;
    callee = receiver;
  }
  if (native && native->known == KnownFunction::GeneratorNext && receiver.is(CellKind::Generator)) {
    slot.is_forwarded = true;
    slot.has_resumed = true;
    callee = receiver.as<SuspendedFrame>()->closure;
  }
  if (auto* closure = callee.try_as<Closure>()) return record_call(vector, slot, closure);
  slot.count++;
  if (Value(slot.target) != callee && (slot.state != CallState::Several || is_sampled_call(slot.count)))
    record_new_target(vector, slot, callee);
}

std::string describe_function(Cell* function) {
  if (auto* cache = function->try_as<InstanceOfCache>()) function = cache->constructor;
  if (FunctionInfo* body = body_of(function)) return body->display_name();
  if (auto* native = function->try_as<NativeFunction>()) return native->name->to_utf8();
  return function->kind() == CellKind::BoundFunction ? "a bound function" : "a proxy";
}

std::string describe_target(const CallSlot& slot) {
  if (slot.state == CallState::Several) return "several targets";
  if (!slot.target) return "a collected function";
  return (slot.state == CallState::OneBody ? "closures of " : "") + describe_function(slot.target);
}

InstanceOfCache* InstanceOfCache::create(Realm& realm, Value constructor) {
  if (!constructor.is(CellKind::Closure) && !constructor.is(CellKind::NativeFunction)) return nullptr;
  Object* function = constructor.as_object();
  function->become_watched();
  PropertyCell* prototype = function->find_cell(realm.names.prototype);
  if (!prototype || prototype->attributes().is_accessor()) return nullptr;
  for (Object* object = function; object && !object->try_as<Proxy>(); object = object->prototype()) {
    PropertyCell* cell = object->find_cell(realm.symbols.hasInstance);
    if (!cell) continue;
    auto* method = cell->value().try_as<NativeFunction>();
    if (!method || method->known != KnownFunction::FunctionHasInstance || cell->attributes().is_writable())
      return nullptr;
    return realm.heap.make<InstanceOfCache>(function, function->chain_validity(), prototype);
  }
  return nullptr;
}

Value has_in_prototype_chain(Vm& vm, Value value, Object* prototype) {
  if (!value.is_object()) return Value::boolean(false);
  for (Object* object = value.as_object(); object;) {
    if (object->try_as<Proxy>()) [[unlikely]]
      return Value::hole();
    object = vm.shapes[object->shape_id()]->prototype();
    if (object == prototype) return Value::boolean(true);
  }
  return Value::boolean(false);
}

static void remember_shape(InstanceOfCache& cache, Shape* shape) {
  for (Shape*& seen : cache.shapes) {
    if (!seen) {
      seen = shape;
      cache.write_barrier();
    }
    if (seen == shape) return;
  }
}

Completion<Value> instance_of(FeedbackVector& vector, CallSlot& slot, Value value, Value constructor) {
  slot.count++;
  auto* cache = static_cast<InstanceOfCache*>(slot.target);
  bool is_same = cache && Value(cache->constructor) == constructor;
  if (slot.state != CallState::Several && !(is_same && cache->validity->holds())) {
    cache = !cache || is_same ? InstanceOfCache::create(vector.realm, constructor) : nullptr;
    slot.target = cache;
    slot.state = cache ? CallState::OneTarget : CallState::Several;
    vector.write_barrier();
  }
  if (cache && cache->prototype->value().is_object()) {
    Value result = has_in_prototype_chain(vector.realm.vm, value, cache->prototype->value().as_object());
    if (result.is_hole()) return operators::instance_of(vector.realm, value, constructor);
    if (value.is_object()) remember_shape(*cache, vector.realm.vm.shapes[value.as_cell()->shape_id()]);
    return result;
  }
  return operators::instance_of(vector.realm, value, constructor);
}

}  // namespace hunch
