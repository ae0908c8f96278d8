// engine/api/errors.cpp: turns what a script throws into a C++ exception, and the reverse.
#include "runtime/operations/errors.h"
#include "engine/api/core.h"
#include "frontend/support/text.h"
#include "runtime/evaluate.h"
#include "runtime/objects/function_info.h"
#include "runtime/operations/call_site.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/properties.h"

namespace hunch::v1 {

struct Error::Details {
  std::string name;
  std::string message;
  std::vector<Location> stack;
  Value value;
};

Error::Error(const std::string& name, const std::string& message)
    : runtime_error(name.empty() || message.empty() ? name + message : name + ": " + message),
      details_(std::make_shared<Details>(Details{.name = name, .message = message})) {}

const std::string& Error::name() const { return details_->name; }
const std::string& Error::message() const { return details_->message; }
const std::vector<Location>& Error::stack() const { return details_->stack; }
const Value& Error::value() const { return details_->value; }

static const char* describe(Terminated::Reason reason) {
  switch (reason) {
    case Terminated::Reason::Interrupt: return "The script was interrupted";
    case Terminated::Reason::Timeout: return "The script was stopped at the time limit";
    case Terminated::Reason::HeapLimit: return "The script was stopped at the heap limit";
  }
  unreachable();
}

Terminated::Terminated(Reason reason) : runtime_error(describe(reason)), reason_(reason) {}

namespace detail {
namespace {

Builtin error_prototype_named(std::string_view name) {
  constexpr std::pair<std::string_view, Builtin> prototypes[] = {
      {"EvalError", Builtin::EvalErrorPrototype},           {"RangeError", Builtin::RangeErrorPrototype},
      {"ReferenceError", Builtin::ReferenceErrorPrototype}, {"SyntaxError", Builtin::SyntaxErrorPrototype},
      {"TypeError", Builtin::TypeErrorPrototype},           {"URIError", Builtin::URIErrorPrototype}};
  for (auto [known, prototype] : prototypes) {
    if (name == known) return prototype;
  }
  return Builtin::ErrorPrototype;
}

std::vector<Location> stack_of(Vm& vm, RawValue thrown) {
  std::vector<Location> stack;
  if (const SyntaxErrorLocation* place = location_of_syntax_error(vm, thrown)) {
    LineColumn position = place->source->locate(place->error.position);
    stack.push_back({"", place->source->name(), position.line, position.column});
  }
  StackTrace* trace = stack_trace_of(thrown);
  for (const StackFrame& frame : trace ? trace->frames() : std::span<const StackFrame>()) {
    const FunctionOutline& outline = frame.function->outline();
    LineColumn position = locate_frame(frame);
    stack.push_back({to_utf8(outline.display_name.empty() ? outline.name : outline.display_name),
                     outline.source->name(), position.line, position.column});
  }
  return stack;
}

}  // namespace

Completion<> Core::describe_error(RawValue thrown, Error::Details& details) {
  Realm& realm = runtime_->realm();
  if (!thrown.is_object()) {
    details.message = thrown.is_string() ? thrown.as_string()->to_utf8() : describe_value(thrown);
    return {};
  }
  RawValue message = TRY(get(realm, thrown.as_object(), realm.names.message));
  details.message = message.is_string() ? message.as_string()->to_utf8() : describe_value(thrown);
  RawValue name = TRY(get(realm, thrown.as_object(), realm.names.name));
  if (name.is_string() && message.is_string()) details.name = name.as_string()->to_utf8();
  return {};
}

void Core::throw_to_host() {
  Vm& vm = runtime_->vm();
  if (!is_stopping()) {
    RawValue thrown = vm.take_exception();
    Error::Details details{.message = describe_value(thrown), .stack = stack_of(vm, thrown), .value = wrap(thrown)};
    // If a getter throws in its turn, the first error is still the one to report.
    if (describe_error(thrown, details).is_throw()) vm.take_exception();
    Error error(details.name, details.message);
    *error.details_ = std::move(details);
    if (!is_stopping()) throw error;
  }
  if (is_dismissed_) throw std::logic_error("hunch::Engine: it was destroyed while it was running");
  if (listener_failure_ && is_outermost()) std::rethrow_exception(std::exchange(listener_failure_, nullptr));
  using enum Terminated::Reason;
  throw Terminated(vm.termination & raw(hunch::Interrupt::HeapLimit) ? HeapLimit
                   : vm.termination & raw(hunch::Interrupt::Timeout) ? Timeout
                                                                     : Interrupt);
}

RawValue Core::to_script_error(const Error& error) {
  Realm& realm = runtime_->realm();
  const Value& value = error.value();
  if (value.root_ && value.root_->core == this) return unwrap(value);
  Builtin prototype = error_prototype_named(error.name());
  Object* thrown = make_error(realm, prototype, error.message());
  if (prototype == Builtin::ErrorPrototype && !error.name().empty() && error.name() != "Error")
    thrown->put_own(realm.names.name, realm.string(error.name()), Attributes::method());
  return thrown;
}

void Core::throw_syntax_error(const Source& source, const SyntaxError& error) {
  Error result(error.is_stack_overflow ? "RangeError" : "SyntaxError", error.message);
  LineColumn position = source.locate(error.position);
  result.details_->stack.push_back({"", source.name(), position.line, position.column});
  throw result;
}

Thrown Core::throw_to_script() {
  Realm& realm = runtime_->realm();
  if (is_stopping()) return realm.vm.throw_value(RawValue::undefined());
  try {
    throw;
  } catch (const Error& error) {
    return realm.vm.throw_value(to_script_error(error));
  } catch (const std::exception& error) {
    return realm.vm.throw_value(make_error(realm, Builtin::ErrorPrototype, error.what()));
  } catch (...) {
    return realm.vm.throw_value(
        make_error(realm, Builtin::ErrorPrototype, "A C++ function threw an unknown exception"));
  }
}

}  // namespace detail
}  // namespace hunch::v1
