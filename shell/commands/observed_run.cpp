// shell/commands/observed_run.cpp: one sink for each sort of output.
#include "shell/commands/observed_run.h"

#include <unistd.h>

#include "engine/events/log.h"
#include "host/files.h"
#include "reports/profile/call_tree.h"
#include "reports/trace.h"
#include "shell/exit_status.h"
#include "shell/outputs/growing_output.h"
#include "shell/run.h"

namespace hunch {
namespace {

// A function is named as it is first called, so the first that is no builtin marks the start of the program.
class StartWatcher final : public EventSink {
 public:
  void receive(const Event& event) override {
    const auto* function = std::get_if<event::Function>(&event.body);
    if (function && !function->builtin) has_started = true;
  }

  bool has_started = false;
};

// It holds its lines back until the program has started, as the first write ends the earlier log.
class LogSink final : public EventSink {
 public:
  LogSink(const std::string& path, const StartWatcher& program) : file(path), program_(program) {}

  void receive(const Event& event) override {
    constexpr size_t most_buffered = 1 << 16;
    if (file.has_failed()) return;
    buffer_.append(format_event(event)).push_back('\n');
    // What the optimizer did is the likeliest clue to a crash.
    bool is_urgent =
        std::holds_alternative<event::Compile>(event.body) || std::holds_alternative<event::Deopt>(event.body);
    if (is_urgent || !has_written_ || buffer_.size() > most_buffered) flush();
  }
  void flush() override {
    if (!program_.has_started) return;
    file.append(buffer_);
    has_written_ = true;
    buffer_.clear();
  }

  GrowingOutput file;

 private:
  const StartWatcher& program_;
  std::string buffer_;
  bool has_written_ = false;
};

// perf looks for this file by the number of the process.
class PerfMapSink final : public EventSink {
 public:
  void receive(const Event& event) override {
    const auto* code = std::get_if<event::Compile>(&event.body);
    if (!code) return;
    text_.line("{:x} {:x} JS:{} {} ({}{})", code->address, code->size, code->at.function, text_.place(code->at),
               code->effort, code->osr ? ", OSR" : "");
    file.append(text_.take());
  }

  GrowingOutput file{fmt::format("/tmp/perf-{}.map", getpid())};

 private:
  Text text_{Color::No, ""};
};

class StandardErrorSink final : public EventSink {
 public:
  explicit StandardErrorSink(const ObservingOptions& options)
      : tracing({options.traces_optimizations, options.traces_deopts, options.traces_caches},
                Selection(options.traced_functions)),
        options_(options) {}

  void receive(const Event& event) override {
    tracing.write_line(text_, event);
    const auto* summary = std::get_if<event::Summary>(&event.body);
    if (summary && summary->is_final && options_.prints_statistics) write_statistics(text_, *summary);
    write_all(STDERR_FILENO, text_.take());
  }

  Tracing tracing;

 private:
  const ObservingOptions& options_;
  Text text_{Color{uses_color(STDERR_FILENO)}, real_path(".")};
};

}  // namespace

ObservedRun run_observed(const RunOptions& options, Recording* recording, RecorderOptions wanted) {
  const ObservingOptions& observing = options.observing;
  StartWatcher program;
  std::optional<LogSink> log;
  std::optional<PerfMapSink> perf_map;
  std::optional<StandardErrorSink> standard_error;
  std::optional<WholeOutput> cpu_profile;
  std::optional<Recording> own_recording;
  std::vector<EventSink*> sinks;
  if (!observing.log.empty()) sinks.push_back(&log.emplace(observing.log, program));
  if (observing.writes_perf_map) sinks.push_back(&perf_map.emplace());
  if (observing.traces() || observing.prints_statistics) sinks.push_back(&standard_error.emplace(observing));
  if (!observing.cpu_profile.empty()) cpu_profile.emplace(observing.cpu_profile);
  if (cpu_profile && !recording) recording = &own_recording.emplace();
  if (recording) sinks.push_back(recording);
  auto has_failed = [&] {
    return (log && log->file.has_failed()) || (perf_map && perf_map->file.has_failed()) ||
           (cpu_profile && cpu_profile->has_failed());
  };
  if (has_failed()) return {exit_status::wrong_usage};

  Runtime& runtime = *new Runtime(options.engine);
  if (sinks.empty()) return {run_program(runtime, options).status};
  sinks.insert(sinks.begin(), &program);
  wanted.diagnoses = log || recording || observing.prints_statistics || !observing.traced_functions.empty();
  wanted.reports_seen_values = observing.traces_deopts;
  wanted.makes_checkpoints = log && !options.engine.is_deterministic;
  if (observing.logs_listings && !wanted.wants_listings)
    wanted.wants_listings = [](const event::Function& function) { return !function.builtin; };
  Recorder recorder(runtime, wanted, sinks);
  RunResult result = run_program(runtime, options);

  if (result.status == exit_status::success) program.has_started = true;  // It may have had no code, as JSON has none.
  ObservedRun run{.status = result.status,
                  .has_started = program.has_started,
                  .earlier_reports = result.failed_to_load ? EarlierFile::Keep : EarlierFile::Replace};
  if (!run.has_started) return run;
  bool was_stopped = result.status == exit_status::interrupted || result.status == exit_status::limit_reached;
  if (wanted.diagnoses) recorder.finish(was_stopped ? Ending::Stopped : Ending::Natural, result.error);
  if (log) log->file.finish();
  if (recording) recording->finish();
  if (cpu_profile) cpu_profile->write(cpu_profile_as_json(*recording), run.earlier_reports);
  if (!recording && standard_error && standard_error->tracing.has_missed())
    write_all(STDERR_FILENO, "hunch: warning: --fn matches no function that ran\n");
  if (has_failed() && run.status == exit_status::success) run.status = exit_status::wrong_usage;
  return run;
}

}  // namespace hunch
