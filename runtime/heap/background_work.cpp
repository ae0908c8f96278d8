#include "runtime/heap/background_work.h"

#include <system_error>

namespace hunch {

std::unique_ptr<BackgroundWork> BackgroundWork::start(std::function<bool()> do_slice) {
  try {
    return std::unique_ptr<BackgroundWork>(new BackgroundWork(std::move(do_slice)));
  } catch (const std::system_error&) {
    return nullptr;
  }
}

BackgroundWork::~BackgroundWork() {
  pause();
  announce(State::Closing);
  thread_.join();
}

void BackgroundWork::announce(State state) {
  state_ = state;
  state_.notify_all();
}

void BackgroundWork::resume() { announce(State::Called); }

void BackgroundWork::pause() {
  if (change(State::Called, State::Paused)) return;
  if (change(State::Running, State::Stopping)) state_.wait(State::Stopping);
}

void BackgroundWork::run() {
  while (state_ != State::Closing) {
    state_.wait(State::Paused);
    if (!change(State::Called, State::Running)) continue;
    bool has_more = true;
    while (has_more && state_ == State::Running) has_more = do_slice_();
    announce(State::Paused);
  }
}

}  // namespace hunch
