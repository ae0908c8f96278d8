// reports/trace.h: what a plain run can print about itself: a line for each event, and figures at the end.
#pragma once

#include "reports/text.h"

namespace hunch {

// Empty unless it is an event of a sort that is wanted.
struct TraceChoice {
  bool optimizations = false;
  bool deopts = false;
  bool caches = false;
  bool any() const { return optimizations || deopts || caches; }
};
void write_trace_line(Text& text, const Event& event, TraceChoice choice);

void write_statistics(Text& text, const event::Summary& summary);

}  // namespace hunch
