// benchmarks/embedding/with_quickjs.cpp: the host of measure.h, on QuickJS.
#include <quickjs/quickjs.h>

#include "measure.h"

class Host {
 public:
  explicit Host(Timeout timeout) : has_timeout_(timeout == Timeout::Yes) {
    JS_SetMemoryLimit(runtime_, 64 << 20);
    if (has_timeout_) JS_SetInterruptHandler(runtime_, is_late, this);
    JS_NewClassID(&body_class);
    JSClassDef definition{.class_name = "Body"};
    JS_NewClass(runtime_, body_class, &definition);
    JSValue prototype = JS_NewObject(context_);
    JSAtom name = JS_NewAtom(context_, "mass");
    JS_DefinePropertyGetSet(context_, prototype, name, JS_NewCFunction(context_, get_mass, "mass", 0), JS_UNDEFINED, 0);
    JS_FreeAtom(context_, name);
    JS_SetClassProto(context_, body_class, prototype);
    JSValue body = JS_NewObjectClass(context_, body_class);
    JS_SetOpaque(body, &body_);
    JSValue global = JS_GetGlobalObject(context_);
    JS_SetPropertyStr(context_, global, "body", body);
    JS_SetPropertyStr(context_, global, "half", JS_NewCFunction(context_, call_half, "half", 1));
    JS_FreeValue(context_, global);
  }
  ~Host() {
    JS_FreeValue(context_, function_);
    JS_FreeContext(context_);
    JS_FreeRuntime(runtime_);
  }

  void define(const std::string& source) {
    function_ = JS_Eval(context_, source.c_str(), source.size(), "<script>", JS_EVAL_TYPE_GLOBAL);
  }
  double call(int argument) {
    if (has_timeout_) deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    JSValue given = JS_NewInt32(context_, argument);
    double result = 0;
    JS_ToFloat64(context_, &result, JS_Call(context_, function_, JS_UNDEFINED, 1, &given));
    return result;
  }
  void collect() { JS_RunGC(runtime_); }

 private:
  static int is_late(JSRuntime*, void* host) {
    return std::chrono::steady_clock::now() > static_cast<Host*>(host)->deadline_;
  }
  static JSValue call_half(JSContext* context, JSValue, int, JSValue* arguments) {
    double number = 0;
    if (JS_ToFloat64(context, &number, arguments[0]) != 0) return JS_EXCEPTION;
    return JS_NewFloat64(context, half(number));
  }
  static JSValue get_mass(JSContext* context, JSValue receiver, int, JSValue*) {
    auto* body = static_cast<Body*>(JS_GetOpaque2(context, receiver, body_class));
    return body ? JS_NewFloat64(context, body->mass) : JS_EXCEPTION;
  }

  static inline JSClassID body_class = 0;
  const bool has_timeout_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  JSRuntime* runtime_ = JS_NewRuntime();
  JSContext* context_ = JS_NewContext(runtime_);
  JSValue function_ = JS_UNDEFINED;
  Body body_;
};

int main() { measure<Host>(); }
