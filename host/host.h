// host/host.h: what the host keeps for the program that it runs, and what it adds to the language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/builtins/define.h"

namespace hunch {

class Runtime;

class Host : public CustomCell {
 public:
  static Host& of(Realm& realm) { return realm.vm.state<Host>(); }
  Host();
  void trace(Tracer& tracer) { tracer.visit_all(native, hooks, modules, console, performance); }

  double milliseconds_since_start() const;
  // Writes to the program's standard output (1) or error (2). A failure is passed on to `process`, for its next tick.
  Completion<> write(Realm& realm, int stream, std::string_view bytes);
  int descriptor_of(int stream) const { return stream == 1 ? output_descriptor : stream; }
  bool has_color(int stream);
  // Unwinds the script, which cannot catch that.
  Thrown exit(Realm& realm, int status);

  // Calls a function that a host module has put on `native.hooks`. Undefined if it has not been loaded.
  Completion<Value> call_hook(Realm& realm, const char* name, std::initializer_list<Value> arguments = {});

  Runtime* runtime = nullptr;
  std::vector<std::string> program_arguments;  // `process.argv` without its first word.
  std::vector<std::string> node_options;       // `process.execArgv`.
  int output_descriptor = 1;
  int group_depth = 0;              // Of console.group.
  bool has_output_streams = false;  // The program has had `process.stdout` or `stderr`, and may have changed them.
  bool ignores_rejections = false;  // The conformance suite leaves some unhandled on purpose.
  bool has_output_failed = false;   // In `write`, to standard output.
  std::optional<int> requested_status;

  HeapField<Object*> native;  // What host modules can call.
  HeapField<Object*> hooks;
  HeapField<Object*> modules;  // The host modules that have been loaded, by name.
  HeapField<Object*> console;
  HeapField<Object*> performance;

 private:
  double start_;
  std::optional<bool> has_color_[2];
};

// Most globals load their module when first read.
void define_host_globals(Realm& realm);
// `require`, for code that is in no file.
void define_require_global(Realm& realm);
Object* define_test262(Realm& realm);
Completion<Value> global_print(Realm& realm, const Arguments& arguments);
Object* console_object(Realm& realm);
Object* performance_object(Realm& realm);

// What console.log would print, without the line's end.
Completion<std::string> format_for_console(Realm& realm, std::span<const Value> values, int stream);
Completion<std::string> inspect_value(Realm& realm, Value value, int stream);

// Two parts of `native`. The rest are in natives/ and io/.
void define_console_natives(Realm& realm, Object* native);
void define_loading_natives(Realm& realm, Object* native);

// For natives.
Completion<std::string> to_utf8_text(Realm& realm, Value value);
Completion<std::span<uint8_t>> bytes_of(Realm& realm, Value view);
Completion<std::string_view> characters_of(Realm& realm, Value view);
// Text is encoded as UTF-8, and bytes are taken as they are.
Completion<std::string> path_of(Realm& realm, Value path);
// Of an array that a host module has made, and which keeps them alive.
Completion<std::vector<Value>> items_of(Realm& realm, Value array);
Completion<Value> make_bytes(Realm& realm, std::string_view bytes);
Completion<Value> make_text(Realm& realm, std::string_view utf8);
Array* make_texts(Realm& realm, const std::vector<std::string>& texts);
Object* make_record(Realm& realm, std::initializer_list<std::pair<const char*, Value>> fields);
// An Error with Node's `code`.
Thrown throw_coded_error(Realm& realm, std::string_view code, std::string_view message,
                         Builtin prototype = Builtin::ErrorPrototype);

}  // namespace hunch
