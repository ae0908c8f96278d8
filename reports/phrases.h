// reports/phrases.h: sentences about compiled code that several reports share, so that they agree.
#pragma once

#include "reports/recording.h"

namespace hunch {

// Such as `expected int32, seen double 0.5`, or else the reason's explanation.
std::string describe_mismatch(const event::Deopt& deopt);
// Such as `thorough, entered at the loop on line 7`.
std::string describe_kind(const event::Compile& compile);
// Such as `a prototype changed`. More exact than the event, if the write is known to have changed an object.
std::string describe_break(const Recording& recording, const Timed<event::Invalidate>& invalidation);
// What became of a version, and why.
std::string describe_fate(const Recording& recording, const Version& version);
std::string describe_why_not_optimized(const Recording& recording, const FunctionRecord& function);
// Such as `load .x` or `store [index]`.
std::string describe_access(std::string_view operation, const std::optional<std::string>& property);
std::string describe_access(const CacheSite& site);

}  // namespace hunch
