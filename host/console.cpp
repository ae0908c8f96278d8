// host/console.cpp: `console`, `print` and `performance`. Their common uses load no JavaScript.
#include <ctime>

#include "host/builtin_modules.h"
#include "host/host.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

// Whether `inspect` would only convert the values to strings.
bool are_plain(std::span<const Value> values, bool has_color) {
  for (Value value : values) {
    bool is_plain = value.is_string() || (!has_color && !value.is_cell() && value != Value::float64(-0.0));
    if (!is_plain) return false;
  }
  return values.size() < 2 || !values[0].is_string() || values[0].as_string()->to_utf8().find('%') == std::string::npos;
}

Completion<std::string> join_as_strings(Realm& realm, std::span<const Value> values) {
  std::string line;
  for (const Value& value : values) {
    if (&value != values.data()) line += ' ';
    line += TRY(to_utf8_text(realm, value));
  }
  return line;
}

std::string indented(std::string_view text, int depth) {
  std::string result(2 * depth, ' ');
  for (char unit : text) {
    result += unit;
    if (unit == '\n') result.append(2 * depth, ' ');
  }
  return result;
}

template <int stream>
Completion<Value> console_write(Realm& realm, const Arguments& arguments) {
  Host& host = Host::of(realm);
  std::string text = TRY(format_for_console(realm, arguments.values, stream));
  if (host.group_depth > 0) text = indented(text, host.group_depth);
  text += '\n';
  if (host.has_output_streams && TRY(host.call_hook(realm, "isOutputDiverted", {Value::int32(stream)})).is_true())
    return host.call_hook(realm, "writeDiverted", {Value::int32(stream), TRY(make_text(realm, text))});
  TRY(host.write(realm, stream, text));
  return Value::undefined();
}

// Calls the function of the same name in the module that `data` names.
Completion<Value> forward_to_module(Realm& realm, const Arguments& arguments) {
  std::string module = arguments.callee->data.get().as_string()->to_utf8();
  Value function = TRY(builtin_export(realm, module, arguments.callee->name->to_utf8().c_str()));
  return call(realm, function, Value::undefined(), arguments.values);
}

void define_forwarders(Realm& realm, Object* holder, const char* module, std::initializer_list<const char*> names) {
  String* module_name = realm.string(module);
  for (const char* name : names) {
    NativeFunction* function = define_method(realm, holder, {name, 0, forward_to_module}, Attributes::all());
    function->data.set(function, module_name);
  }
}

Completion<Value> performance_now(Realm& realm, const Arguments&) {
  return Value::float64(Host::of(realm).milliseconds_since_start());
}

Completion<Value> set_group_depth(Realm& realm, const Arguments& arguments) {
  Host::of(realm).group_depth = TRY(to_int32(realm, arguments[0]));
  return Value::undefined();
}

Completion<Value> note_output_streams(Realm& realm, const Arguments&) {
  Host::of(realm).has_output_streams = true;
  return Value::undefined();
}

// The getter of `console.Console`, `_stdout` and `_stderr`.
Completion<Value> read_from_module(Realm& realm, const Arguments& arguments) {
  std::string name = arguments.callee->data.get().as_string()->to_utf8();
  return builtin_export(realm, "internal/console/global", name.c_str());
}

template <Object* (*find)(Realm&)>
Completion<Value> native_getter(Realm& realm, const Arguments&) {
  return find(realm);
}

Object* color_options(Realm& realm, bool has_color) {
  return make_record(realm, {{"colors", Value::boolean(has_color)}});
}

}  // namespace

Completion<std::string> format_for_console(Realm& realm, std::span<const Value> values, int stream) {
  bool has_color = Host::of(realm).has_color(stream);
  if (are_plain(values, has_color)) return join_as_strings(realm, values);
  RootedVector<Value> passed(realm.heap);
  passed.push_back(color_options(realm, has_color));
  passed.insert(passed.end(), values.begin(), values.end());
  Value format = TRY(builtin_export(realm, "internal/inspect", "formatWithOptions"));
  return to_utf8_text(realm, TRY(call(realm, format, Value::undefined(), passed)));
}

Completion<std::string> inspect_value(Realm& realm, Value value, int stream) {
  Value inspect = TRY(builtin_export(realm, "internal/inspect", "inspect"));
  return to_utf8_text(realm, TRY(call(realm, inspect, Value::undefined(),
                                      {value, color_options(realm, Host::of(realm).has_color(stream))})));
}

Completion<Value> global_print(Realm& realm, const Arguments& arguments) {
  TRY(Host::of(realm).write(realm, 1, TRY(join_as_strings(realm, arguments.values)) + '\n'));
  return Value::undefined();
}

Object* console_object(Realm& realm) {
  Host& host = Host::of(realm);
  if (host.console) return host.console;
  Object* console = realm.make_object();
  host.console.set(&host, console);
  console->become_watched();
  for (const char* name : {"log", "info", "debug", "dirxml"})
    define_method(realm, console, {name, 0, console_write<1>}, Attributes::all());
  for (const char* name : {"warn", "error"})
    define_method(realm, console, {name, 0, console_write<2>}, Attributes::all());
  define_forwarders(realm, console, "internal/console/global",
                    {"assert", "clear", "count", "countReset", "dir", "group", "groupCollapsed", "groupEnd", "table",
                     "time", "timeEnd", "timeLog", "trace", "profile", "profileEnd", "timeStamp"});
  for (const char* name : {"Console", "_stdout", "_stderr"}) {
    NativeFunction* getter = define_getter(realm, console, name, read_from_module);
    getter->data.set(getter, realm.string(name));
  }
  define_to_string_tag(realm, console, "console");
  return console;
}

Object* performance_object(Realm& realm) {
  Host& host = Host::of(realm);
  if (host.performance) return host.performance;
  timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  double origin = now.tv_sec * 1e3 + now.tv_nsec / 1e6 - host.milliseconds_since_start();
  Object* performance = make_record(realm, {{"timeOrigin", Value::float64(origin)}});
  host.performance.set(&host, performance);
  define_method(realm, performance, {"now", 0, performance_now});
  define_forwarders(realm, performance, "internal/performance",
                    {"mark", "measure", "clearMarks", "clearMeasures", "getEntries", "getEntriesByName",
                     "getEntriesByType", "timerify", "toJSON"});
  return performance;
}

void define_console_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"log", 0, console_write<1>},
                  {"error", 0, console_write<2>},
                  {"now", 0, performance_now},
                  {"setGroupDepth", 1, set_group_depth},
                  {"noteOutputStreams", 0, note_output_streams},
                  {"console", 0, native_getter<console_object>},
                  {"performance", 0, native_getter<performance_object>}});
}

}  // namespace hunch
