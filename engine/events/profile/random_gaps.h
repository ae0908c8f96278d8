// engine/events/profile/random_gaps.h: distances between samples, which must not keep step with a program's loops.
#pragma once

#include <cstdint>
#include <random>

namespace hunch {

class RandomGaps {
 public:
  // A whole number from 1 up, which is `mean` on average.
  int64_t next(int64_t mean) { return std::uniform_int_distribution<int64_t>(1, 2 * mean - 1)(generator_); }

 private:
  std::minstd_rand generator_;  // Every run has the same gaps.
};

}  // namespace hunch
