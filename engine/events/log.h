// engine/events/log.h: events as lines of JSON, and back. Reading what was written gives the same event.
#pragma once

#include <string_view>

#include "engine/events/event.h"

namespace hunch {

// The first bytes of every log that Hunch has written.
inline constexpr std::string_view log_opening = R"({"event":"start")";

// Such as `deopt`.
const char* name_of(const Event& event);
const char* name_of(event::Change::Kind kind);

// Without the line's end.
std::string format_event(const Event& event);

struct ParsedEvent {
  std::optional<Event> event;  // Empty without a problem if a later Hunch has added this kind of event.
  std::string problem;
};
ParsedEvent parse_event(std::string_view line);

}  // namespace hunch
