// reports/profile/account.cpp: a sample belongs to what was innermost.
#include "reports/profile/account.h"

namespace hunch {

using State = event::Profile::State;

const char* name_of(RunPart part) {
#define HUNCH_NAME(enumerator, name) name,
  static constexpr const char* names[] = {HUNCH_RUN_PARTS(HUNCH_NAME)};
#undef HUNCH_NAME
  return names[raw(part)];
}

std::optional<RunPart> part_of(const Recording& recording, const Recording::Sample& sample) {
  switch (sample.state) {
    case State::Recorder: return {};
    case State::Parser: return RunPart::Loading;
    case State::Compiler: return RunPart::Compiler;
    case State::Collector: return RunPart::Collector;
    case State::Interpreter:
    case State::Optimized:
    case State::Other: break;
  }
  const Stacks stacks = recording.stacks();
  std::string_view builtin = stacks.builtin_of(sample.frame);
  if (builtin == event::Profile::jobs_name) return RunPart::Jobs;
  if (builtin == "require") return RunPart::Loading;
  if (!stacks.own_frame(sample.frame)) return RunPart::Host;
  if (sample.pattern) return RunPart::Patterns;
  if (!builtin.empty()) return RunPart::Builtins;
  return sample.state == State::Optimized ? RunPart::Optimized : RunPart::Interpreter;
}

Account account_for(const Recording& recording) {
  const event::Summary& summary = recording.summary;
  Account account;
  std::map<RunPart, double> ms_by_part;
  for (const Recording::Sample& sample : summary.profile_ms.samples) {
    std::optional<RunPart> part = part_of(recording, sample);
    (part ? ms_by_part[*part] : account.recorder_ms) += sample.ms;
  }
  double other_threads_ms = std::max(0.0, summary.compiler_ms - ms_by_part[RunPart::Compiler]);
  if (recording.waits_for_compiler) {
    account.awaited_ms = summary.compiler_ms - ms_by_part[RunPart::Compiler];
    ms_by_part[RunPart::Compiler] = summary.compiler_ms;
  } else {
    account.compile_threads_ms = other_threads_ms;
  }
  account.total_ms = summary.total_ms;
  for (auto [part, ms] : ms_by_part) {
    if (ms > 0) account.parts.push_back({part, ms});
  }
  rank(account.parts, &Account::Entry::ms);
  for (const event::Profile::Allocation& allocation : summary.profile_ms.allocations)
    account.allocated_bytes += allocation.bytes;
  return account;
}

void write_account(Text& text, const Account& account) {
  if (account.total_ms <= 0) return text.line("{} no samples were taken", paint(Style::Bold, "Run:"));
  std::vector<std::string> parts;
  for (auto [part, ms] : account.parts)
    parts.push_back(fmt::format("{} {}", name_of(part), format_share(ms, account.total_ms)));
  std::vector<std::string> beside;
  if (account.compile_threads_ms > 0) beside.push_back(format_ms(account.compile_threads_ms) + " on compile threads");
  if (account.allocated_bytes > 0) beside.push_back(format_bytes(account.allocated_bytes) + " allocated");
  text.line("{} {} of processor time{}", paint(Style::Bold, "Run:"), format_ms(account.total_ms),
            beside.empty() ? "" : "; also " + join(beside, " and "));
  text.list("  ", parts);
}

}  // namespace hunch
