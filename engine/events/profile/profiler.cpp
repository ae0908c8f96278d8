// engine/events/profile/profiler.cpp: believes a sampled word only if it is the address of something that was added.
#include "engine/events/profile/profiler.h"

#include <boost/container/small_vector.hpp>

namespace hunch {

constexpr size_t frames_of_a_stack = 256;
constexpr size_t frames_of_a_short_stack = 6;

Profiler::Profiler(Vm& vm, const EventStream& stream, Catalog& catalog)
    : vm_(vm), stacks_(catalog), sampler_(vm, stream, frames_of_a_stack) {}

static uintptr_t address_of(const OptimizedCode& code) { return reinterpret_cast<uintptr_t>(code.machine_code->entry); }

void Profiler::add(OptimizedCode& code) {
  add(code.vector);
  codes_[&code] = &code;
  codes_by_address_[address_of(code)] = &code;
}

void Profiler::forget_dead_code() {
  drain();
  stacks_.forget_dead_functions();
  auto is_dead = [](const auto& entry) { return !entry.second->is_marked(); };
  boost::unordered::erase_if(vectors_, is_dead);
  boost::unordered::erase_if(codes_, is_dead);
  std::erase_if(codes_by_address_, is_dead);
}

OptimizedCode* Profiler::code_at(uintptr_t instruction) const {
  auto after = codes_by_address_.upper_bound(instruction);
  if (after == codes_by_address_.begin()) return nullptr;
  auto [address, code] = *std::prev(after);
  return instruction - address < code->machine_code->size ? code : nullptr;
}

// An instruction without a site of its own, such as a spill, goes with the one before it.
static SiteId site_at(const OptimizedCode& code, uintptr_t instruction) {
  const auto& positions = code.machine_code->positions;
  auto after = std::ranges::upper_bound(positions, instruction - address_of(code), {}, &MachineCode::Position::offset);
  while (after != positions.begin() && after[-1].site == SiteId::None) --after;
  return after == positions.begin() ? SiteId::None : after[-1].site;
}

void Profiler::push_frames(const OptimizedCode& code, SiteId site) {
  if (raw(site) >= code.sites.size()) {
    return stack_.push_back({&code.vector.function, code.osr_loop.value_or(BytecodeOffset{})});
  }
  for (; site != SiteId::None; site = code.sites[raw(site)].caller)
    stack_.push_back({code.sites[raw(site)].function, code.sites[raw(site)].offset});
}

// Fills `stack_`, and gives the tier of its innermost frame.
Profiler::State Profiler::unwind(const Sampler::RawSample& sample) {
  stack_.clear();
  State state = State::Other;
  std::span<const Sampler::RawFrame> frames = sample.frames;
  if (OptimizedCode* code = code_at(sample.instruction)) {
    state = State::Optimized;
    push_frames(*code, site_at(*code, sample.instruction));
    if (!frames.empty() && frames[0].owner == code) frames = frames.subspan(1);
  }
  for (auto [owner, position] : frames) {
    if (auto known = vectors_.find(owner); known != vectors_.end()) {
      FeedbackVector& vector = *known->second;
      uintptr_t offset = position - reinterpret_cast<uintptr_t>(vector.bytecode);
      if (offset >= vector.function.code()->bytecode.size()) continue;
      if (stack_.empty()) state = State::Interpreter;
      stack_.push_back({&vector.function, static_cast<BytecodeOffset>(offset)});
    } else if (auto code = codes_.find(owner); code != codes_.end()) {
      if (stack_.empty()) state = State::Optimized;
      push_frames(*code->second, static_cast<SiteId>(position));
    }
  }
  return state;
}

StackTable::Index Profiler::current_frame() {
  boost::container::small_vector<Sampler::RawFrame, frames_of_a_short_stack> frames;
  for (const Frame* frame = vm_.top_frame; frame && frames.size() < frames_of_a_short_stack; frame = frame->caller)
    frames.push_back({frame->owner, frame->position});
  unwind({.frames = {frames.data(), frames.size()}});
  return stacks_.frame_of(stack_);
}

void Profiler::record(const Sampler::RawSample& raw_sample) {
  event::Profile::Sample sample{
      .time_ms = round_time(raw_sample.time_ms), .ms = round_time(raw_sample.ms), .state = unwind(raw_sample)};
  switch (raw_sample.activity) {
    case Activity::Running:
    case Activity::RunningJobs: break;
    case Activity::Parsing: sample.state = State::Parser; break;
    case Activity::Compiling: sample.state = State::Compiler; break;
    case Activity::Collecting: sample.state = State::Collector; break;
    case Activity::Recording: sample.state = State::Recorder; break;
  }
  auto is_users = [](StackFrame frame) { return !is_builtin(*frame.function); };
  auto site = std::ranges::find_if(stack_, is_users);
  bool is_running = raw_sample.activity == Activity::Running || raw_sample.activity == Activity::RunningJobs;
  if (site != stack_.end() && is_running) {
    sample.site = stacks_.site_of(*site);
    if (auto caller = std::find_if(site + 1, stack_.end(), is_users); caller != stack_.end())
      sample.caller = stacks_.site_of(*caller);
  }
  if (is_running && raw_sample.pattern != 0) sample.pattern = raw_sample.pattern - 1;
  if (raw_sample.activity == Activity::RunningJobs && site == stack_.end()) {
    sample.frame = stacks_.named_frame({}, stacks_.name_of(event::Profile::jobs_name));
  } else if (raw_sample.activity != Activity::Recording) {
    sample.frame = stacks_.frame_of(stack_);
  }
  samples_.push_back(sample);
}

void Profiler::drain() {
  sampler_.drain([this](const Sampler::RawSample& sample) { record(sample); });
}

void Profiler::summarize(event::Summary& summary, Compiling compiling) {
  drain();
  stacks_.summarize(summary.profile_ms);
  summary.profile_ms.samples = samples_;
  double by_state[raw(State::Other) + 1] = {};
  double total = 0;
  for (const event::Profile::Sample& sample : samples_) {
    by_state[raw(sample.state)] += sample.ms;
    total += sample.ms;
  }
  summary.interpreter_ms = round_time(by_state[raw(State::Interpreter)]);
  summary.optimized_ms = round_time(by_state[raw(State::Optimized)]);
  summary.parser_ms = round_time(by_state[raw(State::Parser)]);
  summary.collector_ms = round_time(by_state[raw(State::Collector)]);
  if (compiling == Compiling::Awaited) total += summary.compiler_ms - by_state[raw(State::Compiler)];
  summary.total_ms = round_time(total - by_state[raw(State::Recorder)]);
}

}  // namespace hunch
