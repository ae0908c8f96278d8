// reports/findings/work/repeated_work.cpp: scans and copies that a loop repeats, so that the work grows with the
// square of the data. Long work alone is no fault: it has to grow from call to call, or be on the same elements.
#include "reports/findings/work/work_group.h"

namespace hunch {
namespace {

constexpr double avoidable_share = 0.95;
constexpr double fewest_calls = 200;
constexpr uint64_t smallest_size = 200;
constexpr size_t fewest_samples = 8;

enum class Trend : uint8_t { None, Growing, Shrinking };

std::string_view method_of(const WorkGroup& group) { return group.builtin.substr(group.builtin.rfind('.') + 1); }

bool is_on_same_elements(const WorkGroup& group) { return group.repeated_elements > group.elements / 2; }

double median_of(std::span<const uint64_t> part) {
  std::vector<uint64_t> sizes(part.begin(), part.end());
  std::ranges::sort(sizes);
  return static_cast<double>(sizes[sizes.size() / 2]);
}

Trend trend_of(const WorkGroup& group) {
  constexpr double least_steady_share = 0.75;
  constexpr double least_change = 1.5;
  std::span<const uint64_t> sizes = group.sizes;
  double rises = 0;
  double falls = 0;
  for (size_t index = 1; index < sizes.size(); index++) {
    if (sizes[index] > sizes[index - 1]) rises++;
    if (sizes[index] < sizes[index - 1]) falls++;
  }
  auto steps = static_cast<double>(sizes.size() - 1);
  bool has_changed = static_cast<double>(group.largest) >= least_change * static_cast<double>(std::ranges::min(sizes));
  if (has_changed && rises >= least_steady_share * steps) return Trend::Growing;
  if (has_changed && falls >= least_steady_share * steps) return Trend::Shrinking;
  // A search that stops at its match, or several arrays that grow in turn, rise only on the whole.
  size_t third = sizes.size() / 3;
  bool has_risen = median_of(sizes.last(third)) >= least_change * median_of(sizes.first(third));
  return has_risen && is_on_same_elements(group) ? Trend::Growing : Trend::None;
}

// A `filter` that keeps next to nothing serves as a search.
bool keeps_little(const Evidence& evidence, const WorkGroup& group) {
  constexpr double most_bytes_for_each_element = 0.5;
  const Stacks stacks = evidence.recording.stacks();
  double bytes = 0;
  for (const Ledger::Allocation& allocation : evidence.recording.summary.profile_ms.allocations) {
    if (stacks.own_site(allocation.frame) == group.site) bytes += static_cast<double>(allocation.bytes);
  }
  return bytes < most_bytes_for_each_element * group.elements;
}

bool is_search(const Evidence& evidence, const WorkGroup& group) {
  std::string_view method = method_of(group);
  if (group.work == Work::Search) return method != "every" && method != "forEach";
  if (group.work != Work::Loop) return false;
  return method == "some" || method.starts_with("find") || (method == "filter" && keeps_little(evidence, group));
}

bool is_fault(const Evidence& evidence, const WorkGroup& group) {
  if (group.sizes.size() < fewest_samples || group.calls < fewest_calls || group.largest < smallest_size) return false;
  bool is_any_loop = (group.work == Work::Loop || group.work == Work::Search) && !is_search(evidence, group);
  // A loop that does more than look may have good reason, unless it runs about once for each element that is added.
  constexpr double most_elements_for_each_call = 4;
  bool runs_for_each_element = group.calls * most_elements_for_each_call >= static_cast<double>(group.largest);
  if (is_any_loop) return trend_of(group) != Trend::None && runs_for_each_element;
  return trend_of(group) != Trend::None || (is_on_same_elements(group) && group.mean_size() >= smallest_size);
}

std::string describe_work(const WorkGroup& group) {
  std::string subject = group.builtin.empty() ? "this" : fmt::format("`{}`", method_of(group));
  bool is_text = group.builtin.starts_with("String") || group.builtin == "JSON.stringify";
  const char* verb = "goes through";
  const char* unit = is_text ? "characters" : "elements";
  if (group.site->operation == "Loop") subject = "this loop";
  if (group.work == Work::Copy) verb = method_of(group).ends_with("ort") ? "sorts" : "copies";
  if (group.work == Work::Move) verb = "moves";
  if (group.work == Work::ListKeys) unit = "properties";
  std::string calls = format_estimate(group.calls);
  std::string largest = format_estimate(static_cast<double>(group.largest));
  switch (trend_of(group)) {
    case Trend::Growing:
      return fmt::format("{} {} more {} each time, up to {}, in about {} calls", subject, verb, unit, largest, calls);
    case Trend::Shrinking:
      return fmt::format("{} {} all the remaining {}, up to {}, in about {} calls", subject, verb, unit, largest,
                         calls);
    case Trend::None: break;
  }
  return fmt::format("{} {} the same {} again and again: about {} in each of {} calls", subject, verb, unit,
                     format_estimate(group.mean_size()), calls);
}

bool copies_properties(const WorkGroup& group) {
  return group.site->operation == "SpreadObject" || group.site->intrinsic == "CopyDataProperties" ||
         group.builtin == "Object.assign";
}

const char* fix_for(const Evidence& evidence, const WorkGroup& group) {
  std::string_view method = method_of(group);
  if (copies_properties(group)) return "add to one object or Map in place, instead of copying all that it has so far";
  if (method == "sort" || method == "toSorted") return "sort once after the loop, or keep the items in a heap";
  if (group.builtin.starts_with("String") && group.work == Work::Search)
    return "go on from the position of the last search, or keep what has been seen in a Set";
  if (is_search(evidence, group)) return "keep the keys in a Set or a Map, filled once, and look them up there";
  if (group.work == Work::ListKeys) return "keep a count or a Map, or list the keys once outside the loop";
  if (group.work == Work::Move) return "add and remove at the end, and reverse or filter once after the loop";
  if (group.work == Work::Copy)
    return "add to one array in place, or keep an index into it; make a copy or a text once, outside the loop";
  return "if it searches, keep the keys in a Set or a Map; if it computes, keep the result up to date as the data "
         "changes";
}

}  // namespace

void find_repeated_work(Evidence& evidence) {
  const Stacks stacks = evidence.recording.stacks();
  std::vector<WorkGroup> groups =
      group_work(evidence.recording, {Work::Search, Work::Loop, Work::Copy, Work::Move, Work::ListKeys},
                 Grouping::BySiteAndCaller);
  std::vector<Finding> findings;
  for (const WorkGroup& group : groups) {
    if (!is_fault(evidence, group)) continue;
    const Stacks::Site& site = *group.site;
    // A helper may have other callers, which give it little to do.
    const Stacks::Site* caller = stacks.site_of(stacks.own_caller(group.frame));
    double ms = evidence.ledger.claim_under(
        [&](const Stacks::Site& each, const Stacks::Site* its_caller) {
          return stacks.is_in_loop(each, site) && its_caller == caller;
        },
        avoidable_share);

    auto same =
        std::ranges::find_if(findings, [&](const Finding& each) { return is_same_statement(each.sites[0], site.at); });
    if (same == findings.end()) {
      bool is_copy = group.work == Work::Copy || group.work == Work::Move || copies_properties(group);
      findings.push_back({.kind = is_copy ? FindingKind::RepeatedCopy : FindingKind::RepeatedScan,
                          .message = describe_work(group),
                          .fix = fix_for(evidence, group),
                          .sites = {site.at},
                          .causes = {site.at}});
      same = findings.end() - 1;
      blame_repetition(evidence, *same, group.frame);
    } else if (caller && !stacks.loop_around(site)) {
      same->add_cause(caller->at);
    }
    same->add_site(site.at);
    same->running_ms += ms;
    same->weight += std::llround(group.calls);
  }
  std::ranges::move(findings, std::back_inserter(evidence.findings));
}

// Hunch does these in constant time. The sizes say what an engine that does not would have to copy.
void find_work_slow_in_v8(Evidence& evidence) {
  constexpr double least_copied = 1e8;
  constexpr double longest_array_that_v8_trims = 16'000;  // A longer one is a large object, which cannot be trimmed.
  for (const WorkGroup& group :
       group_work(evidence.recording, {Work::ReadGrowingText, Work::Shift}, Grouping::BySite)) {
    bool is_text = group.work == Work::ReadGrowingText;
    if (group.elements < least_copied || group.calls < fewest_calls) continue;
    if (!is_text && static_cast<double>(group.largest) < longest_array_that_v8_trims) continue;
    std::string amounts =
        fmt::format("up to {} {}, about {} times", format_estimate(static_cast<double>(group.largest)),
                    is_text ? "characters" : "elements", format_estimate(group.calls));
    Finding finding{
        .kind = FindingKind::SlowInV8,
        .message = is_text ? "this reads a string that is still growing: cheap in Hunch, but V8 copies " + amounts
                           : "`shift` on a long array is cheap in Hunch, but V8 moves " + amounts,
        .fix = is_text ? "look at the piece that was added, and not at the whole string, or join the pieces at the end"
                       : "keep the index of the first element instead of removing it",
        .sites = {group.site->at},
        .causes = {group.site->at},
        .running_ms = evidence.ledger.claim(evidence.ledger.at_site(group.site->at), avoidable_share),
        .weight = static_cast<uint64_t>(group.calls)};
    blame_repetition(evidence, finding, group.frame);
    evidence.findings.push_back(std::move(finding));
  }
}

}  // namespace hunch
