// reports/log_reader.h: fills a recording from a log, a line at a time, so that a log can be of any size.
#pragma once

#include "reports/recording.h"

namespace hunch {

// `-` is standard input. Gives why the file is not the log of one run, or nothing.
std::string read_log(const std::string& path, Recording& recording);

}  // namespace hunch
