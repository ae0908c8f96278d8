// runtime/operations/call_site.cpp: one recorded frame, as Error.prepareStackTrace sees it.
// Optimized code keeps no receiver or closure for this, so in both tiers the methods answer from the source alone.
#include "runtime/operations/call_site.h"

#include <fmt/core.h>

#include "frontend/bytecode/function_code.h"
#include "frontend/class_name.h"
#include "runtime/builtins/define.h"
#include "runtime/operations/error_object.h"

namespace hunch {
namespace {

struct CallSite : CustomObject {
  CallSite(Shape* shape, StackTrace* stack, size_t index) : CustomObject(shape), stack(stack), index(index) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(stack);
  }

  const StackFrame& frame() const { return stack->frames()[index]; }
  const FunctionOutline& outline() const { return frame().function->outline(); }
  bool is_waiting() const { return index >= stack->running_count; }

  StackTrace* const stack;
  const size_t index;
};

template <Value (*read)(Realm&, const CallSite&)>
Completion<Value> method(Realm& realm, const Arguments& arguments) {
  return read(realm, *TRY(receiver_as<CallSite>(realm, arguments, "CallSite")));
}

Value text_or_null(Realm& realm, std::u16string_view text) {
  return text.empty() ? Value::null() : Value(String::from_utf16(realm.vm, text));
}

Value file_name(Realm& realm, const CallSite& site) { return realm.string(site.outline().source->name()); }
Value line_number(Realm&, const CallSite& site) { return Value::integer(locate_frame(site.frame()).line); }
Value column_number(Realm&, const CallSite& site) { return Value::integer(locate_frame(site.frame()).column); }
Value description(Realm& realm, const CallSite& site) { return realm.string(describe_frame(*site.stack, site.index)); }
Value is_constructor_call(Realm&, const CallSite& site) { return Value::boolean(site.outline().is_class()); }
Value is_async(Realm&, const CallSite& site) { return Value::boolean(site.is_waiting()); }
Value is_eval(Realm&, const CallSite& site) { return Value::boolean(site.outline().kind == FunctionKind::Eval); }
Value function_name(Realm& realm, const CallSite& site) { return text_or_null(realm, site.outline().name); }

Value enclosing_line(Realm&, const CallSite& site) {
  return Value::integer(site.outline().source->locate(site.outline().start).line);
}

Value enclosing_column(Realm&, const CallSite& site) {
  return Value::integer(site.outline().source->locate(site.outline().start).column);
}

Value position(Realm&, const CallSite& site) {
  const FunctionCode* code = site.frame().function->code();
  return Value::integer(raw(code ? code->position_of(site.frame().offset) : site.outline().start));
}

// It tells sources apart, but is not V8's SHA-256.
Value script_hash(Realm& realm, const CallSite& site) {
  return realm.string(fmt::format("{:016x}", std::hash<std::u16string>()(site.outline().source->text())));
}

Value is_top_level(Realm&, const CallSite& site) { return Value::boolean(site.outline().kind < FunctionKind::Method); }
Value type_name(Realm& realm, const CallSite& site) { return text_or_null(realm, class_name_of(site.outline())); }

Value method_name(Realm& realm, const CallSite& site) {
  return site.outline().kind == FunctionKind::Method ? function_name(realm, site) : Value::null();
}

template <uint64_t bits>
Value always(Realm&, const CallSite&) {
  return Value::from_bits(bits);
}

struct CallSiteState : CustomCell {
  void set_up(Realm& realm) {
    prototype.set(this, realm.make<Object>(realm.builtin(Builtin::ObjectPrototype)));
    prototype->become_watched();
    define_methods(realm, prototype,
                   {{"getColumnNumber", 0, method<column_number>},
                    {"getEnclosingColumnNumber", 0, method<enclosing_column>},
                    {"getEnclosingLineNumber", 0, method<enclosing_line>},
                    {"getEvalOrigin", 0, method<always<Value::undefined_bits>>},
                    {"getFileName", 0, method<file_name>},
                    {"getFunction", 0, method<always<Value::undefined_bits>>},
                    {"getFunctionName", 0, method<function_name>},
                    {"getLineNumber", 0, method<line_number>},
                    {"getMethodName", 0, method<method_name>},
                    {"getPosition", 0, method<position>},
                    {"getPromiseIndex", 0, method<always<Value::null_bits>>},
                    {"getScriptHash", 0, method<script_hash>},
                    {"getScriptNameOrSourceURL", 0, method<file_name>},
                    {"getThis", 0, method<always<Value::undefined_bits>>},
                    {"getTypeName", 0, method<type_name>},
                    {"isAsync", 0, method<is_async>},
                    {"isConstructor", 0, method<is_constructor_call>},
                    {"isEval", 0, method<is_eval>},
                    {"isNative", 0, method<always<Value::false_bits>>},
                    {"isPromiseAll", 0, method<always<Value::false_bits>>},
                    {"isToplevel", 0, method<is_top_level>},
                    {"toString", 0, method<description>}});
  }
  void trace(Tracer& tracer) { tracer.visit(prototype); }
  HeapField<Object*> prototype;
};

}  // namespace

LineColumn locate_frame(const StackFrame& frame) {
  const FunctionOutline& outline = frame.function->outline();
  const FunctionCode* code = frame.function->code();
  return outline.source->locate(code ? code->position_of(frame.offset) : outline.start);
}

Object* create_call_site(Realm& realm, StackTrace* trace, size_t index) {
  return realm.make<CallSite>(realm.state<CallSiteState>().prototype, trace, index);
}

}  // namespace hunch
