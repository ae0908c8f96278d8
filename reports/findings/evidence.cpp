// reports/findings/evidence.cpp: turns samples into costs.
#include "reports/findings/evidence.h"

namespace hunch {

bool Setback::is_type_surprise() const {
  const std::string& why = reason();
  return deopt && (why == "unexpected-type" || why == "not-int32" || why == "not-number" || why == "unexpected-shape");
}

Evidence::Evidence(const Recording& recording) : recording(recording), tree(recording), ledger(recording) {
  for (const auto& [id, version] : recording.versions) add_setbacks(version);
  rank(setbacks, [](const Setback& setback) { return -setback.time_ms; });

  for (const auto& [key, site] : recording.caches) caches_.push_back(&site);
  rank(caches_, [&](const CacheSite* site) { return std::pair(recording.ms_at(site->at), site->hits()); });
  for (const Recording::Sample& sample : recording.summary.profile_ms.samples) {
    if (sample.caller) callee_samples_[key_of(recording.location_of(*sample.caller))].push_back(&sample);
  }
}

// From its first setback until its successor is ready, what a version covered runs in the interpreter.
// The compiler's time is lost too, unless it passes on another thread.
void Evidence::add_setbacks(const Version& version) {
  size_t first = setbacks.size();
  for (const FailedGuard& deopt : version.deopts) setbacks.push_back({&version, &deopt, deopt.time_ms});
  if (version.invalidation) setbacks.push_back({&version, nullptr, version.invalidation->time_ms});
  std::span<Setback> own = std::span(setbacks).subspan(first);
  if (own.empty() || (version.unlink && version.unlink->reason == "loop-finished")) return;

  const Version* successor = recording.successor_of(version);
  double from = std::ranges::min(own, {}, &Setback::time_ms).time_ms;
  double until = successor ? successor->time_ms : recording.end_ms;
  bool was_promoted = !version.invalidation && version.unlink && version.unlink->reason == "superseded" && successor &&
                      successor->effort != version.effort;
  bool was_dropped = version.invalidation || version.unlink;
  double compiling_ms =
      recording.waits_for_compiler && successor && was_dropped && !was_promoted ? successor->compile_ms : 0;
  double ms = compiling_ms;
  std::set<FunctionId> covered{version.at.function_id};
  for (const event::Compile::Call& call : version.calls) {
    if (!call.refusal) covered.insert(call.callee_id);
  }
  for (FunctionId function : covered) {
    auto samples = recording.samples_in(function);
    auto sample = std::ranges::lower_bound(samples, from, {}, &Recording::Sample::time_ms);
    for (; sample != samples.end() && (*sample)->time_ms <= until; ++sample) {
      if ((*sample)->state != event::Profile::State::Interpreter || !charged_.insert(*sample).second) continue;
      // What a builtin does for the interpreter, it would do for optimized code too.
      if (recording.stacks().builtin_of((*sample)->frame).empty()) ms += ledger.claim(**sample, interpreter_share);
    }
  }
  auto count = [](const Setback& each) { return each.deopt ? std::max<double>(each.deopt->count, 1) : 1.0; };
  double total = 0;
  for (const Setback& each : own) total += count(each);
  for (Setback& each : own) {
    each.ms = ms * count(each) / total;
    each.compiling_ms = compiling_ms * count(each) / total;
  }
}

std::vector<const Setback*> Evidence::take_setbacks(Finding& finding,
                                                    const std::function<bool(const Setback&)>& belongs) {
  std::vector<const Setback*> taken;
  for (Setback& setback : setbacks) {
    if (setback.is_taken || !belongs(setback)) continue;
    setback.is_taken = true;
    taken.push_back(&setback);
    finding.recovery_ms += setback.ms;
    finding.compiling_ms += setback.compiling_ms;
    constexpr uint64_t hits_like_a_setback = 1000;
    finding.weight += hits_like_a_setback;
    if (setback.deopt) finding.add_site(setback.deopt->at);
    if (setback.deopt) continue;
    for (const Location& at : setback.version->invalidation->sites) finding.add_site(at);
  }
  return taken;
}

void Evidence::take_setbacks_at_its_places(Finding& finding) {
  std::set<SiteKey> sites;
  std::set<SiteKey> causes;
  for (const Location& at : finding.sites) sites.insert(key_of(at));
  for (const Location& at : finding.causes) causes.insert(key_of(at));
  take_setbacks(finding, [&](const Setback& setback) {
    if (!setback.deopt) return setback.reason() == "shape-left" && causes.contains(key_of(setback.at()));
    return setback.reason() != "never-executed" && sites.contains(key_of(setback.at()));
  });
}

void Evidence::take_cache(Finding& finding, const CacheSite& site, double share) {
  if (!taken_caches_.insert(&site).second) return;
  finding.add_site(site.at);
  finding.running_ms += ledger.claim(ledger.at_site(site.at), share);
  finding.weight += std::max<uint64_t>(site.hits(), site.entries.size());
}

std::vector<const CacheSite*> Evidence::open_caches() const {
  std::vector<const CacheSite*> open = caches_;
  std::erase_if(open, [&](const CacheSite* site) { return is_taken(*site); });
  return open;
}

double Evidence::claim_on_line(const Location& at, double since_ms, double share, bool (*counts)(std::string_view)) {
  auto accepts = [&](const Recording::Sample& sample) {
    return sample.time_ms >= since_ms && counts(site_of(sample).operation);
  };
  return ledger.claim(ledger.on_line(at, accepts), share);
}

const Ledger::Samples& Evidence::samples_in_callees(const Location& at) const {
  static const Ledger::Samples none;
  auto found = callee_samples_.find(key_of(at));
  return found == callee_samples_.end() ? none : found->second;
}

const Stacks::Site& Evidence::site_of(const Recording::Sample& sample) const {
  return recording.summary.profile_ms.sites[*sample.site];
}

const Stacks::Site* Evidence::loop_around(const Location& at) const {
  for (const Recording::Sample* sample : recording.samples_in(at.function_id)) {
    if (site_of(*sample).at.line == at.line) return recording.stacks().loop_around(site_of(*sample));
  }
  return nullptr;
}

bool is_arithmetic(std::string_view operation) {
  constexpr std::string_view starts[] = {"Add",           "Subtract",  "Multiply",  "Divide",  "Remainder",
                                         "Bit",           "Shift",     "Less",      "Greater", "JumpIfLess",
                                         "JumpIfGreater", "Increment", "Decrement", "Negate"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return operation.starts_with(start); });
}

Finding::Note Evidence::quote(const char* title, const Location& at, const std::string& remark) const {
  std::string snippet = snippet_at(recording, at);
  return {title, at, remark.empty() ? snippet : fmt::format("{} ({})", snippet, remark)};
}

}  // namespace hunch
