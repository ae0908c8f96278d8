// shell/signals.cpp: the handlers. The one for Ctrl-C only asks the VM to stop.
#include "shell/signals.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <new>

#include "host/io/from_signals.h"
#include "runtime/heap/system_memory.h"
#include "runtime/vm.h"
#include "shell/exit_status.h"

namespace hunch {
namespace {

// A signal belongs to the whole process, so its handler has nowhere else to look.
std::atomic<Vm*> vm_to_interrupt = nullptr;
std::atomic<bool> has_had_control_c = false;

void on_control_c(int) {
  has_had_control_c = true;
  Vm* vm = vm_to_interrupt;
  // If the last request is still waiting, the script is stuck where it cannot notice.
  if (!vm || (__atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED) & static_cast<uint32_t>(Interrupt::Stop)))
    end_process(exit_status::interrupted);
  vm->request_interrupt(Interrupt::Stop);
  wake_io_loop();
}

void on_timeout(int) {
  if (Vm* vm = vm_to_interrupt) vm->request_interrupt(Interrupt::Timeout);
  wake_io_loop();
}

[[maybe_unused]] void on_crash(int signal) {
  std::string_view message =
      signal == SIGABRT ? "hunch: internal error: aborted\n" : "hunch: internal error: the processor trapped\n";
  static_cast<void>(!write(STDERR_FILENO, message.data(), message.size()));
  _exit(exit_status::internal_error);
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

// A signal also ends a system call that is blocked. It comes again and again, as such a call may be just about to
// begin.
void start_timer(double seconds) {
  constexpr double longest_seconds = 1e9;
  constexpr long million = 1'000'000;
  constexpr timeval between_repeats{.tv_usec = 20'000};
  handle(SIGALRM, on_timeout);
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);  // The mask is inherited.
  auto microseconds = static_cast<long>(std::ceil(std::min(seconds, longest_seconds) * million));
  itimerval timer{.it_interval = between_repeats, .it_value = {microseconds / million, microseconds % million}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void stop_timer() {
  itimerval never{};
  setitimer(ITIMER_REAL, &never, nullptr);
}

}  // namespace

void install_signal_handlers() {
  std::set_new_handler(out_of_memory);
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
  handle(SIGINT, on_control_c);
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  static char spare_stack[1 << 16];
  stack_t stack{.ss_sp = spare_stack, .ss_flags = 0, .ss_size = sizeof spare_stack};
  sigaltstack(&stack, nullptr);
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT}) handle(signal, on_crash);
#endif
}

void forget_control_c() { has_had_control_c = false; }

void end_process(int status) {
  restore_standard_input();
  if (has_had_control_c) {
    handle(SIGINT, SIG_DFL);
    sigset_t control_c;
    sigemptyset(&control_c);
    sigaddset(&control_c, SIGINT);
    pthread_sigmask(SIG_UNBLOCK, &control_c, nullptr);  // It is blocked while its handler runs.
    raise(SIGINT);
  }
  _exit(status);
}

Watchdog::Watchdog(Vm& vm, double timeout_seconds) {
  vm_to_interrupt = &vm;
  if (timeout_seconds > 0) start_timer(timeout_seconds);
}

Watchdog::~Watchdog() {
  stop_timer();
  vm_to_interrupt = nullptr;
}

}  // namespace hunch
