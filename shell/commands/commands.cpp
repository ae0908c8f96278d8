// shell/commands/commands.cpp: gets a recording, from a run or from a log, and writes the report that was asked for.
#include "shell/commands/commands.h"

#include <unistd.h>

#include "host/files.h"
#include "reports/explain_report.h"
#include "reports/html_report.h"
#include "reports/ir_report.h"
#include "reports/json_reports.h"
#include "reports/log_reader.h"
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

bool read_log_or_complain(Recording& recording, const std::string& path) {
  std::string problem = read_log(path, recording);
  if (!problem.empty()) refuse(problem);
  for (const std::string& warning : recording.warnings) write_all(STDERR_FILENO, "hunch: warning: " + warning + "\n");
  return problem.empty();
}

class Reporter {
 public:
  explicit Reporter(const ReportRequest& request)
      : request_(request), output_(request.output), selection_(request.functions) {
    if (!request.page.empty()) page_.emplace(request.page);
  }

  int run() {
    if (has_failed()) return exit_status::wrong_usage;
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
  bool has_failed() const { return output_.has_failed() || (page_ && page_->has_failed()); }
  Text new_text() const { return {Color{request_.output == "-" && uses_color(STDOUT_FILENO)}, recording_.directory}; }
  Extent extent() const {
    return request_.wants_all || !selection_.is_everything() ? Extent::Everything : Extent::WhatMatters;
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
    RecorderOptions wanted{.lists_passes = request_.wants_passes,
                           .lists_unused_functions = !selection_.is_everything()};
    if (request_.command == Command::Ir || page_)
      wanted.wants_listings = [this](const event::Function& function) { return wants_listings(function); };
    ObservedRun run = run_observed(request_.run, &recording_, std::move(wanted));
    if (recording_.summary.stopped) {
      recording_.warnings.emplace_back("the program was cut short, and the report covers what had run");
      write_all(STDERR_FILENO, "hunch: warning: " + recording_.warnings.back() + "\n");
    }
    return run;
  }

  int report() {
    if (std::string problem = selection_.resolve(recording_); !problem.empty()) return refuse(problem);
    if (request_.command == Command::Explain) return explain();
    Text text = new_text();
    std::string json;
    if (request_.command == Command::Ir) {
      write_ir(text, recording_, selection_, request_.form);
    } else if (request_.command == Command::Deopts) {
      std::vector<DeoptGroup> groups = group_deopts(recording_, selection_);
      request_.wants_json ? void(json = deopts_as_json(recording_, groups)) : write_deopts(text, recording_, groups);
    } else {
      std::vector<const CacheSite*> sites = rank_caches(recording_, selection_);
      request_.wants_json ? void(json = ics_as_json(recording_, sites)) : write_ics(text, recording_, sites, extent());
    }
    output_.write(json + text.take(), earlier_reports_);
    return exit_status::success;
  }

  int explain() {
    std::vector<Finding> all = diagnose(recording_);
    std::erase_if(all, [&](const Finding& finding) { return !concerns(finding, selection_); });
    std::vector<Finding> shown;
    std::ranges::copy_if(all, std::back_inserter(shown),
                         [&](const Finding& finding) { return finding.matters || request_.wants_all; });
    Text text = new_text();
    if (!request_.wants_json) write_findings(text, recording_, shown, all.size() - shown.size());
    output_.write(request_.wants_json ? findings_as_json(recording_, shown) : text.take(), earlier_reports_);
    if (page_) {
      std::string page = render_page(recording_, all, request_.wants_all ? Extent::Everything : Extent::WhatMatters);
      page_->write(page, earlier_reports_);
    }

    int status = exit_status::success;
    for (const Finding& finding : shown) {
      if (std::ranges::count(request_.denied_kinds, name_of(finding.kind)) == 0) continue;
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
  EarlierFile earlier_reports_ = EarlierFile::Replace;
  Selection selection_;
  Recording recording_;
};

}  // namespace

int make_report(const ReportRequest& request) {
  if (has_clashing_files(request.run, {.inputs = request.logs, .outputs = {request.output, request.page}}))
    return exit_status::wrong_usage;
  return Reporter(request).run();
}

}  // namespace hunch
