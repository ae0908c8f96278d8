// shell/reports/observed_run.cpp: one sink for each sort of output.
#include "shell/reports/observed_run.h"

#include <unistd.h>

#include <filesystem>

#include "engine/events/log.h"
#include "shell/exit_status.h"
#include "shell/files.h"
#include "shell/reports/json_reports.h"
#include "shell/reports/output_file.h"
#include "shell/reports/trace.h"
#include "shell/run.h"

namespace hunch {
namespace {

class LogSink final : public EventSink {
 public:
  explicit LogSink(const std::string& path) : file(path) {}

  void receive(const Event& event) override {
    constexpr size_t most_buffered = 1 << 16;
    if (file.has_failed()) return;
    buffer_.append(format_event(event)).push_back('\n');
    // What the optimizer did is the likeliest clue to a crash.
    bool is_urgent =
        std::holds_alternative<event::Compile>(event.body) || std::holds_alternative<event::Deopt>(event.body);
    if (is_urgent || buffer_.size() > most_buffered) flush();
  }
  void flush() override {
    file.write(buffer_);
    buffer_.clear();
  }

  OutputFile file;

 private:
  std::string buffer_;
};

// perf looks for this file by the number of the process.
class PerfMapSink final : public EventSink {
 public:
  void receive(const Event& event) override {
    const auto* code = std::get_if<event::Compile>(&event.body);
    if (!code) return;
    text_.line("{:x} {:x} JS:{} {} ({}{})", code->address, code->size, code->at.function, text_.place(code->at),
               code->effort, code->osr ? ", OSR" : "");
    file.write(text_.take());
  }

  OutputFile file{fmt::format("/tmp/perf-{}.map", getpid())};

 private:
  Text text_{Color::No, ""};
};

class StandardErrorSink final : public EventSink {
 public:
  explicit StandardErrorSink(const ObservingOptions& options) : options_(options) {}

  void receive(const Event& event) override {
    write_trace_line(text_, event, {options_.traces_optimizations, options_.traces_deopts, options_.traces_caches});
    const auto* summary = std::get_if<event::Summary>(&event.body);
    if (summary && summary->is_final && options_.prints_statistics) write_statistics(text_, *summary);
    write_all(STDERR_FILENO, text_.take());
  }

 private:
  const ObservingOptions& options_;
  Text text_{Color{uses_color(STDERR_FILENO)}, real_path(".")};
};

}  // namespace

bool has_clashing_files(const RunOptions& options, std::vector<std::string> inputs, std::vector<std::string> outputs) {
  inputs.insert(inputs.end(), options.scripts.begin(), options.scripts.end());
  if (options.module) inputs.push_back(*options.module);
  if (!options.module && !options.code && !options.words.empty()) inputs.push_back(options.words[0]);
  outputs.insert(outputs.end(), {options.observing.log, options.observing.cpu_profile});
  for (const std::string& output : outputs) {
    if (output.empty() || output == "-" || output.starts_with("/dev/")) continue;
    for (const std::string& other : inputs) {
      std::error_code unknown;
      if (other != output && !std::filesystem::equivalent(other, output, unknown)) continue;
      write_all(STDERR_FILENO, fmt::format("hunch: {} is named twice, and would be overwritten\n", output));
      return true;
    }
    inputs.push_back(output);
  }
  return false;
}

int run_observed(const RunOptions& options, Recording* recording, RecorderOptions wanted) {
  const ObservingOptions& observing = options.observing;
  if (has_clashing_files(options, {}, {})) return exit_status::wrong_usage;
  std::optional<LogSink> log;
  std::optional<PerfMapSink> perf_map;
  std::optional<StandardErrorSink> standard_error;
  std::optional<OutputFile> cpu_profile;
  std::optional<Recording> own_recording;
  std::vector<EventSink*> sinks;
  if (!observing.log.empty()) sinks.push_back(&log.emplace(observing.log));
  if (observing.writes_perf_map) sinks.push_back(&perf_map.emplace());
  if (observing.traces_optimizations || observing.traces_deopts || observing.traces_caches ||
      observing.prints_statistics)
    sinks.push_back(&standard_error.emplace(observing));
  if (!observing.cpu_profile.empty()) cpu_profile.emplace(observing.cpu_profile);
  if (cpu_profile && !recording) recording = &own_recording.emplace();
  if (recording) sinks.push_back(recording);
  auto has_failed = [&] {
    return (log && log->file.has_failed()) || (perf_map && perf_map->file.has_failed()) ||
           (cpu_profile && cpu_profile->has_failed());
  };
  if (has_failed()) return exit_status::wrong_usage;

  Runtime& runtime = *new Runtime(options.engine);
  if (sinks.empty()) return run_program(runtime, options);
  wanted.diagnoses = log || recording || observing.prints_statistics;
  wanted.reports_seen_values = observing.traces_deopts;
  wanted.records_stacks = cpu_profile.has_value();
  wanted.makes_checkpoints = log && !options.engine.is_deterministic;
  if (observing.logs_listings && !wanted.wants_listings)
    wanted.wants_listings = [](const event::Function& function) { return !function.builtin; };
  Recorder recorder(runtime, wanted, sinks);
  int status = run_program(runtime, options);
  if (wanted.diagnoses)
    recorder.finish(status == exit_status::interrupted || status == exit_status::limit_reached ? Ending::Stopped
                                                                                               : Ending::Natural);
  if (recording) recording->finish();
  if (cpu_profile) cpu_profile->write(cpu_profile_as_json(*recording));
  return has_failed() && status == exit_status::success ? exit_status::wrong_usage : status;
}

}  // namespace hunch
