// reports/profile/call_tree.cpp: joins the frames that are in one function and have the same callers.
#include "reports/profile/call_tree.h"

#include "frontend/support/file_url.h"
#include "reports/json_parts.h"

namespace hunch {

CallTree::CallTree(const Recording& recording) : nodes{{.name = "(root)", .part = RunPart::Host}} {
  const event::Profile& profile = recording.summary.profile_ms;
  const Stacks stacks = recording.stacks();
  std::map<std::tuple<size_t, FunctionId, std::string>, size_t> indices;
  auto add = [&](Node node) {
    auto [entry, is_new] = indices.try_emplace({node.parent, node.function, node.name}, nodes.size());
    if (is_new) nodes.push_back(std::move(node));
    return entry->second;
  };

  // Only the frames of samples of time have whole stacks.
  std::vector<bool> is_used(profile.frames.size());
  for (const Recording::Sample& sample : profile.samples) {
    for (FrameIndex frame = sample.frame; frame && !is_used[*frame]; frame = stacks.caller_of(frame))
      is_used[*frame] = true;
  }
  std::vector<size_t> nodes_of_frames(profile.frames.size());
  auto node_of = [&](FrameIndex frame) { return frame ? nodes_of_frames[*frame] : 0; };
  for (uint32_t frame = 0; frame < profile.frames.size(); frame++) {
    // How the host gets to the program's code is no part of the program.
    bool is_hosts = !stacks.own_frame(frame) && stacks.builtin_of(frame) != event::Profile::jobs_name;
    if (!is_used[frame] || is_hosts) continue;
    size_t parent = node_of(stacks.caller_of(frame));
    const Stacks::Site* site = stacks.site_of(frame);
    nodes_of_frames[frame] = site ? add({parent, site->at.function, site->at.function_id})
                                  : add({parent, std::string(stacks.builtin_of(frame)), {}, RunPart::Builtins});
  }

  for (const Recording::Sample& sample : profile.samples) {
    std::optional<RunPart> part = part_of(recording, sample);
    nodes_of_samples.emplace_back();
    if (!part) continue;
    size_t node = node_of(sample.frame);
    bool is_parsing = sample.state == event::Profile::State::Parser;
    if (part == RunPart::Patterns) {
      node = add({node, profile.patterns[*sample.pattern].text, {}, *part});
    } else if (is_parsing) {
      node = add({node, "(parser)", {}, *part});
    } else if (part == RunPart::Collector) {
      node = add({0, "(garbage collector)", {}, *part});
    } else if (part == RunPart::Compiler) {
      node = add({0, "(compiler)", {}, *part});
    } else if (node == 0) {
      node = add({0, "(program)", {}, *part});
    }
    nodes[node].own_ms += sample.ms;
    nodes_of_samples.back() = node;
  }
}

// Chrome takes a sample to last until the next. Ours are in processor time, so waiting is left out.
std::string cpu_profile_as_json(const Recording& recording) {
  struct Counts {
    std::vector<size_t> children;
    uint64_t hits = 0;
    std::map<uint32_t, uint64_t> hits_by_line;
  };
  const CallTree tree(recording);
  std::vector<Counts> counts(tree.nodes.size());
  auto id_of = [](size_t index) { return index + 1; };
  for (size_t index = 1; index < tree.nodes.size(); index++)
    counts[tree.nodes[index].parent].children.push_back(id_of(index));

  std::vector<size_t> samples;
  std::vector<int64_t> deltas;
  int64_t previous_microseconds = 0;
  int64_t total_microseconds = 0;
  for (size_t index = 0; index < tree.nodes_of_samples.size(); index++) {
    std::optional<size_t> node = tree.nodes_of_samples[index];
    if (!node) continue;
    const Recording::Sample& sample = recording.summary.profile_ms.samples[index];
    counts[*node].hits++;
    if (sample.site && tree.nodes[*node].function != FunctionId::None)
      counts[*node].hits_by_line[recording.location_of(*sample.site).line]++;
    samples.push_back(id_of(*node));
    deltas.push_back(previous_microseconds);
    previous_microseconds = std::llround(sample.ms * 1000);
    total_microseconds += previous_microseconds;
  }

  Json nodes = Json::array();
  std::map<std::string, size_t> scripts;
  for (size_t index = 0; index < tree.nodes.size(); index++) {
    const Location& at = recording.function(tree.nodes[index].function).at;
    size_t script = at.is_known() ? scripts.try_emplace(at.file, scripts.size() + 1).first->second : 0;
    Json frame{{"functionName", tree.nodes[index].name},
               {"scriptId", std::to_string(script)},
               {"url", at.file.starts_with('/') ? file_url_of(at.file) : at.file},
               {"lineNumber", int64_t{at.line} - 1},
               {"columnNumber", int64_t{at.column} - 1}};
    Json ticks = list_of(counts[index].hits_by_line,
                         [](const auto& each) { return Json{{"line", each.first}, {"ticks", each.second}}; });
    nodes.push_back({{"id", id_of(index)},
                     {"callFrame", std::move(frame)},
                     {"hitCount", counts[index].hits},
                     {"children", counts[index].children},
                     {"positionTicks", std::move(ticks)}});
  }
  return dump({{"nodes", std::move(nodes)},
               {"startTime", 0},
               {"endTime", total_microseconds},
               {"samples", samples},
               {"timeDeltas", deltas}},
              JsonLayout::OneLine);
}

}  // namespace hunch
