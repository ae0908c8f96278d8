// shell/commands/command_options.cpp: declares each command's options to CLI11.
#include "shell/commands/command_options.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "reports/findings/finding.h"
#include "shell/commands/commands.h"
#include "shell/commands/compare.h"
#include "shell/exit_status.h"

namespace hunch {
namespace {

using Command = ReportRequest::Command;

struct CommandName {
  Command command;
  const char* name;
  const char* description;
};
constexpr CommandName commands[] = {
    {Command::Explain, "explain", "Runs a program, and says why it is slow and what to change."},
    {Command::Profile, "profile", "Runs a program, and shows where all of its time or its allocated bytes went."},
    {Command::Deopts, "deopts", "Runs a program, and shows where it left optimized code."},
    {Command::Ics, "ics", "Runs a program, and shows the shapes that each property access met."},
    {Command::Ir, "ir", "Runs a program, and shows its bytecode, graph, LLVM IR or machine code."},
    {Command::Diff, "diff", "Compares two logs, and shows the findings and deopts that a change removed or added."},
};

void add_ir_options(CLI::App& app, ReportRequest& request) {
  app.add_option("--emit", request.ir.form, "The form to show; the default is graph")
      ->check(CLI::IsMember({"bytecode", "graph", "llvm", "asm"}))
      ->type_name("");
  app.add_flag("--passes", request.wants_passes, "Also show what each pass changed");
  app.add_flag("--last", request.ir.wants_last_only, "Show only the last version of each function");
  app.add_flag("--glossary", request.wants_glossary, "Explain the words of a graph, and run nothing");
}

void add_explain_options(CLI::App& app, ReportRequest& request) {
  app.add_option("--html", request.page, "Also write a page that needs no network")->type_name("PAGE");
  app.add_option("--sarif", request.sarif, "Also write the findings as SARIF, for code review")->type_name("FILE");
  app.add_option("--baseline", request.baseline,
                 "Show only what an earlier --json lacks, and exit with status 4 if any")
      ->type_name("JSON");
  app.add_option("--deny", request.denied_kinds, "Exit with status 4 if a finding of one of these kinds is shown")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(std::vector<std::string>(std::begin(finding_kind_names), std::end(finding_kind_names)))
                  .description(""))
      ->type_name("KIND,...");
}

void add_profile_options(CLI::App& app, ReportRequest& request) {
  const std::vector<std::string> names(std::begin(profile_view_names), std::end(profile_view_names));
  auto choose = [&request, names](const std::string& name) {
    request.view = static_cast<ProfileView>(std::ranges::find(names, name) - names.begin());
  };
  app.add_option_function<std::string>("--by", choose, "What a row is; the default is function")
      ->check(CLI::IsMember(names))
      ->type_name("");
}

void add_report_options(CLI::App& app, ReportRequest& request) {
  Command command = request.command;
  app.add_option("-o,--output", request.output, "Write the report to a file")->type_name("FILE");
  app.add_option("--fn", request.functions, "Only this function; may be repeated")
      ->allow_extra_args(false)
      ->type_name("NAME|FILE:LINE");
  if (command != Command::Ir) {
    app.add_flag("--json", request.wants_json, "Write JSON");
    app.add_flag("--all", request.wants_all, "Also show what is too cheap to matter");
  }
  if (command == Command::Diff) {
    app.add_option("LOGS", request.logs, "What --log wrote before the change, and after it")
        ->expected(2)
        ->allow_extra_args(false)
        ->required()
        ->type_name("");
    return;
  }
  app.add_option("--from", request.logs, "Read what --log wrote, instead of running a program")
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("LOG");
  if (command == Command::Ir) add_ir_options(app, request);
  if (command == Command::Explain) add_explain_options(app, request);
  if (command == Command::Profile) add_profile_options(app, request);
}

const char* find_mistake(const ReportRequest& request) {
  const ObservingOptions& observing = request.run.observing;
  bool observes = !observing.log.empty() || !observing.cpu_profile.empty() || observing.writes_perf_map ||
                  observing.prints_statistics || observing.traces();
  bool has_subject = !request.logs.empty() || request.run.names_a_program();
  if (request.wants_glossary) return has_subject ? "takes no program or log with --glossary" : nullptr;
  if (!has_subject) return "needs a FILE, or --from LOG";
  if (!request.logs.empty() && request.run.names_a_program()) return "takes a program or --from LOG, but not both";
  if (!request.logs.empty() && observes)
    return "runs nothing with --from, so there is nothing to log, trace or profile";
  if (request.wants_passes && request.ir.form == "bytecode")
    return "has no --passes for bytecode: the passes work on the graph";
  if (request.wants_passes && !request.logs.empty()) return "needs a program for --passes: no log has them";
  return nullptr;
}

}  // namespace

std::optional<int> try_report_command(const std::vector<std::string>& words) {
  if (!words.empty() && words[0] == "compare") return compare_programs({words.begin() + 1, words.end()});
  const auto* named = std::ranges::find(commands, words.empty() ? "" : words[0], &CommandName::name);
  if (named == std::end(commands)) return {};
  ReportRequest request{.command = named->command, .run = {.prints_to_standard_error = true}};
  CLI::App app(named->description, fmt::format("hunch {}", named->name));
  add_report_options(app, request);
  if (request.command != Command::Diff) add_run_options(app, request.run);
  if (std::optional<int> status = parse_words(app, {words.begin() + 1, words.end()})) return status;
  if (const char* mistake = find_mistake(request)) {
    fmt::print(stderr, "hunch: {} {}\nTry '{} --help'.\n", named->name, mistake, app.get_name());
    return exit_status::wrong_usage;
  }
  note_late_options(request.run.words, {"--all", "--json", "--html", "--deny", "--fn", "--emit", "--passes",
                                        "--deterministic", "--by", "--baseline", "--sarif", "--last"});
  request.run.observing.traced_functions = request.functions;
  return make_report(request);
}

std::string describe_report_commands() {
  std::string text = "Commands, each with its own --help:";
  for (const CommandName& each : commands) text += fmt::format("\n  hunch {:<8} {}", each.name, each.description);
  return text + fmt::format("\n  hunch {:<8} {}", "compare", compare_description);
}

}  // namespace hunch
