// reports/findings/work/work_group.cpp: a sample stands for as many calls as its weight holds of its size.
#include "reports/findings/work/work_group.h"

#include <cmath>

namespace hunch {
namespace {

// The builtins that call a function for each element.
bool is_iterating_builtin(std::string_view name) {
  constexpr std::string_view methods[] = {"forEach",     "map",  "flatMap",  "filter", "reduce",
                                          "reduceRight", "some", "every",    "find",   "from",
                                          "findIndex",   "sort", "toSorted", "replace"};
  return std::ranges::count(methods, name.substr(name.rfind('.') + 1)) != 0;
}

}  // namespace

std::vector<WorkGroup> group_work(const Recording& recording, std::initializer_list<Work> kinds, Grouping grouping) {
  constexpr size_t most_groups = 400;
  struct Gathered {
    WorkGroup group;
    std::map<FrameIndex, uint64_t> weights;
  };
  const Stacks stacks = recording.stacks();
  std::map<std::tuple<const Stacks::Site*, const Stacks::Site*, Work>, Gathered> gathered;
  for (const event::Profile::WorkSample& sample : recording.summary.profile_ms.work) {
    const Stacks::Site* site = stacks.own_site(sample.frame);
    if (!site || std::ranges::count(kinds, sample.work) == 0) continue;
    const Stacks::Site* caller = stacks.site_of(stacks.own_caller(sample.frame));
    auto& [group, weights] = gathered[{site, grouping == Grouping::BySite ? nullptr : caller, sample.work}];
    auto weight = static_cast<double>(sample.weight);
    group.work = sample.work;
    group.site = site;
    group.builtin = stacks.builtin_of(sample.frame);
    group.sizes.push_back(sample.size);
    group.calls += weight / static_cast<double>(sample.size);
    group.elements += weight;
    if (sample.is_repeat) group.repeated_elements += weight;
    group.largest = std::max(group.largest, sample.size);
    weights[sample.frame] += sample.weight;
  }
  std::vector<WorkGroup> groups;
  for (auto& [key, each] : gathered) {
    each.group.frame =
        std::ranges::max_element(each.weights, {}, [](const auto& entry) { return entry.second; })->first;
    groups.push_back(std::move(each.group));
  }
  rank(groups, &WorkGroup::elements);
  groups.resize(std::min(groups.size(), most_groups));
  return groups;
}

void blame_repetition(const Evidence& evidence, Finding& finding, FrameIndex frame) {
  constexpr size_t most_calls = 3;
  const Stacks stacks = evidence.recording.stacks();
  frame = stacks.own_frame(frame);
  for (size_t calls = 0; frame && calls <= most_calls; calls++) {
    const Stacks::Site& site = *stacks.site_of(frame);
    if (calls > 0) {
      finding.add_cause(site.at);
      finding.notes.push_back(evidence.quote("call", site.at));
    }
    const Stacks::Site* loop = stacks.loop_around(site);
    if (is_iterating_builtin(stacks.builtin_of(stacks.caller_of(frame))) && !loop)
      loop = stacks.site_of(stacks.own_caller(frame));
    if (loop) {
      finding.add_cause(loop->at);
      finding.notes.push_back({"loop", loop->at, snippet_at(evidence.recording, loop->at, Snippet::Line)});
      return;
    }
    frame = stacks.own_caller(frame);
  }
}

std::string format_estimate(double count) {
  constexpr double largest = 1e18;
  count = std::clamp(count, 1.0, largest);
  double unit = std::max(1.0, std::pow(10, std::floor(std::log10(count)) - 1));
  return format_count(std::llround(std::round(count / unit) * unit));
}

}  // namespace hunch
