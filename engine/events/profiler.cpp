// engine/events/profiler.cpp: believes a sampled word only if it is the address of something that was added.
#include "engine/events/profiler.h"

namespace hunch {

constexpr size_t frames_to_find_a_site = 8;  // A few of them may be builtins.
constexpr size_t frames_of_a_stack = 256;

Profiler::Profiler(Vm& vm, const EventStream& stream, Catalog& catalog, bool records_stacks)
    : catalog_(catalog),
      records_stacks_(records_stacks),
      sampler_(vm, stream, records_stacks ? frames_of_a_stack : frames_to_find_a_site) {}

static uintptr_t address_of(const OptimizedCode& code) { return reinterpret_cast<uintptr_t>(code.machine_code->entry); }

void Profiler::add(OptimizedCode& code) {
  codes_[&code] = &code;
  codes_by_address_[address_of(code)] = &code;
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
  std::ranges::copy(code.frames_at(site), std::back_inserter(stack_));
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

uint32_t Profiler::index_of(StackFrame site) {
  auto [entry, is_new] = site_indices_.try_emplace(std::pair(site.function, raw(site.offset)), sites_.size());
  if (is_new) sites_.push_back(site);
  return entry->second;
}

std::optional<uint32_t> Profiler::index_of_stack() {
  std::optional<uint32_t> caller;
  for (auto frame = stack_.rbegin(); frame != stack_.rend(); ++frame) {
    auto [entry, is_new] =
        frame_indices_.try_emplace(std::pair(frame->function, caller.value_or(UINT32_MAX)), profile_.frames.size());
    if (is_new) profile_.frames.push_back({caller, catalog_.id_of(*frame->function)});
    caller = entry->second;
  }
  return caller;
}

void Profiler::record(const Sampler::RawSample& raw_sample) {
  event::Profile::Sample sample{
      .time_ms = round_time(raw_sample.time_ms), .ms = round_time(raw_sample.ms), .state = unwind(raw_sample)};
  switch (raw_sample.activity) {
    case Activity::Running: break;
    case Activity::Parsing: sample.state = State::Parser; break;
    case Activity::Compiling: sample.state = State::Compiler; break;
    case Activity::Collecting: sample.state = State::Collector; break;
    case Activity::Recording: sample.state = State::Recorder; break;
  }
  auto is_users = [](StackFrame frame) { return !is_builtin(*frame.function); };
  auto site = std::ranges::find_if(stack_, is_users);
  if (site != stack_.end() && raw_sample.activity == Activity::Running) {
    sample.site = index_of(*site);
    if (auto caller = std::find_if(site + 1, stack_.end(), is_users); caller != stack_.end())
      sample.caller = index_of(*caller);
  }
  if (records_stacks_) sample.frame = index_of_stack();
  profile_.samples.push_back(sample);
}

void Profiler::drain() {
  sampler_.drain([this](const Sampler::RawSample& sample) { record(sample); });
}

void Profiler::summarize(event::Summary& summary, Compiling compiling) {
  drain();
  // Locating a site can send a `source` event, whose place in the log must not depend on when samples were drained.
  for (StackFrame site : std::span(sites_).subspan(profile_.sites.size()))
    profile_.sites.push_back({catalog_.locate(site), operation_at(site)});
  summary.profile_ms = profile_;
  double by_state[raw(State::Other) + 1] = {};
  double total = 0;
  for (const event::Profile::Sample& sample : profile_.samples) {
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
