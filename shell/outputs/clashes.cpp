// shell/outputs/clashes.cpp: compares files by identity, so that no link or other spelling hides a clash.
#include "shell/outputs/clashes.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "engine/events/log.h"
#include "host/files.h"
#include "shell/outputs/destination.h"

namespace hunch {
namespace {

constexpr std::string_view source_extensions[] = {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"};
constexpr std::string_view cpu_profile_opening = R"({"nodes":)";

bool is_source_code(const Destination& output) {
  auto has_extension = [&](std::string_view extension) {
    return output.name.ends_with(extension) || output.path.ends_with(extension);
  };
  return std::ranges::any_of(source_extensions, has_extension) || read_start(output.path, 2) == "#!";
}

bool is_empty_or_a_recording(const Destination& output) {
  std::string start = read_start(output.path, log_opening.size());
  return start.empty() || start.starts_with(log_opening) || start.starts_with(cpu_profile_opening);
}

// Why an existing file must not be replaced, or null.
const char* reason_to_keep(const Destination& output, const RunOptions& options, const CommandFiles& files) {
  std::optional<FileIdentity> identity = identify_file(output.path);
  if (!identity) return nullptr;
  auto is_the_output = [&](const std::string& input) { return identify_file(input) == identity; };
  if (std::ranges::any_of(files.inputs, is_the_output)) return "it is also an input";
  if (is_source_code(output)) return "it is source code";
  // In `hunch --cpu-prof app`, the option has taken the word that was meant as the program.
  bool is_a_recording = output.name == options.observing.log || output.name == options.observing.cpu_profile;
  bool may_be_the_program = is_a_recording && !options.names_a_program();
  if (may_be_the_program && !is_empty_or_a_recording(output)) return "it is no log or profile, and no program is named";
  return nullptr;
}

}  // namespace

bool has_clashing_files(const RunOptions& options, CommandFiles files) {
  files.inputs.emplace_back("-");
  files.inputs.insert(files.inputs.end(), options.scripts.begin(), options.scripts.end());
  files.inputs.insert(files.inputs.end(), options.words.begin(), options.words.end());
  if (options.module) files.inputs.push_back(*options.module);
  files.outputs.insert(files.outputs.end(), {options.observing.log, options.observing.cpu_profile});

  std::set<std::string> paths;
  for (const std::string& name : files.outputs) {
    if (name.empty()) continue;
    Destination output = Destination::find(name);
    if (output.kind != Destination::Kind::File) continue;
    bool is_repeated = !paths.insert(output.path).second;
    const char* reason = is_repeated ? "it is named for two outputs" : reason_to_keep(output, options, files);
    if (!reason) continue;
    write_all(STDERR_FILENO, fmt::format("hunch: {} would be overwritten, but {}\n"
                                         "An output's name follows its option, as in: hunch --log run.jsonl app.js\n",
                                         name, reason));
    return true;
  }
  return false;
}

}  // namespace hunch
