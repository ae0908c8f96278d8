// shell/commands/command_options.h: the command lines of the commands that make a report.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hunch {

// If the first word names such a command, carries it out and returns its exit status.
std::optional<int> try_report_command(const std::vector<std::string>& words);
// For `hunch --help`.
std::string describe_report_commands();

}  // namespace hunch
