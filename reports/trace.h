// reports/trace.h: what a plain run can print about itself: a line for each event, and figures at the end.
#pragma once

#include <set>

#include "reports/selection.h"
#include "reports/text.h"

namespace hunch {

struct TraceChoice {
  bool optimizations = false;
  bool deopts = false;
  bool caches = false;
};

class Tracing {
 public:
  Tracing(TraceChoice choice, Selection selection) : choice_(choice), selection_(std::move(selection)) {}

  // Nothing, unless the event is of a sort and about a function that is wanted.
  void write_line(Text& text, const Event& event);
  // Whether `--fn` has picked no function. It goes by the `function` events.
  bool has_missed() const { return !selection_.is_everything() && picked_.empty(); }

 private:
  struct Writer;

  const TraceChoice choice_;
  const Selection selection_;
  std::set<FunctionId> picked_;
  std::unordered_map<FunctionId, std::string> last_setbacks_;  // Why each function lost code since it last got some.
  std::unordered_map<CodeId, FunctionId> owners_;              // Of the code that is in use.
};

void write_statistics(Text& text, const event::Summary& summary);

}  // namespace hunch
