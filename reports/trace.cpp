// reports/trace.cpp: each line begins with its sort and its place, so that grep and editors can use it.
#include "reports/trace.h"

#include "reports/phrases.h"

namespace hunch {

struct Tracing::Writer {
  void operator()(const event::Function& function) const {
    // A line is in the top level too, which is meant only by its name or by its first line.
    bool is_top_level = function.at.function == "<top level>";
    if (self.selection_.is_everything()) return;
    if (self.selection_.may_include(
            {function.at, is_top_level ? function.at.line : function.end_line, function.builtin}))
      self.picked_.insert(function.at.function_id);
  }
  void operator()(const event::Compile& event) const {
    self.owners_[event.code] = event.at.function_id;
    std::string reason = take_reason(event);
    auto is_inlined_here = [&](const std::string& name) { return is_picked({.function = name}); };
    if (!self.choice_.optimizations || !(is_picked(event.at) || std::ranges::any_of(event.inlined, is_inlined_here)))
      return;
    std::string inlined = event.inlined.empty() ? "" : ", inlining " + join(event.inlined, ", ");
    line(Style::Green, "[opt]", event.at,
         fmt::format("compiled as code {} in {} ({}{}){}; because {}", raw(event.code), format_ms(event.compile_ms),
                     event.effort, event.osr ? ", OSR" : "", inlined, reason));
  }
  void operator()(const event::Refuse& event) const {
    if (self.choice_.optimizations && is_picked(event.at))
      line(Style::Yellow, "[opt]", event.at, "not optimized: " + event.reason);
  }
  void operator()(const event::Unlink& event) const {
    self.owners_.erase(event.code);
    if (!self.choice_.optimizations || event.reason != "exits-too-often" || !is_picked(event.at)) return;
    line(Style::Yellow, "[opt]", event.at, fmt::format("code {} discarded, as it exits too often", raw(event.code)));
  }
  void operator()(const event::Deopt& event) const {
    if (auto owner = self.owners_.find(event.code); owner != self.owners_.end())
      self.last_setbacks_[owner->second] =
          fmt::format("guard {} of code {} failed ({})", event.guard, raw(event.code), event.reason);
    auto is_picked_caller = [&](const Location& at) { return is_picked(at); };
    if (!self.choice_.deopts || !(is_picked(event.at) || std::ranges::any_of(event.callers, is_picked_caller))) return;
    std::string inlined = event.frames.size() > 1 ? fmt::format("; frames {}", join(event.frames, " < ")) : "";
    line(Style::Red, "[deopt]", event.at,
         fmt::format("{} (guard {} of code {}): {}{}", event.reason, event.guard, raw(event.code),
                     describe_mismatch(event), inlined));
  }
  void operator()(const event::Invalidate& event) const {
    self.owners_.erase(event.code);
    self.last_setbacks_[event.at.function_id] =
        fmt::format("code {} was invalidated ({})", raw(event.code), event.reason);
    if (!self.choice_.deopts || !(is_picked(event.at) || is_picked(event.cause))) return;
    line(Style::Red, "[invalidate]", event.at,
         fmt::format("{} (code {}): {} at {}", event.reason, raw(event.code), event.explanation,
                     text.place(event.cause)));
  }
  void operator()(const event::Ic& event) const {
    if (!self.choice_.caches || !is_picked(event.at)) return;
    line(event.to == "megamorphic" ? Style::Red : Style::Cyan, "[ic]", event.at,
         fmt::format("{} {} -> {}, with {}", describe_access(event.operation, event.property), event.from, event.to,
                     event.shape));
  }
  void operator()(const auto&) const {}

  std::string take_reason(const event::Compile& event) const {
    if (auto setback = self.last_setbacks_.extract(event.at.function_id)) return std::move(setback.mapped());
    if (event.osr) return event.effort == "quick" ? "this loop ran long" : "this loop kept running";
    return event.effort == "quick" ? "it became hot" : "it stayed hot";
  }

  bool is_picked(const Location& at) const {
    if (self.selection_.is_everything()) return true;
    if (!at.is_known()) return self.selection_.may_include({.at = at});
    return self.picked_.contains(at.function_id);
  }

  void line(Style style, const char* tag, const Location& at, const std::string& what) const {
    std::string generated = text.both_places(at).substr(text.place(at).size());
    text.line("{} {} {}{}: {} {}", paint(style, tag), text.place(at), paint(Style::Bold, at.function), generated, what,
              paint(Style::Dim, fmt::format("[at {:.1f} ms]", time_ms)));
  }

  Tracing& self;
  Text& text;
  double time_ms;
};

void Tracing::write_line(Text& text, const Event& event) { std::visit(Writer{*this, text, event.time_ms}, event.body); }

void write_statistics(Text& text, const event::Summary& summary) {
  auto share = [&](const char* name, double ms, const std::string& remark = "") {
    text.line("  {:<16}{:>9} {:>4.0f}%{}", name, format_ms(ms), summary.total_ms > 0 ? 100 * ms / summary.total_ms : 0,
              remark);
  };
  text.line("{} {} of processor time", paint(Style::Bold, "Time:"), format_ms(summary.total_ms));
  share("interpreter", summary.interpreter_ms);
  share("optimized code", summary.optimized_ms);
  share("parser", summary.parser_ms);
  share("collector", summary.collector_ms,
        fmt::format("   {} minor and {} full collections", format_count(summary.minor_collections),
                    format_count(summary.full_collections)));
  share("other", std::max(0.0, summary.total_ms - summary.interpreter_ms - summary.optimized_ms - summary.parser_ms -
                                   summary.collector_ms));
  text.line("  {:<16}{:>9}         mostly on threads of its own", "compiler", format_ms(summary.compiler_ms));
  text.line("{} {}, {}, {}", paint(Style::Bold, "Code:"), count_of(summary.compilations, "compilation"),
            count_of(summary.exits, "exit"), count_of(summary.invalidations, "invalidation"));
  text.line("{} {} monomorphic, {} polymorphic, {} megamorphic, {} uninitialized", paint(Style::Bold, "Sites:"),
            format_count(summary.sites.monomorphic), format_count(summary.sites.polymorphic),
            format_count(summary.sites.megamorphic), format_count(summary.sites.uninitialized));
}

}  // namespace hunch
