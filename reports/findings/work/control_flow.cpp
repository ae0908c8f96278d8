// reports/findings/work/control_flow.cpp: exceptions and `await`s on a program's ordinary path.
#include "reports/findings/work/work_group.h"

namespace hunch {
namespace {

constexpr double avoidable_share = 0.9;

// Past the constructors of an error's class and of its parents, to the code that asked for the error.
FrameIndex find_thrower(const Recording& recording, FrameIndex frame) {
  const Stacks stacks = recording.stacks();
  frame = stacks.own_frame(frame);
  auto constructs = [&](FrameIndex each) {
    const Stacks::Site* site = stacks.site_of(each);
    return site && site->operation.starts_with("Construct");
  };
  auto calls_parent = [&](FrameIndex each) {
    const Stacks::Site& site = *stacks.site_of(each);
    return site.operation == "ConstructForward" ||
           snippet_at(recording, site.at, Snippet::Expression).starts_with("super");
  };
  while (constructs(stacks.caller_of(frame)) && calls_parent(frame)) frame = stacks.caller_of(frame);
  return frame;
}

bool is_part_of_async_call(const Stacks::Site& site) {
  return site.operation == "Suspend" || site.operation == "Restore" || site.intrinsic == "Await" ||
         site.intrinsic == "CreateAsyncCall" || site.intrinsic == "ResolveAsyncCall";
}

}  // namespace

void find_exceptions(Evidence& evidence) {
  constexpr double fewest_errors = 1000;
  // Beyond this, the time of a builtin that sometimes throws is its own work.
  constexpr double most_ms_for_each_error = 0.003;
  const Stacks stacks = evidence.recording.stacks();
  std::map<const Stacks::Site*, WorkGroup> by_thrower;
  for (WorkGroup& group : group_work(evidence.recording, {Work::MakeError}, Grouping::BySiteAndCaller)) {
    group.frame = find_thrower(evidence.recording, group.frame);
    auto [entry, is_new] = by_thrower.try_emplace(stacks.site_of(group.frame), group);
    if (!is_new) entry->second.calls += group.calls;
  }
  for (const auto& [site, group] : by_thrower) {
    if (group.calls < fewest_errors) continue;
    const std::vector<bool> frames = stacks.frames_under([&](const Stacks::Site& each, const Stacks::Site*) {
      return &each == site || (each.operation == "Throw" && is_same_statement(each.at, site->at));
    });
    auto is_under = [&](const auto& sampled) { return sampled.frame && frames[*sampled.frame]; };
    Finding finding{
        .kind = FindingKind::FrequentExceptions,
        .message = fmt::format("this makes about {} errors, each with its stack", format_estimate(group.calls)),
        .fix = "test for the expected case first, or return a value that says so, and throw only for the unexpected",
        .sites = {site->at},
        .causes = {site->at},
        .weight = static_cast<uint64_t>(group.calls)};
    finding.running_ms = evidence.ledger.claim_up_to(evidence.ledger.select(is_under), avoidable_share,
                                                     most_ms_for_each_error * group.calls) +
                         evidence.ledger.claim_collection(is_under, avoidable_share);
    blame_repetition(evidence, finding, group.frame);
    evidence.findings.push_back(std::move(finding));
  }
}

void find_needless_awaits(Evidence& evidence) {
  constexpr double fewest_awaits = 10'000;
  // An async function that awaits needlessly makes those that await it wait too.
  constexpr double awaits_caused_by_each = 4;
  const Stacks stacks = evidence.recording.stacks();
  const std::vector<WorkGroup> groups =
      group_work(evidence.recording, {Work::AwaitReady, Work::AwaitPending}, Grouping::BySite);
  double ready = 0;
  double pending = 0;
  for (const WorkGroup& group : groups) (group.work == Work::AwaitReady ? ready : pending) += group.calls;

  // No sample says which `await` its job or its promise is for, so their time is shared out by the counts.
  const Ledger::Samples machinery = evidence.ledger.select([&](const Recording::Sample& sample) {
    const Stacks::Site* site = stacks.site_of(sample.frame);
    return site ? is_part_of_async_call(*site) : stacks.builtin_of(sample.frame) == event::Profile::jobs_name;
  });
  auto is_for_machinery = [&](const Ledger::Allocation& allocation) {
    const Stacks::Site* site = stacks.site_of(allocation.frame);
    return site && is_part_of_async_call(*site);
  };
  double unexplained = ready + pending;
  for (const WorkGroup& group : groups) {
    if (group.work != Work::AwaitReady || group.calls < fewest_awaits) continue;
    double explained = group.calls * std::min(awaits_caused_by_each, (ready + pending) / ready);
    double share = avoidable_share * std::min(1.0, explained / unexplained);
    unexplained -= explained;
    const Location& at = group.site->at;
    auto is_calling = [&](const Recording::Sample& sample) {
      return stacks.builtin_of(sample.frame).empty() && !is_part_of_async_call(evidence.site_of(sample));
    };
    constexpr double resuming_share = 0.25;  // The statement's own code is cut in two, and cannot be optimized as one.
    Finding finding{.kind = FindingKind::NeedlessAwait,
                    .message = fmt::format("this awaits a value that is ready already, about {} times",
                                           format_estimate(group.calls)),
                    .fix = "call a plain function here, or await only a result that is a pending promise",
                    .sites = {at},
                    .causes = {at},
                    .weight = static_cast<uint64_t>(group.calls)};
    finding.running_ms = evidence.ledger.claim(machinery, share) +
                         evidence.ledger.claim_collection(is_for_machinery, share) +
                         evidence.ledger.claim(evidence.ledger.on_line(at, is_calling), resuming_share);
    blame_repetition(evidence, finding, group.frame);
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
