// reports/findings/work/temporaries.cpp: functions that allocate much, and of which little outlives a collection.
#include "reports/findings/work/work_group.h"

namespace hunch {
namespace {

constexpr double fewest_bytes = 16e6;
constexpr double most_surviving_share = 0.2;
constexpr double avoidable_share = 0.75;
// Beyond this, the time of a builtin that allocates is its own work.
constexpr double most_ms_for_each_byte = 0.3e-6;

struct SiteBytes {
  const Stacks::Site* site = nullptr;
  double bytes = 0;
  std::map<uint32_t, double> bytes_by_name;
  std::map<FrameIndex, double> bytes_by_frame;
};

struct Allocator {
  double bytes = 0;
  double judged = 0;
  double survived = 0;
  std::map<const Stacks::Site*, SiteBytes> sources;
  std::vector<const Ledger::Allocation*> allocations;
};

template <class Map>
auto largest_of(const Map& amounts) {
  return std::ranges::max_element(amounts, {}, [](const auto& each) { return each.second; })->first;
}

// The engine's own cells are no help in finding the code, so an object's shape is named if there is one.
std::string describe_cells(const event::Profile& profile, const SiteBytes& source) {
  std::map<uint32_t, double> objects = source.bytes_by_name;
  std::erase_if(objects, [&](const auto& each) { return profile.names[each.first].starts_with('('); });
  return profile.names[largest_of(objects.empty() ? source.bytes_by_name : objects)];
}

void report(Evidence& evidence, FunctionId function, const Allocator& allocator) {
  constexpr double least_share_of_a_cause = 0.1;
  constexpr size_t most_notes = 3;
  const Stacks stacks = evidence.recording.stacks();
  std::vector<const SiteBytes*> sources;
  for (const auto& [site, source] : allocator.sources) sources.push_back(&source);
  rank(sources, &SiteBytes::bytes);

  Finding finding{
      .kind = FindingKind::Temporaries,
      .message = fmt::format("this function allocates {}, of which {} is garbage by the next collection",
                             format_bytes(allocator.bytes),
                             format_share(allocator.judged - allocator.survived, allocator.judged)),
      .fix = "compute the result in one loop, without the arrays, strings or objects in between, or reuse them",
      .weight = allocator.allocations.size()};
  for (const SiteBytes* source : sources) {
    if (source != sources[0] && source->bytes < least_share_of_a_cause * allocator.bytes) break;
    finding.add_site(source->site->at);
    finding.add_cause(source->site->at);
    if (finding.notes.size() == most_notes) continue;
    std::string_view builtin = stacks.builtin_of(largest_of(source->bytes_by_frame));
    finding.notes.push_back({"makes", source->site->at,
                             fmt::format("{} of {}{}{}", format_bytes(source->bytes),
                                         describe_cells(evidence.recording.summary.profile_ms, *source),
                                         builtin.empty() ? "" : " by ", builtin)});
  }
  if (const Stacks::Site* caller = stacks.site_of(stacks.own_caller(largest_of(sources[0]->bytes_by_frame)))) {
    finding.add_cause(caller->at);
    finding.notes.push_back(evidence.quote("call", caller->at));
  }

  // What a builtin calls back from an allocating site goes with it.
  const Ledger::Samples samples = evidence.ledger.select([&](const Recording::Sample& sample) {
    FrameIndex frame = stacks.own_frame(sample.frame);
    bool is_callback = !stacks.builtin_of(stacks.caller_of(frame)).empty();
    const Stacks::Site* site = stacks.site_of(frame);
    if (site && site->at.function_id != function && is_callback) site = stacks.site_of(stacks.own_caller(frame));
    return !sample.pattern && allocator.sources.contains(site);
  });
  finding.running_ms = evidence.ledger.claim_up_to(samples, avoidable_share, most_ms_for_each_byte * allocator.bytes);
  for (const Ledger::Allocation* allocation : allocator.allocations)
    finding.running_ms += evidence.ledger.claim_collection(*allocation, 1);
  evidence.findings.push_back(std::move(finding));
}

}  // namespace

void find_temporaries(Evidence& evidence) {
  const Stacks stacks = evidence.recording.stacks();
  // Another finding has said why these allocate.
  std::set<SiteKey> explained;
  for (const Finding& finding : evidence.findings) {
    if (is_about_work(finding.kind)) explained.insert(key_of(finding.sites[0]));
  }
  std::map<FunctionId, Allocator> allocators;
  for (const Ledger::Allocation& allocation : evidence.recording.summary.profile_ms.allocations) {
    const Stacks::Site* site = stacks.own_site(allocation.frame);
    if (!site || explained.contains(key_of(site->at)) || evidence.ledger.is_claimed(allocation)) continue;
    auto bytes = static_cast<double>(allocation.bytes);
    Allocator& allocator = allocators[site->at.function_id];
    allocator.bytes += bytes;
    if (allocation.survived) allocator.judged += bytes;
    if (allocation.survived == true) allocator.survived += bytes;
    allocator.allocations.push_back(&allocation);
    SiteBytes& source = allocator.sources[site];
    source.site = site;
    source.bytes += bytes;
    source.bytes_by_name[allocation.name] += bytes;
    source.bytes_by_frame[allocation.frame] += bytes;
  }
  for (const auto& [function, allocator] : allocators) {
    bool dies_young = allocator.judged > 0 && allocator.survived <= most_surviving_share * allocator.judged;
    if (allocator.bytes >= fewest_bytes && dies_young) report(evidence, function, allocator);
  }
}

}  // namespace hunch
