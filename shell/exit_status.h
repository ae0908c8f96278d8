// shell/exit_status.h: what the program's exit status means. A script may also choose its own.
#pragma once

namespace hunch::exit_status {

inline constexpr int success = 0;
inline constexpr int uncaught_error = 1;
inline constexpr int wrong_usage = 2;  // Also a file that cannot be read or written.
inline constexpr int limit_reached = 3;
inline constexpr int denied_finding = 4;
inline constexpr int unsettled_await = 13;
inline constexpr int internal_error = 70;
inline constexpr int interrupted = 130;

}  // namespace hunch::exit_status
