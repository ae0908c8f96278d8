// runtime/builtins/json.cpp: the JSON object.
#include "runtime/builtins/json.h"

#include "runtime/builtins/define.h"
#include "runtime/builtins/set_up.h"
#include "runtime/number_text.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/internal_methods.h"
#include "runtime/work.h"

namespace hunch {
namespace {

Completion<Value> json_parse(Realm& realm, const Arguments& arguments) {
  return parse_json(realm, TRY(to_string(realm, arguments[0])), arguments[1]);
}

Completion<Value> json_stringify(Realm& realm, const Arguments& arguments) {
  Value text = TRY(stringify_json(realm, arguments[0], arguments[1], arguments[2]));
  if (text.is_string() && arguments[0].is_object())
    note_work(realm.vm, Work::Copy, text.as_string()->length(), arguments[0].as_object());
  return text;
}

Completion<Value> json_raw(Realm& realm, const Arguments& arguments) {
  String* text = TRY(to_string(realm, arguments[0]));
  if (TRY(parse_json(realm, text)).is_object() || is_white_space(text->at(0)) ||
      is_white_space(text->at(text->length() - 1))) {
    return throw_syntax_error(realm, "JSON.rawJSON needs the text of one primitive, without white space around it");
  }
  auto* raw = realm.make<RawJson>(nullptr, text);
  raw->put_own(realm.key("rawJSON"), text, {Attributes::enumerable});
  raw->forbid_extensions();
  return raw;
}

Completion<Value> json_is_raw(Realm&, const Arguments& arguments) {
  return Value::boolean(arguments[0].try_as<RawJson>() != nullptr);
}

}  // namespace

Completion<> append_json_keys(Realm& realm, Object* object, KeyList& keys) {
  KeyList all(realm.heap);
  TRY(own_keys(realm, object, all));
  for (PropertyKey key : all) {
    TRY(realm.vm.poll_interrupts());
    if (key.is_symbol()) continue;
    OwnProperty property = TRY(get_own_property(realm, object, key));
    if (property && property.attributes.is_enumerable()) keys.push_back(key);
  }
  return {};
}

void set_up_json(Realm& realm) {
  define_methods(realm, define_namespace(realm, "JSON"),
                 {{"parse", 2, json_parse},
                  {"stringify", 3, json_stringify},
                  {"rawJSON", 1, json_raw},
                  {"isRawJSON", 1, json_is_raw}});
}

}  // namespace hunch
