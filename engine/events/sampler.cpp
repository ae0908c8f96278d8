// engine/events/sampler.cpp: the timer and its signal handler.
#include "engine/events/sampler.h"

#include <unistd.h>

#include <cerrno>

#include "interpreter/frame.h"

namespace hunch {

// The period doubles as samples pile up: a short run gets enough of them, and a long one not too many.
// In a virtual machine, each signal can cost 40 microseconds.
constexpr double first_period_ms = 0.25;
constexpr double usual_period_ms = 4;
constexpr size_t samples_per_short_period = 300;
constexpr size_t samples_per_long_period = 30'000;
constexpr double periods_of_a_stall = 8;
constexpr size_t buffered_samples = 2048;
constexpr double draining_period_ms = 100;

Sampler::Sampler(Vm& vm, const EventStream& clock, size_t deepest_stack)
    : vm_(vm), clock_(clock), activity_(vm.state<CurrentActivity>()), deepest_stack_(deepest_stack) {
  samples_.reserve(buffered_samples);
  frames_.reserve(buffered_samples * deepest_stack);

  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);

  aim_at_this_thread();
  set_period(first_period_ms);
}

void Sampler::aim_at_this_thread() {
  if (timer_) timer_delete(*timer_);
  timer_.reset();
  // A timer on the processor clock would fire only at the kernel's ticks, several milliseconds apart.
  sigevent request{};
  request.sigev_notify = SIGEV_THREAD_ID;
  request.sigev_signo = SIGPROF;
  request.sigev_value.sival_ptr = this;
  thread_ = gettid();
  request._sigev_un._tid = thread_;
  if (timer_t timer; timer_create(CLOCK_MONOTONIC, &request, &timer) == 0) timer_ = timer;
}

// The rest of the period is kept, so that calls shorter than it get their share of samples.
void Sampler::pause() {
  itimerspec never{};
  if (timer_) timer_settime(*timer_, 0, &never, &paused_schedule_);
  // A timer that was just due reads as stopped.
  timespec& rest = paused_schedule_.it_value;
  if (rest.tv_sec == 0 && rest.tv_nsec == 0) rest = period_as_time();
  paused_schedule_.it_interval = period_as_time();
  unsampled_ms_ = processor_.milliseconds() - processor_ms_;
}

void Sampler::resume() {
  if (gettid() != thread_) aim_at_this_thread();
  processor_ms_ = processor_.milliseconds() - unsampled_ms_;
  if (timer_) timer_settime(*timer_, 0, &paused_schedule_, nullptr);
}

Sampler::~Sampler() {
  if (timer_) timer_delete(*timer_);
}

timespec Sampler::period_as_time() const {
  auto nanoseconds = static_cast<long>(period_ms_ * 1e6);
  return {.tv_sec = nanoseconds / 1'000'000'000, .tv_nsec = nanoseconds % 1'000'000'000};
}

void Sampler::set_period(double ms) {
  period_ms_ = ms;
  samples_at_this_period_ = 0;
  itimerspec schedule{.it_interval = period_as_time(), .it_value = period_as_time()};
  if (timer_) timer_settime(*timer_, 0, &schedule, nullptr);
}

// An optimized loop never stops to be serviced. Every second sample stands in for the one before it too.
void Sampler::thin_out() {
  size_t kept = 0;
  size_t kept_frames = 0;
  for (size_t i = 0; i < samples_.size(); i += 2) {
    RawSample sample = samples_[std::min(i + 1, samples_.size() - 1)];
    if (i + 1 < samples_.size()) sample.ms += samples_[i].ms;
    size_t first = kept_frames;
    for (RawFrame frame : sample.frames) frames_[kept_frames++] = frame;
    sample.frames = std::span(frames_).subspan(first, kept_frames - first);
    samples_[kept++] = sample;
  }
  samples_.resize(kept);
  frames_.resize(kept_frames);
  set_period(period_ms_ * 2);
}

void Sampler::on_signal(int, siginfo_t* info, void* context) {
  if (info->si_code != SI_TIMER) return;
  int saved_errno = errno;
  static_cast<Sampler*>(info->si_value.sival_ptr)->take_sample(target::interruption_of(context));
  errno = saved_errno;
}

[[clang::no_sanitize("address", "thread")]] void Sampler::take_sample(target::Interruption interrupted) {
  if (is_draining_ || period_ms_ == 0) return;
  double processor_ms = processor_.milliseconds();
  if (processor_ms - processor_ms_ < period_ms_ / 4) return;  // The thread is waiting.

  if (samples_.size() + 2 > buffered_samples) thin_out();
  // After a stall, as when the machine was suspended, where the thread is says little about where the time went.
  if (double unexplained = processor_ms - processor_ms_ - periods_of_a_stall * period_ms_; unexplained > 0) {
    samples_.push_back({clock_.now_ms(), unexplained, 0, activity_.value, {}});
    processor_ms_ += unexplained;
  }

  auto is_on_a_stack = [&](const Frame* frame) {
    auto start = reinterpret_cast<uintptr_t>(frame);
    auto lies_in = [start](uintptr_t low, uintptr_t high) { return start >= low && start <= high - sizeof(Frame); };
    return lies_in(reinterpret_cast<uintptr_t>(vm_.stack_base), reinterpret_cast<uintptr_t>(vm_.stack_top)) ||
           lies_in(interrupted.lowest_stack_address, vm_.native_stack_base);
  };
  size_t first = frames_.size();
  for (const Frame* frame = vm_.top_frame; is_on_a_stack(frame) && frames_.size() - first < deepest_stack_;
       frame = frame->caller) {
    frames_.push_back({frame->owner, frame->position});
  }
  double now = clock_.now_ms();
  samples_.push_back({now, processor_ms - processor_ms_, interrupted.instruction, activity_.value,
                      std::span(frames_).subspan(first), activity_.pattern});
  samples_taken_ = samples_taken_ + 1;
  processor_ms_ = processor_ms;
  if (++samples_at_this_period_ >= (period_ms_ < usual_period_ms ? samples_per_short_period : samples_per_long_period))
    set_period(period_ms_ * 2);

  if (!wants_draining_ && now - drained_at_ms_ > draining_period_ms) {
    wants_draining_ = true;
    vm_.request_interrupt(Interrupt::Service);
  }
}

void Sampler::drain(const std::function<void(const RawSample&)>& receive) {
  is_draining_ = true;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  for (const RawSample& sample : samples_) receive(sample);
  samples_.clear();
  frames_.clear();
  drained_at_ms_ = clock_.now_ms();
  wants_draining_ = false;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  is_draining_ = false;
}

}  // namespace hunch
