// runtime/operations/error_object.cpp: records stacks, and writes them out in V8's format.
#include "runtime/operations/error_object.h"

#include <algorithm>

#include "frontend/bytecode/function_code.h"
#include "frontend/class_name.h"
#include "frontend/support/text.h"
#include "runtime/builtins/define.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/awaiting_callers.h"
#include "runtime/operations/call.h"
#include "runtime/operations/call_site.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/source_mapping.h"
#include "runtime/work.h"

namespace hunch {
namespace {

constexpr size_t default_frame_limit = 10;
constexpr size_t max_frame_limit = 100'000;
constexpr size_t max_hidden_frames = 64;
constexpr const char* trace_slot = "#stackTrace";

Completion<Value> get_stack(Realm& realm, const Arguments& arguments);
Completion<Value> set_stack(Realm& realm, const Arguments& arguments);

struct ErrorState : CustomCell {
  void set_up(Realm& realm) {
    NativeFunction* getter = NativeFunction::create(realm, realm.vm.empty_string, 0, get_stack);
    NativeFunction* setter = NativeFunction::create(realm, realm.vm.empty_string, 1, set_stack);
    stack_accessor.set(this, realm.heap.make<Accessor>(getter, setter));
    limit_key = realm.key("stackTraceLimit");
    hook_key = realm.key("prepareStackTrace");
  }
  void trace(Tracer& tracer) {
    tracer.visit(stack_accessor);
    if (limit_key) limit_key.trace(tracer);
    if (hook_key) hook_key.trace(tracer);
  }

  HeapField<Accessor*> stack_accessor;
  PropertyKey limit_key;
  PropertyKey hook_key;
  bool is_preparing_stack = false;
};

size_t frame_limit(Realm& realm) {
  Object* constructor = realm.builtin(Builtin::Error);
  if (!constructor) return default_frame_limit;
  Value limit = peek_property(constructor, realm.state<ErrorState>().limit_key);
  if (!limit.is_number() || !(limit.as_number() > 0)) return 0;
  return static_cast<size_t>(std::min<double>(limit.as_number(), max_frame_limit));
}

// (error, call sites)
Completion<Value> default_stack_hook(Realm& realm, const Arguments& arguments) {
  Object* sites = TRY(to_object(realm, arguments[1]));
  StringBuilder text(realm.vm);
  text.append(TRY(error_to_string(realm, TRY(to_object(realm, arguments[0])))));
  const uint64_t count = std::min<uint64_t>(TRY(length_of_array_like(realm, sites)), max_frame_limit);
  for (uint32_t index = 0; index < count; index++) {
    text.append_ascii("\n    at ");
    text.append(TRY(to_string(realm, TRY(get(realm, sites, PropertyKey::from_index(index))))));
  }
  return text.finish(realm);
}

// Error.prepareStackTrace, if a script has set it. Otherwise undefined.
Value script_hook(Realm& realm) {
  Object* constructor = realm.builtin(Builtin::Error);
  Value hook = peek_property(constructor, realm.state<ErrorState>().hook_key);
  auto* native = hook.try_as<NativeFunction>();
  bool is_default = native && native->code == default_stack_hook;
  return hook.is_callable() && !is_default ? hook : Value::undefined();
}

StackTrace* record_stack(Realm& realm, Value last_hidden) {
  size_t limit = frame_limit(realm);
  Closure* boundary = last_hidden.try_as<Closure>();
  std::vector<StackFrame> frames;
  if (realm.vm.tiers && limit > 0) frames = realm.vm.tiers->capture_stack(limit + (boundary ? max_hidden_frames : 0));
  size_t hidden_count = 0;
  if (boundary) {
    auto found = std::ranges::find(frames, boundary->info(), &StackFrame::function);
    if (found != frames.end()) hidden_count = found + 1 - frames.begin();
  }
  frames.erase(frames.begin(), frames.begin() + hidden_count);
  frames.resize(std::min(frames.size(), limit));
  const size_t running_count = frames.size();
  append_awaiting_callers(realm.vm, limit, frames);
  const size_t size = sizeof(StackTrace) + std::span(frames).size_bytes();
  return realm.heap.make_sized<StackTrace>(size, frames, running_count);
}

Completion<Value> format_stack(Realm& realm, Object* holder, StackTrace* trace) {
  StringBuilder text(realm.vm);
  text.append(TRY(error_to_string(realm, holder)));
  for (size_t index = 0; index < trace->frames().size(); index++) {
    text.append_ascii("\n    at ");
    text.append(realm.string(describe_frame(*trace, index)));
  }
  return text.finish(realm);
}

// A script's hook decides what `stack` is.
Completion<Value> prepare_stack(Realm& realm, Object* holder, StackTrace* trace) {
  auto& state = realm.state<ErrorState>();
  Value hook = script_hook(realm);
  if (hook.is_undefined() || state.is_preparing_stack) return format_stack(realm, holder, trace);
  Array* sites = realm.make_array();
  for (size_t index = 0; index < trace->frames().size(); index++) sites->push(create_call_site(realm, trace, index));
  state.is_preparing_stack = true;
  Completion<Value> result = call(realm, hook, realm.builtin(Builtin::Error), {holder, sites});
  state.is_preparing_stack = false;
  return result;
}

Object* find_stack_holder(Value receiver) {
  Object* object = receiver.is_object() ? receiver.as_object() : nullptr;
  while (object && !stack_trace_of(object)) object = object->prototype();
  return object;
}

Completion<Value> get_stack(Realm& realm, const Arguments& arguments) {
  Object* holder = find_stack_holder(arguments.receiver);
  if (!holder) return Value::undefined();
  StackTrace* trace = stack_trace_of(holder);
  if (trace->text.get().is_hole()) {
    Value text = TRY(prepare_stack(realm, holder, trace));
    trace->text.set(trace, text);
  }
  return trace->text.get();
}

Completion<Value> set_stack(Realm& realm, const Arguments& arguments) {
  if (StackTrace* trace = stack_trace_of(arguments.receiver)) {
    trace->text.set(trace, arguments[0]);
  } else if (arguments.receiver.is_object()) {
    // An heir of an error gets its own, as it would of a data property.
    TRY(create_data_property(realm, arguments.receiver.as_object(), realm.names.stack, arguments[0]));
  }
  return Value::undefined();
}

Completion<String*> read_text(Realm& realm, Object* object, PropertyKey key, const char* if_undefined) {
  Value value = TRY(get(realm, object, key));
  if (value.is_undefined()) return realm.string(if_undefined);
  return to_string(realm, value);
}

}  // namespace

StackTrace::StackTrace(std::span<const StackFrame> frames, uint32_t running_count) : running_count(running_count) {
  word_ = static_cast<uint32_t>(frames.size());
  std::ranges::copy(frames, reinterpret_cast<StackFrame*>(this + 1));
}

void StackTrace::trace(Tracer& tracer) {
  tracer.visit(text);
  for (const StackFrame& frame : frames()) tracer.visit(frame.function);
}

ErrorObject* create_error(Realm& realm, Object* prototype, String* message, Value last_hidden) {
  note_occurrence(realm.vm, Work::MakeError);
  auto* error = realm.make<ErrorObject>(prototype);
  error->stack_trace.set(error, record_stack(realm, last_hidden));
  error->put_own(realm.names.stack, realm.state<ErrorState>().stack_accessor.get(),
                 {Attributes::configurable | Attributes::accessor});
  if (message) error->put_own(realm.names.message, message, Attributes::method());
  return error;
}

Completion<String*> error_to_string(Realm& realm, Object* error) {
  String* name = TRY(read_text(realm, error, realm.names.name, "Error"));
  String* message = TRY(read_text(realm, error, realm.names.message, ""));
  if (name->length() > 0 && message->length() > 0) name = TRY(concat_strings(realm, name, realm.string(": ")));
  return concat_strings(realm, name, message);
}

Completion<> capture_stack_trace(Realm& realm, Object* object, Value last_hidden) {
  Accessor* accessor = realm.state<ErrorState>().stack_accessor;
  TRY(define_property_or_throw(
      realm, object, realm.names.stack,
      {.getter = accessor->getter, .setter = accessor->setter, .enumerable = false, .configurable = true}));
  StackTrace* trace = record_stack(realm, last_hidden);
  if (auto* error = object->try_as<ErrorObject>()) {
    error->stack_trace.set(error, trace);
  } else {
    object->put_own(private_slot(realm.vm, trace_slot), trace, private_slot_attributes);
  }
  return {};
}

StackTrace* stack_trace_of(Value value) {
  if (auto* error = value.try_as<ErrorObject>()) return error->stack_trace;
  if (!value.is_object()) return nullptr;
  Object* object = value.as_object();
  return object->find_own(private_slot(object->vm(), trace_slot)).value.try_as<StackTrace>();
}

std::string describe_frame(const StackFrame& frame) {
  const FunctionOutline& outline = frame.function->outline();
  auto [source, position] = original_place(frame.function->vm(), {outline.source, locate_frame(frame)});
  std::string place = source->name() + ":" + std::to_string(position.line) + ":" + std::to_string(position.column);
  std::string name = to_utf8(outline.display_name.empty() ? outline.name : outline.display_name);
  if (std::u16string_view owner = class_name_of(outline); !owner.empty())
    name = to_utf8(owner) + "." + (name.empty() ? "<computed>" : name);
  if (outline.is_class()) name = "new " + (name.empty() ? "<anonymous>" : name);
  if (outline.kind == FunctionKind::Eval) name = "eval";
  return name.empty() ? place : name + " (" + place + ")";
}

std::string describe_frame(const StackTrace& trace, size_t index) {
  return (index < trace.running_count ? "" : "async ") + describe_frame(trace.frames()[index]);
}

void define_default_stack_hook(Realm& realm) {
  define_method(realm, realm.builtin(Builtin::Error), {"prepareStackTrace", 2, default_stack_hook});
}

Value peek_property(Object* object, PropertyKey key) {
  for (; object; object = object->prototype()) {
    if (OwnProperty property = object->find_own(key)) return property.accessor() ? Value::undefined() : property.value;
  }
  return Value::undefined();
}

}  // namespace hunch
