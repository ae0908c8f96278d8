#include "engine/api/observers.h"

#include <fmt/format.h>

#include "engine/api/core.h"
#include "engine/tiering.h"

namespace hunch::v1 {
namespace {

Location public_location(const hunch::Location& at) { return {at.function, at.file, at.line, at.column}; }

std::optional<Event> public_event(const event::Ic& ic) {
  return Event{Event::Kind::Cache,
               public_location(ic.at),
               {{"property", ic.property.value_or("")}, {"from", ic.from}, {"to", ic.to}, {"shape", ic.shape}}};
}

std::optional<Event> public_event(const event::Compile& compile) {
  return Event{Event::Kind::Compile,
               public_location(compile.at),
               {{"osr", fmt::to_string(compile.osr)},
                {"effort", compile.effort},
                {"inlined", fmt::to_string(fmt::join(compile.inlined, ", "))},
                {"compile_ms", fmt::format("{:.3f}", compile.compile_ms)}}};
}

std::optional<Event> public_event(const event::Deopt& deopt) {
  return Event{Event::Kind::Deopt,
               public_location(deopt.at),
               {{"reason", deopt.reason},
                {"guard", fmt::to_string(deopt.guard)},
                {"expected", deopt.expected.value_or("")},
                {"seen", deopt.seen.value_or("")},
                {"frames", fmt::to_string(fmt::join(deopt.frames, ", "))}}};
}

std::optional<Event> public_event(const event::Invalidate& invalidate) {
  const hunch::Location& cause = invalidate.cause;
  return Event{Event::Kind::Invalidate,
               public_location(invalidate.at),
               {{"reason", invalidate.reason},
                {"cause", cause.is_known() ? fmt::format("{}:{}:{}", cause.file, cause.line, cause.column) : ""}}};
}

std::optional<Event> public_event(const auto&) { return std::nullopt; }

}  // namespace

namespace detail {

Observers& Observers::of(Core& core) {
  if (!core.observers) core.observers = std::make_shared<Observers>(core);
  return *core.observers;
}

Observers::~Observers() {
  listener_ = nullptr;
  if (log_) recorder_->finish();
}

void Observers::set_listener(std::function<void(const Event&)> listener) {
  listener_ = std::move(listener);
  if (!recorder_) replace_recorder();
}

void Observers::start_log(const std::filesystem::path& path) {
  if (!core_.is_outermost()) throw std::logic_error("hunch::Engine: a callback cannot start a log");
  if (log_) throw std::logic_error("hunch::Engine: it is writing a log already");
  log_ = std::make_unique<LogFile>(path);
  core_.runtime().tiering().discard_all_code();
  replace_recorder();
}

void Observers::stop_log() {
  if (!core_.is_outermost()) throw std::logic_error("hunch::Engine: a callback cannot stop a log");
  if (!log_) return;
  core_.runtime().tiering().discard_all_code();
  recorder_->finish();
  std::unique_ptr<LogFile> finished = std::move(log_);
  replace_recorder();
  finished->close();
}

void Observers::replace_recorder() {
  recorder_.reset();
  if (log_) {
    RecorderOptions options{.diagnoses = true, .makes_checkpoints = !core_.runtime().options().is_deterministic};
    recorder_.emplace(core_.runtime(), options, std::vector<EventSink*>{this, log_.get()});
    recorder_->take_in_earlier_code();
  } else if (listener_) {
    recorder_.emplace(core_.runtime(), RecorderOptions(), std::vector<EventSink*>{this});
  }
}

void Observers::resume_sampling() {
  if (log_) recorder_->resume_sampling();
}

void Observers::pause_sampling() {
  if (log_) recorder_->pause_sampling();
}

void Observers::receive(const hunch::Event& heard) {
  if (!listener_) return;
  std::optional<Event> event = std::visit([](const auto& body) { return public_event(body); }, heard.body);
  if (event) core_.call_listener([&] { listener_(*event); });
}

template <class Action>
static void with_observers(Core& core, Action action) {
  core.run([&](Realm&) -> Completion<> {
    action(Observers::of(core));
    return {};
  });
}

}  // namespace detail

void Engine::on_event(std::function<void(const Event&)> listener) {
  detail::with_observers(*core_, [&](detail::Observers& observers) { observers.set_listener(std::move(listener)); });
}

void Engine::start_log(const std::filesystem::path& path) {
  detail::with_observers(*core_, [&](detail::Observers& observers) { observers.start_log(path); });
}

void Engine::stop_log() {
  detail::with_observers(*core_, [](detail::Observers& observers) { observers.stop_log(); });
}

}  // namespace hunch::v1
