// shell/commands/compare.cpp: runs A B, B A, A B and so on, so that a machine's drift favours neither.
#include "shell/commands/compare.h"

#include <unistd.h>

#include <CLI/CLI.hpp>

#include "host/files.h"
#include "reports/timing_report.h"
#include "shell/commands/timed_process.h"
#include "shell/exit_status.h"
#include "shell/outputs/clashes.h"
#include "shell/outputs/whole_output.h"

namespace hunch {
namespace {

struct CompareRequest {
  std::vector<std::string> words;  // A, B, and then the arguments of both.
  std::string runner = path_of_this_program();
  std::vector<std::string> runner_options;
  size_t pairs = 0;  // 0 to choose by the time that they take.
  bool uses_wall_clock = false;
  bool wants_json = false;
  std::string output = "-";
};

void add_options(CLI::App& app, CompareRequest& request) {
  constexpr size_t most_pairs = 100'000;
  app.prefix_command();
  app.footer("After the options come the two programs, A and B, and then any arguments for both.");
  app.add_option("--runs", request.pairs, "Run each this often; the default is 6 to 40, by their time")
      ->check(CLI::Range(size_t{2}, most_pairs).description(""))
      ->type_name("N");
  app.add_flag("--wall", request.uses_wall_clock, "Judge by the clock, and not by processor time");
  app.add_flag("--json", request.wants_json, "Write JSON");
  app.add_option("-o,--output", request.output, "Write the report to a file")->type_name("FILE");
  auto* runner =
      app.add_option("--with", request.runner, "Run both with another engine, such as node")->type_name("PROGRAM");
  for (const char* flag : {"--no-jit", "--jitless", "--deterministic"}) {
    auto pass_on = [&request, flag] { request.runner_options.emplace_back(flag); };
    app.add_flag_callback(flag, pass_on, "As for any run")->excludes(runner);
  }
  for (const char* option : {"--timeout", "--max-heap", "--effort", "--script"}) {
    auto pass_on = [&request, option](const std::string& value) {
      request.runner_options.insert(request.runner_options.end(), {option, value});
    };
    app.add_option_function<std::string>(option, pass_on, "As for any run")->trigger_on_parse()->excludes(runner);
  }
}

int complain(int status, const std::string& problem) {
  write_all(STDERR_FILENO, "hunch: " + problem + "\n");
  return status;
}

class Comparison {
 public:
  explicit Comparison(const CompareRequest& request)
      : timings{
            .a = {.file = request.words[0]}, .b = {.file = request.words[1]}, .clock = Clock{request.uses_wall_clock}},
        request_(request) {}

  // Returns the exit status.
  int run() {
    // The first pair fills the system's caches, and does not count.
    const TimedProcess first_a = run_once(timings.a);
    if (status_ != exit_status::success) return status_;
    const TimedProcess first_b = run_once(timings.b);
    timings.have_same_output = first_a.output_hash == first_b.output_hash;
    size_t pairs = request_.pairs != 0 ? request_.pairs : choose_pairs(first_a.wall_ms + first_b.wall_ms);
    for (size_t pair = 0; pair < pairs; pair++) {
      bool starts_with_a = pair % 2 == 0;
      measure(starts_with_a ? timings.a : timings.b);
      measure(starts_with_a ? timings.b : timings.a);
    }
    return status_;
  }

  Timings timings;

 private:
  static size_t choose_pairs(double ms_of_a_pair) {
    constexpr double wanted_ms = 15'000;
    constexpr double fewest = 6;
    constexpr double most = 40;
    return static_cast<size_t>(std::clamp(wanted_ms / ms_of_a_pair, fewest, most));
  }

  TimedProcess run_once(const TimedProgram& program) {
    std::vector<std::string> words{request_.runner};
    words.insert(words.end(), request_.runner_options.begin(), request_.runner_options.end());
    words.insert(words.end(), {"--", program.file});
    words.insert(words.end(), request_.words.begin() + 2, request_.words.end());
    TimedProcess process = TimedProcess::run(std::move(words));
    if (!process.problem.empty()) status_ = complain(exit_status::wrong_usage, process.problem);
    if (process.status == exit_status::success) return process;
    write_all(STDERR_FILENO, process.last_errors);
    status_ = complain(process.status,
                       fmt::format("{} ended with status {}, so nothing is compared", program.file, process.status));
    return process;
  }

  void measure(TimedProgram& program) {
    if (status_ != exit_status::success) return;
    const TimedProcess process = run_once(program);
    program.processor_ms.push_back(process.processor_ms);
    program.wall_ms.push_back(process.wall_ms);
  }

  const CompareRequest& request_;
  int status_ = exit_status::success;
};

}  // namespace

int compare_programs(std::vector<std::string> words) {
  CompareRequest request;
  CLI::App app(compare_description, "hunch compare");
  add_options(app, request);
  app.final_callback([&] { request.words = program_words(app); });
  if (std::optional<int> status = parse_words(app, std::move(words))) return *status;
  if (request.words.size() < 2)
    return complain(exit_status::wrong_usage, "compare needs two programs\nTry 'hunch compare --help'.");
  note_late_options(request.words, {"--json", "--runs", "--with", "--wall"});
  if (has_clashing_files({.words = request.words}, {.outputs = {request.output}})) return exit_status::wrong_usage;
  WholeOutput output(request.output);
  if (output.has_failed()) return exit_status::wrong_usage;

  Comparison comparison(request);
  if (int status = comparison.run(); status != exit_status::success) return status;
  Text text(Color{request.output == "-" && uses_color(STDOUT_FILENO)}, "");
  if (!request.wants_json) write_timings(text, comparison.timings);
  output.write(request.wants_json ? timings_as_json(comparison.timings) : text.take(), EarlierFile::Replace);
  return output.has_failed() ? exit_status::wrong_usage : exit_status::success;
}

}  // namespace hunch
