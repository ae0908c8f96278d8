// engine/api/events.cpp: passes the recorder's events on to the host's listener, in the public form.
#include "engine/api/core.h"
#include "engine/events/recorder.h"

#include <fmt/format.h>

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

class detail::EventRelay final : public EventSink {
 public:
  explicit EventRelay(Core& core) : core_(core), recorder_(core.runtime(), {}, {this}) {}

  void receive(const hunch::Event& heard) override {
    if (!listener) return;
    std::optional<Event> event = std::visit([](const auto& body) { return public_event(body); }, heard.body);
    if (event) core_.call_listener([&] { listener(*event); });
  }

  std::function<void(const Event&)> listener;

 private:
  Core& core_;
  Recorder recorder_;
};

void Engine::on_event(std::function<void(const Event&)> listener) {
  core_->run([&](Realm&) -> Completion<> {
    if (!core_->events) core_->events = std::make_shared<detail::EventRelay>(*core_);
    core_->events->listener = std::move(listener);
    return {};
  });
}

}  // namespace hunch::v1
