// engine/api/observers.h: passes a recorder's events on to the host's listener, and to its log.
#pragma once

#include "engine/api/log_file.h"
#include "engine/events/recorder.h"
#include "hunch/hunch.hpp"

namespace hunch::v1::detail {

class Observers final : private EventSink {
 public:
  static Observers& of(Core& core);
  explicit Observers(Core& core) : core_(core) {}
  ~Observers() override;

  void set_listener(std::function<void(const Event&)> listener);
  void start_log(const std::filesystem::path& path);
  void stop_log();

  // The time between calls is the host's own, and a signal would interrupt its system calls.
  void resume_sampling();
  void pause_sampling();

 private:
  void receive(const hunch::Event& heard) override;
  void replace_recorder();

  Core& core_;
  std::function<void(const Event&)> listener_;
  std::unique_ptr<LogFile> log_;
  std::optional<Recorder> recorder_;
};

}  // namespace hunch::v1::detail
