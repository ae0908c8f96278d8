// reports/phrases.cpp: from events to words.
#include "reports/phrases.h"

#include "reports/text.h"

namespace hunch {

std::string describe_mismatch(const event::Deopt& deopt) {
  if (deopt.expected && deopt.seen) {
    if (deopt.expected != deopt.seen) return fmt::format("expected {}, seen {}", *deopt.expected, *deopt.seen);
    bool is_closure = deopt.seen->starts_with("function ");
    return fmt::format("expected one {} {}, seen another", is_closure ? "closure of" : "shape of", *deopt.seen);
  }
  return deopt.seen ? fmt::format("{}: {}", deopt.explanation, *deopt.seen) : deopt.explanation;
}

std::string describe_kind(const event::Compile& compile) {
  return compile.osr ? fmt::format("{}, entered at the loop on line {}", compile.effort, compile.at.line)
                     : compile.effort;
}

std::string describe_break(const Recording& recording, const Timed<event::Invalidate>& invalidation) {
  using Kind = event::Change::Kind;
  const ChangeRecord* change = nullptr;
  for (const auto& [id, each] : recording.changes) {
    const char* its_reason = each.kind == Kind::FieldType ? "field-type-changed" : "shape-left";
    if (key_of(each.at) == key_of(invalidation.cause) && each.time_ms <= invalidation.time_ms &&
        invalidation.reason == its_reason)
      change = &each;
  }
  if (!change) return invalidation.explanation;
  switch (change->kind) {
    case Kind::Delete: return fmt::format("`{}` was deleted from {}", change->property, change->from);
    case Kind::TooManyProperties: return "an object became a dictionary";
    case Kind::Elements: return fmt::format("an array's elements changed from {} to {}", change->from, change->to);
    case Kind::FieldType:
      return fmt::format("the field `{}` changed from {} to {}", change->property, change->from, change->to);
    case Kind::Prototype: return fmt::format("the prototype of {} was replaced", change->from);
  }
  return {};
}

std::string describe_fate(const Recording& recording, const Version& version) {
  const Version* successor = recording.successor_of(version);
  std::string next = successor
                         ? fmt::format("; version {} followed at {}", successor->number, format_ms(successor->time_ms))
                         : "; it was not compiled again";
  bool has_finished = version.unlink && version.unlink->reason == "loop-finished";
  if (const auto& event = version.invalidation; event && !has_finished) {
    return fmt::format("invalidated at {}, because {} at {}{}", format_ms(event->time_ms),
                       describe_break(recording, *event), format_place(event->cause, recording.directory), next);
  }
  if (!version.unlink) return "in use until the end";
  std::string when = format_ms(version.unlink->time_ms);
  if (has_finished) return fmt::format("in use until its loop ended, at {}", when);
  std::string failure;
  if (!version.deopts.empty()) {
    const FailedGuard& worst = *std::ranges::max_element(version.deopts, {}, &FailedGuard::count);
    failure = fmt::format("guard {} failed ({})", worst.guard, worst.reason);
  }
  if (version.unlink->reason != "superseded") return fmt::format("discarded at {}, because {}{}", when, failure, next);
  bool is_promotion = failure.empty() || (successor && successor->effort != version.effort);
  return fmt::format("replaced at {}{}, because {}", when,
                     successor ? fmt::format(" by version {}", successor->number) : "",
                     is_promotion ? "it stayed hot" : failure);
}

std::string describe_why_not_optimized(const Recording& recording, const FunctionRecord& function) {
  if (function.refusal) return function.refusal->reason;
  if (!function.calls) return recording.summary.is_final ? "it never ran" : "it was not hot before the log ended";
  if (!recording.has_jit) return "the optimizing tier was off (--no-jit)";
  constexpr size_t most_callers = 5;
  std::vector<std::string> callers;
  for (CodeId id : function.inlined_in) {
    const std::string& name = recording.versions.at(id).at.function;
    if (callers.size() < most_callers && std::ranges::count(callers, name) == 0) callers.push_back(name);
  }
  if (!callers.empty()) return fmt::format("it runs inlined in {}, and needs no code of its own", join(callers, ", "));
  std::string calls = count_of(*function.calls, "call");
  if (!function.was_hot) return fmt::format("it got no code in its {}", calls);
  if (!*function.was_hot) return fmt::format("it was not hot for long enough ({})", calls);
  return fmt::format(
      "it became hot ({}), but its calls were over before the compiler had code for it; "
      "--deterministic waits for the compiler",
      calls);
}

std::string describe_access(std::string_view operation, const std::optional<std::string>& property) {
  const char* verb = operation.starts_with("Set")      ? "store"
                     : operation.starts_with("Define") ? "define"
                     : operation.starts_with("Has")    ? "test"
                                                       : "load";
  return property ? fmt::format("{} .{}", verb, *property) : fmt::format("{} [index]", verb);
}

std::string describe_access(const CacheSite& site) {
  std::string text = describe_access(site.operation, site.property);
  if (site.odd_index) return describe_access(site.operation, {}) + ", also with " + *site.odd_index;
  if (site.sole_property() == site.property && !site.has_several_keys) return text;
  return text.substr(0, text.find(' ')) + (site.has_several_keys ? " [several keys]" : " [computed key]");
}

}  // namespace hunch
