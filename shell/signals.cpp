// shell/signals.cpp: the handlers. The one for Ctrl-C only asks the VM to stop.
#include "shell/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "engine/alarm.h"
#include "runtime/vm.h"
#include "shell/exit_status.h"

namespace hunch {
namespace {

// A signal belongs to the whole process, so its handler has nowhere else to look.
std::atomic<Vm*> vm_to_interrupt = nullptr;

void on_control_c(int) {
  Vm* vm = vm_to_interrupt;
  // If the last request is still waiting, the script is stuck where it cannot notice.
  if (!vm || (__atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED) & static_cast<uint32_t>(Interrupt::Stop)))
    _exit(exit_status::interrupted);
  vm->request_interrupt(Interrupt::Stop);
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

}  // namespace

void install_signal_handlers() {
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

Watchdog::Watchdog(Vm& vm, double timeout_seconds) {
  vm_to_interrupt = &vm;
  if (timeout_seconds <= 0) return;
  alarm_ = std::make_unique<Alarm>(vm, Alarm::Seconds(timeout_seconds));
  alarm_->start();
}

Watchdog::~Watchdog() { vm_to_interrupt = nullptr; }

}  // namespace hunch
