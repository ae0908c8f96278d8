// runtime/operations/call_site.cpp: one recorded frame, as Error.prepareStackTrace sees it.
// A frame does not record its receiver or its closure, so the methods answer as V8's do for strict code.
#include "runtime/operations/call_site.h"

#include "frontend/bytecode/function_code.h"
#include "frontend/class_name.h"
#include "runtime/builtins/define.h"
#include "runtime/operations/error_object.h"

namespace hunch {
namespace {

struct CallSite : CustomObject {
  CallSite(Shape* shape, StackFrame frame) : CustomObject(shape), frame(frame) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(frame.function);
  }
  const StackFrame frame;
};

template <Value (*read)(Realm&, const StackFrame&)>
Completion<Value> method(Realm& realm, const Arguments& arguments) {
  return read(realm, TRY(receiver_as<CallSite>(realm, arguments, "CallSite"))->frame);
}

Value file_name(Realm& realm, const StackFrame& frame) {
  return realm.string(frame.function->outline().source->name());
}
Value line_number(Realm&, const StackFrame& frame) { return Value::integer(locate_frame(frame).line); }
Value column_number(Realm&, const StackFrame& frame) { return Value::integer(locate_frame(frame).column); }
Value description(Realm& realm, const StackFrame& frame) { return realm.string(describe_frame(frame)); }
Value is_class(Realm&, const StackFrame& frame) { return Value::boolean(frame.function->outline().is_class()); }
Value is_eval(Realm&, const StackFrame& frame) {
  return Value::boolean(frame.function->outline().kind == FunctionKind::Eval);
}
Value is_top_level(Realm&, const StackFrame& frame) {
  return Value::boolean(frame.function->outline().kind < FunctionKind::Method);
}
Value function_name(Realm& realm, const StackFrame& frame) {
  const std::u16string& name = frame.function->outline().name;
  return name.empty() ? Value::null() : Value(String::from_utf16(realm.vm, name));
}
Value method_name(Realm& realm, const StackFrame& frame) {
  return frame.function->outline().kind == FunctionKind::Method ? function_name(realm, frame) : Value::null();
}
Value type_name(Realm& realm, const StackFrame& frame) {
  std::u16string_view name = class_name_of(frame.function->outline());
  return name.empty() ? Value::null() : Value(String::from_utf16(realm.vm, name));
}
template <uint64_t bits>
Value always(Realm&, const StackFrame&) {
  return Value::from_bits(bits);
}

struct CallSiteState : CustomCell {
  void set_up(Realm& realm) {
    prototype.set(this, realm.make<Object>(realm.builtin(Builtin::ObjectPrototype)));
    prototype->become_watched();
    define_methods(realm, prototype,
                   {{"getColumnNumber", 0, method<column_number>},
                    {"getEvalOrigin", 0, method<always<Value::undefined_bits>>},
                    {"getFileName", 0, method<file_name>},
                    {"getFunction", 0, method<always<Value::undefined_bits>>},
                    {"getFunctionName", 0, method<function_name>},
                    {"getLineNumber", 0, method<line_number>},
                    {"getMethodName", 0, method<method_name>},
                    {"getPromiseIndex", 0, method<always<Value::null_bits>>},
                    {"getScriptNameOrSourceURL", 0, method<file_name>},
                    {"getThis", 0, method<always<Value::undefined_bits>>},
                    {"getTypeName", 0, method<type_name>},
                    {"isAsync", 0, method<always<Value::false_bits>>},
                    {"isConstructor", 0, method<is_class>},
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

Object* create_call_site(Realm& realm, const StackFrame& frame) {
  return realm.make<CallSite>(realm.state<CallSiteState>().prototype, frame);
}

}  // namespace hunch
