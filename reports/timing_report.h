// reports/timing_report.h: `hunch compare`: whether one program is faster than another, from pairs of timed runs.
#pragma once

#include "reports/text.h"

namespace hunch {

enum class Clock : bool { Processor, Wall };

struct TimedProgram {
  std::string file;
  // One for each run. The two programs' runs with one index were made one after the other.
  std::vector<double> processor_ms;
  std::vector<double> wall_ms;
};

struct Timings {
  TimedProgram a;
  TimedProgram b;
  Clock clock = Clock::Processor;  // That decides.
  bool have_same_output = true;
};

// How many times faster B is than A, with an interval of 95%. It takes at least two pairs.
struct Speedup {
  double estimate;
  double lowest;
  double highest;
};
Speedup estimate_speedup(std::span<const double> a_ms, std::span<const double> b_ms);

void write_timings(Text& text, const Timings& timings);
std::string timings_as_json(const Timings& timings);

}  // namespace hunch
