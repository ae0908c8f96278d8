// engine/events/sampler.h: interrupts the JavaScript thread with a timer's signal, and notes where it was.
//
// The handler may catch a frame half made, so it only copies words, and follows only pointers into the two stacks.
// Each sampler has its own timer, aimed at its own thread, and the signal carries the way back to it.
#pragma once

#include <csignal>
#include <ctime>
#include <functional>
#include <span>

#include "engine/events/catalog.h"
#include "runtime/activity.h"
#include "runtime/target.h"

namespace hunch {

class Sampler {
 public:
  // What a Frame held. Neither word can be trusted.
  struct RawFrame {
    const void* owner;
    uintptr_t position;
  };
  struct RawSample {
    double time_ms;
    double ms;  // The thread's processor time since the sample before, so waiting counts for nothing.
    uintptr_t instruction;
    Activity activity;
    std::span<const RawFrame> frames;  // Innermost first.
    uint32_t pattern = 0;
  };

  // Samples the calling thread. Raises Interrupt::Service whenever it is time to drain.
  Sampler(Vm& vm, const EventStream& clock, size_t deepest_stack);
  Sampler(const Sampler&) = delete;
  ~Sampler();

  void stop() { set_period(0); }
  // In between, no signal comes and no time counts. It goes on with whichever thread resumes it.
  void pause();
  void resume();
  bool wants_draining() const { return wants_draining_; }
  // It changes with each sample.
  uint32_t samples_taken() const { return samples_taken_; }
  void drain(const std::function<void(const RawSample&)>& receive);

 private:
  static void on_signal(int, siginfo_t* info, void* context);
  void take_sample(target::Interruption interrupted);
  void aim_at_this_thread();
  timespec period_as_time() const;
  void set_period(double ms);
  void thin_out();

  Vm& vm_;
  const EventStream& clock_;
  const CurrentActivity& activity_;
  const size_t deepest_stack_;
  std::optional<timer_t> timer_;
  pid_t thread_ = 0;
  itimerspec paused_schedule_{};
  double unsampled_ms_ = 0;  // At the pause.
  double period_ms_ = 0;
  size_t samples_at_this_period_ = 0;

  // Both have their capacity from the start, as the handler must not allocate.
  std::vector<RawSample> samples_;
  std::vector<RawFrame> frames_;
  Stopwatch processor_ = Stopwatch::of_this_thread();
  double processor_ms_ = 0;
  double drained_at_ms_ = 0;
  volatile uint32_t samples_taken_ = 0;
  volatile bool is_draining_ = false;
  volatile bool wants_draining_ = false;
};

}  // namespace hunch
