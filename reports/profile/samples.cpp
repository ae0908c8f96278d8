// reports/profile/samples.cpp: a caller, and a loop around a site, always have lower indices, so every walk ends.
#include "reports/profile/samples.h"

#include <algorithm>
#include <map>

namespace hunch {
namespace {

using event::Profile;

void keep_below(std::optional<uint32_t>& index, size_t limit) {
  if (index >= limit) index.reset();
}

void make_stacks_of_sites(Profile& profile) {
  profile.frames.clear();
  std::map<std::pair<FrameIndex, uint32_t>, uint32_t> indices;
  auto frame_for = [&](FrameIndex caller, std::optional<uint32_t> site) -> FrameIndex {
    if (!site) return caller;
    auto [entry, is_new] = indices.try_emplace({caller, *site}, profile.frames.size());
    if (is_new) profile.frames.push_back({caller, profile.sites[*site].at.function_id, site, std::nullopt});
    return entry->second;
  };
  for (Profile::Sample& sample : profile.samples) sample.frame = frame_for(frame_for({}, sample.caller), sample.site);
}

}  // namespace

void repair_profile(Profile& profile) {
  for (size_t index = 0; index < profile.sites.size(); index++) keep_below(profile.sites[index].loop, index);
  for (size_t index = 0; index < profile.frames.size(); index++) {
    Profile::Frame& frame = profile.frames[index];
    keep_below(frame.caller, index);
    keep_below(frame.site, profile.sites.size());
    keep_below(frame.name, profile.names.size());
  }
  for (Profile::Sample& sample : profile.samples) {
    keep_below(sample.site, profile.sites.size());
    keep_below(sample.caller, profile.sites.size());
    keep_below(sample.pattern, profile.patterns.size());
    keep_below(sample.frame, profile.frames.size());
  }
  auto says_where = [](const Profile::Frame& frame) { return frame.site || frame.name; };
  if (std::ranges::none_of(profile.frames, says_where)) make_stacks_of_sites(profile);

  std::erase_if(profile.work, [](const Profile::WorkSample& sample) { return sample.size == 0 || sample.weight == 0; });
  for (Profile::WorkSample& sample : profile.work) keep_below(sample.frame, profile.frames.size());
  std::erase_if(profile.allocations, [&](const Profile::Allocation& allocation) {
    return allocation.name >= profile.names.size() || allocation.bytes == 0;
  });
  for (Profile::Allocation& allocation : profile.allocations) keep_below(allocation.frame, profile.frames.size());
}

const Stacks::Site* Stacks::site_of(FrameIndex frame) const {
  std::optional<uint32_t> site = frame ? profile_.frames[*frame].site : std::nullopt;
  return site ? &profile_.sites[*site] : nullptr;
}

std::string_view Stacks::builtin_of(FrameIndex frame) const {
  std::optional<uint32_t> name = frame ? profile_.frames[*frame].name : std::nullopt;
  return name ? std::string_view(profile_.names[*name]) : std::string_view();
}

FrameIndex Stacks::own_frame(FrameIndex frame) const {
  while (frame && !site_of(frame)) frame = caller_of(frame);
  return frame;
}

bool Stacks::is_in_loop(const Site& site, const Site& loop) const {
  const Site* each = &site;
  while (each && each != &loop) each = loop_around(*each);
  return each != nullptr;
}

std::vector<bool> Stacks::frames_under(const Test& accepts) const {
  std::vector<bool> is_under;
  is_under.reserve(profile_.frames.size());
  for (const Profile::Frame& frame : profile_.frames) {
    bool has_accepted_caller = frame.caller && is_under[*frame.caller];
    is_under.push_back(has_accepted_caller ||
                       (frame.site && accepts(profile_.sites[*frame.site], own_site(frame.caller))));
  }
  return is_under;
}

}  // namespace hunch
