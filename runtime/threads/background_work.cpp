#include "runtime/threads/background_work.h"

namespace hunch {

void BackgroundWork::resume() {
  is_paused_ = false;
  ask_for_turn();
}

void BackgroundWork::pause() {
  is_paused_ = true;
  queue_.cancel();
}

void BackgroundWork::ask_for_turn() {
  if (!queue_.add([this] { take_turn(); })) is_paused_ = true;
}

void BackgroundWork::take_turn() {
  constexpr int slices_per_turn = 256;
  for (int slice = 0; slice < slices_per_turn; slice++) {
    if (is_paused_) return;
    if (!do_slice_()) is_paused_ = true;
  }
  ask_for_turn();
}

}  // namespace hunch
