// reports/timing_report.cpp: a busy machine slows both runs of a pair by a factor, so each pair gives one ratio.
// The interval is Student's, around the mean of the ratios' logarithms.
#include "reports/timing_report.h"

#include <boost/math/distributions/students_t.hpp>

#include "reports/json_parts.h"

namespace hunch {
namespace {

constexpr double confidence = 0.95;

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Speedup speedup_of(const Timings& timings) {
  if (timings.clock == Clock::Wall) return estimate_speedup(timings.a.wall_ms, timings.b.wall_ms);
  return estimate_speedup(timings.a.processor_ms, timings.b.processor_ms);
}

const char* verdict_of(const Speedup& speedup) {
  if (speedup.lowest > 1) return "faster";
  return speedup.highest < 1 ? "slower" : "unclear";
}

void write_program(Text& text, const char* letter, const TimedProgram& program) {
  auto [least, most] = std::ranges::minmax(program.processor_ms);
  text.line("{}  {:>8} of processor time ({} to {}), {} by the clock  {}", paint(Style::Bold, letter),
            format_ms(median_of(program.processor_ms)), format_ms(least), format_ms(most),
            format_ms(median_of(program.wall_ms)), relative_path(program.file, ""));
}

Json json_of(const TimedProgram& program) {
  return {{"file", program.file},
          {"median_processor_ms", rounded(median_of(program.processor_ms))},
          {"median_wall_ms", rounded(median_of(program.wall_ms))},
          {"processor_ms", list_of(program.processor_ms, rounded)},
          {"wall_ms", list_of(program.wall_ms, rounded)}};
}

}  // namespace

Speedup estimate_speedup(std::span<const double> a_ms, std::span<const double> b_ms) {
  constexpr double resolution_ms = 0.001;
  auto count = static_cast<double>(a_ms.size());
  std::vector<double> logarithms;
  double mean = 0;
  for (size_t pair = 0; pair < a_ms.size(); pair++) {
    logarithms.push_back(std::log(std::max(a_ms[pair], resolution_ms) / std::max(b_ms[pair], resolution_ms)));
    mean += logarithms.back() / count;
  }
  double variance = 0;
  for (double each : logarithms) variance += (each - mean) * (each - mean) / (count - 1);
  double critical = boost::math::quantile(boost::math::students_t(count - 1), (1 + confidence) / 2);
  double margin = critical * std::sqrt(variance / count);
  return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin)};
}

void write_timings(Text& text, const Timings& timings) {
  write_program(text, "A", timings.a);
  write_program(text, "B", timings.b);
  const Speedup speedup = speedup_of(timings);
  std::string basis = fmt::format("95% interval, from {} of runs{}", count_of(timings.a.wall_ms.size(), "pair"),
                                  timings.clock == Clock::Wall ? ", by the clock" : "");
  if (speedup.lowest > 1) {
    text.line("{} than A: {:.2f} to {:.2f} times ({}).",
              paint(Style::Green, fmt::format("B is {:.2f} times faster", speedup.estimate)), speedup.lowest,
              speedup.highest, basis);
  } else if (speedup.highest < 1) {
    text.line("{} than A: {:.2f} to {:.2f} times ({}).",
              paint(Style::Red, fmt::format("B is {:.2f} times slower", 1 / speedup.estimate)), 1 / speedup.highest,
              1 / speedup.lowest, basis);
  } else {
    text.line("{}: B runs at {:.2f} to {:.2f} times the speed of A ({}). More --runs narrow that.",
              paint(Style::Yellow, "No clear difference"), speedup.lowest, speedup.highest, basis);
  }
  if (!timings.have_same_output) text.line("{}", paint(Style::Yellow, "The two programs print different output."));
}

std::string timings_as_json(const Timings& timings) {
  const Speedup speedup = speedup_of(timings);
  return dump({{"version", 1},
               {"verdict", verdict_of(speedup)},
               {"speedup", rounded(speedup.estimate)},
               {"interval", {rounded(speedup.lowest), rounded(speedup.highest)}},
               {"confidence", confidence},
               {"clock", timings.clock == Clock::Wall ? "wall" : "processor"},
               {"runs", timings.a.wall_ms.size()},
               {"same_output", timings.have_same_output},
               {"a", json_of(timings.a)},
               {"b", json_of(timings.b)}});
}

}  // namespace hunch
