// shell/uncaught.cpp: describes a thrown value. Whatever goes wrong while describing it, something is still printed.
#include "shell/uncaught.h"

#include <unistd.h>

#include "frontend/typescript/erased_source.h"
#include "host/files.h"
#include "host/host.h"
#include "reports/excerpt.h"
#include "runtime/evaluate.h"
#include "runtime/objects/function_info.h"
#include "runtime/operations/call_site.h"
#include "runtime/operations/error_object.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/source_mapping.h"

namespace hunch {
namespace {

std::string constructor_name_of(Realm& realm, Object* object) {
  Value constructor = peek_property(object, realm.names.constructor);
  Value name = constructor.is_object() ? peek_property(constructor.as_object(), realm.names.name) : Value();
  return name.is_string() ? name.as_string()->to_utf8() : "";
}

Completion<std::string> describe(Realm& realm, Value value) {
  if (!value.is_object()) return inspect_value(realm, value, STDERR_FILENO);
  Object* object = value.as_object();
  std::string name = constructor_name_of(realm, object);
  bool is_error = stack_trace_of(value) != nullptr;
  Value message = is_error ? TRY(get(realm, object, realm.names.message)) : peek_property(object, realm.names.message);
  if (!is_error && (!message.is_string() || name.empty() || name == "Object")) {
    std::string text = TRY(inspect_value(realm, value, STDERR_FILENO));
    return text.starts_with('{') ? name + " " + text : text;
  }
  // A subclass that sets no `name` is known by its constructor's.
  std::string own_name = is_error ? TRY(to_utf8_text(realm, TRY(get(realm, object, realm.names.name)))) : "Error";
  if (own_name != "Error" || name.empty() || name == "Object") name = own_name;
  std::string text = message.is_undefined() ? "" : TRY(to_utf8_text(realm, message));
  return text.empty() ? name : name + ": " + text;
}

std::string headline_of(Realm& realm, Value value) {
  Completion<std::string> text = describe(realm, value);
  if (!text.is_throw()) return text.value();
  realm.vm.take_exception();
  return describe_value(value);
}

std::string place_of(Realm& realm, Value value) {
  std::string text;
  StackTrace* trace = stack_trace_of(value);
  if (const SyntaxErrorLocation* location = location_of_syntax_error(realm.vm, value)) {
    text = format_excerpt(typescript::as_written(location->source), location->source->locate(location->error.position));
  } else if (trace && !trace->frames().empty()) {
    const StackFrame& top = trace->frames()[0];
    SourcePlace generated{top.function->outline().source, locate_frame(top)};
    SourcePlace original = original_place(realm.vm, generated);
    auto [source, position] = original.source->length() == 0 ? generated : original;
    text = format_excerpt(typescript::as_written(source), position);
  }
  for (size_t index = 0; trace && index < trace->frames().size(); index++)
    text += "    at " + describe_frame(*trace, index) + "\n";
  return text;
}

}  // namespace

std::string report_uncaught(Realm& realm, Value exception) {
  constexpr int most_causes = 8;
  std::string report = "Uncaught ";
  for (int causes = 0;; causes++) {
    report += headline_of(realm, exception) + "\n" + place_of(realm, exception);
    if (causes == most_causes || !stack_trace_of(exception)) break;
    exception = peek_property(exception.as_object(), realm.names.cause);
    if (exception.is_undefined()) break;
    report += "Caused by ";
  }
  write_all(STDERR_FILENO, report);
  return report;
}

}  // namespace hunch
