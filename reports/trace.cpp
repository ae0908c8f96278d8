// reports/trace.cpp: each line begins with its sort and its place, so that grep and editors can use it.
#include "reports/trace.h"

#include "reports/phrases.h"

namespace hunch {
namespace {

struct TraceWriter {
  void operator()(const event::Compile& event) const {
    if (!choice.optimizations) return;
    line(Style::Green, "[opt]", event.at,
         fmt::format("compiled as code {} in {} ({}{}){}", raw(event.code), format_ms(event.compile_ms), event.effort,
                     event.osr ? ", OSR" : "", event.inlined.empty() ? "" : ", inlining " + join(event.inlined, ", ")));
  }
  void operator()(const event::Refuse& event) const {
    if (choice.optimizations) line(Style::Yellow, "[opt]", event.at, "not optimized: " + event.reason);
  }
  void operator()(const event::Unlink& event) const {
    if (!choice.optimizations || event.reason != "exits-too-often") return;
    line(Style::Yellow, "[opt]", event.at, fmt::format("code {} discarded, as it exits too often", raw(event.code)));
  }
  void operator()(const event::Deopt& event) const {
    if (!choice.deopts) return;
    std::string inlined = event.frames.size() > 1 ? fmt::format("; frames {}", join(event.frames, " < ")) : "";
    line(Style::Red, "[deopt]", event.at,
         fmt::format("{} (guard {} of code {}): {}{}", event.reason, event.guard, raw(event.code),
                     describe_mismatch(event), inlined));
  }
  void operator()(const event::Invalidate& event) const {
    if (!choice.deopts) return;
    line(Style::Red, "[invalidate]", event.at,
         fmt::format("{} (code {}): {} at {}", event.reason, raw(event.code), event.explanation,
                     text.place(event.cause)));
  }
  void operator()(const event::Ic& event) const {
    if (!choice.caches) return;
    line(event.to == "megamorphic" ? Style::Red : Style::Cyan, "[ic]", event.at,
         fmt::format("{} {} -> {}, with {}", describe_access(event.operation, event.property), event.from, event.to,
                     event.shape));
  }
  void operator()(const auto&) const {}

  void line(Style style, const char* tag, const Location& at, const std::string& what) const {
    text.line("{} {} {}: {}", paint(style, tag), text.place(at), paint(Style::Bold, at.function), what);
  }

  Text& text;
  TraceChoice choice;
};

}  // namespace

void write_trace_line(Text& text, const Event& event, TraceChoice choice) {
  std::visit(TraceWriter{text, choice}, event.body);
}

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
