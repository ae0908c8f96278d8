// shell/signals.h: turns signals and the passing of time into orderly endings.
#pragma once

namespace hunch {

class Vm;

// A closed pipe becomes a failed write, and a crash becomes a message and exit status 70.
void install_signal_handlers();

// For the REPL, which goes on after Ctrl-C.
void forget_control_c();
// At once, as a compilation may still be running. After Ctrl-C it is by SIGINT, so that a shell's loop stops too.
[[noreturn]] void end_process(int status);

// While it exists, Ctrl-C stops the script that `vm` runs, and so does the timeout, unless that is 0.
class Watchdog {
 public:
  Watchdog(Vm& vm, double timeout_seconds);
  ~Watchdog();
};

}  // namespace hunch
