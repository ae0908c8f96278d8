// shell/run.cpp: the order of a run, and how its ending becomes an exit status.
#include "shell/run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "frontend/source.h"
#include "frontend/support/text.h"
#include "host/builtin_modules.h"
#include "host/event_loop.h"
#include "host/files.h"
#include "host/host.h"
#include "host/loading/loader.h"
#include "host/loading/source_maps.h"
#include "runtime/evaluate.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "shell/exit_status.h"
#include "shell/repl.h"
#include "shell/signals.h"
#include "shell/uncaught.h"

namespace hunch {
namespace {

class Run {
 public:
  Run(Runtime& runtime, const RunOptions& options)
      : realm_(runtime.realm()), host_(Host::of(realm_)), options_(options) {
    host_.runtime = &runtime;
    host_.program_arguments = options.words;
    host_.node_options = options.node_options;
    if (options.prints_to_standard_error) host_.output_descriptor = STDERR_FILENO;
    host_.ignores_rejections = options.defines_test262;
    if (options.uses_source_maps) install_source_maps(realm_.vm);
    define_host_globals(realm_);
    if (options.defines_test262) define_test262(realm_);
    install_loader(realm_, options.defines_test262 ? FileKinds::AllModules : FileKinds::ByNodesRules,
                   values_of("--conditions="));
  }

  int run() {
    int failure = exit_status::success;
    if (run_until_idle().is_throw()) {
      if (realm_.vm.is_terminating()) return report_termination();
      Value exception = realm_.vm.take_exception();
      failed_to_load_ = is_error_of_loading(exception);
      error_ = report_uncaught(realm_, exception);
      failure = exit_status::uncaught_error;
    } else if (is_entry_unfinished(realm_)) {
      write_all(STDERR_FILENO, "hunch: the program ended while a top-level await was still waiting\n");
      failure = exit_status::unsettled_await;
    }
    if (realm_.vm.is_terminating()) return report_termination();
    // `process` runs its listeners for `exit`, and knows `exitCode`.
    Completion<Value> status = host_.call_hook(realm_, "finish", {Value::int32(failure)});
    if (!status.is_throw()) return status.value().is_number() ? double_to_int32(status.value().as_number()) : failure;
    if (realm_.vm.is_terminating()) return report_termination();
    report_uncaught(realm_, realm_.vm.take_exception());
    return exit_status::uncaught_error;
  }

  bool failed_to_load() const { return failed_to_load_; }
  const std::string& error() const { return error_; }

 private:
  std::vector<std::string> values_of(std::string_view option) const {
    std::vector<std::string> values;
    for (const std::string& word : options_.node_options) {
      if (word.starts_with(option)) values.push_back(word.substr(option.size()));
    }
    return values;
  }

  bool is_error_of_loading(Value exception) const {
    const SyntaxErrorLocation* location = location_of_syntax_error(realm_.vm, exception);
    return location && location->source->name() != "<eval>" && location->source->name() != "<function>";
  }

  Completion<> run_until_idle() {
    if (start().is_throw()) TRY(offer_exception_to_listeners(realm_));
    TRY(run_event_loop(realm_));
    if (options_.is_interactive || (!options_.names_a_program() && isatty(STDIN_FILENO))) return run_repl(realm_);
    return run_before_exit(realm_);
  }

  Thrown refuse(const std::string& problem) {
    TRY(realm_.vm.poll_interrupts());  // Opening a pipe may have been interrupted.
    if (realm_.vm.is_terminating()) return {};
    failed_to_load_ = true;
    write_all(STDERR_FILENO, "hunch: " + problem + "\n");
    return host_.exit(realm_, exit_status::wrong_usage);
  }

  Completion<std::string> read(const std::string& path) {
    TextFile file = TextFile::read(path, &realm_.vm);
    if (!file.problem.empty()) return refuse(file.problem);
    return std::move(file.text);
  }

  bool has_entry_file() const {
    return !options_.code && !options_.runs_tests && !options_.module && !options_.words.empty() &&
           options_.words[0] != "-";
  }

  // The first script to run ends the earlier log, so a mistake in a later name has to be found before that.
  Completion<> refuse_missing_files() {
    std::vector<std::string> paths = options_.scripts;
    if (options_.module) paths.push_back(*options_.module);
    if (has_entry_file()) paths.push_back(find_entry(realm_, options_.words[0]));
    for (const std::string& path : paths) {
      if (path == "-" || access(path.c_str(), R_OK) == 0) continue;
      return refuse(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
    }
    return {};
  }

  Completion<> start() {
    if (!options_.observing.log.empty()) TRY(refuse_missing_files());
    for (const std::string& path : options_.scripts) {
      TRY(run_script(realm_, std::make_shared<Source>(path, to_utf16(TRY(read(path))))));
      TRY(run_pending_jobs(realm_));
    }
    if (options_.module) host_.program_arguments.insert(host_.program_arguments.begin(), real_path(*options_.module));
    std::string entry = has_entry_file() ? find_entry(realm_, options_.words[0]) : "";
    if (has_entry_file()) host_.program_arguments[0] = real_path(entry);
    for (const std::string& name : values_of("--require=")) TRY(preload(realm_, name, Requester::Require));
    for (const std::string& name : values_of("--import=")) TRY(preload(realm_, name, Requester::Import));
    if (options_.runs_tests) return run_tests();
    if (options_.code) return evaluate("[eval]", *options_.code);
    if (options_.module) return run_file(*options_.module, ModuleFormat::EsModule);
    if (has_entry_file()) return run_file(entry, std::nullopt);
    bool reads_input =
        !options_.words.empty() || (options_.scripts.empty() && !options_.is_interactive && !isatty(STDIN_FILENO));
    return reads_input ? evaluate("[stdin]", TRY(read("-"))) : Completion<>();
  }

  Completion<> run_tests() {
    TRY(call(realm_, TRY(builtin_export(realm_, "internal/test/files", "runFromCommandLine")), Value::undefined()));
    return {};
  }

  Completion<> run_file(const std::string& path, std::optional<ModuleFormat> format) {
    std::string text = TRY(read(path));
    std::string real = real_path(path);  // A pipe has none.
    return run_entry(realm_, real.empty() ? path : real, std::move(text), format);
  }

  Completion<> evaluate(const char* name, const std::string& code) {
    Value result = TRY(evaluate_typed_code(realm_, name, code));
    if (!options_.prints_result) return {};
    return host_.write(realm_, 1, TRY(format_for_console(realm_, {&result, 1}, 1)) + '\n');
  }

  int report_termination() {
    auto is_due_to = [&](Interrupt interrupt) {
      return (realm_.vm.termination & static_cast<uint32_t>(interrupt)) != 0;
    };
    if (host_.requested_status) return *host_.requested_status;
    if (is_due_to(Interrupt::Stop)) return exit_status::interrupted;
    write_all(STDERR_FILENO,
              is_due_to(Interrupt::Timeout)
                  ? fmt::format("hunch: stopped at the time limit of {:g} s (--timeout)\n", options_.timeout_seconds)
                  : "hunch: stopped at the heap limit: out of memory (--max-heap)\n",
              &realm_.vm);
    return exit_status::limit_reached;
  }

  Realm& realm_;
  Host& host_;
  const RunOptions& options_;
  bool failed_to_load_ = false;
  std::string error_;
};

}  // namespace

RunResult run_program(Runtime& runtime, const RunOptions& options) {
  Watchdog watchdog(runtime.vm(), options.timeout_seconds);
  Run run(runtime, options);
  int status = run.run();
  return {status, run.failed_to_load(), run.error()};
}

}  // namespace hunch
