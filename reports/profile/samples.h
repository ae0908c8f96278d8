// reports/profile/samples.h: a profile whose indices can be trusted, and the questions that are asked of its stacks.
#pragma once

#include <functional>

#include "engine/events/event.h"

namespace hunch {

using FrameIndex = std::optional<uint32_t>;

// Clears each index that leads nowhere or in a circle. Samples without stacks get one of their site and its caller.
void repair_profile(event::Profile& profile);

class Stacks {
 public:
  using Site = event::Profile::Site;

  explicit Stacks(const event::Profile& repaired) : profile_(repaired) {}

  FrameIndex caller_of(FrameIndex frame) const { return frame ? profile_.frames[*frame].caller : FrameIndex(); }
  // Null unless the frame is in the program's own code.
  const Site* site_of(FrameIndex frame) const;
  // Empty unless the frame is a builtin's.
  std::string_view builtin_of(FrameIndex frame) const;
  // The frame itself or the nearest of its callers that has a site.
  FrameIndex own_frame(FrameIndex frame) const;
  const Site* own_site(FrameIndex frame) const { return site_of(own_frame(frame)); }
  // The same, beyond that one.
  FrameIndex own_caller(FrameIndex frame) const { return own_frame(caller_of(own_frame(frame))); }

  // Null if it is in none.
  const Site* loop_around(const Site& site) const { return site.loop ? &profile_.sites[*site.loop] : nullptr; }
  bool is_in_loop(const Site& site, const Site& loop) const;

  // For each frame, whether it or any of its callers is accepted. The test is given a site and the one that led to it.
  using Test = std::function<bool(const Site& site, const Site* caller)>;
  std::vector<bool> frames_under(const Test& accepts) const;

 private:
  const event::Profile& profile_;
};

}  // namespace hunch
