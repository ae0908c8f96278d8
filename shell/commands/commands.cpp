// shell/commands/commands.cpp: gets a recording, from a run or from a log, and writes the report that was asked for.
#include "shell/commands/commands.h"

#include <unistd.h>

#include "host/files.h"
#include "reports/explain_report.h"
#include "reports/gate/sarif.h"
#include "reports/html_report.h"
#include "reports/ir_glossary.h"
#include "reports/ir_report.h"
#include "reports/json_reports.h"
#include "reports/log_reader.h"
#include "reports/profile/profile_report.h"
#include "shell/commands/observed_run.h"
#include "shell/exit_status.h"
#include "shell/outputs/clashes.h"

namespace hunch {
namespace {

using Command = ReportRequest::Command;

int refuse(const std::string& problem) {
  write_all(STDERR_FILENO, "hunch: " + problem + "\n");
  return exit_status::wrong_usage;
}

void warn(const std::string& warning) {
  Text text(Color::No, "");
  text.line("hunch: warning: {}", warning);
  write_all(STDERR_FILENO, text.take());
}

bool read_log_or_complain(Recording& recording, const std::string& path) {
  std::string problem = read_log(path, recording);
  if (!problem.empty()) refuse(problem);
  for (const std::string& warning : recording.warnings) warn(warning);
  return problem.empty();
}

class Reporter {
 public:
  explicit Reporter(const ReportRequest& request)
      : request_(request), output_(request.output), selection_(request.functions) {
    if (!request.page.empty()) page_.emplace(request.page);
    if (!request.sarif.empty()) sarif_.emplace(request.sarif);
  }

  int run() {
    if (has_failed()) return exit_status::wrong_usage;
    if (request_.wants_glossary) return explain_words();
    if (std::string problem = read_baseline(); !problem.empty()) return refuse(problem);
    int status = exit_status::success;
    if (request_.logs.empty()) {
      ObservedRun run = record();
      if (!run.has_started) return run.status;
      status = run.status;
      earlier_reports_ = run.earlier_reports;
    } else if (!read_log_or_complain(recording_, request_.logs[0])) {
      return exit_status::wrong_usage;
    }
    int outcome = request_.command == Command::Diff ? compare() : report();
    if (has_failed()) outcome = exit_status::wrong_usage;
    return status != exit_status::success ? status : outcome;
  }

 private:
  bool has_failed() const {
    return output_.has_failed() || (page_ && page_->has_failed()) || (sarif_ && sarif_->has_failed());
  }
  Text new_text() const { return {Color{request_.output == "-" && uses_color(STDOUT_FILENO)}, recording_.directory}; }
  Extent extent() const {
    return request_.wants_all || !selection_.is_everything() ? Extent::Everything : Extent::WhatMatters;
  }

  int explain_words() {
    Text text = new_text();
    write_glossary(text);
    output_.write(text.take(), EarlierFile::Replace);
    return has_failed() ? exit_status::wrong_usage : exit_status::success;
  }

  std::string read_baseline() {
    if (request_.baseline.empty()) return {};
    TextFile file = TextFile::read(request_.baseline);
    if (!file.problem.empty()) return file.problem;
    std::string problem = baseline_.emplace().read(file.text);
    if (problem.empty()) return {};
    return fmt::format("{} is no baseline that `hunch explain --json` wrote: {}", request_.baseline, problem);
  }

  // Listings take longer to make than the code, so a large program's page has them only for what proves to be hot.
  bool wants_listings(const event::Function& function) const {
    constexpr size_t most_versions_listed_in_full = 100;
    if (!selection_.may_include(function)) return false;
    if (!page_ || !selection_.is_everything() || recording_.versions.size() < most_versions_listed_in_full) return true;
    const FunctionRecord& record = recording_.function(function.at.function_id);
    return !record.versions.empty() || record.was_inlined;
  }

  ObservedRun record() {
    RecorderOptions wanted{.counts_loops = request_.command != Command::Ir,
                           .lists_passes = request_.wants_passes,
                           .lists_unused_functions = !selection_.is_everything()};
    if (request_.command == Command::Ir || page_)
      wanted.wants_listings = [this](const event::Function& function) { return wants_listings(function); };
    ObservedRun run = run_observed(request_.run, &recording_, std::move(wanted));
    if (recording_.summary.stopped) {
      recording_.warnings.emplace_back("the program was cut short, and the report covers what had run");
      warn(recording_.warnings.back());
    }
    return run;
  }

  int report() {
    if (std::string problem = selection_.resolve(recording_); !problem.empty()) return refuse(problem);
    if (request_.command == Command::Explain) return explain();
    output_.write(request_.wants_json ? report_as_json() : report_as_text(), earlier_reports_);
    return exit_status::success;
  }

  std::string report_as_json() const {
    if (request_.command == Command::Deopts) return deopts_as_json(recording_, group_deopts(recording_, selection_));
    if (request_.command == Command::Ics) return ics_as_json(recording_, rank_caches(recording_, selection_));
    return profile_as_json(recording_, break_down(recording_, request_.view, selection_));
  }

  std::string report_as_text() const {
    Text text = new_text();
    if (request_.command == Command::Ir) {
      write_ir(text, recording_, selection_, request_.ir);
    } else if (request_.command == Command::Deopts) {
      write_deopts(text, recording_, group_deopts(recording_, selection_), extent());
    } else if (request_.command == Command::Ics) {
      write_ics(text, recording_, rank_caches(recording_, selection_), extent());
    } else {
      write_profile(text, recording_, break_down(recording_, request_.view, selection_), Extent{request_.wants_all});
    }
    return text.take();
  }

  int explain() {
    const Verdict verdict =
        judge(recording_, selection_, Extent{request_.wants_all}, baseline_ ? &*baseline_ : nullptr);
    for (const std::string& warning : verdict.warnings) warn(warning);
    Text text = new_text();
    if (!request_.wants_json) write_findings(text, recording_, verdict);
    output_.write(request_.wants_json ? findings_as_json(recording_, verdict) : text.take(), earlier_reports_);
    if (page_) page_->write(render_page(recording_, verdict), earlier_reports_);
    if (sarif_) sarif_->write(findings_as_sarif(recording_, verdict, HUNCH_VERSION), earlier_reports_);
    return deny(verdict);
  }

  int deny(const Verdict& verdict) const {
    const std::vector<std::string>& kinds = request_.denied_kinds;
    int status = exit_status::success;
    for (const Finding& finding : verdict.shown) {
      bool is_denied = kinds.empty() ? verdict.has_baseline : std::ranges::count(kinds, name_of(finding.kind)) != 0;
      if (!is_denied) continue;
      Text denial(Color::No, recording_.directory);
      denial.line("hunch: denied: {} at {}", name_of(finding.kind), denial.place(finding.sites[0]));
      write_all(STDERR_FILENO, denial.take());
      status = exit_status::denied_finding;
    }
    return status;
  }

  int compare() {
    Recording after;
    if (!read_log_or_complain(after, request_.logs[1])) return exit_status::wrong_usage;
    // The change may have added or removed the function.
    Selection after_selection = selection_;
    std::string problem = selection_.resolve(recording_);
    if (!after_selection.resolve(after).empty() && !problem.empty()) return refuse(problem);
    RunComparison comparison = compare_runs({recording_, selection_}, {after, after_selection});
    Text text = new_text();
    if (!request_.wants_json) write_comparison(text, comparison, extent());
    output_.write(request_.wants_json ? comparison_as_json(comparison) : text.take(), earlier_reports_);
    return exit_status::success;
  }

  const ReportRequest& request_;
  WholeOutput output_;
  std::optional<WholeOutput> page_;
  std::optional<WholeOutput> sarif_;
  std::optional<Baseline> baseline_;
  EarlierFile earlier_reports_ = EarlierFile::Replace;
  Selection selection_;
  Recording recording_;
};

}  // namespace

int make_report(const ReportRequest& request) {
  CommandFiles files{.inputs = request.logs, .outputs = {request.output, request.page, request.sarif}};
  files.inputs.push_back(request.baseline);
  if (has_clashing_files(request.run, std::move(files))) return exit_status::wrong_usage;
  return Reporter(request).run();
}

}  // namespace hunch
