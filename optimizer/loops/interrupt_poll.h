// optimizer/loops/interrupt_poll.h: a loop that is over within some tens of milliseconds need not look for interrupts.
#pragma once

#include "optimizer/loops/counted_loop.h"

namespace hunch::ir {

// Guards that the loop is that short, unless it does something whose time has no bound.
void remove_interrupt_poll(CountedLoop& counted);

}  // namespace hunch::ir
