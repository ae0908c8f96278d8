// engine/api/log_file.h: the file to which an embedded engine writes its events.
// Invariant: it has one writer, and it replaces nothing but an earlier log.
#pragma once

#include <cstdio>
#include <filesystem>

#include "engine/events/event.h"

namespace hunch::v1::detail {

// Its constructor and `close` throw std::system_error.
class LogFile final : public EventSink {
 public:
  explicit LogFile(std::filesystem::path path);

  void receive(const hunch::Event& event) override;
  void flush() override;
  void close();

 private:
  void discard_earlier_log();
  [[noreturn]] void fail(int error, const char* detail = "") const;

  const std::filesystem::path path_;
  std::unique_ptr<FILE, decltype(&std::fclose)> file_;
  int write_error_ = 0;
};

}  // namespace hunch::v1::detail
