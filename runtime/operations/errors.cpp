// runtime/operations/errors.cpp: making and throwing the language's errors.
#include "runtime/operations/errors.h"

#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/error_object.h"

namespace hunch {
namespace {

constexpr uint32_t longest_quoted_text = 100;

Thrown throw_error(Realm& realm, Builtin prototype, std::string_view message) {
  // The parser and string builders give up in the same way when they are told to stop, and no script may catch that.
  if (is_told_to_stop(realm.vm)) TRY(realm.vm.handle_interrupts());
  return realm.vm.throw_value(make_error(realm, prototype, message));
}

std::string shortened(String* text) {
  if (text->length() <= longest_quoted_text) return text->to_utf8();
  return text->substring(0, longest_quoted_text)->to_utf8() + "...";
}

std::string name_property(Object* function, const char* if_missing) {
  Value name = peek_property(function, function->vm().names.name);
  return name.is_string() && name.as_string()->length() > 0 ? shortened(name.as_string()) : if_missing;
}

std::string describe_object(Object* object) {
  if (object->is_callable()) return "function " + name_property(object, "(anonymous)");
  if (object->kind() == CellKind::Array) return "[object Array]";
  Value constructor = peek_property(object, object->vm().names.constructor);
  if (!constructor.is_object()) return "[object Object]";
  return "#<" + name_property(constructor.as_object(), "Object") + ">";
}

}  // namespace

Object* make_error(Realm& realm, Builtin prototype, std::string_view message) {
  return create_error(realm, realm.builtin(prototype), realm.string(message));
}

Thrown throw_type_error(Realm& realm, std::string_view message) {
  return throw_error(realm, Builtin::TypeErrorPrototype, message);
}
Thrown throw_range_error(Realm& realm, std::string_view message) {
  return throw_error(realm, Builtin::RangeErrorPrototype, message);
}
Thrown throw_reference_error(Realm& realm, std::string_view message) {
  return throw_error(realm, Builtin::ReferenceErrorPrototype, message);
}
Thrown throw_syntax_error(Realm& realm, std::string_view message) {
  return throw_error(realm, Builtin::SyntaxErrorPrototype, message);
}
Thrown throw_stack_overflow(Realm& realm) { return throw_range_error(realm, "Maximum call stack size exceeded"); }

std::string describe_value(Value value) {
  if (value.is_object()) return describe_object(value.as_object());
  if (value.is_string()) return '"' + shortened(value.as_string()) + '"';
  if (value.is_symbol()) {
    String* description = value.as_symbol()->description();
    return "Symbol(" + (description ? shortened(description) : "") + ")";
  }
  if (value.is_bigint())
    return value.as_bigint()->bit_length() < 1024 ? value.as_bigint()->to_text() + "n" : "a BigInt";
  if (value.is_number()) return number_to_text(value.as_number());
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  return value.is_null() ? "null" : "undefined";
}

}  // namespace hunch
