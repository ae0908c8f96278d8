// host/io/from_signals.h: what a signal handler may ask of the host. Both functions are async-signal-safe.
#pragma once

namespace hunch {

// Ends the event loop's wait, so that it notices an interrupt.
void wake_io_loop();
// Undoes raw mode and non-blocking reads, which would outlast the process.
void restore_standard_input();

}  // namespace hunch
