// shell/repl.cpp: the REPL: gathers lines into entries, and evaluates them.
#include "shell/repl.h"

#include <utility>

#include "frontend/compiler.h"
#include "frontend/support/text.h"
#include "host/event_loop.h"
#include "host/files.h"
#include "host/host.h"
#include "runtime/evaluate.h"
#include "runtime/modules/module.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "shell/line_reader.h"
#include "shell/signals.h"
#include "shell/uncaught.h"

namespace hunch {
namespace {

constexpr const char* help = R"(.break      Drop the lines typed so far
.exit       Leave, as Ctrl-D does
.help       Show this list
.load FILE  Evaluate a file
Ctrl-C stops what is running. `_` is the last result.
)";

class Repl {
 public:
  explicit Repl(Realm& realm) : realm_(realm), host_(Host::of(realm)) { define_require_global(realm); }

  Completion<> run() {
    if (reader_.is_terminal()) TRY(host_.write(realm_, 1, "Hunch " HUNCH_VERSION ". Type .help for help.\n"));
    while (!host_.has_output_failed) {
      std::optional<std::string> line =
          reader_.read(pending_.empty() ? "> " : "... ", [&] { return run_between_keys(); });
      if (realm_.vm.is_terminating() || realm_.vm.poll_interrupts().is_throw()) {
        TRY(recover());
        continue;
      }
      if (!line || *line == ".exit") break;
      if (handle(*line).is_throw()) TRY(recover());
      while (run_ready_tasks(realm_).is_throw()) TRY(recover());
    }
    if (!pending_.empty() && evaluate(pending_).is_throw()) TRY(recover());
    return reader_.is_terminal() ? host_.write(realm_, 1, "\n") : run_event_loop(realm_);
  }

 private:
  // Returns whether the program may go on.
  bool run_between_keys() {
    Vm& vm = realm_.vm;
    if (run_ready_tasks(realm_).is_throw() && !vm.is_terminating()) report_uncaught(realm_, vm.take_exception());
    return !vm.is_terminating();
  }

  // Reports the pending exception, or takes back a Ctrl-C. Any other reason to stop stands.
  Completion<> recover() {
    Vm& vm = realm_.vm;
    pending_.clear();
    if (!vm.is_terminating()) report_uncaught(realm_, vm.take_exception());
    if (!vm.is_terminating()) return {};
    if (host_.requested_status || !reader_.is_terminal() || vm.termination != static_cast<uint32_t>(Interrupt::Stop))
      return Thrown{};
    forget_control_c();
    vm.termination = 0;
    vm.take_exception();
    return host_.write(realm_, 1, "\nInterrupted. To leave, press Ctrl-D or type .exit.\n");
  }

  Completion<> handle(const std::string& line) {
    if (line == ".help") return host_.write(realm_, 1, help);
    if (line.starts_with(".load ")) {
      TextFile file = TextFile::read(line.substr(line.find(' ') + 1));
      return file.problem.empty() ? evaluate(file.text) : host_.write(realm_, 2, file.problem + "\n");
    }
    pending_ = line == ".break" ? "" : pending_ + line + "\n";
    if (pending_.find_first_not_of(" \t\n") == std::string::npos) pending_.clear();
    if (pending_.empty() || is_incomplete(pending_)) return {};
    return evaluate(std::exchange(pending_, ""));
  }

  std::shared_ptr<Source> source_of(const std::string& code) const {
    return std::make_shared<Source>("[repl:" + std::to_string(entry_count_) + "]", to_utf16(code));
  }

  bool awaits(const std::string& code) const {
    Compilation module = compile_module(source_of(code), compiler_state_of(realm_.vm));
    return !module.error && module.outline->is_async;
  }

  std::optional<SyntaxError> check(const std::string& code) const {
    std::optional<SyntaxError> error = compile_script(source_of(code), compiler_state_of(realm_.vm)).error;
    if (!error) return error;
    std::optional<SyntaxError> as_module = compile_module(source_of(code), compiler_state_of(realm_.vm)).error;
    return !as_module || as_module->is_at_end ? as_module : error;
  }

  // Only a module can await at its top level. Its value, or what it declares, comes back as exports.
  Completion<Value> evaluate_awaiting(const std::string& code) {
    std::string exporting = awaits("export " + code) ? "export " + code : "export default " + code;
    Module* module = TRY(Module::parse(realm_, source_of(awaits(exporting) ? exporting : code)));
    TRY(module->link());
    Promise* promise = TRY(module->evaluate());
    TRY(run_event_loop(realm_, promise));
    if (promise->state() == Promise::State::Rejected) return realm_.vm.throw_value(promise->result());
    if (promise->state() == Promise::State::Pending)
      return throw_type_error(realm_, "Nothing is left that could end this await");
    Object* exports = TRY(module->namespace_object());
    KeyList keys(realm_.heap);
    TRY(own_keys(realm_, exports, keys));
    for (PropertyKey key : keys) {
      if (!key.is_symbol() && key != realm_.names.default_)
        TRY(set_or_throw(realm_, realm_.global, key, TRY(get(realm_, exports, key))));
    }
    return get(realm_, exports, realm_.names.default_);
  }

  // Someone who types `{a: 1}` means an object, and not a block.
  std::string as_meant(const std::string& code) const {
    size_t first = code.find_first_not_of(" \t\n");
    std::string expression = "(" + code + ")";
    return first != std::string::npos && code[first] == '{' && !check(expression) ? expression : code;
  }

  bool is_incomplete(const std::string& code) const {
    std::optional<SyntaxError> error = check(as_meant(code));
    if (!error) return false;
    std::optional<SyntaxError> as_object = code.starts_with('{') ? check("(" + code) : std::nullopt;
    return error->is_at_end || (as_object && as_object->is_at_end);
  }

  Completion<> evaluate(const std::string& code) {
    entry_count_++;
    std::string meant = as_meant(code);
    Value result = TRY(awaits(meant) ? evaluate_awaiting(meant) : run_script(realm_, source_of(meant)));
    TRY(set(realm_, realm_.global, realm_.key("_"), result, realm_.global.get()));
    return host_.write(realm_, 1, TRY(inspect_value(realm_, result, 1)) + "\n");
  }

  Realm& realm_;
  Host& host_;
  LineReader reader_;
  std::string pending_;  // The lines of an entry that is not yet complete.
  int entry_count_ = 0;
};

}  // namespace

Completion<> run_repl(Realm& realm) { return Repl(realm).run(); }

}  // namespace hunch
